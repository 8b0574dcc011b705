//! Finds the causes that concern the life and death of groups.
//!
//! The searches name the groups whose fate has turned. Only the solver can call one dead; where a
//! group is too open for it, the cause speaks of danger.

use super::case::{Case, mean, steps};
use super::cause::{Cause, Kind};
use crate::rules::{Board, ByColor, Color, Point, PointSet, Position};
use crate::tactics::groups::chains;
use crate::tactics::life;
use crate::tactics::solver::{Goal, Solver};
use crate::tactics::surroundings::{Reach, Surroundings};

/// A group that gets more than three steps away from its stones has escaped. With more empty points than
/// these, the solver would not finish.
const REACH: Reach = Reach { steps: 3, follows_chains: true, most_empties: 22, ..Reach::NONE };
const MOST_NODES: usize = 6000;
/// The defender gets these ko threats, so that a ko does not count as a kill.
const KO_THREATS: u8 = 2;
/// A move this many steps from a group attacks it.
const STRIKING_DISTANCE: usize = 2;

/// The stones of `owner` whose fate has turned in the part of the board that was worth most.
fn group(case: &Case, owner: Color) -> Option<PointSet> {
    let turned = chains(&case.before.board, owner).into_iter().filter(|(stone, stones)| {
        [&case.after.board, &case.instead.board].iter().all(|board| board.stone(*stone) == Some(owner))
            && case.has_turned(stones)
    });
    let mut rest: Vec<PointSet> = turned.map(|(_, stones)| stones).collect();
    let worth = |stones: &PointSet| case.worth(&case.stake_at(stones)) + case.worth(stones);
    let mut group = rest.iter().copied().max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
    // Chains belong together if they touch at a corner or share a liberty.
    let board = &case.before.board;
    let is_linked = |a: Point, b: Point| {
        a.diagonals().contains(&b)
            || a.neighbors()
                .into_iter()
                .any(|between| board.is_empty(between) && b.neighbors().contains(&between))
    };
    while let Some(at) =
        rest.iter().position(|chain| chain.iter().any(|a| group.iter().any(|b| is_linked(a, b))))
    {
        group.extend(rest.swap_remove(at).iter());
    }
    Some(group)
}

/// What the solver takes as settled around a group. In doubt a point is the defender's, so that a
/// group that gets out into the open lives.
fn surroundings(case: &Case, board: &Board, group: &PointSet, defender: Color) -> Surroundings {
    let sign = if defender == case.color { 1.0 } else { -1.0 };
    // These are the defender's ownership in the search where the group lives, and in the one where it dies.
    let at_best = |point| f32::max(sign * case.hoped(point), sign * case.left(point));
    let at_worst = |point| f32::min(sign * case.hoped(point), sign * case.left(point));
    let mut walls = ByColor::<PointSet>::default();
    for (color, is_safe) in [
        (defender, &(|stones: &PointSet| mean(stones, at_worst) > 0.3) as &dyn Fn(&PointSet) -> bool),
        (!defender, &|stones| mean(stones, at_worst) < -0.7 && mean(stones, at_best) < 0.0),
    ] {
        for (stone, stones) in chains(board, color) {
            let is_sturdy = color == defender || board.liberties::<3>(stone).len() == 3;
            if is_sturdy && is_safe(&stones) && !stones.meets(group) {
                walls[color].extend(stones.iter());
            }
        }
    }
    let mut territory = ByColor::<PointSet>::default();
    for point in board.size().points().filter(|&point| walls.0.iter().all(|wall| !wall.contains(point))) {
        territory[if at_best(point) < -0.7 { !defender } else { defender }].insert(point);
    }
    Surroundings { walls, territory, ..Surroundings::default() }
}

/// Whether the solver proves that all of a group is captured.
fn dies(case: &Case, position: &Position, group: &PointSet) -> bool {
    let board = &position.board;
    let proof = || {
        let defender = board.stone(group.iter().next()?)?;
        let enclosure = surroundings(case, board, group, defender).enclose(board, group, REACH)?;
        let threats = ByColor::from_fn(|color| if color == defender { KO_THREATS } else { 0 });
        let mut nodes = 0..MOST_NODES;
        let mut solver = Solver::new(&enclosure, Goal::Capture, threats);
        Some(solver.winner(board, position.to_move, || nodes.next().is_some())? != defender)
    };
    proof() == Some(true)
}

pub fn group_died(case: &Case) -> Option<Cause> {
    let (group, better) = (group(case, case.color)?, case.better.point()?);
    let has_died = mean(&group, |stone| case.left(stone)) < -0.2 && dies(case, case.after, &group);
    (has_died && !dies(case, &case.instead, &group)).then(|| Cause::new(Kind::GroupDied, [group], better))
}

pub fn missed_kill(case: &Case) -> Option<Cause> {
    let (group, better) = (group(case, !case.color)?, case.better.point()?);
    let was_doomed = mean(&group, |stone| case.hoped(stone)) > 0.2 && dies(case, &case.instead, &group);
    (was_doomed && !dies(case, case.after, &group)).then(|| Cause::new(Kind::MissedKill, [group], better))
}

/// The cause, if the move is close to the group and the group is not unconditionally alive.
fn attack(kind: Kind, position: &Position, group: PointSet, point: Point) -> Option<Cause> {
    let safe = life::safe_area(&position.board, !position.to_move);
    let is_near = group.iter().any(|stone| steps(stone, point) <= STRIKING_DISTANCE);
    (is_near && !group.meets(&safe)).then(|| Cause::new(kind, [group], point))
}

pub fn group_in_danger(case: &Case) -> Option<Cause> {
    let group = group(case, case.color).filter(|group| mean(group, |stone| case.left(stone)) < 0.1)?;
    attack(Kind::GroupInDanger, case.after, group, case.reply.point()?)
}

pub fn missed_attack(case: &Case) -> Option<Cause> {
    let group = group(case, !case.color).filter(|group| mean(group, |stone| case.hoped(stone)) > -0.1)?;
    attack(Kind::MissedAttack, case.before, group, case.better.point()?)
}
