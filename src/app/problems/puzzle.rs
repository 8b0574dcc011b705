//! What a run of problems needs from the problem on the board, whichever kind it is.

use crate::app::view::View;
use crate::engine::Engine;
use crate::rules::{Illegal, Move, Point};
use crate::search::Observer;
use crate::study::problems::Standing;

/// A problem as it is being solved on the board.
pub trait Puzzle {
    /// A view with the board, the title and the task. The session adds the rest.
    fn view(&self) -> View;

    fn standing(&self) -> Standing;

    /// Whether the learner may move. After a failure, moving on shows the rest of the refutation.
    fn goes_on(&self) -> bool;

    /// A right move, as long as the problem is open.
    fn hint(&self) -> Option<Point>;

    /// Plays the learner's move and any reply, and returns the news.
    fn play(&mut self, mv: Move) -> Result<Vec<String>, Illegal>;

    /// Whether the last move waits for a verdict, which `think` gives.
    fn is_busy(&self) -> bool {
        false
    }

    fn think(&mut self, _engine: &Engine, _observer: &mut dyn Observer) -> Vec<String> {
        Vec::new()
    }
}
