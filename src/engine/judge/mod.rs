//! Which stones are dead: the one judgement behind the count, the status lists and passing.
//!
//! `orientation` turns the board to a standard view, `outlook` samples an estimate there, and `proofs`
//! overrules it with Benson's test and the solver. The verdict is read from what is left.

mod estimate;
mod orientation;
mod outlook;
mod proofs;
mod surroundings;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Sender;

use rayon::ThreadPool;

use self::estimate::{Estimate, OPEN};
use self::orientation::Orientation;
use super::{Method, Networks};
use crate::eval::Ownership;
use crate::net::Network;
use crate::rules::{Board, Color, Point, PointSet, Region, Size};
use crate::system::watch;
use crate::tactics::life;

/// A chain's vitality runs from -1, always captured, to 1. It is dead below the first figure at the
/// end of a game, and below the second while much is open and a weak stone may yet find a way.
const DEAD_AT_THE_END: f32 = -0.3;
const DEAD_IN_MID_GAME: f32 = -0.75;
/// How many stones count as strays at most, and in how small a space.
const MOST_STRAYS: usize = 3;
const ROOM_AROUND_STRAYS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Alive,
    /// Alive, by sharing liberties that neither side can fill.
    Seki,
    Dead,
}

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

/// Shares no tree, cache or seed with any search, and keeps to the small network.
pub struct Judge {
    networks: Arc<Networks>,
    pool: Arc<ThreadPool>,
    /// The last examination that ran to its end, under the turned board's size and hash.
    last: Option<((Size, u64), Estimate)>,
}

impl Judge {
    pub fn new(networks: Arc<Networks>, pool: Arc<ThreadPool>) -> Self {
        Self { networks, pool, last: None }
    }

    /// Depends on the stones alone, and does a bounded amount of work. The calling thread only asks
    /// `go_on` every few milliseconds: a no brings a rougher judgement at once, which is not remembered.
    pub fn judge(&mut self, board: &Board, mut go_on: impl FnMut() -> bool) -> Judgement {
        let orientation = Orientation::of(board);
        let turned = &orientation.board;
        let key = (turned.size(), turned.hash());
        let conclude = |estimate: &Estimate| verdict(board, &orientation.turn_back(estimate));
        if let Some((_, known)) = self.last.as_ref().filter(|(judged, _)| *judged == key) {
            return conclude(known);
        }
        let method = self.networks.available(Method::RatedNetwork, board.size());
        let network = (method != Method::Playouts).then_some(&self.networks.small);
        let stop = AtomicBool::new(!go_on());
        let stopped = || stop.load(Relaxed);
        let mut results = self.pool.in_place_scope(|scope| {
            let start = |done: Sender<_>| {
                scope.spawn(move |_| _ = done.send((examine(turned, network, &stopped), !stopped())));
            };
            watch(start, || stop.store(stopped() || !go_on(), Relaxed))
        });
        let (estimate, is_complete) = results.pop().expect("the scope passes a panic on");
        let judgement = conclude(&estimate);
        if is_complete {
            self.last = Some((key, estimate));
        }
        judgement
    }
}

fn examine(board: &Board, network: Option<&Network>, stopped: &(dyn Fn() -> bool + Sync)) -> Estimate {
    let mut estimate = outlook::estimate(board, network, stopped);
    proofs::overrule(board, &mut estimate, stopped);
    estimate
}

fn verdict(board: &Board, estimate: &Estimate) -> Judgement {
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
    Judgement {
        seki: estimate.seki_stones(board, &dead, &life::safe_areas(board)),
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
        let living = |color| board.stones(color).collect::<PointSet>().without(dead);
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

/// Doubtful stones, few and far between, that are walled in with the opponent's territory. Such a stone
/// may have a chance, but whoever left it there has not taken it, and alive it would spoil the whole area.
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
    roomy.map(doubtful).filter(|stones| stones.len() <= MOST_STRAYS).flatten().collect()
}
