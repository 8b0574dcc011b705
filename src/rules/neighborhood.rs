//! The eight cells around a point as one number, which the board keeps up to date.

use super::{Cell, Color};

/// Each cell takes two bits, in the order of [`Point::ring`](super::Point::ring). The neighbours fill
/// the low byte, and the diagonals the high one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighborhood(pub u16);

const LOW_BITS: u16 = 0x5555;

impl Neighborhood {
    /// For each cell of a point's ring, the place that the point has in that cell's own ring.
    pub(super) const OPPOSITE: [usize; 8] = [3, 2, 1, 0, 7, 6, 5, 4];

    /// One bit for each cell that equals `cell`.
    fn matching(self, cell: Cell) -> u16 {
        let same = !(self.0 ^ (cell as u16 * LOW_BITS));
        same & (same >> 1) & LOW_BITS
    }

    /// How many of the four neighbours equal `cell`.
    pub fn neighbors(self, cell: Cell) -> u32 {
        // The product adds up the four fields without `popcnt`, which x86-64 does not guarantee.
        let bits = u32::from(self.matching(cell) & 0xff);
        (((bits | bits << 6) & 0x1111) * 0x1111) >> 12 & 7
    }

    pub fn touches(self, cell: Cell) -> bool {
        self.matching(cell) & 0xff != 0
    }

    /// Whether every neighbour is a stone of `color` or the edge.
    pub fn is_enclosed_by(self, color: Color) -> bool {
        let wanted = Cell::from(color) as u16 * 0x55;
        self.0 & wanted == wanted
    }

    /// Whether the point is enclosed by `color`, with too few opposing diagonals to make the eye false.
    pub fn is_eye_of(self, color: Color) -> bool {
        let spoilers = self.matching((!color).into()) >> 8 | u16::from(self.touches(Cell::Edge)) << 1;
        self.is_enclosed_by(color) & (spoilers & spoilers.wrapping_sub(1) == 0)
    }

    /// The same shape, with the colours swapped if need be so that `color`'s stones are black.
    pub fn seen_by(self, color: Color) -> Self {
        let swapped = (self.0 & LOW_BITS) << 1 | (self.0 >> 1) & LOW_BITS;
        Self(if color == Color::Black { self.0 } else { swapped })
    }
}
