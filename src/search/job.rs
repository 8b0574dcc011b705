//! What a search is asked to do.

use super::focus::Focus;
use super::limits::Limits;
use crate::eval::{Evaluator, Method, Priors};
use crate::rules::{Move, Position};

pub struct Job<'a> {
    pub position: &'a Position,
    /// Decides the formula by which the search chooses among moves.
    pub method: Method,
    /// Makes each thread's evaluator.
    pub evaluator: &'a (dyn Fn() -> Box<dyn Evaluator + 'a> + Sync),
    /// The moves that may be chosen. If it admits none, the search passes.
    pub admits: &'a (dyn Fn(Move) -> bool + Sync),
    /// Its bans must be those under which the tree has grown.
    pub focus: &'a Focus,
    pub limits: Limits,
    pub threads: usize,
    pub seed: u64,
    /// Whether reports carry ownership, which costs a little speed.
    pub ownership: bool,
    /// For the reports to pass on.
    pub human_priors: Option<&'a Priors>,
}

impl Job<'_> {
    /// Whether this may be the first move of a line.
    pub(super) fn is_open(&self, mv: Move) -> bool {
        (self.admits)(mv) && self.focus.bans.permit(self.position.to_move, mv, 0)
    }
}
