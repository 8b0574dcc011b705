//! Shapes that give only one eye when the opponent takes their middle.

use crate::rules::{Board, Cell, Color, Point, PointList};

/// The largest such shape has six points.
type Shape = PointList<7>;

fn degree(shape: &[Point], point: Point) -> usize {
    point.neighbors().iter().filter(|neighbor| shape.contains(neighbor)).count()
}

fn is_corner(board: &Board, point: Point) -> bool {
    board.around(point).neighbors(Cell::Edge) == 2
}

/// Whether one move can keep an eye space of this shape from being split in two. Bent four in the
/// corner counts: it takes a ko, which the attacker starts only when there are no threats left.
fn is_killable(board: &Board, shape: &[Point]) -> bool {
    let degrees = shape.iter().map(|&point| degree(shape, point));
    let (most, links) = (degrees.clone().max().unwrap_or(0), degrees.sum::<usize>() / 2);
    let has_square = links == shape.len();
    match shape.len() {
        ..=3 => true,
        4 if shape.iter().any(|&point| is_corner(board, point) && degree(shape, point) == 2) => true,
        4 | 5 => has_square || most + 1 == shape.len(),
        6 => has_square && most == 4,
        _ => false,
    }
}

/// Whether the chain that a stone on `point` would belong to leaves a killable space when taken.
pub fn forms_killing_shape(board: &Board, color: Color, point: Point) -> bool {
    if board.chain_len_after(color, point) > 6 {
        return false;
    }
    let mut shape = Shape::new();
    shape.add(point);
    for &head in board.chains_beside(point, color).iter() {
        board.chain(head).for_each(|stone| _ = shape.add(stone));
    }
    is_killable(board, &shape)
}

/// The one point that decides a small eye space of `owner` around the empty point `start`.
pub fn vital_point(board: &Board, owner: Color, start: Point) -> Option<Point> {
    let mut space = Shape::new();
    space.add(start);
    let mut done = 0;
    while let Some(&point) = space.get(done) {
        if space.is_full() || board.around(point).touches((!owner).into()) {
            return None;
        }
        board.neighbors_with(point, Cell::Empty).for_each(|neighbor| _ = space.add(neighbor));
        done += 1;
    }
    let middle =
        space.iter().copied().max_by_key(|&point| (degree(&space, point), !is_corner(board, point)))?;
    (space.len() >= 3 && is_killable(board, &space)).then_some(middle)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::diagram::{board, point};

    #[test]
    fn a_bulky_five_has_a_vital_point_and_a_straight_four_has_none() {
        let board = board(
            ". . . O .
             . . O O .
             O O O . .
             O O O O O
             . . . . O",
        );
        assert_eq!(vital_point(&board, Color::White, point(&board, "A4")), Some(point(&board, "B5")));
        assert_eq!(vital_point(&board, Color::White, point(&board, "A1")), None);
    }
}
