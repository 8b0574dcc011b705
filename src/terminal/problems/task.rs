//! What the two kinds of problem have in common.

use super::own::{Own, Retry};
use super::proved::Proved;
use crate::engine::Engine;
use crate::rules::{Illegal, Move, Point, Symmetry};
use crate::search::Observer;
use crate::study::problems::{self, Problem, Standing};
use crate::terminal::language::Language;
use crate::terminal::scene::View;
use crate::terminal::store::Store;

pub enum Task {
    /// With its number, from 1.
    BuiltIn(usize, Box<Problem>),
    Own(Box<Own>),
}

/// A task on the board.
pub trait Puzzle {
    /// The board, the title and what to do.
    fn view(&self) -> View;

    fn standing(&self) -> Standing;

    /// Whether the learner may move. After a failure, that shows the rest of the refutation.
    fn goes_on(&self) -> bool;

    /// A right move, while it is open.
    fn hint(&self) -> Option<Point>;

    /// Returns what there is to tell.
    fn play(&mut self, mv: Move) -> Result<Vec<String>, Illegal>;

    /// Whether the last move waits for a verdict, which `think` gives.
    fn is_busy(&self) -> bool {
        false
    }

    fn think(&mut self, _engine: &Engine, _observer: &mut dyn Observer) -> Vec<String> {
        Vec::new()
    }
}

impl Task {
    /// The built-in ones by their numbers, and then the learner's own.
    pub fn all(store: &mut Store) -> Vec<Self> {
        let built_in = (1..).zip(problems::built_in());
        let built_in = built_in.map(|(number, problem)| Self::BuiltIn(number, problem.into()));
        built_in.chain(Own::all(store).into_iter().map(|own| Self::Own(own.into()))).collect()
    }

    /// Its name in the stored progress.
    pub fn id(&self) -> String {
        match self {
            Self::BuiltIn(_, problem) => problem.id(),
            Self::Own(own) => own.id.clone(),
        }
    }

    /// A built-in problem lies another way at each `showing`, so that the name of a point is no answer.
    pub fn pose(&self, showing: usize, language: Language) -> Box<dyn Puzzle> {
        match self {
            Self::BuiltIn(number, problem) => {
                Box::new(Proved::new(*number, problem.turned(Symmetry::ALL[showing % 8]), language))
            }
            Self::Own(own) => Box::new(Retry::new(Own::clone(own), language)),
        }
    }
}
