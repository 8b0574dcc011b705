//! The eight ways to turn and mirror a board onto itself.
//!
//! An oblong board has only the first four, since the others swap rows and columns. There, as in KataGo, the last
//! four repeat the first four, so that any symmetry may be used on any board.

use super::{Board, Color, Move, Point, PointMap, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const IDENTITY: Self = Self(0);
    pub const HALF_TURN: Self = Self(3);
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    pub fn apply(self, size: Size, point: Point) -> Point {
        let mirror = |at: usize, lines: usize, bit: u8| if self.0 & bit == 0 { at } else { lines - 1 - at };
        let (row, column) = (mirror(point.row(), size.rows(), 1), mirror(point.column(), size.columns(), 2));
        if self.0 & 4 == 0 || !size.is_square() { Point::at(row, column) } else { Point::at(column, row) }
    }

    /// Turns a move. A pass stays a pass.
    pub fn turn(self, size: Size, mv: Move) -> Move {
        mv.point().map_or(mv, |point| self.apply(size, point).into())
    }

    /// The place in reading order that a move has on the turned board.
    pub fn ordinal(self, size: Size, mv: Move) -> usize {
        size.ordinal(self.turn(size, mv))
    }
}

impl Board {
    /// The same stones, turned by a symmetry and with their colours swapped if asked for. It has no ko.
    pub fn turned(&self, symmetry: Symmetry, swaps_colors: bool) -> Self {
        let (size, mut stones) = (self.size(), PointMap::new(None));
        let recolor = |color: Color| if swaps_colors { !color } else { color };
        size.points().for_each(|point| stones[symmetry.apply(size, point)] = self.stone(point).map(recolor));
        Self::with_stones(size, |point| stones[point]).expect("every chain keeps its liberties")
    }
}
