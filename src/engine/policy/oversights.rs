//! How a rank goes wrong on a large board: it plays the best of the moves that it notices.
//!
//! People rarely miss a forced move or an answer beside the last stone, and often miss the big point at the other
//! end of the board. The factors here follow from which of a network's moves amateurs played and which they passed
//! over, and from how much they lost in each phase. docs/measurements.md names the games.

use crate::eval::Random;
use crate::eval::playout::fills_own_eye;
use crate::rules::{Move, Point, PointSet, Position};
use crate::search::Report;

/// At this [`Point::distance`] from the last move, the odds of noticing a point have fallen to a half.
const HALF_SEEN: f32 = 6.0;
/// They fall no further than to this share, times the sight: stronger players look at the whole board.
const FAR_AWAY: f32 = 0.17;
/// A point within a jump of the player's own last stone goes on with a plan, which multiplies the odds by this.
const FOLLOW_UP: f32 = 1.7;
/// The odds are multiplied by the first number on an empty board, and grow by the second as it fills up.
const CLARITY: (f32, f32) = (0.55, 2.2);
/// How much a move stands out by the network's odds for it.
const SALIENCE: f32 = 7.0;

/// The move of a player with such `sight`, if it is not the search's best. It keeps off the `idle` points.
pub fn choose(position: &Position, report: &Report, sight: f32, idle: &PointSet, seed: u64) -> Option<Move> {
    let (board, mover, best) = (&position.board, position.to_move, report.best().mv.point()?);
    let searched = report.candidates.iter().map(|candidate| (candidate.mv, candidate.prior));
    let others =
        report.priors.iter().copied().filter(|&(mv, _)| searched.clone().all(|(seen, _)| seen != mv));
    let is_plausible = |point: Point| {
        !idle.contains(point) && !fills_own_eye(board, mover, point) && !board.is_self_atari(mover, point)
    };
    let mut random = Random::new(!seed, 0);
    let (point, _) = (searched.clone().chain(others))
        .filter_map(|(mv, prior)| Some((mv.point()?, prior)))
        .filter(|&(point, _)| point == best || is_plausible(point))
        .find(|&(point, prior)| {
            let odds = odds_of_noticing(position, point, prior, sight);
            random.chance(odds / (1.0 + odds))
        })?;
    (point != best).then_some(point.into())
}

fn odds_of_noticing(position: &Position, point: Point, prior: f32, sight: f32) -> f32 {
    let distance = |mv: Option<Move>| mv.and_then(Move::point).map(|at| at.distance(point) as f32);
    // Without a last stone to look at, the whole board gets the same attention.
    let away = distance(position.recent[0]).map_or(1.0, |distance| distance / HALF_SEEN);
    let nearness = (1.0 + away * away).recip().max(FAR_AWAY * sight).min(1.0);
    let plan = if distance(position.recent[1]).is_some_and(|own| own <= 4.0) { FOLLOW_UP } else { 1.0 };
    let filled = 1.0 - position.board.empties().len() as f32 / position.board.size().area() as f32;
    let salience = 1.0 + SALIENCE * prior / (1.05 - prior);
    sight * nearness * plan * salience * (CLARITY.0 + CLARITY.1 * filled)
}
