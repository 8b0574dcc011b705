//! What both kinds of generator need.

use crate::rules::{Game, Point};
use crate::study::problems::attempt::{Attempt, Standing};
use crate::study::problems::problem::{Problem, SIZE};

pub fn at(row: usize, column: usize) -> Point {
    SIZE.point(row, column).expect("it is on the board")
}

/// The game in which Black follows every hint, if that solves the problem without a ko.
pub fn main_line(problem: &Problem) -> Option<Game> {
    let mut attempt = Attempt::new(problem);
    while attempt.standing == Standing::Open {
        attempt.play(attempt.hint()?.into()).ok()?;
        if attempt.game.board().ko() != Point::NOWHERE {
            return None;
        }
    }
    (attempt.standing == Standing::Solved).then_some(attempt.game)
}
