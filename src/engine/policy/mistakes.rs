//! How the weaker levels go wrong.
//!
//! A search that is merely cut short plays a fine opening and then throws away a group. Instead,
//! each turn draws how many points to give away, and takes the plausible move that comes nearest.

use crate::engine::{Method, Query, Resources};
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
    let has_room = 3 * board.empties().len() > 2 * board.size().area();
    fills_own_eye(board, color, point)
        || board.is_self_atari(color, point)
        || has_room && board.size().height(point) == 0
}

/// Now and then a move other than `best`, so as to lose `slack` points on average. It keeps off the
/// `idle` points.
pub fn choose(resources: &Resources, query: &Query, best: Move, slack: f32, idle: &PointSet) -> Option<Move> {
    let (position, size) = (query.position, query.position.board.size());
    let mut random = Random::new(!query.seed, 0);
    let rate = (slack / SMALLEST_MISTAKE).min(HIGHEST_RATE);
    if best == Move::Pass || !random.chance(rate) {
        return None;
    }
    let aim = slack / rate * (0.4 + 1.2 * random.fraction());

    let (mut evaluator, mut priors) = (resources.evaluator(query.method, size), Vec::new());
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

    let samples = if query.method == Method::Playouts { 32 } else { 1 };
    let mut lead_after = |mv: Move| {
        let mut next = position.clone();
        next.play_unchecked(mv);
        let values = (0..samples).map(|_| evaluator.evaluate(&next, Request::default(), &mut random));
        values.map(|value| value.lead_of(position.to_move)).sum::<f32>() / samples as f32
    };
    let wanted = lead_after(best) - aim;
    let misses = alternatives.into_iter().map(|mv| (Some(mv), (lead_after(mv) - wanted).abs()));
    misses.chain([(None, aim)]).min_by(|a, b| a.1.total_cmp(&b.1))?.0
}
