//! What a run of problems needs from the problem on the board, whichever kind it is.

use crate::app::view::View;
use crate::engine::Engine;
use crate::rules::{Game, Illegal, Move, Point};
use crate::search::Observer;
use crate::study::problems::Standing;

/// A problem as it is being solved on the board.
pub trait Puzzle: Send {
    /// The problem's board with all moves so far, which the session may still be playing out.
    fn game(&self) -> &Game;

    /// A view with the title, the task and the marks, for the game as far as it has been `shown`. The
    /// session adds the rest.
    fn view(&self, shown: Game) -> View;

    fn standing(&self) -> Standing;

    /// A right move, as long as the problem is open.
    fn hint(&self) -> Option<Point>;

    /// Plays the learner's move, and the reply or the whole refutation. Returns what to say after them.
    fn play(&mut self, mv: Move) -> Result<Vec<String>, Illegal>;

    /// Whether the last move waits for a verdict, which `think` gives.
    fn is_busy(&self) -> bool {
        false
    }

    /// Like [`play`](Self::play), it returns what to say after any moves that it has added.
    fn think(&mut self, _engine: &Engine, _observer: &mut dyn Observer) -> Vec<String> {
        Vec::new()
    }
}
