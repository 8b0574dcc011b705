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
        let on_board: PointSet = size.points().collect();
        let mut seen = PointSet::default();
        let (mut regions, mut frontier) = (Vec::new(), Vec::new());
        for start in size.points() {
            if !inside(start) || !seen.insert(start) {
                continue;
            }
            let mut region = Self { points: PointSet::default(), border: PointSet::default() };
            frontier.push(start);
            while let Some(point) = frontier.pop() {
                region.points.insert(point);
                for neighbor in point.neighbors().into_iter().filter(|&neighbor| on_board.contains(neighbor))
                {
                    if !inside(neighbor) {
                        region.border.insert(neighbor);
                    } else if seen.insert(neighbor) {
                        frontier.push(neighbor);
                    }
                }
            }
            regions.push(region);
        }
        regions
    }
}
