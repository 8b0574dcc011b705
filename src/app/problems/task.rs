//! A problem of either kind: a built-in one, or one of the learner's own mistakes.

use super::own::{Own, Retry};
use super::proved::Proved;
use super::puzzle::Puzzle;
use crate::app::store::Store;
use crate::app::text::Language;
use crate::rules::Symmetry;
use crate::study::problems::{self, Problem, Topic};

pub enum Task {
    /// A built-in problem with its number, from 1.
    BuiltIn(usize, Box<Problem>),
    Own(Box<Own>),
}

impl Task {
    /// The built-in problems in the order of their numbers, and then the learner's own mistakes.
    pub fn all(store: &mut Store) -> Vec<Self> {
        let built_in = (1..).zip(problems::built_in());
        let built_in = built_in.map(|(number, problem)| Self::BuiltIn(number, problem.into()));
        built_in.chain(Own::all(store).into_iter().map(|own| Self::Own(own.into()))).collect()
    }

    /// The grade and the topic of a built-in problem.
    pub fn kind(&self) -> Option<(u8, Topic)> {
        match self {
            Self::BuiltIn(_, problem) => Some((problem.grade, problem.topic)),
            Self::Own(_) => None,
        }
    }

    /// The name under which the progress in this task is stored.
    pub fn id(&self) -> String {
        match self {
            Self::BuiltIn(_, problem) => problem.id(),
            Self::Own(own) => own.id.clone(),
        }
    }

    /// Sets the task up on a board. A built-in problem is turned or mirrored differently at each
    /// `showing`, so that remembering the name of a point does not solve it.
    pub fn pose(&self, showing: usize, language: Language) -> Box<dyn Puzzle> {
        match self {
            Self::BuiltIn(number, problem) => {
                Box::new(Proved::new(*number, problem.turned(Symmetry::ALL[showing % 8]), language))
            }
            Self::Own(own) => Box::new(Retry::new(Own::clone(own), language)),
        }
    }
}
