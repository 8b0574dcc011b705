//! Test positions drawn as boards: `X` is black, `O` is white and `.` is empty.

use super::{Board, Color, Game, Komi, Point, Size};

pub fn board(diagram: &str) -> Board {
    let cells: Vec<char> = diagram.chars().filter(|cell| !cell.is_whitespace()).collect();
    let size = Size::new(cells.len().isqrt()).unwrap();
    assert_eq!(size.area(), cells.len(), "the diagram is not square");
    let stone = |point: Point| match cells[size.ordinal(point.into())] {
        'X' => Some(Color::Black),
        'O' => Some(Color::White),
        _ => None,
    };
    Board::with_stones(size, stone).unwrap()
}

pub fn game(diagram: &str) -> Game {
    Game::from_board(board(diagram), Komi::STANDARD)
}

pub fn point(board: &Board, vertex: &str) -> Point {
    board.size().parse_point(vertex).unwrap()
}

/// The same cases on every run, and no files left behind.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
