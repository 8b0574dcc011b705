//! The characters that stand for the marks on a board.

use crate::app::view::Mark;
use crate::rules::Color;

/// The letter of a candidate, from `A` for the best.
pub fn letter(index: u8) -> char {
    char::from(b'A' + index)
}

/// The ASCII character for a mark on a point with this `stone`. A move of a line shows the last digit of its
/// number, as in printed diagrams.
pub fn plain(mark: Mark, stone: Option<Color>) -> char {
    match mark {
        Mark::InAtari | Mark::Concerned => '!',
        Mark::Dead if stone == Some(Color::White) => 'o',
        Mark::Dead => 'x',
        Mark::Spot => '^',
        Mark::Territory(Color::Black) => 'b',
        Mark::Territory(Color::White) => 'w',
        Mark::Hint => '*',
        Mark::Numbered(_, number) => char::from(b'0' + number % 10),
        Mark::Candidate(index) => letter(index),
        Mark::Liberty => '~',
        Mark::Captured(_) => '_',
        Mark::Ko => '#',
        Mark::Suicide => '/',
        Mark::Eye => '@',
        Mark::FalseEye => '?',
        Mark::Cut => '%',
    }
}
