//! Proves that stones in the open can be captured, against every defence on the whole board.
//!
//! The attacker may give any number of ataris, but only a few quiet moves, such as a net. A quiet move
//! lies on or around the target's liberties, or mends a stone beside the target. That keeps the search
//! small. The attacker never starts a ko, so a capture is unconditional.

use super::reader::{self, Attempt, Style, Turn};
use crate::rules::{Board, Color, Move, Point, PointSet};

/// The attacker gives up after this many moves. No ladder on a 9x9 board is longer.
const LONGEST_LINE: u16 = 48;

/// An attack on some stones. To capture any one of them is enough.
pub struct Capture {
    attacker: Color,
    target: Vec<Point>,
    /// All points, in the order in which the defender tries them.
    defences: Vec<Point>,
    /// How many positions with the attacker to move the last reading has examined.
    pub nodes: u32,
    most_nodes: u32,
}

/// The board's points, those nearest to the `target` first.
pub fn outwards(board: &Board, target: &PointSet) -> Vec<Point> {
    let mut points: Vec<Point> = board.size().points().collect();
    points.sort_by_cached_key(|&point| target.iter().map(|stone| stone.distance(point)).min());
    points
}

impl Capture {
    pub fn new(board: &Board, attacker: Color, target: &PointSet, most_nodes: u32) -> Self {
        Self {
            attacker,
            target: target.iter().collect(),
            defences: outwards(board, target),
            nodes: 0,
            most_nodes,
        }
    }

    /// Whether the attacker captures with at most `quiet_moves`, or `None` if the nodes do not suffice.
    pub fn succeeds(&mut self, board: &Board, mover: Color, quiet_moves: u8) -> Option<bool> {
        self.nodes = 0;
        if self.target.iter().any(|&stone| board.stone(stone) != Some(!self.attacker)) {
            return Some(true);
        }
        let turn = Turn { quiet_moves, ..Turn::first(mover, mover == self.attacker) };
        let is_captured = reader::is_captured(self, board, turn);
        (self.nodes < self.most_nodes).then_some(is_captured)
    }

    /// The liberties of those chains of the target that have at most `most`, which must be below 6.
    fn liberties(&self, board: &Board, most: u8) -> PointSet {
        let mut found = PointSet::default();
        for liberties in self.target.iter().map(|&stone| board.liberties::<6>(stone)) {
            found.extend(liberties.iter().copied().filter(|_| liberties.len() <= most.into()));
        }
        found
    }

    fn attack(&mut self, board: &Board, turn: Turn, attempts: &mut Vec<Attempt>) -> Option<bool> {
        self.nodes += 1;
        if self.liberties(board, 1).iter().any(|point| board.allows(self.attacker, point)) {
            return Some(true);
        }
        if turn.depth >= LONGEST_LINE || self.nodes >= self.most_nodes {
            return Some(false);
        }
        let ataris = self.liberties(board, 2);
        attempts.extend(ataris.iter().map(Attempt::from));
        if turn.quiet_moves > 0 {
            // A chain with two liberties more than there are quiet moves is only just within reach, so
            // each move must take a liberty. Against a weaker chain there is time for other moves.
            let mut quiet = self.liberties(board, turn.quiet_moves + 2);
            let of_weaker_chains = self.liberties(board, turn.quiet_moves + 1);
            if !of_weaker_chains.is_empty() {
                quiet.extend(
                    of_weaker_chains.iter().flat_map(Point::ring).filter(|&point| board.is_empty(point)),
                );
                self.target.iter().for_each(|&stone| add_weak_spots(board, stone, self.attacker, &mut quiet));
            }
            attempts.extend(
                quiet.without(&ataris).iter().map(|point| Attempt { mv: point.into(), is_quiet: true }),
            );
        }
        None
    }

    fn defend(&self, board: &Board, turn: Turn, attempts: &mut Vec<Attempt>) -> Option<bool> {
        let mut urgent = self.liberties(board, turn.quiet_moves + 2);
        let has_started_a_ko = turn.depth > 0 && board.ko() != Point::NOWHERE;
        if urgent.is_empty() || has_started_a_ko {
            return Some(false);
        }
        for &stone in &self.target {
            urgent.extend(board.counter_captures::<8>(stone).iter().copied());
        }
        attempts.extend(urgent.iter().map(Attempt::from));
        // Only extending or capturing answers an atari. Otherwise any move may be the defence.
        if self.liberties(board, 1).is_empty() {
            attempts.push(Move::Pass.into());
            attempts.extend(
                self.defences.iter().copied().filter(|&point| !urgent.contains(point)).map(Attempt::from),
            );
        }
        None
    }
}

impl Style for Capture {
    fn examine(&mut self, board: &Board, turn: Turn, attempts: &mut Vec<Attempt>) -> Option<bool> {
        if turn.attacks { self.attack(board, turn, attempts) } else { self.defend(board, turn, attempts) }
    }

    fn admits(&mut self, board: &Board, turn: Turn, mv: Move) -> bool {
        board.is_legal(turn.mover, mv)
    }
}

/// Adds the liberties of the attacker's chains that touch the chain of `stone` and have at most two.
fn add_weak_spots(board: &Board, stone: Point, attacker: Color, spots: &mut PointSet) {
    for neighbor in board.chain(stone).flat_map(|stone| board.neighbors_with(stone, attacker.into())) {
        let liberties = board.liberties::<3>(neighbor);
        spots.extend(liberties.iter().copied().filter(|_| !liberties.is_full()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::diagram;

    #[test]
    fn a_broken_ladder_takes_a_quiet_move_which_is_the_net() {
        let mut board = diagram::board(
            ". . . . . . . . .
             . . . . . . . . .
             . . . . . . O . .
             . . . . . . . . .
             . . . . . . . . .
             . . X . . . . . .
             . . X O . . . . .
             . . . X X . . . .
             . . . . . . . . .",
        );
        let target = [diagram::point(&board, "D3")].into_iter().collect();
        let mut capture = Capture::new(&board, Color::Black, &target, 100_000);
        assert_eq!(
            [0, 1].map(|quiet| capture.succeeds(&board, Color::Black, quiet)),
            [Some(false), Some(true)]
        );
        assert_eq!(capture.succeeds(&board, Color::White, 1), Some(false));
        board.play_unchecked(Color::Black, Move::Play(diagram::point(&board, "E4")));
        assert_eq!(capture.succeeds(&board, Color::White, 0), Some(true));
    }
}
