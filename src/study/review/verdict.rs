//! Quick estimates and verdicts for a game that is still being played.

use super::appraiser::{Appraiser, Errand, Look, Manner};
use super::causes::{self, Case, Cause};
use super::effort::Effort;
use super::findings::SMALLEST_LOSS;
use crate::rules::{Game, Position, Size};
use crate::search::Observer;

/// The share of the effort that is enough to clear most moves.
const FIRST_GLANCE: f32 = 0.15;

/// How many points a move lost, and why.
#[derive(Clone)]
pub struct Verdict {
    pub loss: f32,
    /// Empty for a loss below [`SMALLEST_LOSS`].
    pub causes: Vec<Cause>,
    pub after: Look,
}

impl Verdict {
    /// The smallest loss that counts as a blunder: 8 points on 9x9, and 13 on 19x19.
    pub fn blunder(size: Size) -> f32 {
        (4 + size.mean_side() / 2) as f32
    }
}

/// These methods return `None` if the observer has stopped the search.
impl Appraiser {
    fn glance(&self, size: Size) -> Effort {
        self.flagged.unwrap_or(Effort::at_a_glance(size, self.networks()))
    }

    fn look_now<const N: usize>(
        &mut self,
        positions: [&Position; N],
        effort: Effort,
        observer: &mut dyn Observer,
    ) -> Option<[Look; N]> {
        let errands = positions.map(|position| Errand { position, banned: None });
        self.look(&errands, Manner { is_urgent: true, ..Manner::new(effort) }, observer).try_into().ok()
    }

    pub fn estimate(&mut self, game: &Game, observer: &mut dyn Observer) -> Option<Look> {
        let [look] = self.look_now([&game.position(game.to_move())], self.glance(game.size()), observer)?;
        Some(look)
    }

    /// Judges the last move of a game, which must have one. If a short search shows that the move is far
    /// from losing `concern` points, that rough result is returned without a full search.
    pub fn verdict(&mut self, game: &Game, concern: f32, observer: &mut dyn Observer) -> Option<Verdict> {
        let mut earlier = game.clone();
        let (color, played) = earlier.undo().expect("there is a move to judge");
        let (before, after, effort) =
            (earlier.position(color), game.position(!color), self.glance(game.size()));
        let mut look = |effort| {
            let looks = self.look_now([&before, &after], effort, observer)?;
            Some((looks[0].loss(color, played, &looks[1]), looks))
        };
        let (mut loss, mut looks) = look(effort.times(FIRST_GLANCE))?;
        if loss >= concern / 2.0 {
            (loss, looks) = look(effort)?;
        }
        let case = Case::new(&before, played, &after, looks.each_ref(), loss);
        let causes = if loss >= concern.max(SMALLEST_LOSS) { causes::find(&case) } else { Vec::new() };
        let [_, after] = looks;
        Some(Verdict { loss, causes, after })
    }
}
