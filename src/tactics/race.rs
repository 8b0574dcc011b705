//! Reads out the capturing race between a ring of stones and the opposing stones that it encloses.
//!
//! A network sees liberties and eyes by passing them along a group, and in a ring it counts the same ones again
//! and again. So it takes a ring for alive. This reading plays the race out instead. Liberties can be filled in
//! any order, so unlike `reader` it keeps a table of the positions that it has decided.

use std::collections::HashMap;

use super::groups::{chains_beside, liberties, whole_chains};
use super::life;
use crate::rules::{Board, Cell, Color, Move, Point, PointSet, mix};

/// Smaller rings and captives are everyday shapes, which the networks know.
const SMALLEST_RING: usize = 8;
const SMALLEST_CAPTIVE: usize = 3;
/// A ring with more liberties than this is in no race yet, and one that gains this many has broken out.
const MOST_LIBERTIES: usize = 16;
const BREAKOUT: usize = 3;
/// Even as a big eye, a point inside the ring is worth fewer liberties than this to the captives.
const LIBERTIES_PER_POINT: usize = 3;
/// A chain around the ring that has no more liberties than this is a weak spot.
const WEAK: usize = 3;
/// The attacker fails in a longer line, which ends any cycle.
const LONGEST_LINE: usize = 60;
const MOST_NODES: u32 = 60_000;

pub struct Race {
    /// The ring's colour.
    pub defender: Color,
    /// A stone of the ring's longest chain, and one of the longest chain inside. The first to be captured loses.
    pub ring: Point,
    captive: Point,
    /// The points that the ring encloses.
    inside: PointSet,
    most_liberties: usize,
    /// Whether the ring is captured, for each position that has been read.
    known: HashMap<u64, bool>,
    nodes: u32,
}

impl Race {
    /// The races on a board. A ring is closed by itself, without the help of the edge.
    pub fn all(board: &Board) -> impl Iterator<Item = Self> {
        let size = board.size();
        let rim: PointSet = size.points().filter(|&point| size.height(point) == 0).collect();
        Color::BOTH.into_iter().flat_map(move |defender| {
            let others = board.points_with(Cell::Empty).with(&board.points_with(!defender));
            let enclosed = others.without(&others.flooded_from(&rim));
            let spaces = enclosed.parts_with(enclosed.within(&board.points_with(!defender)));
            spaces.filter_map(move |inside| Self::around(board, defender, inside))
        })
    }

    fn around(board: &Board, defender: Color, inside: PointSet) -> Option<Self> {
        let longest = |color: Color, points: PointSet, least: usize| {
            let stones = points.within(&board.points_with(color));
            stones
                .iter()
                .max_by_key(|&stone| board.chain_len(stone))
                .filter(|&stone| board.chain_len(stone) >= least)
        };
        let ring = longest(defender, inside.grown(), SMALLEST_RING)?;
        let captive = longest(!defender, inside, SMALLEST_CAPTIVE)?;
        let at_first = liberties(board, &board.chain(ring).collect()).len();
        let (most_liberties, known) = (at_first + BREAKOUT, HashMap::new());
        let room = inside.without(&board.points_with(!defender)).len();
        let is_close = at_first <= MOST_LIBERTIES.min(LIBERTIES_PER_POINT * room);
        (is_close && !life::safe_area(board, defender).contains(ring)).then_some(Self {
            defender,
            ring,
            captive,
            inside,
            most_liberties,
            known,
            nodes: 0,
        })
    }

