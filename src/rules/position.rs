//! One moment of a game, in the form that the search plays on and the evaluators read.
//!
//! Evaluators count by area alone. A territory count equals the area count less a point for each stone
//! placed, so under territory rules a position charges for each stone by moving its komi. The half point for
//! the button goes into the komi too, once it is taken.

use super::move_log::check_strictly;
use super::{Board, Color, Counting, History, Illegal, Komi, Move, MoveLog, Point, Rules, zobrist};

#[derive(Clone)]
pub struct Position {
    /// On the heap, so that a position is cheap to move and takes little of the stack.
    pub board: Box<Board>,
    pub history: History,
    pub log: MoveLog,
    pub to_move: Color,
    /// The komi with which an area count gives the game's result. It includes any compensation for a
    /// handicap. Under territory rules it changes with each move.
    pub komi: Komi,
    pub rules: Rules,
    /// The latest moves, newest first, as far back as the colours alternate.
    pub recent: [Option<Move>; 3],
}

impl Position {
    /// Whether the side to move may play here under every rule set: without a suicide or any repetition.
    pub fn is_legal(&self, point: Point) -> bool {
        check_strictly(&self.board, &self.history, self.to_move, point).is_ok()
    }

    /// Whether the game's own ko rule forbids a stone here. That rule may be laxer than [`Self::is_legal`].
    pub fn repeats(&self, point: Point) -> bool {
        self.log.check(&self.board, &self.history, self.rules, self.to_move, point) == Err(Illegal::Superko)
    }

    pub fn allows(&self, mv: Move) -> bool {
        mv.point().is_none_or(|point| self.is_legal(point))
    }

    pub fn legal_points(&self) -> impl Iterator<Item = Point> {
        self.board.empties().iter().copied().filter(|&point| self.is_legal(point))
    }

    /// The legal points, and then the pass.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        self.legal_points().map(Move::Play).chain([Move::Pass])
    }

    /// Plays a move that is known to be legal.
    pub fn play_unchecked(&mut self, mv: Move) {
        if self.has_button() && mv == Move::Pass {
            self.komi = self.komi.with_button(Some(self.to_move));
        }
        self.log.play(&mut self.board, &mut self.history, self.to_move, mv);
        let (placed, expected) =
            (self.to_move.sign() as i32 * i32::from(mv != Move::Pass), self.last_stone());
        self.to_move = !self.to_move;
        self.recent = [Some(mv), self.recent[0], self.recent[1]];
        self.charge_halves(2 * placed + self.last_stone() - expected);
    }

    /// Charges for the stones of the game so far, of which Black has `placed` this many more than White,
    /// and for those that [`Self::last_stone`] expects.
    pub(super) fn charge_for_stones(&mut self, placed: i32) {
        self.charge_halves(2 * placed + self.last_stone());
    }

    /// How many more stones than White Black is expected to place from now on, in halves. The side to move
    /// places the last stone in half of all games, but after a pass no stone is likely to follow.
    fn last_stone(&self) -> i32 {
        self.to_move.sign() as i32 * i32::from(self.recent[0] != Some(Move::Pass))
    }

    /// Like [`Self::komi`], but it charges only for the stones that have been placed, and not for any to come.
    pub fn komi_so_far(&self) -> Komi {
        let expected = if self.rules.counting == Counting::Territory { self.last_stone() } else { 0 };
        Komi::from_halves(self.komi.halves() - expected)
    }

    fn charge_halves(&mut self, halves: i32) {
        if self.rules.counting == Counting::Territory {
            self.komi = Komi::from_halves(self.komi.halves() + halves);
        }
    }

    /// Goes back to an earlier moment of the same line, without allocating.
    pub fn rewind_to(&mut self, earlier: &Self) {
        self.board.copy_from(&earlier.board);
        self.log.truncate(&mut self.history, earlier.log.turns().len());
        (self.to_move, self.komi, self.recent) = (earlier.to_move, earlier.komi, earlier.recent);
    }

    pub fn last_point(&self) -> Option<Point> {
        self.recent[0].and_then(Move::point)
    }

    /// Whether the button is still there to be taken.
    pub fn has_button(&self) -> bool {
        self.rules.button && self.log.button_pass(self.rules).is_none()
    }

    /// Whether the last move was a pass that counts toward ending the game, as taking the button does not.
    pub fn follows_pass(&self) -> bool {
        self.recent[0] == Some(Move::Pass) && !self.log.turns_since_button(self.rules).is_empty()
    }

    /// Whether the last two moves were such passes.
    pub fn has_ended(&self) -> bool {
        self.recent[..2] == [Some(Move::Pass); 2] && self.log.turns_since_button(self.rules).len() >= 2
    }

    /// Whether a stone that gains nothing is worse than a pass.
    pub fn charges_for_a_stone(&self) -> bool {
        self.rules.counting == Counting::Territory || self.has_button()
    }

    /// A hash of the stones, size, komi, counting, side to move and a preceding pass. It ignores the history.
    pub fn key(&self) -> u64 {
        let setting = u64::from(self.komi.halves() as u32) << 32
            | u64::from(self.board.size().to_bits()) << 16
            | (self.rules.counting as u64) << 2
            | (self.to_move as u64) << 1
            | u64::from(self.follows_pass());
        self.board.hash() ^ zobrist::mix(setting)
    }
}
