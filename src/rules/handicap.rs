//! Where handicap stones go.

use super::{Board, Color, Game, Komi, Point, PointSet, Size};

/// The most stones that have fixed places on this size.
pub fn max_fixed(size: Size) -> usize {
    let most = |lines: usize| match lines {
        ..7 => 0,
        _ if lines == 7 || lines.is_multiple_of(2) => 4,
        _ => 9,
    };
    most(size.columns()).min(most(size.rows()))
}

/// The places that GTP fixes, for 2 up to [`max_fixed`] stones. On an oblong board each side follows the rule for
/// its own length, as in KataGo.
pub fn fixed(size: Size, stones: usize) -> Option<Vec<Point>> {
    if !(2..=max_fixed(size)).contains(&stones) {
        return None;
    }
    let star_lines = |lines: usize| {
        let near = if lines < 13 { 2 } else { 3 };
        [near, lines / 2, lines - 1 - near]
    };
    let ([top, middle, bottom], [left, between, right]) =
        (star_lines(size.rows()), star_lines(size.columns()));
    let corners = [(bottom, left), (top, right), (top, left), (bottom, right)];
    let sides = [(middle, left), (middle, right), (bottom, between), (top, between)];
    let center = (stones > 4 && stones % 2 == 1).then_some((middle, between));
    let outer = corners.into_iter().chain(sides).take(stones - usize::from(center.is_some()));
    Some(outer.chain(center).map(|(row, column)| Point::at(row, column)).collect())
}

/// Places for any number of stones that leaves a point free. The fixed places come first. Each further
/// stone goes as far from the others as it can, and keeps away from the edge while there is room.
pub fn free(size: Size, stones: usize) -> Option<Vec<Point>> {
    if !(2..size.area()).contains(&stones) {
        return None;
    }
    let mut points = fixed(size, stones.min(max_fixed(size))).unwrap_or_default();
    while points.len() < stones {
        let room =
            |point: Point| points.iter().map(|&other| point.distance(other)).min().unwrap_or(usize::MAX);
        let merit = |&point: &Point| {
            (room(point).min([1, 3, 8, 12, 10][size.height(point).min(4)]), size.height(point))
        };
        points.push(size.points().max_by_key(merit)?);
    }
    Some(points)
}

/// The points that carry a dot on a printed board.
pub fn star_points(size: Size) -> Vec<Point> {
    let stones = if size.shorter_side() < 15 { 5 } else { 9 };
    fixed(size, stones.min(max_fixed(size))).unwrap_or_default()
}

/// A game that starts with these black stones and White to move, unless they fill the board.
pub fn game(size: Size, komi: Komi, stones: &PointSet) -> Option<Game> {
    let board = Board::with_stones(size, |point| stones.contains(point).then_some(Color::Black)).ok()?;
    let mut game = Game::from_board(board, komi);
    game.handicap = stones.len() as u16;
    game.set_to_move(Color::White);
    Some(game)
}

/// Like [`game`], with so many stones on the places that [`free`] gives.
pub fn free_game(size: Size, komi: Komi, stones: usize) -> Option<Game> {
    game(size, komi, &free(size, stones)?.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(size: impl ToString, stones: usize) -> Option<String> {
        let size: Size = size.to_string().parse().unwrap();
        fixed(size, stones).map(|points| size.names(points))
    }

    #[test]
    fn fixed_places_follow_the_specification() {
        assert_eq!(names(9, 3).unwrap(), "C3 G7 C7");
        assert_eq!(names(9, 7).unwrap(), "C3 G7 C7 G3 C5 G5 E5");
        assert_eq!(names(12, 2).unwrap(), "C3 K10");
        assert_eq!(names(19, 8).unwrap(), "D4 Q16 D16 Q4 D10 Q10 K4 K16");
        for (lines, stones) in [(6, 2), (7, 5), (10, 5), (9, 1), (19, 10)] {
            assert_eq!(names(lines, stones), None);
        }
    }

    #[test]
    fn each_side_of_an_oblong_board_has_its_own_star_lines() {
        assert_eq!(names("9x13", 9).unwrap(), "C4 G10 C10 G4 C7 G7 E4 E10 E7");
        assert_eq!(names("14x7", 4).unwrap(), "D3 L5 D5 L3");
        for (size, stones) in [("19x6", 2), ("9x7", 5), ("9x10", 5)] {
            assert_eq!(names(size, stones), None);
        }
        for size in ["2x19", "19x3", "7x9"].map(|size| size.parse::<Size>().unwrap()) {
            let stones = PointSet::from_iter(free(size, size.area() - 1).unwrap());
            assert_eq!(size.points().filter(|&point| !stones.contains(point)).count(), 1);
        }
    }
}
