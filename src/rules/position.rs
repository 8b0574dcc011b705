//! A moment of a game, as the search walks through it and the evaluators see it.

use super::{Board, Color, History, Illegal, Komi, Move, Point, zobrist};

#[derive(Clone)]
pub struct Position {
    pub board: Board,
    pub history: History,
    pub to_move: Color,
    /// Includes any compensation for a handicap.
    pub komi: Komi,
    /// The latest moves, newest first, as far back as the colours alternate.
    pub recent: [Option<Move>; 3],
}

/// Whether `color` may play on `point` under tengen's rules.
pub(super) fn check(board: &Board, history: &History, color: Color, point: Point) -> Result<(), Illegal> {
    if !board.is_empty(point) {
        Err(Illegal::Occupied)
    } else if board.is_suicide(color, point) {
        Err(Illegal::Suicide)
    } else if history.contains(board.hash_after(color, point)) {
        Err(Illegal::Superko)
    } else {
        Ok(())
    }
}

impl Position {
    pub fn is_legal(&self, point: Point) -> bool {
        check(&self.board, &self.history, self.to_move, point).is_ok()
    }

    pub fn legal_points(&self) -> impl Iterator<Item = Point> {
        self.board.empties().iter().copied().filter(|&point| self.is_legal(point))
    }

    /// Plays a move that is known to be legal.
    pub fn play_unchecked(&mut self, mv: Move) {
        self.board.play_unchecked(self.to_move, mv);
        self.history.push(self.board.hash());
        self.to_move = !self.to_move;
        self.recent = [Some(mv), self.recent[0], self.recent[1]];
    }

    /// Goes back to an earlier moment of the same line, without allocating.
    pub fn rewind_to(&mut self, earlier: &Self) {
        self.board.copy_from(&earlier.board);
        self.history.truncate(earlier.history.len());
        (self.to_move, self.recent) = (earlier.to_move, earlier.recent);
    }

    pub fn last_point(&self) -> Option<Point> {
        self.recent[0].and_then(Move::point)
    }

    pub fn follows_pass(&self) -> bool {
        self.recent[0] == Some(Move::Pass)
    }

    /// Identifies the stones, size, komi, side to move and a preceding pass, but not the history.
    pub fn key(&self) -> u64 {
        let setting = u64::from(self.komi.halves() as u32) << 32
            | (self.board.size().lines() as u64) << 16
            | (self.to_move as u64) << 1
            | u64::from(self.follows_pass());
        self.board.hash() ^ zobrist::mix(setting)
    }
}
