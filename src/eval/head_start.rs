//! Lets one of tengen's own networks see a handicap game as a close one.

use super::{Evaluator, NetEvaluator, Random, Request, Value};
use crate::nn::math::sigmoid;
use crate::rules::Position;

/// The networks were hardly trained beyond this komi.
const MOST_KOMI: f32 = 30.0;
/// How fast the log odds of a win rise with the lead, in deviations of the score. It is half of the network's own
/// rate, as games against a weaker player vary more than those that it learnt from.
const STEEPNESS: f32 = 0.9;

/// Values a position as if Black were yet to give away so many `points`. The network is shown as many of them as
/// it can take as komi, so that its priors are those of a closer game. The lead is that of the real one.
pub struct HeadStart<'a> {
    pub network: NetEvaluator<'a>,
    pub points: i32,
}

impl Evaluator for HeadStart<'_> {
    fn evaluate(&mut self, position: &Position, request: Request, random: &mut Random) -> Value {
        let shown = self.points.min((MOST_KOMI - position.komi.points()) as i32).max(0);
        let closer = Position { komi: position.komi.plus(shown), ..position.clone() };
        let lead = self.network.evaluate(&closer, request, random).lead + shown as f32;
        Value { win: sigmoid(STEEPNESS * (lead - self.points as f32) / self.spread().max(1.0)), lead }
    }

    fn spread(&self) -> f32 {
        self.network.spread()
    }
}
