//! Quick answers about a game that is going on.

use super::causes::{self, Case};
use super::effort::Effort;
use super::{Appraiser, Cause, Look, SMALLEST_LOSS};
use crate::rules::{Game, Size};
use crate::search::Observer;

/// The share of the effort that is enough to clear most moves.
const FIRST_GLANCE: f32 = 0.15;

/// What a move came to.
#[derive(Clone)]
pub struct Verdict {
    pub loss: f32,
    /// None for a loss below [`SMALLEST_LOSS`].
    pub causes: Vec<Cause>,
    pub after: Look,
}

impl Verdict {
    /// The loss from which on a move is a blunder: 8 points on 9x9, and 13 on 19x19.
    pub fn blunder(size: Size) -> f32 {
        (4 + size.lines() / 2) as f32
    }
}

/// Each gives `None` if the observer has stopped it.
impl Appraiser {
    fn glance(&self, size: Size) -> Effort {
        self.flagged.unwrap_or(Effort::at_a_glance(size, self.networks()))
    }

    pub fn estimate(&mut self, game: &Game, observer: &mut dyn Observer) -> Option<Look> {
        self.look(&[&game.position(game.to_move())], self.glance(game.size()), observer)?.pop()
    }

    /// On the last move of a game, which must have one. The verdict is rough if a first glance shows
    /// that the move is far from losing `concern` points.
    pub fn verdict(&mut self, game: &Game, concern: f32, observer: &mut dyn Observer) -> Option<Verdict> {
        let mut earlier = game.clone();
        let (color, played) = earlier.undo().expect("there is a move to judge");
        let (before, after, effort) =
            (earlier.position(color), game.position(!color), self.glance(game.size()));
        let mut look = |effort| {
            let looks = self.look(&[&before, &after], effort, observer)?;
            Some((looks[0].loss(color, played, &looks[1]), looks))
        };
        let (mut loss, mut looks) = look(effort.times(FIRST_GLANCE))?;
        if loss >= concern / 2.0 {
            (loss, looks) = look(effort)?;
        }
        let case = Case::new(&before, played, &after, [&looks[0], &looks[1]], loss);
        let causes = if loss >= concern.max(SMALLEST_LOSS) { causes::find(&case) } else { Vec::new() };
        Some(Verdict { loss, causes, after: looks.pop()? })
    }
}
