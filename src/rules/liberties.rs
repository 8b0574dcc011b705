//! Keeps a chain's liberties as running sums, so that an atari is seen without walking the chain.

use std::ops::{AddAssign, SubAssign};

use super::Point;

/// A link is a stone together with an empty neighbour, also called a pseudo-liberty. This holds the
/// number of a chain's links, the sum of their points' indices, and the sum of the indices' squares.
/// All links lead to one point exactly when number x sum of squares = sum x sum.
///
/// The three fields share a word, so that an update is one addition. There are at most 684 links, on
/// indices below 400, so the fields need 10, 19 and 27 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Liberties(u64);

impl Liberties {
    /// One link to `point`.
    pub fn of(point: Point) -> Self {
        let index = u64::from(point.0);
        Self(1 | index << 12 | (index * index) << 32)
    }

    /// These links if the condition holds, and else none. It takes no branch.
    pub fn when(self, condition: bool) -> Self {
        Self(self.0 * u64::from(condition))
    }

    pub fn links(self) -> u64 {
        self.0 & 0xfff
    }

    fn sum(self) -> u64 {
        self.0 >> 12 & 0xf_ffff
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn at_most_one(self) -> bool {
        self.links().wrapping_mul(self.0 >> 32) == self.sum() * self.sum()
    }

    /// The liberty of a chain in atari.
    pub fn only(self) -> Point {
        Point((self.sum() as u32 / (self.links() as u32).max(1)) as u16)
    }
}

// These wrap because the board also updates the unused sums of empty points, to save a branch.
impl AddAssign for Liberties {
    fn add_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_add(other.0);
    }
}

impl SubAssign for Liberties {
    fn sub_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_sub(other.0);
    }
}
