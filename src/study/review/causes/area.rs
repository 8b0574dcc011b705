//! Finds the causes that concern where a move was played, and what was still open elsewhere.

use super::case::{Case, LEAST_SHARE, mean, steps};
use super::cause::{Cause, Kind};
use crate::rules::{Color, Count, Move, Point, PointSet};
use crate::tactics::groups::{chains, chains_beside};

/// Ownership beyond which the searches have no doubt.
const SETTLED: f32 = 0.8;
/// Moves that are this many steps apart are about different things.
const ELSEWHERE: usize = 3;

/// Who has walled a point in, once the stones that are dead in both searches are removed.
fn enclosed_by(case: &Case, point: Point) -> Option<Color> {
    let mut dead = PointSet::default();
    for (color, sign) in [(case.color, -1.0), (!case.color, 1.0)] {
        for (_, stones) in chains(&case.before.board, color) {
            if mean(&stones, |stone| f32::min(sign * case.hoped(stone), sign * case.left(stone))) > SETTLED {
                dead.extend(stones.iter());
            }
        }
    }
    Count::new(&case.before.board, &dead, case.before.komi).owner[point]
}

pub fn passed_early(case: &Case) -> Option<Cause> {
    let point = case.better.point().filter(|_| case.played == Move::Pass)?;
    let count = Count::new(&case.before.board, &PointSet::default(), case.before.komi);
    (count.owner[point].is_none() || case.before.board.heads().count() < 2)
        .then(|| Cause::new(Kind::PassedEarly, [], point))
}

/// The player's chains beside a point.
fn joined(case: &Case, point: Point) -> PointSet {
    chains_beside(&case.before.board, &[point].into_iter().collect(), case.color)
}

pub fn filled_eye(case: &Case) -> Option<Cause> {
    let (board, point) = (&case.before.board, case.played.point()?);
    let stones = joined(case, point);
    (board.around(point).is_eye_of(case.color) && board.neighbors_in_atari(point, case.color).count() == 0)
        .then(|| Cause::new(Kind::FilledEye, [stones], point))
}

pub fn added_to_dead(case: &Case) -> Option<Cause> {
    let point = case.played.point()?;
    let stones = joined(case, point);
    let is_lost = |stone| case.hoped(stone).max(case.left(stone)) < -SETTLED;
    (!stones.is_empty() && stones.iter().all(is_lost)).then(|| Cause::new(Kind::AddedToDead, [stones], point))
}

pub fn settled_territory(case: &Case) -> Option<Cause> {
    let point = case.played.point()?;
    let (kind, sign) = match enclosed_by(case, point)? {
        owner if owner == case.color => (Kind::OwnTerritory, 1.0),
        _ => (Kind::OpposingTerritory, -1.0),
    };
    // If the better move is close by, the area was not settled, and the player only chose the wrong point.
    let is_settled = (sign * case.hoped(point)).min(sign * case.left(point)) > SETTLED
        && case.better.point().is_none_or(|better| steps(better, point) >= ELSEWHERE);
    is_settled.then(|| Cause::new(kind, [], point))
}

pub fn too_low(case: &Case) -> Option<Cause> {
    let (board, point) = (&case.before.board, case.played.point()?);
    let size = board.size();
    let is_open = 4 * board.empties().len() >= 3 * size.area();
    let is_alone = point.ring().into_iter().all(|other| board.stone(other) != Some(!case.color));
    (is_open && is_alone && size.height(point) <= 1 && size.height(case.better.point()?) >= 2)
        .then(|| Cause::new(Kind::TooLow, [], point))
}

/// What was given away on and beside a point.
fn stake_around(case: &Case, point: Point) -> PointSet {
    case.stake_at(&point.neighbors().into_iter().chain([point]).collect())
}

pub fn small_move(case: &Case) -> Option<Cause> {
    let (played, better) = (case.played.point()?, case.better.point()?);
    let near_played =
        case.before.board.size().points().filter(|&point| steps(point, played) < steps(point, better));
    let gained: f32 = near_played.map(|point| (-case.fall(point)).max(0.0)).sum();
    let stake = stake_around(case, better);
    let is_larger = case.worth(&stake) > gained && case.explains_loss(&stake);
    (steps(played, better) >= ELSEWHERE && is_larger).then(|| Cause::new(Kind::SmallMove, [], better))
}

pub fn open_border(case: &Case) -> Option<Cause> {
    let (board, point) = (&case.after.board, case.played.point().and(case.reply.point())?);
    let lost: PointSet = stake_around(case, point)
        .iter()
        .filter(|&other| board.is_empty(other) && case.hoped(other) > 0.3)
        .collect();
    let comes_from_outside = point.ring().into_iter().any(|other| board.stone(other) == Some(!case.color));
    let could_be_closed = case.better.point().is_some_and(|better| steps(better, point) < ELSEWHERE);
    (comes_from_outside && could_be_closed && lost.len() >= 2 && case.worth(&lost) >= LEAST_SHARE * case.loss)
        .then(|| Cause::new(Kind::OpenBorder, [], point))
}
