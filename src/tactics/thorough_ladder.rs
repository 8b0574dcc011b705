//! Reads ladders the way that KataGo's networks were trained to see them.
//!
//! Unlike the quick reading in `ladder`, this one plays out the defender's captures. A ladder that
//! hangs on a ko fails. Every short cut here shows in the networks' input, so none may be improved.
//!
//! KataGo tries captures in an order that depends on how the chain was built, and this reader cannot know
//! that order. It can matter only where the budget runs out, or where the extension is one of several captures.

use super::ladder::may_work;
use super::reader::{self, Attempt, Style, Turn};
use crate::rules::{Board, Cell, Color, MAX_AREA, Move, Point, PointList};

/// A chain escapes if its reading takes this many moves.
const BUDGET: u32 = 25_000;

/// Whether a chain in atari is lost although its owner moves first, and may retake any ko at once.
pub fn is_caught(board: &Board, stone: Point) -> bool {
    board.stone(stone).is_some_and(|owner| read(board, stone, None, Turn::first(owner, false)))
}

/// Whether the atari at `atari` catches a chain with two liberties.
pub fn catches(board: &Board, stone: Point, atari: Point) -> bool {
    board.stone(stone).is_some_and(|owner| read(board, stone, Some(atari), Turn::first(!owner, true)))
}

fn read(board: &Board, stone: Point, start: Option<Point>, turn: Turn) -> bool {
    let first_defence = u16::from(start.is_some());
    let longest_line = first_defence + (board.size().area() * 3 / 2) as u16;
    let mut ladder = Ladder { stone, start, first_defence, longest_line, moves: 0 };
    reader::is_captured(&mut ladder, board, turn) && ladder.moves < BUDGET
}

struct Ladder {
    stone: Point,
    /// The atari that the attacker must begin with, until it has been played.
    start: Option<Point>,
    /// The depth of the defender's first move, for which no ko counts.
    first_defence: u16,
    /// A chain that is still being chased at this depth is caught in a cycle.
    longest_line: u16,
    moves: u32,
}

impl Style for Ladder {
    fn examine(&mut self, board: &Board, turn: Turn, attempts: &mut Vec<Attempt>) -> Option<bool> {
        if let Some(atari) = self.start.take() {
            attempts.push(atari.into());
            None
        } else if turn.depth >= self.longest_line || self.moves >= BUDGET {
            Some(self.moves < BUDGET)
        } else if turn.attacks {
            self.attack(board, turn.mover, attempts)
        } else {
            self.defend(board, turn, attempts)
        }
    }

    fn admits(&mut self, board: &Board, turn: Turn, mv: Move) -> bool {
        let retakes_ko = turn.depth == self.first_defence && mv == Move::Play(board.ko());
        let admitted =
            board.is_legal(turn.mover, mv) || retakes_ko && !board.is_suicide(turn.mover, board.ko());
        self.moves += u32::from(admitted && turn.depth >= self.first_defence);
        admitted
    }
}

impl Ladder {
    fn attack(&self, board: &Board, attacker: Color, attempts: &mut Vec<Attempt>) -> Option<bool> {
        let Some([a, b]) = board.two_liberties(self.stone) else { return Some(board.in_atari(self.stone)) };
        let is_vain_ko = |point| {
            is_ko_capture(board, attacker, point) && !board.liberties_after::<3>(!attacker, point).is_full()
        };
        if is_vain_ko(a) && is_vain_ko(b) && board.counter_captures::<1>(self.stone).is_empty() {
            // The chain dies in a double ko.
            return Some(true);
        }
        let are_adjacent = a.neighbors().contains(&b);
        match [may_work(board, a, b), may_work(board, b, a)].map(|works| works || are_adjacent) {
            [false, false] => return Some(false),
            [true, false] => attempts.push(a.into()),
            [false, true] => attempts.push(b.into()),
            [true, true] => {
                let is_b_first = promise(board, !attacker, b) > promise(board, !attacker, a);
                attempts.extend(if is_b_first { [b, a] } else { [a, b] }.map(Attempt::from));
            }
        }
        None
    }

    fn defend(&self, board: &Board, turn: Turn, attempts: &mut Vec<Attempt>) -> Option<bool> {
        let hangs_on_a_ko = turn.depth > self.first_defence && board.ko() != Point::NOWHERE;
        if hangs_on_a_ko || !board.in_atari(self.stone) {
            return Some(false);
        }
        let first = attempts.len();
        let mut last = board.last_liberty(self.stone);
        let attackers =
            board.chain(self.stone).flat_map(|stone| board.neighbors_in_atari(stone, !turn.mover));
        for point in attackers.map(|attacker| board.last_liberty(attacker)).chain([last]) {
            if attempts[first..].iter().all(|attempt| attempt.mv != point.into()) {
                attempts.push(point.into());
                last = point;
            }
        }
        // The last move is the extension, unless that was listed as a capture.
        seems_to_escape(board, turn.mover, last).then_some(false)
    }
}

/// Whether a stone here gets three liberties, by a rough count in which each side that it captures on is one.
fn seems_to_escape(board: &Board, defender: Color, point: Point) -> bool {
    let friends = board.neighbors_with(point, defender.into()).filter(|&friend| !board.in_atari(friend));
    let joined = friends.map(|friend| board.liberties::<4>(friend).len() - 1).max().unwrap_or(0);
    let own = board.around(point).neighbors(Cell::Empty) as usize;
    board.neighbors_in_atari(point, !defender).count() + joined.max(own) >= 3
}

/// Whether a stone of `color` on this empty point would take a ko.
fn is_ko_capture(board: &Board, color: Color, point: Point) -> bool {
    board.around(point).is_enclosed_by(!color)
        && matches!(board.victims(color, point)[..], [victim] if board.chain_len(victim) == 1)
}

/// Guesses, in half liberties, what the `defender` would gain on this point. The attacker tries the more
/// promising one first.
fn promise(board: &Board, defender: Color, point: Point) -> usize {
    let through = |friend| {
        let liberties: PointList<MAX_AREA> = board.liberties(friend);
        (2 * liberties.len()).saturating_sub(3)
    };
    2 * board.around(point).neighbors(Cell::Empty) as usize
        + board.neighbors_with(point, defender.into()).map(through).sum::<usize>()
}
