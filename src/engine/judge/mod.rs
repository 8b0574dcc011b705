//! Which stones are dead: the one judgement behind the count, the status lists and passing.

mod outlook;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rayon::ThreadPool;

use self::outlook::Outlook;
use super::{Method, Networks};
use crate::eval::Ownership;
use crate::net::Network;
use crate::rules::{Board, ByColor, Color, Point, PointMap, PointSet, Region, Size, life};

/// How often the calling thread is asked whether to go on.
const POLL: Duration = Duration::from_millis(4);
/// A chain's vitality runs from -1, always captured, to 1. It is dead below the first figure at the
/// end of a game, and below the second while much is open and a weak stone may yet find a way.
const DEAD_AT_THE_END: f32 = -0.3;
const DEAD_IN_MID_GAME: f32 = -0.75;
/// Vitality or ownership nearer to 0 than this is an open question.
const OPEN: f32 = 0.5;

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

/// Shares no tree, cache or seed with any search.
pub struct Judge {
    networks: Arc<Networks>,
    pool: Arc<ThreadPool>,
    /// The last judgement that ran to its end, under the board's size and hash.
    last: Option<((Size, u64), Judgement)>,
}

impl Judge {
    pub fn new(networks: Arc<Networks>, pool: Arc<ThreadPool>) -> Self {
        Self { networks, pool, last: None }
    }

    /// Depends on the stones alone, and does a bounded amount of work. The calling thread only asks
    /// `go_on` every few milliseconds: a no brings a rougher judgement at once, which is not remembered.
    pub fn judge(&mut self, board: &Board, mut go_on: impl FnMut() -> bool) -> Judgement {
        let key = (board.size(), board.hash());
        if let Some((_, known)) = self.last.as_ref().filter(|(judged, _)| *judged == key) {
            return known.clone();
        }
        let network =
            (Method::strongest(board.size()) == Method::Network).then_some(&self.networks.strongest);
        let stop = AtomicBool::new(!go_on());
        let stopped = || stop.load(Relaxed);
        let judgement = self.pool.in_place_scope(|scope| {
            let (done, result) = mpsc::channel();
            scope.spawn(move |_| _ = done.send(judge(board, network, &stopped)));
            loop {
                match result.recv_timeout(POLL) {
                    Err(RecvTimeoutError::Timeout) => stop.store(stopped() || !go_on(), Relaxed),
                    ended => break ended.ok(),
                }
            }
        });
        let judgement = judgement.expect("the scope passes a panic on");
        if !stopped() {
            self.last = Some((key, judgement.clone()));
        }
        judgement
    }
}

fn judge(board: &Board, network: Option<&Network>, stopped: &(dyn Fn() -> bool + Sync)) -> Judgement {
    let size = board.size();
    let outlook = Outlook::sample(board, network, stopped);
    let mut ownership = outlook.ownership(None);
    let frugal = ByColor::from_fn(|color| outlook.ownership(Some(color)));
    let safe = ByColor::from_fn(|color| life::safe_area(board, color));
    let certain_owner = |point| Color::BOTH.into_iter().find(|&color| safe[color].contains(point));

    let mut vitality = PointMap::new(0.0);
    for head in board.heads() {
        let Some(owner) = board.stone(head) else { continue };
        let mean = |map: &Ownership| {
            board.chain(head).map(|stone| owner.sign() * map[stone]).sum::<f32>()
                / board.chain_len(head) as f32
        };
        // Stones in a seki are lost only if their owner throws them away, and the owner may choose.
        let estimate = mean(&ownership).max(mean(&frugal[owner]));
        let value = certain_owner(head).map_or(estimate, |color| color.sign() * owner.sign());
        board
            .chain(head)
            .for_each(|stone| (vitality[stone], ownership[stone]) = (value, owner.sign() * value));
    }
    for &point in board.empties() {
        ownership[point] = certain_owner(point).map_or(ownership[point], Color::sign);
    }

    let stones = || size.points().filter(|&point| !board.is_empty(point));
    let open_points = size.points().filter(|&point| ownership[point].abs() < OPEN).count();
    let limit = if 4 * open_points <= size.area() { DEAD_AT_THE_END } else { DEAD_IN_MID_GAME };
    // Two chains that touch cannot both be taken: the first capture would save the other.
    let outlasts_a_neighbor = |head: Point| {
        let opposing = |stone: Point| {
            stone
                .neighbors()
                .into_iter()
                .filter(|&other| board.stone(other) == board.stone(head).map(|color| !color))
        };
        board.chain(head).flat_map(opposing).any(|other| vitality[other] <= vitality[head])
    };
    let dead_heads = board.heads().filter(|&head| vitality[head] < limit && !outlasts_a_neighbor(head));
    let dead: PointSet = dead_heads.flat_map(|head| board.chain(head)).collect();

    let lives_beside = |point: Point, color: Color| {
        board.neighbors_with(point, color.into()).any(|stone| vitality[stone] > OPEN)
    };
    let is_shared = |&point: &Point| {
        outlook.stays_shared(point) && Color::BOTH.into_iter().all(|color| lives_beside(point, color))
    };
    let shared_liberties: PointSet = board.empties().iter().copied().filter(is_shared).collect();
    shared_liberties.iter().for_each(|point| ownership[point] = 0.0);
    Judgement {
        seki: seki_stones(board, &dead, &shared_liberties, |stone| certain_owner(stone).is_none()),
        unsettled: stones()
            .filter(|&stone| vitality[stone] < OPEN && vitality[stone] > limit.min(-OPEN))
            .collect(),
        dead,
        shared_liberties,
        ownership,
    }
}

/// The chains on the shared liberties, and those that hold an eye together with them.
fn seki_stones(
    board: &Board,
    dead: &PointSet,
    shared: &PointSet,
    needs_seki: impl Fn(Point) -> bool,
) -> PointSet {
    let mut seki = PointSet::default();
    for color in Color::BOTH {
        let is_own = |point| board.stone(point) == Some(color) && !dead.contains(point);
        let is_eye = |point| board.is_empty(point) && board.around(point).is_enclosed_by(color);
        for group in Region::split(board.size(), |point| is_own(point) || is_eye(point)) {
            if group.border.iter().any(|point| shared.contains(point)) {
                seki.extend(group.points.iter().filter(|&point| is_own(point) && needs_seki(point)));
            }
        }
    }
    seki
}
