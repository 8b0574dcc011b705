//! The rules by which `hard` meets two tricks that beat a search alone: a ring of stones that is in a capturing
//! race, and mirror Go.

use super::{Choice, Reason, Turn};
use crate::engine::{Method, Query};
use crate::eval::{Random, Request};
use crate::rules::{Move, Point, PointSet, Position};
use crate::tactics::groups::liberties;
use crate::tactics::mirror::{self, Planner};
use crate::tactics::race::Race;

/// How many mirrored moves in a row show the intent. Fewer do after an opening on the centre point.
const MIRRORED: usize = 6;
const MIRRORED_FROM_THE_CENTRE: usize = 3;
/// The limits of the search for a capture that breaks the mirror.
const LONGEST_PLAN: usize = 14;
const PLANS_OF_A_LENGTH: usize = 16;
const MOST_NODES: u32 = 200_000;
/// No longer plan is sought once one ends with this win rate.
const GOOD_ENOUGH: f32 = 0.9;

/// Plays in the race of a ring if its outcome hangs on this move. A race that is won anyway is played out too while
/// the network takes the ring for alive, as all its values are wrong until then.
pub fn count_the_liberties(turn: &mut Turn) -> Option<Choice> {
    if !turn.terms.profile.is_strongest() {
        return None;
    }
    let (position, is_in_time) = (turn.position, turn.budget.for_the_judge());
    let (board, mover) = (&*position.board, position.to_move);
    let moves = Race::all(board).find_map(|mut race| {
        let go_on = &mut || is_in_time() && turn.observer.go_on();
        let can_wait = race.is_won_by(board, mover, Move::Pass, go_on)?;
        if can_wait && (mover == race.defender || turn.glance.doomed.contains(race.ring)) {
            return None;
        }
        let of_ring = liberties(board, &board.chain(race.ring).collect());
        let mut points: Vec<Point> =
            race.points(board, mover).filter(|&point| position.is_legal(point)).collect();
        points.retain(|&point| !can_wait || of_ring.contains(point));
        let wins = |&point: &Point| race.is_won_by(board, mover, point.into(), go_on) == Some(true);
        Some(points.into_iter().filter(wins).collect::<PointSet>()).filter(|moves| !moves.is_empty())
    })?;
    choose_among(turn, moves, Reason::Race)
}

/// Heads for a capture in the middle of the board, if the opponent mirrors and would win or draw by it.
pub fn break_the_mirror(turn: &mut Turn) -> Option<Choice> {
    if !turn.terms.anti_mirror || !turn.terms.profile.is_strongest() || !loses_to_a_mirror(turn.position) {
        return None;
    }
    let point = best_plan(turn)?;
    choose_among(turn, PointSet::from_iter([point]), Reason::Mirror)
}

fn loses_to_a_mirror(position: &Position) -> bool {
    let (board, mover, size) = (&position.board, position.to_move, position.board.size());
    let pairs = position.log.turns().rchunks_exact(2).map(|pair| (pair[0], pair[1]));
    let mirrored = pairs.take_while(|(own, reply)| {
        let image = own.mv.point().map(|point| mirror::image(size, point));
        (own.color, reply.color) == (mover, !mover) && image.is_some() && image == reply.mv.point()
    });
    let centre =
        size.points().find(|&point| mirror::image(size, point) == point).map(|point| board.stone(point));
    let needed = if centre == Some(Some(!mover)) { MIRRORED_FROM_THE_CENTRE } else { MIRRORED };
    // In a mirrored game all else cancels out. The mover can still take an empty centre point.
    let lead = mover.sign() * (board.stone_balance() as f32 - position.komi_so_far().points());
    mirrored.take(needed).count() == needed && lead + f32::from(centre == Some(None)) <= 0.0
}

/// The first stone of the plan whose end the level's evaluator likes best, if that is better than the present.
fn best_plan(turn: &mut Turn) -> Option<Point> {
    let (position, query, is_in_time) = (turn.position, turn.query(), turn.budget.for_the_judge());
    let (mover, size) = (position.to_move, position.board.size());
    let mut evaluator = turn.player.own.resources().evaluator(query.purpose());
    let (mut random, samples) =
        (Random::new(query.seed, 0), if turn.method == Method::Playouts { 32 } else { 1 });
    let mut worth = |position: &Position| {
        let values = (0..samples).map(|_| evaluator.evaluate(position, Request::default(), &mut random));
        values
            .zip(1..)
            .reduce(|(mean, _), (next, count)| (mean.towards(next, 1.0 / count as f32), count))
            .map(|x| x.0)
    };
    let (mut planner, mut best, mut first) = (Planner::new(size, mover, MOST_NODES), worth(position)?, None);
    for stones in 1..=LONGEST_PLAN {
        for line in planner.lines(&position.board, stones, PLANS_OF_A_LENGTH) {
            let mut end = position.clone();
            let moves = line.iter().flat_map(|&point| [point, mirror::image(size, point)]);
            moves.take(2 * stones - 1).for_each(|point| end.play_unchecked(point.into()));
            let value = worth(&end)?;
            if value.lead_of(mover) > best.lead_of(mover) && position.is_legal(line[0]) {
                (best, first) = (value, Some(line[0]));
            }
            if !is_in_time() || !turn.observer.go_on() {
                return first;
            }
        }
        if first.is_some() && best.win_of(mover) > GOOD_ENOUGH || !is_in_time() {
            break;
        }
    }
    first
}

/// Lets the level's search choose among these points, unless the host has banned them all.
fn choose_among(turn: &mut Turn, points: PointSet, reason: Reason) -> Option<Choice> {
    points.iter().find(|&point| turn.focus.bans.permit(turn.position.to_move, point.into(), 0))?;
    let admits = &|mv: Move| mv.point().is_some_and(|point| points.contains(point));
    let query = Query { admits, ownership: turn.terms.ownership, ..turn.query() };
    let report = turn.player.own.search(query, turn.observer);
    turn.searched = Some(((report.best().mv, reason), report));
    Some(turn.choice())
}
