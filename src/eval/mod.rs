//! What the search asks about a leaf, and the ways to answer: playouts, tengen's networks and KataGo's.

pub mod atomics;
mod cache;
mod entry;
mod head_start;
mod look;
#[cfg(all(test, target_arch = "x86_64"))]
mod loom_tests;
mod method;
mod model;
mod network;
pub mod playout;
mod random;
mod referee;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use cache::Cache;
pub use head_start::HeadStart;
pub use look::Look;
pub use method::Method;
pub use model::{BadModel, ModelEvaluator, ModelFile, ModelOptions};
pub use network::NetEvaluator;
pub use playout::PlayoutEvaluator;
pub use random::Random;

use crate::net::katago::Uncertainty;
use crate::rules::{Cell, Color, Move, PointMap, Position, Size};

/// How a game is expected to end, from Black's side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    pub win: f32,
    pub lead: f32,
}

impl Value {
    /// A drawn game. One without a result is worth as much.
    pub const EVEN: Self = Self { win: 0.5, lead: 0.0 };

    /// The value of a win rate and a lead that are given from `color`'s side.
    pub fn of(color: Color, win: f32, lead: f32) -> Self {
        let mirrored = Self { win, lead };
        Self { win: mirrored.win_of(color), lead: mirrored.lead_of(color) }
    }

    /// Blends in `other`, which counts for a `share` from 0 to 1.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self {
            win: self.win + share * (other.win - self.win),
            lead: self.lead + share * (other.lead - self.lead),
        }
    }

    pub fn win_of(self, color: Color) -> f32 {
        0.5 + color.sign() * (self.win - 0.5)
    }

    pub fn lead_of(self, color: Color) -> f32 {
        color.sign() * self.lead
    }
}

/// All that one evaluation says about the end of the game, from Black's side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    /// A game without a result counts as half a win.
    pub value: Value,
    /// The final score of self-play. A side that is behind takes risks, so this is larger than the lead.
    pub score: f32,
    /// The standard deviation of that score.
    pub spread: f32,
    pub no_result: f32,
    /// How far the network expects to be off. KataGo's networks say so from their version 9 on.
    pub uncertainty: Option<Uncertainty>,
}

impl Forecast {
    /// For an evaluator that knows only a value and a spread.
    pub fn plain(value: Value, spread: f32) -> Self {
        Self { value, score: value.lead, spread, no_result: 0.0, uncertainty: None }
    }
}

/// Who is expected to own each point: 1 for Black, -1 for White.
pub type Ownership = PointMap<f32>;

/// Adds up the ownership of several evaluations.
#[derive(Clone)]
pub struct OwnershipSum {
    sums: Ownership,
    samples: u32,
}

impl OwnershipSum {
    pub fn new() -> Self {
        Self { sums: PointMap::new(0.0), samples: 0 }
    }

    pub fn add(&mut self, size: Size, owner: impl Fn(crate::rules::Point) -> f32) {
        size.points().for_each(|point| self.sums[point] += owner(point));
        self.samples += 1;
    }

    pub fn merge(&mut self, size: Size, other: &Self) {
        size.points().for_each(|point| self.sums[point] += other.sums[point]);
        self.samples += other.samples;
    }

    pub fn mean(&self, size: Size) -> Ownership {
        let mut mean = self.sums.clone();
        size.points().for_each(|point| mean[point] /= self.samples.max(1) as f32);
        mean
    }
}

/// Legal moves with probabilities that add up to 1. The pass is always among them.
pub type Priors = Vec<(Move, f32)>;

/// What an evaluation is to fill in beside the value.
#[derive(Default)]
pub struct Request<'a> {
    /// The list must be empty.
    pub priors: Option<&'a mut Priors>,
    pub ownership: Option<&'a mut OwnershipSum>,
}

/// Values positions. Each search thread has one of its own.
pub trait Evaluator {
    fn evaluate(&mut self, position: &Position, request: Request, random: &mut Random) -> Value;

    /// The standard deviation of the final score around the last evaluation's lead. It is 0 for a playout.
    fn spread(&self) -> f32 {
        0.0
    }

    /// Who played first on each point, if the last evaluation played the game out.
    fn first_stones(&mut self) -> Option<&mut PointMap<Cell>> {
        None
    }

    /// All heads of the last evaluation, if the evaluator is one of KataGo's networks.
    fn forecast(&self) -> Option<Forecast> {
        None
    }

    /// Evaluates positions together, on up to `threads` threads, if that is faster than one by one. The next
    /// calls of `evaluate` must be for these positions, in this order.
    fn prepare(&mut self, _positions: &[&Position], _threads: usize, _random: &mut Random) {}

    /// The most positions that are worth preparing together.
    fn best_batch(&self) -> usize {
        1
    }

    /// How long an evaluation is expected to take, if that is long enough to matter to a clock.
    fn cost(&self) -> Duration {
        Duration::ZERO
    }
}

/// Adds the suicides that the rules allow. tengen's own evaluators have never seen one, so each gets a fixed prior
/// that is just enough for the search to try it, for instance as a ko threat.
fn add_suicides(position: &Position, priors: &mut Priors) {
    const PRIOR: f32 = 0.02;
    let others = priors.len();
    priors.extend(position.suicides().map(|point| (point.into(), PRIOR)));
    if priors.len() > others {
        let total = 1.0 + PRIOR * (priors.len() - others) as f32;
        priors.iter_mut().for_each(|(_, prior)| *prior /= total);
    }
}

/// Turns logits into probabilities.
fn softmax(priors: &mut Priors, temperature: f32) {
    let top = priors.iter().fold(f32::MIN, |top, &(_, logit)| top.max(logit));
    let mut total = 0.0;
    for (_, prior) in priors.iter_mut() {
        *prior = crate::nn::math::exp((*prior - top) * temperature.recip());
        total += *prior;
    }
    priors.iter_mut().for_each(|(_, prior)| *prior *= total.recip());
}
