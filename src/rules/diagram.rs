//! Helpers for tests: positions drawn as boards, and seeded property tests.

use super::{Board, Game, Komi, Point};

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
