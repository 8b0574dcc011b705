//! Finds what the better move would have done, and where the points went. These causes are for the mistakes
//! that no capture explains.

use super::case::{Case, LEAST_SHARE, mean, steps};
use super::cause::{Cause, Kind};
use crate::rules::{Color, Move, Point, PointSet};
use crate::study::review::zone::Zone;
use crate::tactics::groups::{chains, split};
use crate::tactics::life;

/// Stones are better or worse off once their ownership has moved by this much.
const PROSPECTS: f32 = 0.2;
/// Stones whose ownership stays above this either way need no defence, and fear no attack.
const SAFE: f32 = 0.75;
/// A move bears on stones up to a knight's move away, which is this [`Point::distance`].
const REACH: usize = 5;
/// A move that is more steps than this from all moves of a sequence leaves it.
const LOCAL: usize = 3;

/// Whether these stones fare worse for the player, and much of the loss lies with them.
fn suffer(case: &Case, stones: &PointSet) -> bool {
    mean(stones, |stone| case.fall(stone)) >= PROSPECTS && case.explains_loss(stones)
}

pub fn missed_connection(case: &Case) -> Option<Cause> {
    let (board, point) = (&case.before.board, case.better.point()?);
    let heads = board.chains_beside(point, case.color);
    let chain = |head: Point| board.chain(head).collect::<PointSet>();
    let weak = heads.iter().copied().find(|&head| suffer(case, &chain(head)))?;
    let after = &case.after.board;
    let stays_apart = |&head: &Point| {
        head != weak && (after.is_empty(head) || after.is_empty(weak) || after.head(head) != after.head(weak))
    };
    let other = heads.iter().copied().find(stays_apart)?;
    Some(Cause::new(Kind::MissedConnection, [chain(weak), chain(other)], point))
}

/// The unsettled group of `owner` near the better move whose prospects depend most on that move.
fn group_at_stake(case: &Case, owner: Color, better: Point) -> Option<PointSet> {
    let board = &case.before.board;
    let (sign, alive) = (owner.sign() * case.color.sign(), life::safe_area(board, owner));
    let is_affected = |stones: &PointSet| {
        mean(stones, |stone| case.fall(stone)) >= PROSPECTS
            && mean(stones, |stone| f32::min(sign * case.hoped(stone), sign * case.left(stone))) < SAFE
            && !stones.meets(&alive)
    };
    let affected = chains(board, owner).into_iter().map(|(_, stones)| stones).filter(is_affected);
    let stones = affected.fold(PointSet::default(), |all, stones| all.with(&stones));
    let is_near = |group: &PointSet| group.iter().any(|stone| stone.distance(better) <= REACH);
    let groups =
        split(board, owner, &stones).into_iter().filter(|group| is_near(group) && suffer(case, group));
    groups.max_by(|a, b| case.worth(a).total_cmp(&case.worth(b)))
}

/// A move in a fight often defends and attacks at once. It is named for the group that matters more.
pub fn missed_defence_or_pressure(case: &Case) -> Option<Cause> {
    let point = case.better.point()?;
    let cause = |(kind, owner)| Some(Cause::new(kind, [group_at_stake(case, owner, point)?], point));
    let causes = [(Kind::MissedDefence, case.color), (Kind::MissedPressure, !case.color)].into_iter();
    causes.filter_map(cause).max_by(|a, b| case.worth(&a.stones()).total_cmp(&case.worth(&b.stones())))
}

/// The better move is named for what changes most around it: the player's area grows, or the opponent's shrinks.
pub fn missed_area(case: &Case) -> Option<Cause> {
    let (size, point) = (case.before.board.size(), case.better.point()?);
    let zone = Zone::of(size, point);
    let area = zone.points(size);
    let lost = case.worth(&area);
    if lost < LEAST_SHARE * case.loss {
        return None;
    }
    let built: f32 = area.iter().map(|at| case.hoped(at).max(0.0) - case.left(at).max(0.0)).sum();
    let kind = if zone.is_corner()
        && mean(&area, |at| case.hoped(at)) > 0.0
        && mean(&area, |at| case.left(at)) < 0.2
    {
        Kind::MissedCorner
    } else if 2.0 * built >= lost {
        Kind::MissedTerritory
    } else {
        Kind::MissedReduction
    };
    Some(Cause::new(kind, [], point))
}

/// Whether the player of the first move is also the first to play elsewhere. `None` if the line ends before
/// anyone does.
fn keeps_sente(moves: impl Iterator<Item = Move>) -> Option<bool> {
    let mut local: Vec<Point> = Vec::new();
    for mv in moves {
        let point = mv.point()?;
        if !local.is_empty() && local.iter().all(|&earlier| steps(earlier, point) > LOCAL) {
            return Some(local.len().is_multiple_of(2));
        }
        local.push(point);
    }
    None
}

pub fn lost_sente(case: &Case) -> Option<Cause> {
    let [better, answers] = case.lines.map(|line| line.iter().copied());
    (keeps_sente(better)? && !keeps_sente([case.played].into_iter().chain(answers))?).then_some(Cause::new(
        Kind::LostSente,
        [],
        case.better.point()?,
    ))
}

pub fn lost_area(case: &Case) -> Option<Cause> {
    let size = case.before.board.size();
    let areas = Zone::all().map(|zone| zone.points(size));
    let area = areas.max_by(|a, b| case.worth(a).total_cmp(&case.worth(b)))?;
    let around = |point: Point| case.worth(&PointSet::from_iter([point]).grown().within(&area));
    let point = area.iter().max_by(|&a, &b| around(a).total_cmp(&around(b)))?;
    (case.worth(&area) >= LEAST_SHARE * case.loss).then(|| Cause::new(Kind::LostArea, [], point))
}
