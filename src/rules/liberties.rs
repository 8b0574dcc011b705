//! A chain's liberties as running sums.

use std::ops::{AddAssign, SubAssign};

use super::Point;

/// Counts each liberty once for every stone that it touches, with the sum of their indices and the
/// sum of their squares. All are the same point exactly when count x squares = sum x sum, so atari
/// is known without a walk. The three fields share a word, so that an update is one addition:
/// 684 links at most, on indices below 400, need 10, 19 and 27 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Liberties(u64);

impl Liberties {
    pub fn of(point: Point) -> Self {
        let index = u64::from(point.0);
        Self(1 | index << 12 | (index * index) << 32)
    }

    /// `self` or nothing, without a branch.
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
