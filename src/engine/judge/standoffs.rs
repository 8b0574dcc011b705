//! Finds the fights that neither side can win, although samples and proofs of capture give them to one side.
//!
//! Samples fill a ko that has to stay open, and a proof ends with the capture, before the play under the stones.

use super::estimate::{Estimate, OPEN};
use crate::rules::{Board, Color, Point, PointSet};
use crate::tactics::capture::Capture;
use crate::tactics::groups::{self, chains_beside, liberties};
use crate::tactics::territory;

/// With more liberties than this, a group in a double ko can afford to connect, and go on to kill the other.
const MOST_LIBERTIES: usize = 3;
const NODES_PER_RECAPTURE: u32 = 200;

pub fn overrule(board: &Board, estimate: &mut Estimate) {
    keep_double_kos(board, estimate);
    keep_mutual_ataris(board, estimate);
}

/// Whether a stone could be captured in a ko.
fn stands_in_ko(board: &Board, stone: Point, owner: Color) -> bool {
    board.chain_len(stone) == 1 && board.in_atari(stone) && {
        let mouth = board.last_liberty(stone);
        board.around(mouth).is_enclosed_by(owner) && board.victims(!owner, mouth).len() == 1
    }
}

/// Two groups with one eye each live in seki if each holds a ko against the other: whoever loses its ko takes
/// the other one.
fn keep_double_kos(board: &Board, estimate: &mut Estimate) {
    let [black_kos, white_kos] = Color::BOTH.map(|color| -> PointSet {
        board.stones(color).filter(|&stone| stands_in_ko(board, stone, color)).collect()
    });
    if black_kos.is_empty() || white_kos.is_empty() {
        return;
    }
    let (near_a_ko, mut dead) = (black_kos.with(&white_kos).grown(), PointSet::default());
    for color in Color::BOTH {
        let lost = board.stones(color).filter(|&stone| estimate.vitality(board, stone) < -OPEN).collect();
        let elsewhere =
            groups::split(board, color, &lost).into_iter().filter(|group| !group.meets(&near_a_ko));
        dead = elsewhere.fold(dead, |dead, group| dead.with(&group));
    }
    for [black, white] in territory::one_eyed_rivals(board, &dead) {
        let is_tied = |own: &PointSet, kos: &PointSet, other: &PointSet| {
            own.within(kos).grown().meets(other) && liberties(board, own).len() <= MOST_LIBERTIES
        };
        if is_tied(&black, &black_kos, &white) && is_tied(&white, &white_kos, &black) {
            for (color, stones) in Color::BOTH.into_iter().zip([black, white]) {
                estimate.give(color, &stones.with(&liberties(board, &stones)));
            }
        }
    }
}

/// Two chains that share their last liberty both live if whoever captures is captured in turn, by a snapback or
/// under the stones. Each must stand against living stones, or the whole fight lies in one side's territory.
fn keep_mutual_ataris(board: &Board, estimate: &mut Estimate) {
    for &point in board.empties() {
        let chains = Color::BOTH
            .map(|color| groups::whole_chains(board, &board.neighbors_in_atari(point, color).collect()));
        let is_in_vain = |color: Color| {
            let (own, victims) = (chains[color as usize], chains[!color as usize]);
            let walls = chains_beside(board, &victims, color).without(&own);
            let is_recaptured = |after: Board| {
                let captor = PointSet::from_iter([point]);
                Capture::new(&after, !color, &captor, NODES_PER_RECAPTURE).succeeds(&after, !color, 0)
                    == Some(true)
            };
            walls.iter().any(|stone| estimate.is_surely_owned_by(color, stone))
                && board.after(color, point.into()).is_some_and(is_recaptured)
        };
        if chains.iter().all(|chain| !chain.is_empty()) && Color::BOTH.into_iter().all(is_in_vain) {
            Color::BOTH.into_iter().for_each(|color| estimate.give(color, &chains[color as usize]));
            estimate.shared.insert(point);
        }
    }
}
