//! Questions about sets of stones: their liberties, their neighbours, and the groups that they form.

use crate::rules::{Board, Cell, Color, PointSet, Region};

pub fn liberties(board: &Board, stones: &PointSet) -> PointSet {
    stones.grown().within(&board.points_with(Cell::Empty))
}

/// The whole chains to which these stones belong. Empty points among them are ignored.
pub fn whole_chains(board: &Board, points: &PointSet) -> PointSet {
    let [black, white] = Color::BOTH.map(|color| board.points_with(color).flooded_from(points));
    black.with(&white)
}

/// The stones of `color`'s chains that touch any of the points.
pub fn chains_beside(board: &Board, points: &PointSet, color: Color) -> PointSet {
    whole_chains(board, &points.iter().flat_map(|point| board.neighbors_with(point, color.into())).collect())
}

/// The opposing chains that touch `color`'s stones or their liberties.
pub fn opponents(board: &Board, stones: &PointSet, color: Color) -> PointSet {
    chains_beside(board, &stones.with(&liberties(board, stones)), !color)
}

/// Splits one side's points into groups. Two parts belong together if they touch, or if their stones'
/// liberties do.
pub fn split(board: &Board, color: Color, points: &PointSet) -> Vec<PointSet> {
    let links = liberties(board, &points.within(&board.points_with(color)));
    let parts = Region::split(board.size(), |point| points.contains(point) || links.contains(point));
    parts.iter().map(|part| part.points.within(points)).collect()
}
