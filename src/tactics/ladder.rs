//! Reads ladders: chases in which every move of the attacker is an atari.
//!
//! This reading is quick enough for playouts, because it gives the chain the benefit of the doubt. A
//! chain escapes as soon as it can capture one of its attackers, or if the chase outlasts the budget.

use super::reader::{self, Attempt, Style, Turn};
use crate::rules::{Board, Cell, Move, Point, Position};

/// The most ataris that one reading tries. That is enough to cross a 19x19 board.
const BUDGET: u32 = 60;

/// Whether a chain in atari is lost although its owner moves first.
pub fn is_caught(board: &Board, stone: Point) -> bool {
    let Some(owner) = board.stone(stone) else { return false };
    reader::is_captured(&mut Ladder { stone, start: None, budget: BUDGET }, board, Turn::first(owner, false))
}

/// Whether the atari at `atari` catches a chain whose other liberty is `exit`.
pub fn catches(board: &Board, stone: Point, atari: Point, exit: Point) -> bool {
    let Some(owner) = board.stone(stone).filter(|_| may_work(board, atari, exit)) else { return false };
    let mut ladder = Ladder { stone, start: Some(atari), budget: BUDGET };
    reader::is_captured(&mut ladder, board, Turn::first(!owner, true))
}

/// The ataris that catch a chain with two liberties.
pub fn catching_ataris(board: &Board, stone: Point) -> impl Iterator<Item = Point> {
    let orders = board.two_liberties(stone).into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
    orders.filter(move |&[atari, exit]| catches(board, stone, atari, exit)).map(|[atari, _]| atari)
}

/// Plays a ladder out from its `first` atari, and counts the ataris.
pub fn length(board: &Board, stone: Point, first: Point) -> usize {
    let Some(owner) = board.stone(stone) else { return 0 };
    let (mut board, mut atari, mut ataris) = (board.clone(), Some(first), 0);
    while let Some(point) = atari {
        ataris += 1;
        board.play_unchecked(!owner, point.into());
        let exit = board.last_liberty(stone);
        if board.is_suicide(owner, exit) {
            break;
        }
        board.play_unchecked(owner, exit.into());
        atari = catching_ataris(&board, stone).next();
    }
    ataris
}

/// The next move of a ladder, whether or not it works. A chain in atari runs, and the attacker gives the
/// atari that catches it, or else the one that leaves it the least room.
pub fn next_move(position: &Position, stone: Point) -> Option<Point> {
    let board = &position.board;
    let owner = board.stone(stone)?;
    let point = if board.in_atari(stone) {
        board.last_liberty(stone)
    } else {
        let [a, b] = board.two_liberties(stone).filter(|_| owner != position.to_move)?;
        let merit = |atari, exit| {
            (catches(board, stone, atari, exit), board.liberties_after::<4>(owner, atari).len())
        };
        if merit(a, b) >= merit(b, a) { a } else { b }
    };
    position.is_placeable(point).then_some(point)
}

/// An atari is hopeless if the chain gets three liberties from its next stone alone.
pub(super) fn may_work(board: &Board, atari: Point, exit: Point) -> bool {
    board.around(exit).neighbors(Cell::Empty) - u32::from(exit.neighbors().contains(&atari)) < 3
}

struct Ladder {
    stone: Point,
    /// The atari that the attacker must begin with, until it has been played.
    start: Option<Point>,
    budget: u32,
}

impl Style for Ladder {
    #[inline]
    fn examine(&mut self, board: &Board, turn: Turn, attempts: &mut Vec<Attempt>) -> Option<bool> {
        let stone = self.stone;
        if let Some(atari) = self.start.take() {
            attempts.push(atari.into());
        } else if turn.attacks {
            let Some([a, b]) = board.two_liberties(stone) else { return Some(false) };
            for (atari, exit) in [(a, b), (b, a)] {
                if may_work(board, atari, exit) {
                    attempts.push(atari.into());
                }
            }
        } else {
            let can_capture = || board.counter_captures::<2>(stone).iter().any(|&point| point != board.ko());
            if !board.in_atari(stone) || can_capture() {
                return Some(false);
            }
            let exit = board.last_liberty(stone);
            match board.liberties_after::<3>(turn.mover, exit).len() {
                2 => attempts.push(exit.into()),
                liberties => return Some(liberties < 2),
            }
        }
        None
    }

    #[inline]
    fn admits(&mut self, board: &Board, turn: Turn, mv: Move) -> bool {
        if !turn.attacks {
            return true;
        }
        let admitted =
            self.budget > 0 && mv.point().is_some_and(|atari| !board.is_suicide(turn.mover, atari));
        self.budget -= u32::from(admitted);
        admitted
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Color;
    use crate::rules::diagram::{board, point};

    #[test]
    fn a_ladder_works_until_a_stone_breaks_it() {
        let open = board(
            ". . . . . . .
             . . X . . . .
             . X O X . . .
             . X . . . . .
             . . . . . . .
             . . . . . . .
             . . . . . . .",
        );
        let stone = point(&open, "C5");
        assert!(is_caught(&open, stone));
        let mut broken = open.clone();
        broken.play_unchecked(Color::White, point(&open, "F2").into());
        assert!(!is_caught(&broken, stone));
    }
}
