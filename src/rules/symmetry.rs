//! The eight ways to turn and mirror a board.

use super::{Point, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const IDENTITY: Self = Self(0);
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    pub fn apply(self, size: Size, point: Point) -> Point {
        let mirror = |at: usize, bit: u8| if self.0 & bit == 0 { at } else { size.lines() - 1 - at };
        let (row, column) = (mirror(point.row(), 1), mirror(point.column(), 2));
        if self.0 & 4 == 0 { Point::at(row, column) } else { Point::at(column, row) }
    }
}
