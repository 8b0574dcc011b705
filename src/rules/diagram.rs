//! Helpers for tests: positions drawn as boards, and seeded property tests.

use std::ops::RangeInclusive;

use proptest::prelude::{Strategy, any};

use super::{Board, Game, Komi, Point, Size};

pub fn board(diagram: &str) -> Board {
    super::read_diagram(diagram).unwrap()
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

/// Sizes whose sides both lie in a range. Half of them are square.
pub fn sizes(sides: RangeInclusive<usize>) -> impl Strategy<Value = Size> {
    (sides.clone(), sides, any::<bool>()).prop_map(|(columns, rows, is_square)| {
        Size::of(columns, if is_square { columns } else { rows }).unwrap()
    })
}
