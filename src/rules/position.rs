//! One moment of a game, in the form that the search plays on and the evaluators read.
//!
//! Evaluators count by area alone. A territory count equals the area count less a point for each stone
//! placed, so under territory rules a position charges for each stone by moving its komi. The half point for
//! the button goes into the komi too, once it is taken.

use super::move_log::check_strictly;
use super::{
    Board, Color, Counting, History, Illegal, Ko, Komi, Move, MoveLog, Point, Rules, Suicide, cycles, zobrist,
};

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
    #[inline]
    fn check(&self, point: Point) -> Result<(), Illegal> {
        self.log.check(&self.board, &self.history, &self.rules, self.to_move, point)
    }

    /// Whether the game's rules let the side to move play here.
    #[inline]
    pub fn is_legal(&self, point: Point) -> bool {
        self.check(point).is_ok()
    }

    /// Whether a stone here is legal and no suicide, so that it stays on the board.
    #[inline]
    pub fn is_placeable(&self, point: Point) -> bool {
        self.is_legal(point)
            && (self.rules.suicide == Suicide::Never || !self.board.is_suicide(self.to_move, point))
    }

    /// Whether a stone here is legal under every rule set, because it is no suicide and repeats no board.
    pub fn is_always_legal(&self, point: Point) -> bool {
        check_strictly(&self.board, &self.history, self.to_move, point).is_ok()
    }

    /// Whether the game's ko rule forbids a stone here.
    pub fn repeats(&self, point: Point) -> bool {
        self.check(point) == Err(Illegal::Superko)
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

    /// The legal points that are no suicide.
    pub fn placeable_points(&self) -> impl Iterator<Item = Point> {
        self.board.empties().iter().copied().filter(|&point| self.is_placeable(point))
    }

    /// The legal points that are a suicide.
    pub fn suicides(&self) -> impl Iterator<Item = Point> {
        let empties = if self.rules.suicide == Suicide::Never { &[] } else { self.board.empties() };
        empties
            .iter()
            .copied()
            .filter(|&point| self.board.is_suicide(self.to_move, point) && self.is_legal(point))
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

    /// Whether a stone that gains nothing is worse than a pass.
    pub fn charges_for_a_stone(&self) -> bool {
        self.rules.counting == Counting::Territory || self.has_button()
    }

    /// Whether play has ended for a count: by two passes, or by a pass that has come round again in a cycle.
    pub fn has_ended(&self) -> bool {
        let is_second =
            || self.recent[1] == Some(Move::Pass) && self.log.turns_since_button(self.rules).len() >= 2;
        self.follows_pass() && (is_second() || self.earlier_answers().next().is_some())
    }

    /// If the opponent has just passed, the moves that followed its earlier passes on this board. Playing one of
    /// them again would only go round the same cycle. There are none under superko.
    pub fn earlier_answers(&self) -> impl Iterator<Item = Move> {
        let turns = if self.rules.ko.allows_cycles() { self.log.turns_since_button(self.rules) } else { &[] };
        cycles::answers_to_the_same_pass(turns).filter(|turn| turn.color == self.to_move).map(|turn| turn.mv)
    }

    /// See [`Game::has_no_result`](super::Game::has_no_result).
    #[inline]
    pub fn has_no_result(&self) -> bool {
        self.rules.ko.allows_cycles()
            && !self.log.ends_in_a_new_board(&self.history)
            && cycles::is_third_occurrence(self.log.turns(), self.board.hash())
    }

    /// A hash of all in the history that the ko rule looks at. Positional superko ignores the order of the boards.
    pub fn history_key(&self) -> u64 {
        if self.rules.ko == Ko::Positional {
            return self.history.fingerprint();
        }
        self.log.turns().iter().fold(0, |key, turn| zobrist::mix(key ^ turn.hash_before) ^ turn.color as u64)
    }

    /// Tells the laps of a cycle apart. It is 0 under superko, and where no cycle can be under way.
    pub fn cycle_key(&self) -> u64 {
        if self.rules.ko.allows_cycles() { self.log.key_of_latest_captures() } else { 0 }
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
