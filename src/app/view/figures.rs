//! The parts of a view that hold the figures of a review: the course of the game, and the candidates.

use crate::rules::Move;

/// The course of a game that can be stepped through. A place on it is a number of moves played.
#[derive(Default)]
pub struct Timeline {
    /// The number of moves in the game, which is also the last place.
    pub moves: usize,
    /// Black's lead at each place. While the review is being computed, this ends where it has got to.
    pub leads: Vec<f32>,
    /// The grade of each move that has one yet. The move with index `i` leads to place `i + 1`.
    pub grades: Vec<Graded>,
    /// The place that the board shows, or from which the user's own line starts.
    pub at: usize,
    /// The places just after the mistakes, the worst first.
    pub mistakes: Vec<usize>,
}

/// How good a move of the game was.
pub struct Graded {
    /// From 0 for the best grade to 5 for a blunder.
    pub step: usize,
    /// Whether it is a good move that was hard to find.
    pub is_hard_to_find: bool,
}

/// What the search of the position on the board has found so far.
pub struct Analysis {
    /// The best first. There are none while they are switched off.
    pub candidates: Vec<Candidate>,
    /// The heads of a table of the candidates: move, visits, lead, win rate, points lost and line.
    pub columns: Vec<String>,
}

/// A move that the search has tried. Its figures are from the side of the player who makes it, and
/// points are rounded to tenths.
pub struct Candidate {
    pub mv: Move,
    pub visits: u64,
    pub lead: f32,
    /// From 0 to 1.
    pub win_rate: f32,
    /// The points that it loses against the best move.
    pub loss: f32,
    /// How the game might go on, starting with `mv`.
    pub line: Vec<Move>,
}
