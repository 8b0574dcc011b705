//! The result of a review: each move's loss, and the mistakes that are worth showing.

use super::appraiser::Look;
use super::causes::Cause;
use super::grade::Grade;
use crate::rules::{Color, Game, Move, PointSet, Size};

/// A smaller loss is within the error of the estimate.
pub const SMALLEST_LOSS: f32 = Grade::Inaccuracy.least_loss();
/// A point has changed hands once its ownership, from -1 to 1, has moved by this much.
const CHANGE_OF_HANDS: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Opening,
    Middle,
    End,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middle, Self::End];

    /// The opening lasts until a sixth of the board's points have been played, and the middle game until half.
    pub(super) fn of(game: &Game, index: usize) -> Self {
        match 6 * (game.setup().len() + index) / game.size().area() {
            0 => Self::Opening,
            1 | 2 => Self::Middle,
            _ => Self::End,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub color: Color,
    pub played: Move,
    /// In tenths of a point, as it is shown.
    pub loss: f32,
    /// Whether it was the move that the search found best.
    pub is_best: bool,
    pub phase: Phase,
    /// The index of the look at the position before it. The next look is at the position after it.
    pub(super) look: usize,
}

impl Turn {
    pub fn grade(&self) -> Grade {
        Grade::of(self.loss)
    }
}

/// A good move that was hard to find.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Find {
    /// Its index in [`Findings::turns`].
    pub index: usize,
    /// The best of the other moves, and how many points worse that is.
    pub next_best: Move,
    pub margin: f32,
}

#[derive(Clone)]
pub struct Mistake {
    /// Its index in [`Findings::turns`].
    pub index: usize,
    /// The game just before it, with its player to move.
    pub before: Game,
    pub played: Move,
    /// The better move, and how the game might go on from it.
    pub line: Vec<Move>,
    /// The better move, and those that are as good.
    pub good_moves: Vec<Move>,
    /// The opponent's best answer to the move that was played.
    pub reply: Move,
    pub causes: Vec<Cause>,
    /// The other turns that lost points over the same stones or area.
    pub episode: Vec<usize>,
    /// Whether the game was decided before it, and stayed so.
    pub is_decided: bool,
}

pub struct Findings {
    pub(super) size: Size,
    pub turns: Vec<Turn>,
    /// The search of the position before each turn, and of the one at the end of each stage.
    pub(super) looks: Vec<Look>,
    /// The most important first.
    pub mistakes: Vec<Mistake>,
    /// In the order of the game.
    pub finds: Vec<Find>,
}

impl Findings {
    /// The look at the position before a turn. The index after the last turn gives the final position.
    pub fn before(&self, index: usize) -> &Look {
        &self.looks[self.turns.get(index).map_or(self.looks.len() - 1, |turn| turn.look)]
    }

    /// The look at the position after the first `moves` moves.
    pub fn after(&self, moves: usize) -> &Look {
        &self.looks[moves.checked_sub(1).map_or(0, |last| self.turns[last].look + 1)]
    }

    /// Black's lead at the start, and after each move.
    pub fn leads(&self) -> Vec<f32> {
        (0..=self.turns.len()).map(|moves| self.after(moves).value.lead).collect()
    }

    /// The points that a turn has made much more likely the opponent's.
    pub fn given_away(&self, index: usize) -> PointSet {
        let [before, after] = [self.before(index), self.after(index + 1)].map(|look| &look.ownership);
        let fall = |point| self.turns[index].color.sign() * (before[point] - after[point]);
        self.size.points().filter(|&point| fall(point) >= CHANGE_OF_HANDS).collect()
    }

    /// A player's turns in one phase, or in the whole game.
    fn turns_of(&self, color: Color, phase: Option<Phase>) -> impl Iterator<Item = &Turn> {
        self.turns
            .iter()
            .filter(move |turn| turn.color == color && phase.is_none_or(|phase| phase == turn.phase))
    }

    /// `None` if the player has no such turn.
    fn mean(&self, color: Color, phase: Option<Phase>, figure: impl Fn(&Turn) -> f32) -> Option<f32> {
        let count = self.turns_of(color, phase).count();
        (count > 0).then(|| self.turns_of(color, phase).map(figure).sum::<f32>() / count as f32)
    }

    /// A player's mean loss per move in one phase, or in the whole game. `None` if there was no such move.
    pub fn mean_loss(&self, color: Color, phase: Option<Phase>) -> Option<f32> {
        self.mean(color, phase, |turn| turn.loss)
    }

    /// The share of those moves that were the best, from 0 to 1.
    pub fn best_share(&self, color: Color, phase: Option<Phase>) -> Option<f32> {
        self.mean(color, phase, |turn| turn.is_best.into())
    }

    /// How many of those moves have this grade.
    pub fn count(&self, color: Color, phase: Option<Phase>, grade: Grade) -> usize {
        self.turns_of(color, phase).filter(|turn| turn.grade() == grade).count()
    }
}
