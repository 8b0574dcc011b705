//! The nine parts of the board by which players say where something happened: corners, sides and the centre.

use crate::rules::{Point, PointSet, Size};

/// Each field is 0, 1 or 2, counted from the upper left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zone {
    row: usize,
    column: usize,
}

/// Which third of so many lines a line is in. The outer thirds have six lines each on 19x19.
fn third(line: usize, lines: usize) -> usize {
    let outer = (lines + 1) / 3;
    usize::from(line >= outer) + usize::from(line >= lines - outer)
}

impl Zone {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..9).map(|number| Self { row: number / 3, column: number % 3 })
    }

    pub fn of(size: Size, point: Point) -> Self {
        Self { row: third(point.row(), size.rows()), column: third(point.column(), size.columns()) }
    }

    /// Its number in reading order, from 0 to 8.
    pub fn ordinal(self) -> usize {
        3 * self.row + self.column
    }

    pub(super) fn is_corner(self) -> bool {
        self.row != 1 && self.column != 1
    }

    pub(super) fn points(self, size: Size) -> PointSet {
        size.points().filter(|&point| Self::of(size, point) == self).collect()
    }
}
