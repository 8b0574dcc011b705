//! Questions about sets of stones: their liberties, their neighbours, and the groups that they form.

use std::cmp::Reverse;

use crate::rules::{Board, Cell, Color, Point, PointSet, Region, Size};

pub fn liberties(board: &Board, stones: &PointSet) -> PointSet {
    stones.grown().within(&board.points_with(Cell::Empty))
}

/// Whether the chains of two stones have a liberty in common.
pub fn share_a_liberty(board: &Board, a: Point, b: Point) -> bool {
    let [a, b] = [a, b].map(|stone| liberties(board, &board.chain(stone).collect()));
    a.meets(&b)
}

/// The points that touch a set from outside, diagonally too.
pub fn ring(size: Size, points: &PointSet) -> PointSet {
    let touches = |point: &Point| point.ring().into_iter().any(|other| points.contains(other));
    size.points().filter(|&point| !points.contains(point)).filter(touches).collect()
}

/// The chains of one colour, each with its first stone, the longest first.
pub fn chains(board: &Board, color: Color) -> Vec<(Point, PointSet)> {
    let stones = board.points_with(color);
    let mut chains: Vec<_> =
        stones.parts_with(stones).filter_map(|chain| Some((chain.iter().next()?, chain))).collect();
    chains.sort_by_key(|(_, stones)| Reverse(stones.len()));
    chains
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
