//! How a rank goes wrong on a large board: it plays the best of the moves that it notices.
//!
//! People rarely miss a forced move or an answer beside the last stone, and often miss the big point at the other
//! end of the board. Late in the game they also count, and think again before a move that gives much away.
//! The factors here follow from which of a network's moves amateurs played and which they passed over, and from how
//! much they lost in each phase. docs/measurements.md names the games.

use crate::engine::{Query, Resources};
use crate::eval::playout::fills_own_eye;
use crate::eval::{Random, Request};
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
/// A loss is seen in time as often as not if it reaches this many points, divided by the sight and by the square of
/// the share of the board that is filled.
const STAKE: f32 = 1.8;

/// The move of a player with such `sight`, if it is not the search's best. It keeps off the `idle` points.
pub fn choose(
    resources: &Resources,
    query: &Query,
    report: &Report,
    sight: f32,
    idle: &PointSet,
) -> Option<Move> {
    let (position, mut random) = (query.position, Random::new(!query.seed, 0));
    let mv =
        first_noticed(position, report, sight, idle, &mut random).filter(|&mv| mv != report.best().mv)?;
    let mut next = position.clone();
    next.play_unchecked(mv);
    let after = resources.evaluator(query.purpose()).evaluate(&next, Request::default(), &mut random);
    let loss = report.best().value.lead_of(position.to_move) - after.lead_of(position.to_move);
    let alarm = loss.max(0.0) * sight * filled(position) * filled(position) / STAKE;
    random.chance(1.0 / (1.0 + alarm * alarm)).then_some(mv)
}

fn first_noticed(
    position: &Position,
    report: &Report,
    sight: f32,
    idle: &PointSet,
    random: &mut Random,
) -> Option<Move> {
    let (board, mover, best) = (&position.board, position.to_move, report.best().mv.point()?);
    let searched = report.candidates.iter().map(|candidate| (candidate.mv, candidate.prior));
    let others =
        report.priors.iter().copied().filter(|&(mv, _)| searched.clone().all(|(seen, _)| seen != mv));
    let is_plausible = |point: Point| {
        !idle.contains(point) && !fills_own_eye(board, mover, point) && !board.is_self_atari(mover, point)
    };
    let (point, _) = (searched.clone().chain(others))
        .filter_map(|(mv, prior)| Some((mv.point()?, prior)))
        .filter(|&(point, _)| point == best || is_plausible(point))
        .find(|&(point, prior)| {
            let odds = odds_of_noticing(position, point, prior, sight);
            random.chance(odds / (1.0 + odds))
        })?;
    Some(point.into())
}

/// The share of the board that has stones.
fn filled(position: &Position) -> f32 {
    1.0 - position.board.empties().len() as f32 / position.board.size().area() as f32
}

fn odds_of_noticing(position: &Position, point: Point, prior: f32, sight: f32) -> f32 {
    let distance = |mv: Option<Move>| mv.and_then(Move::point).map(|at| at.distance(point) as f32);
    // Without a last stone to look at, the whole board gets the same attention.
    let away = distance(position.recent[0]).map_or(1.0, |distance| distance / HALF_SEEN);
    let nearness = (1.0 + away * away).recip().max(FAR_AWAY * sight).min(1.0);
    let plan = if distance(position.recent[1]).is_some_and(|own| own <= 4.0) { FOLLOW_UP } else { 1.0 };
    let salience = 1.0 + SALIENCE * prior / (1.05 - prior);
    sight * nearness * plan * salience * (CLARITY.0 + CLARITY.1 * filled(position))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Analyser, Method, Networks};
    use crate::rules::{Color, diagram};
    use crate::search::Limits;

    #[test]
    fn on_a_full_board_most_oversights_that_would_lose_a_group_are_seen_in_time() {
        // Black captures at E9, or loses the stones on the left.
        let position = diagram::game(
            "X X X X . O X . .
             X X X X O O X . X
             O O O O X X X X .
             . O . O O O X . X
             O O O . . O X X X
             . . O . . O X . .
             . O O . O O X . .
             . . . . O X X . .
             . . . . . . . . .",
        )
        .position(Color::Black);
        let mut analyser = Analyser::new(Networks::built_in().into(), 1, 4).unwrap();
        let query = Query::new(&position, Method::Network, Limits::of(30), 1);
        let (report, idle) = (analyser.search(query, &mut ()), &PointSet::default());
        let overlooks = |&seed: &u64| {
            first_noticed(&position, &report, 0.3, idle, &mut Random::new(!seed, 0)) != Some(report.best().mv)
        };
        let errs = |&seed: &u64| {
            choose(analyser.resources(), &Query { seed, ..query }, &report, 0.3, idle).is_some()
        };
        let (overlooked, errors) = ((0..1000).filter(overlooks).count(), (0..1000).filter(errs).count());
        assert!(0 < errors && 2 * errors < overlooked, "{errors} of {overlooked}");
    }
}
