//! Lets one of tengen's own networks see a lopsided game as a close one.

use super::{Evaluator, NetEvaluator, Random, Request, Value};
use crate::rules::Position;

/// Evaluates with more komi than the game has. The priors and the win rate are those of the closer game, and the
/// lead is that of the real one.
pub struct MovedKomi<'a> {
    pub network: NetEvaluator<'a>,
    pub points: i32,
}

impl Evaluator for MovedKomi<'_> {
    fn evaluate(&mut self, position: &Position, request: Request, random: &mut Random) -> Value {
        let closer = Position { komi: position.komi.plus(self.points), ..position.clone() };
        let value = self.network.evaluate(&closer, request, random);
        Value { lead: value.lead + self.points as f32, ..value }
    }

    fn spread(&self) -> f32 {
        self.network.spread()
    }
}
