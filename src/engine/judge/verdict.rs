//! Reads the dead stones, the sekis and the unsettled groups from an estimate.

use std::cmp::Reverse;

use super::estimate::{Estimate, OPEN};
use crate::eval::Ownership;
use crate::rules::{Board, Color, Point, PointSet, Region};
use crate::tactics::{life, territory};

/// In a finished game, a chain is dead if its vitality is below this.
const DEAD_AT_THE_END: f32 = -0.3;
/// While much of the board is open, a weak chain may yet find a way to live, so it takes more.
const DEAD_IN_MID_GAME: f32 = -0.75;
/// More doubtful stones than this in one territory are an invasion, and not strays.
const MOST_STRAYS: usize = 3;
/// A vast territory can hold more: one for so many of its points.
const POINTS_PER_STRAY: usize = 24;
/// Strays lie in a territory of at least this many points.
const ROOM_AROUND_STRAYS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Alive,
    /// Alive without two eyes, because neither side can attack the other.
    Seki,
    Dead,
}

/// What would become of the stones if the game ended now.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub dead: PointSet,
    pub seki: PointSet,
    /// Stones, dead or not, whose fate is still open.
    pub unsettled: PointSet,
    /// The empty points that the chains of a seki share.
    pub shared_liberties: PointSet,
    pub ownership: Ownership,
}

impl Judgement {
    pub fn status(&self, stone: Point) -> Status {
        if self.dead.contains(stone) {
            Status::Dead
        } else if self.seki.contains(stone) {
            Status::Seki
        } else {
            Status::Alive
        }
    }
}

pub fn verdict(board: &Board, estimate: &Estimate) -> Judgement {
    let size = board.size();
    let vitality = |stone| estimate.vitality(board, stone);
    let stones = || size.points().filter(|&point| !board.is_empty(point));
    let is_finished = is_finished(board, estimate);
    let limit = if is_finished { DEAD_AT_THE_END } else { DEAD_IN_MID_GAME };
    // Two chains that touch cannot both be taken: the first capture would save the other.
    let outlasts_a_neighbor = |head: Point, owner: Color| {
        let mut opposing = board.chain(head).flat_map(|stone| board.neighbors_with(stone, (!owner).into()));
        opposing.any(|other| vitality(other) <= vitality(head))
    };
    let is_dead = |&head: &Point| {
        vitality(head) < limit && board.stone(head).is_some_and(|owner| !outlasts_a_neighbor(head, owner))
    };
    let mut dead: PointSet = board.heads().filter(is_dead).flat_map(|head| board.chain(head)).collect();
    if is_finished {
        dead.extend(Color::BOTH.into_iter().flat_map(|color| strays(board, estimate, color).iter()));
        bury_captives(board, estimate, &mut dead);
    }

    let shared_liberties = estimate.seki_liberties(board);
    let mut ownership = estimate.ownership.clone();
    shared_liberties.iter().for_each(|point| ownership[point] = 0.0);
    let mut seki = estimate.seki_stones(board, &dead, &life::safe_areas(board));
    if is_finished {
        seki = territory::one_eyed_rivals(board, &dead)
            .iter()
            .flatten()
            .fold(seki, |seki, group| seki.with(group));
    }
    Judgement {
        seki,
        unsettled: stones()
            .filter(|&stone| vitality(stone) < OPEN && vitality(stone) > limit.min(-OPEN))
            .collect(),
        dead,
        shared_liberties,
        ownership,
    }
}

/// A game is finished when little of the board is in doubt. A single doubtful group can cover half of a
/// small board with its stones, so it is also enough that few empty points are in doubt.
fn is_finished(board: &Board, estimate: &Estimate) -> bool {
    let size = board.size();
    let open = || size.points().filter(|&point| estimate.ownership[point].abs() < OPEN);
    4 * open().count() <= size.area()
        || 6 * open().filter(|&point| board.is_empty(point)).count() <= size.area()
}

/// Adds to `dead` the stones that are shut in by a larger group whose own life is in doubt.
///
/// Such captives survive exactly those samples in which the group dies, so they look as doubtful as it
/// does. But outside a seki both cannot live, and the group counts as alive until it is killed.
fn bury_captives(board: &Board, estimate: &Estimate, dead: &mut PointSet) {
    let mut pockets = Vec::new();
    for color in Color::BOTH {
        let living = |color| board.points_with(color).without(dead);
        let (own, walls) = (living(color), living(!color));
        for pocket in Region::split(board.size(), |point| !walls.contains(point)) {
            let has_a_home = pocket.points.iter().any(|point| estimate.is_surely_owned_by(color, point));
            if !has_a_home && !pocket.points.meets(&estimate.shared) {
                pockets.push((pocket.points.within(&own), pocket.border));
            }
        }
    }
    // The largest come first, because captives are set free if the group around them is buried.
    pockets.sort_by_key(|(captives, _)| Reverse(captives.len()));
    for (captives, wall) in pockets {
        // A chain in atari holds nobody captive: there the next move decides.
        let is_captor = |stone| {
            estimate.vitality(board, stone) < OPEN
                && board.chain_len(stone) > captives.len()
                && !board.in_atari(stone)
        };
        if wall.iter().any(is_captor) && !wall.meets(dead) {
            dead.extend(captives.iter());
        }
    }
}

/// A few doubtful stones that are walled in with the opponent's territory count as dead. They may have a
/// chance, but their owner has not taken it, and calling them alive would spoil the whole territory.
fn strays(board: &Board, estimate: &Estimate, color: Color) -> PointSet {
    let is_wall = |point| board.stone(point) == Some(!color) && estimate.is_surely_owned_by(!color, point);
    let (homes, others): (Vec<_>, Vec<_>) = Region::split(board.size(), |point| !is_wall(point))
        .into_iter()
        .partition(|region| region.points.iter().any(|point| estimate.is_surely_owned_by(color, point)));
    // A side that lives nowhere yet is still in its opening.
    let others = others.iter().filter(|_| !homes.is_empty());
    let doubtful = |region: &Region| {
        let is_doubtful = |&stone: &Point| {
            region.points.contains(stone) && estimate.vitality(board, stone) >= DEAD_AT_THE_END
        };
        board.stones(color).filter(is_doubtful).collect::<Vec<_>>()
    };
    let roomy = others.filter(|region| region.points.len() >= ROOM_AROUND_STRAYS);
    let most = |region: &Region| MOST_STRAYS.max(region.points.len() / POINTS_PER_STRAY);
    roomy
        .filter_map(|region| Some(doubtful(region)).filter(|stones| stones.len() <= most(region)))
        .flatten()
        .collect()
}
