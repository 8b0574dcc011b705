//! Finds out whether a group has two eyes, and which of its false eyes it will have to fill.

use super::eye_space::EyeSpace;
use crate::rules::{Board, Cell, Point, PointSet};

pub struct Group {
    pub stones: PointSet,
    /// The free points that no opposing stone is connected to.
    pub territory: PointSet,
    /// How many eyes it has, or can make by moving first. More than two count as two.
    pub eyes: usize,
    /// The points of its territory that it must fill once the neutral points are, to save stones from capture.
    pub to_be_filled: PointSet,
}

impl Group {
    /// `points` are the group's `stones`, the spaces that it has `enclosed`, and the neutral points beside it.
    /// `free` are all points of the board without a living stone.
    pub fn new(
        board: &Board,
        free: &PointSet,
        points: PointSet,
        stones: PointSet,
        enclosed: PointSet,
        territory: PointSet,
    ) -> Self {
        let cuts = Vec::from_iter(enclosed.iter().flat_map(|point| {
            cut_off_by(board, point, &points, &enclosed).into_iter().map(move |part| (point, part))
        }));
        let false_eyes: PointSet = cuts.iter().map(|&(point, _)| point).collect();
        let spaces = enclosed
            .parts_with(enclosed)
            .map(|space| EyeSpace::new(board, free, &stones, space, &false_eyes));
        let eyes = Vec::from_iter(spaces.filter(|space| space.gives(1)));
        let number = if eyes.len() > 1 || eyes.iter().any(|space| space.gives(2)) { 2 } else { eyes.len() };

        // Stones that hang on a false eye are safe if they have a true eye on their own side of it.
        let is_eyeless = |part: &PointSet| !eyes.iter().any(|space| space.true_points.meets(part));
        let links: PointSet =
            cuts.iter().filter(|(_, part)| is_eyeless(part)).map(|&(point, _)| point).collect();
        // A stone that was thrown in there must be captured first, which costs the point beside it too.
        let throw_ins: PointSet = links.iter().filter(|&point| !board.is_empty(point)).collect();
        Self {
            stones,
            territory,
            eyes: number,
            to_be_filled: links.with(&throw_ins.grown()).within(&territory),
        }
    }
}

/// The parts into which a `group` would fall without this `enclosed` point, if that is a false eye. A point
/// deep in a space is none, since the opponent cannot come at it from outside.
fn cut_off_by(board: &Board, point: Point, group: &PointSet, enclosed: &PointSet) -> Vec<PointSet> {
    let is_taken = |&other: &Point| board.cell(other) != Cell::Edge && !group.contains(other);
    let is_deep = point.neighbors().iter().filter(|&&other| enclosed.contains(other)).count() > 1;
    if is_deep || !point.diagonals().iter().any(is_taken) {
        return Vec::new();
    }
    let mut rest = *group;
    rest.remove(point);
    let parts = Vec::from_iter(rest.parts_with(PointSet::from_iter(point.neighbors()).within(&rest)));
    let holds_a_stone = |part: &PointSet| {
        point.neighbors().into_iter().any(|other| part.contains(other) && !enclosed.contains(other))
    };
    if parts.len() < 2 { Vec::new() } else { parts.into_iter().filter(holds_a_stone).collect() }
}