    /// Whether `mover` wins the race with this move. A seki is a win for the ring. It is `None` once the reading
    /// has used up its nodes, or `go_on` has said no.
    pub fn is_won_by(
        &mut self,
        board: &Board,
        mover: Color,
        mv: Move,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Option<bool> {
        let mut next = Box::new(board.clone());
        next.play_unchecked(mover, mv);
        Some(self.is_captured(&next, !mover, 0, go_on)? != (mover == self.defender))
    }

    fn is_captured(
        &mut self,
        board: &Board,
        mover: Color,
        depth: usize,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Option<bool> {
        if board.is_empty(self.ring) || board.is_empty(self.captive) || depth == LONGEST_LINE {
            return Some(board.is_empty(self.ring));
        }
        let key = board.hash() ^ mix(2 * u64::from(Move::Play(board.ko()).to_bits()) + mover as u64);
        if let Some(&verdict) = self.known.get(&key) {
            return Some(verdict);
        }
        self.nodes += 1;
        if self.nodes >= MOST_NODES || self.nodes.is_multiple_of(1024) && !go_on() {
            self.nodes = MOST_NODES;
            return None;
        }
        let attacks = mover != self.defender;
        let (mut verdict, mut next) = (!attacks, Box::new(board.clone()));
        for mv in self.worth_trying(board, mover) {
            next.copy_from(board);
            next.play_unchecked(mover, mv);
            if self.is_captured(&next, !mover, depth + 1, go_on)? == attacks {
                verdict = attacks;
                break;
            }
        }
        self.known.insert(key, verdict);
        Some(verdict)
    }

    /// The legal points that have a part in the race, for either side.
    pub fn points(&self, board: &Board, mover: Color) -> impl Iterator<Item = Point> {
        let Sketch { outer, inner, weak_spots, .. } = self.sketch(board);
        outer.with(&inner).with(&weak_spots).iter().filter(move |&point| board.allows(mover, point))
    }

    fn sketch(&self, board: &Board) -> Sketch {
        let (ring, attacker) = (PointSet::from_iter(board.chain(self.ring)), !self.defender);
        let of_ring = liberties(board, &ring);
        let of_captive = liberties(board, &board.chain(self.captive).collect());
        let inner = self.inside.within(&board.points_with(Cell::Empty));
        let around = chains_beside(board, &ring.with(&of_ring), attacker).without(&self.inside);
        let is_weak =
            |&stone: &Point| board.head(stone) == stone && !board.liberties::<{ WEAK + 1 }>(stone).is_full();
        let weak = whole_chains(board, &around.iter().filter(is_weak).collect());
        let outer = of_ring.without(&inner);
        let others = board.points_with(Cell::Empty).with(&board.points_with(self.defender)).without(&ring);
        let is_lively = |neighbor: &Point| others.contains(*neighbor) || weak.contains(*neighbor);
        let plain = outer.iter().filter(|point| !point.neighbors().iter().any(is_lively)).collect();
        Sketch { of_ring, of_captive, outer, plain, inner, weak_spots: liberties(board, &weak) }
    }

    /// The legal moves in the order of a textbook race: each side fills the other's own liberties before the shared ones.
    fn worth_trying(&self, board: &Board, mover: Color) -> Vec<Move> {
        let Sketch { of_ring, of_captive, outer, plain, inner, weak_spots } = self.sketch(board);
        let (shared, lively) = (of_ring.within(&of_captive), outer.without(&plain));
        let none = PointSet::default();
        let order = if mover == self.defender {
            [of_captive.without(&shared), shared, weak_spots.without(&plain), lively, inner]
        } else if of_ring.len() <= self.most_liberties {
            let first_plain = PointSet::from_iter(plain.iter().take(1));
            [lively.with(&first_plain), of_ring.within(&inner).without(&shared), shared, weak_spots, inner]
        } else {
            [none; 5]
        };
        let mut listed = none;
        let points = order.iter().flat_map(PointSet::iter).filter(|&point| listed.insert(point));
        let stones = points.filter(|&point| board.allows(mover, point)).map(Move::Play);
        stones.chain((mover == self.defender).then_some(Move::Pass)).collect()
    }
}

/// The empty points of a race.
struct Sketch {
    of_ring: PointSet,
    of_captive: PointSet,
    /// The ring's liberties on its outside.
    outer: PointSet,
    /// Those of them that touch only the ring and strong opposing chains. They are all alike, and of no use to the ring.
    plain: PointSet,
    inner: PointSet,
    /// The liberties of weak chains around the ring, where it may break out, or the attacker must approach.
    weak_spots: PointSet,
}
