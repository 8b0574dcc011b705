//! Chooses the problems of a run and puts them in order.

use std::collections::VecDeque;

use super::schedule;
use super::task::Task;
use crate::app::store::{Cards, Store};
use crate::app::text::{Language, say};
use crate::study::problems::Topic;

/// Which problems the learner has asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    /// The built-in problems of this grade and topic. With neither, all problems, the learner's own included.
    Matching { grade: Option<u8>, topic: Option<Topic> },
    /// Only the mistakes from the learner's own games.
    Own,
}

/// The problems of a run. `first` and the `queue` after it are indices into `tasks`.
pub struct Plan {
    pub(super) tasks: Vec<Task>,
    pub(super) cards: Cards,
    pub(super) first: usize,
    pub(super) queue: VecDeque<usize>,
}

/// Why a selection gives no problem to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NothingToSolve {
    NoSuchProblem,
    NoOwnMistakes,
    NoneDue,
}

impl Selection {
    fn includes(self, task: &Task) -> bool {
        match (self, task.kind()) {
            (Self::Own, kind) => kind.is_none(),
            (Self::Matching { grade, topic }, None) => grade.is_none() && topic.is_none(),
            (Self::Matching { grade, topic }, Some(kind)) => {
                grade.is_none_or(|grade| grade == kind.0) && topic.is_none_or(|topic| topic == kind.1)
            }
        }
    }

    pub fn plan(self, store: &mut Store) -> Result<Plan, NothingToSolve> {
        let (tasks, cards) = (Task::all(store), store.cards());
        let wanted: Vec<usize> = (0..tasks.len()).filter(|&index| self.includes(&tasks[index])).collect();
        if wanted.is_empty() {
            return Err(match self {
                Self::Own => NothingToSolve::NoOwnMistakes,
                Self::Matching { .. } => NothingToSolve::NoSuchProblem,
            });
        }
        let mut queue = schedule::queue(&tasks, &wanted, &cards, schedule::now());
        // A learner who asks for a part of the problems that is all done wants to go through it again.
        if queue.is_empty() && wanted.len() < tasks.len() {
            queue = wanted.into();
        }
        let first = queue.pop_front().ok_or(NothingToSolve::NoneDue)?;
        Ok(Plan { tasks, cards, first, queue })
    }
}

impl NothingToSolve {
    /// Whether the selection itself is at fault, so that it will never give a problem.
    pub fn is_error(self) -> bool {
        self == Self::NoSuchProblem
    }

    pub fn explain(self, language: Language) -> String {
        match self {
            Self::NoSuchProblem => say!(language, "problems-no-such"),
            Self::NoOwnMistakes => say!(language, "problems-no-own"),
            Self::NoneDue => say!(language, "problems-none-left"),
        }
    }
}
