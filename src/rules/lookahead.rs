//! Answers questions about liberties and captures without playing a move.

use super::liberties::Liberties;
use super::{Board, Cell, Color, Point, PointList, zobrist};

impl Board {
    /// The neighbours of `point` that are stones of `color` in atari.
    #[inline]
    pub fn neighbors_in_atari(&self, point: Point, color: Color) -> impl Iterator<Item = Point> + use<> {
        selected(point, self.atari_mask(point, color))
    }

    /// The neighbours of `point` that equal `cell`.
    #[inline]
    pub fn neighbors_with(&self, point: Point, cell: Cell) -> impl Iterator<Item = Point> + use<> {
        selected(point, self.neighbor_mask(point, |neighbor| self.cell(neighbor) == cell))
    }

    #[inline]
    fn atari_mask(&self, point: Point, color: Color) -> u32 {
        self.neighbor_mask(point, |neighbor| (self.cell(neighbor) == color.into()) & self.in_atari(neighbor))
    }

    /// Whether a stone of `color` on this empty point takes anything.
    #[inline]
    pub fn captures(&self, color: Color, point: Point) -> bool {
        self.atari_mask(point, !color) != 0
    }

    /// The heads of the chains that a stone of `color` on this empty point takes.
    pub fn victims(&self, color: Color, point: Point) -> PointList<4> {
        self.distinct_heads(self.neighbors_in_atari(point, !color))
    }

    /// The heads of `color`'s chains beside `point`.
    #[inline]
    pub fn chains_beside(&self, point: Point, color: Color) -> PointList<4> {
        self.distinct_heads(self.neighbors_with(point, color.into()))
    }

    #[inline]
    fn distinct_heads(&self, stones: impl Iterator<Item = Point>) -> PointList<4> {
        let mut heads = PointList::new();
        for stone in stones {
            heads.add(self.head(stone));
        }
        heads
    }

    /// The length of the chain that a stone on this empty point would belong to.
    pub fn chain_len_after(&self, color: Color, point: Point) -> usize {
        1 + self.chains_beside(point, color).iter().map(|&head| self.chain_len(head)).sum::<usize>()
    }

    /// Whether a stone on this empty point would capture nothing and have one liberty at most.
    #[inline]
    pub fn is_self_atari(&self, color: Color, point: Point) -> bool {
        if self.around(point).neighbors(Cell::Empty) >= 2 {
            return false;
        }
        // This adds up the liberties that the new chain would have, without a branch. A chain that touches
        // the point twice is added twice, which does not change whether its liberties are all one point. A
        // chain with more than eight links has at least three liberties, and so is safe whatever the sums say.
        let (mut sums, mut safe) = (Liberties::default(), false);
        let neighbors = point.neighbors();
        for neighbor in neighbors {
            let (cell, head, mut chain) = (self.cell(neighbor), self.head(neighbor), self.sums(neighbor));
            let friend = cell == color.into();
            safe |= (friend & (chain.links() > 8)) | ((cell == (!color).into()) & chain.at_most_one());
            for other in neighbors {
                chain -= Liberties::of(point).when(self.head(other) == head);
            }
            sums += chain.when(friend);
            sums += Liberties::of(neighbor).when(cell == Cell::Empty);
        }
        !safe & sums.at_most_one()
    }

    /// The hash after a stone on this empty point and its captures.
    #[inline]
    pub fn hash_after(&self, color: Color, point: Point) -> u64 {
        let captures = self.around(point).touches((!color).into()) && self.captures(color, point);
        let victims = if captures { self.hash_of_chains(!color, &self.victims(color, point)) } else { 0 };
        self.hash() ^ zobrist::key(color, point) ^ victims
    }

    /// The hash after a stone that has no liberty, and so leaves the board with the chains that it joins.
    pub(super) fn hash_after_suicide(&self, color: Color, point: Point) -> u64 {
        self.hash() ^ self.hash_of_chains(color, &self.chains_beside(point, color))
    }

    #[cold]
    fn hash_of_chains(&self, color: Color, heads: &[Point]) -> u64 {
        let stones = heads.iter().flat_map(|&head| self.chain(head));
        stones.fold(0, |hash, stone| hash ^ zobrist::key(color, stone))
    }

    /// Up to `N` liberties of a chain.
    #[inline]
    pub fn liberties<const N: usize>(&self, stone: Point) -> PointList<N> {
        let mut found = PointList::new();
        for stone in self.chain(stone) {
            for liberty in self.neighbors_with(stone, Cell::Empty) {
                found.add(liberty);
            }
            if found.is_full() {
                break;
            }
        }
        found
    }

    /// The liberties of a chain that has exactly two.
    #[inline]
    pub fn two_liberties(&self, stone: Point) -> Option<[Point; 2]> {
        if self.sums(stone).links() > 8 {
            return None;
        }
        self.liberties::<3>(stone)[..].try_into().ok()
    }

    /// Up to `N` of the liberties that a stone on this empty point would have after its captures.
    pub fn liberties_after<const N: usize>(&self, color: Color, point: Point) -> PointList<N> {
        let victims = self.victims(color, point);
        let mut found = PointList::new();
        let mut look_around = |stone: Point| {
            for neighbor in stone.neighbors() {
                if neighbor != point && (self.is_empty(neighbor) || victims.contains(&self.head(neighbor))) {
                    found.add(neighbor);
                }
            }
            found.is_full()
        };
        let _full = look_around(point)
            || self.chains_beside(point, color).iter().any(|&head| self.chain(head).any(&mut look_around));
        found
    }

    /// Up to `N` points where the owner of a chain can take a chain that touches it.
    pub fn counter_captures<const N: usize>(&self, stone: Point) -> PointList<N> {
        let mut found = PointList::new();
        if let Some(owner) = self.stone(stone) {
            for stone in self.chain(stone) {
                for attacker in self.neighbors_in_atari(stone, !owner) {
                    found.add(self.last_liberty(attacker));
                }
            }
        }
        found
    }
}

/// The neighbours of `point` whose bits are set in `mask`.
#[inline]
fn selected(point: Point, mut mask: u32) -> impl Iterator<Item = Point> {
    let neighbors = point.neighbors();
    std::iter::from_fn(move || {
        let neighbor = *neighbors.get(mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(neighbor)
    })
}
