//! How the weaker levels go wrong.
//!
//! A search that is merely cut short plays a fine opening and then throws away a group. Instead,
//! each turn draws how many points to give away, and takes the plausible move that comes nearest.

use super::{Method, Plan, Thinker};
use crate::eval::playout::fills_own_eye;
use crate::eval::{Random, Request};
use crate::rules::{Move, Point, PointSet, Position};

/// The moves that a turn compares with the best.
const ALTERNATIVES: usize = 8;
/// A smaller mistake would drown in the noise of the evaluation, so less slack makes them rarer.
const SMALLEST_MISTAKE: f32 = 2.5;
const HIGHEST_RATE: f32 = 0.9;

/// Whether even a beginner sees that this stone is wrong.
fn is_absurd(position: &Position, point: Point) -> bool {
    let (board, color) = (&position.board, position.to_move);
    let is_opening = 3 * board.empties().len() > 2 * board.size().area();
    fills_own_eye(board, color, point)
        || board.is_self_atari(color, point)
        || is_opening && board.size().height(point) == 0
}

/// `best`, or a move that loses `slack` points on average. It keeps off the `idle` points.
pub fn choose(thinker: &Thinker, plan: &Plan, best: Move, slack: f32, idle: &PointSet) -> Move {
    let (position, size) = (plan.position, plan.position.board.size());
    let mut random = Random::new(!plan.seed, 0);
    let rate = (slack / SMALLEST_MISTAKE).min(HIGHEST_RATE);
    if best == Move::Pass || !random.chance(rate) {
        return best;
    }
    let aim = slack / rate * (0.4 + 1.2 * random.fraction());

    let (mut evaluator, mut priors) = (thinker.evaluator(plan.method, size), Vec::new());
    evaluator.evaluate(position, Request { priors: Some(&mut priors), ownership: None }, &mut random);
    priors.retain(|&(mv, _)| {
        mv != best && mv.point().is_some_and(|point| !idle.contains(point) && !is_absurd(position, point))
    });
    let mut alternatives = Vec::new();
    for _ in 0..ALTERNATIVES {
        let fresh = priors.iter().filter(|(mv, _)| !alternatives.contains(mv));
        // The root flattens the priors: a learner considers more moves than a master.
        let drawn = random.pick_weighted(fresh.map(|&(mv, prior)| (mv, prior.sqrt())));
        alternatives.extend(drawn);
    }

    let samples = if plan.method == Method::Playouts { 32 } else { 1 };
    let mut lead_after = |mv: Move| {
        let mut next = position.clone();
        next.play_unchecked(mv);
        let values = (0..samples).map(|_| evaluator.evaluate(&next, Request::default(), &mut random));
        values.map(|value| value.lead_of(position.to_move)).sum::<f32>() / samples as f32
    };
    let wanted = lead_after(best) - aim;
    let misses = alternatives.into_iter().map(|mv| (mv, (lead_after(mv) - wanted).abs()));
    misses.chain([(best, aim)]).min_by(|a, b| a.1.total_cmp(&b.1)).map_or(best, |(mv, _)| mv)
}
