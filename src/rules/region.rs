//! Connected parts of the board.

use super::{Point, PointSet, Size};

pub struct Region {
    pub points: PointSet,
    /// The points of the board that touch the region from outside.
    pub border: PointSet,
}

impl Region {
    /// Splits the points that pass `inside` into parts connected along the lines.
    pub fn split(size: Size, inside: impl Fn(Point) -> bool) -> Vec<Self> {
        Self::parts(&size.points().collect(), size.points().filter(|&point| inside(point)).collect())
    }

    /// Splits the set `inside` into connected parts. `board` is the set of all points.
    pub fn parts(board: &PointSet, inside: PointSet) -> Vec<Self> {
        let region =
            |points: PointSet| Self { points, border: points.grown().within(board).without(&points) };
        inside.parts_with(inside).map(region).collect()
    }
}
