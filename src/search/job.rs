//! What a search is asked to do.

use super::focus::Focus;
use super::limits::Limits;
use crate::eval::{Evaluator, Method, Priors};
use crate::rules::{Move, Position};

type MakeEvaluator<'a> = dyn Fn() -> Box<dyn Evaluator + 'a> + Sync + 'a;

pub struct Job<'a> {
    pub position: &'a Position,
    /// Decides the formula by which the search chooses among moves.
    pub method: Method,
    /// Makes each thread's evaluator.
    pub evaluator: &'a MakeEvaluator<'a>,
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

impl<'a> Job<'a> {
    /// A seeded search of all moves on one thread, which a test then adjusts.
    #[cfg(test)]
    pub(super) fn plain(
        position: &'a Position,
        method: Method,
        evaluator: &'a MakeEvaluator<'a>,
        simulations: u64,
    ) -> Self {
        let (focus, limits) = (const { &Focus::GAME }, Limits::of(simulations));
        Self {
            position,
            method,
            evaluator,
            admits: &|_| true,
            focus,
            limits,
            threads: 1,
            seed: 1,
            ownership: false,
            human_priors: None,
        }
    }

    /// Whether this may be the first move of a line.
    pub(super) fn is_open(&self, mv: Move) -> bool {
        (self.admits)(mv) && self.focus.bans.permit(self.position.to_move, mv, 0)
    }
}
