//! Finds the groups of a real board, and encloses them for the solver.

use crate::rules::{Board, ByColor, Cell, Color, Point, PointSet, Region};
use crate::tactics::solver::Enclosure;

/// How many steps from its stones a group may go through a gap in the wall, and the most empty points
/// that an enclosure may then have. A larger one is seldom solved within the node limit.
const REACHES: [(usize, usize); 2] = [(3, 13), (2, 18)];
/// A pocket of this many points stays in play even beyond the group's reach.
const LARGEST_POCKET: usize = 4;

/// The enclosures of `stones` among the `held` groups that are small enough to solve, the widest first.
/// Held territory closes the gaps in a wall, but only some steps away, so that a hane or a push into
/// them can be played. What is `safe` by Benson's test stays held in any case.
pub fn enclosures(
    board: &Board,
    stones: PointSet,
    held: ByColor<PointSet>,
    safe: ByColor<PointSet>,
) -> impl Iterator<Item = Enclosure> {
    let is_wall = move |point| board.stone(point).is_some_and(|owner| held[owner].contains(point));
    let mut wider = PointSet::default();
    REACHES.into_iter().filter_map(move |(steps, most_empties)| {
        let near = (0..steps).fold(stones, |near, _| around(board, &near, |point| !is_wall(point)));
        let mut free = near;
        for pocket in Region::split(board.size(), |point| !is_wall(point) && !near.contains(point)) {
            if pocket.points.len() <= LARGEST_POCKET && pocket.border.meets(&near) {
                free.extend(pocket.points.iter());
            }
        }
        let held = ByColor::from_fn(|color| {
            let mut released = free;
            // A chain of the wall with no second liberty behind it has to look after itself.
            let wall = chains_beside(board, &free, color);
            for head in board.heads().filter(|&head| wall.contains(head)) {
                let behind = liberties(board, &board.chain(head).collect()).without(&free);
                if behind.len() < 2 {
                    released.extend(board.chain(head).chain(behind.iter()));
                }
            }
            held[color].without(&released.without(&safe[color]))
        });
        let enclosure = Enclosure::new(board, &stones, &held)?;
        let area = enclosure.area();
        let is_small = area.iter().filter(|&point| board.is_empty(point)).count() <= most_empties;
        (is_small && std::mem::replace(&mut wider, area) != area).then_some(enclosure)
    })
}

/// Splits one side's points into groups: parts that touch, or whose stones' liberties do.
pub fn groups(board: &Board, color: Color, points: &PointSet) -> Vec<PointSet> {
    let links = liberties(board, &board.stones(color).filter(|&stone| points.contains(stone)).collect());
    let parts = Region::split(board.size(), |point| points.contains(point) || links.contains(point));
    parts.iter().map(|part| part.points.iter().filter(|&point| points.contains(point)).collect()).collect()
}

/// The points, with those of their neighbours that pass.
pub fn around(board: &Board, points: &PointSet, admits: impl Fn(Point) -> bool) -> PointSet {
    let neighbors = points.iter().flat_map(Point::neighbors);
    neighbors.filter(|&point| board.cell(point) != Cell::Edge && admits(point)).chain(points.iter()).collect()
}

pub fn liberties(board: &Board, stones: &PointSet) -> PointSet {
    stones.iter().flat_map(|stone| board.neighbors_with(stone, Cell::Empty)).collect()
}

/// The stones of `color`'s chains that touch any of the points.
pub fn chains_beside(board: &Board, points: &PointSet, color: Color) -> PointSet {
    let touching = points.iter().flat_map(|point| board.neighbors_with(point, color.into()));
    let heads: PointSet = touching.map(|stone| board.head(stone)).collect();
    heads.iter().flat_map(|head| board.chain(head)).collect()
}

/// The opposing chains that touch `color`'s stones or their liberties.
pub fn opponents(board: &Board, stones: &PointSet, color: Color) -> PointSet {
    chains_beside(board, &around(board, stones, |point| board.is_empty(point)), !color)
}
