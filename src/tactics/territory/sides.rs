//! Shares out a board whose dead stones are lifted, and splits each side's part into groups.
//!
//! Players seldom fill every neutral point, and may leave a border loosely closed. So a group reaches across
//! neutral points, and a space behind a gap that the opponent cannot push through can serve as an eye.

use super::group::Group;
use crate::rules::{Board, ByColor, Cell, Color, Point, PointSet};

pub struct Sides<'a> {
    board: &'a Board,
    pub living: ByColor<PointSet>,
    /// The empty points, and those of the dead stones.
    free: PointSet,
    /// The free points that are connected to each side's living stones.
    reached: ByColor<PointSet>,
    /// Each side's living stones, and the free points that it reaches without entering an opposing gate.
    range: ByColor<PointSet>,
    /// The neutral points at which each side stops the other.
    gates: ByColor<PointSet>,
}

impl<'a> Sides<'a> {
    pub fn new(board: &'a Board, dead: &PointSet) -> Self {
        let living = ByColor::from_fn(|color| board.points_with(color).without(dead));
        let free = board.points_with(Cell::Empty).with(dead);
        let reached = ByColor::from_fn(|color| free.flooded_from(&living[color].grown()));
        let neutral = reached.0[0].within(&reached.0[1]).without(dead);
        let gates = ByColor::from_fn(|color| {
            let hostile = living[!color].with(&board.points_with(color).within(dead));
            let beside_a_stone = neutral.within(&living[color].grown());
            beside_a_stone.iter().filter(|&point| is_gate(board, point, &living[color], &hostile)).collect()
        });
        let range = ByColor::from_fn(|color| {
            free.without(&gates[!color]).with(&living[color]).flooded_from(&living[color])
        });
        Self { board, living, free, reached, range, gates }
    }

    pub fn groups(&self, color: Color) -> impl Iterator<Item = Group> {
        let opposing = self.range[!color];
        let contested = opposing.with(&opposing.grown().within(&self.gates[color]));
        let (enclosed, territory) = (self.free.without(&contested), self.free.without(&self.reached[!color]));
        self.range[color].parts_with(self.living[color]).map(move |points| {
            let [stones, enclosed, territory] =
                [self.living[color], enclosed, territory].map(|set| set.within(&points));
            Group::new(self.board, &self.free, points, stones, enclosed, territory)
        })
    }
}

/// Whether an empty point lies in a gap of one point between `own` stones, or between one and the edge, where
/// a push could be blocked without leaving a cut.
fn is_gate(board: &Board, point: Point, own: &PointSet, hostile: &PointSet) -> bool {
    let [north, west, east, south] = point.neighbors();
    let [north_west, north_east, south_west, south_east] = point.diagonals();
    let pushes = [
        (south, [west, east], north, [north_west, north_east]),
        (north, [west, east], south, [south_west, south_east]),
        (east, [north, south], west, [north_west, south_west]),
        (west, [north, south], east, [north_east, south_east]),
    ];
    pushes.into_iter().any(|(from, posts, block, beside_block)| {
        let any_in = |points: [Point; 2], set: &PointSet| points.iter().any(|&point| set.contains(point));
        posts.iter().all(|&post| own.contains(post) || board.cell(post) == Cell::Edge)
            && any_in(posts, own)
            && !hostile.contains(block)
            && !any_in(beside_block, hostile)
            // A gap that is peeped at needs a second stone behind it, as a bamboo joint has.
            && (!hostile.contains(from) || any_in(beside_block, own))
    })
}
