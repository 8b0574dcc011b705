//! Finds the moves of a game that lost most. It returns values, which `terminal` puts into words.
//!
//! A move's loss is the fall of its player's lead from the position before it to the one after. A
//! first look at every position finds the suspects, and a deeper one checks them.

mod causes;

use std::time::Duration;

pub use causes::Cause;

use crate::engine::Engine;
use crate::eval::Value;
use crate::rules::{Color, Compensation, Game, Move, Position};
use crate::search::Observer;

pub const MAX_MOVES: usize = 1000;
/// A smaller loss is within the error of the estimate.
const SMALLEST_LOSS: f32 = 1.5;
/// Suspects beyond the number of mistakes that are wanted.
const SPARE_SUSPECTS: usize = 4;
const CONTINUATION: usize = 6;
/// For the whole of a 9x9 game. Larger boards get more, in proportion to their lines.
const FIRST_LOOK: Duration = Duration::from_millis(5500);
const DEEPER_LOOK: Duration = Duration::from_millis(4000);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfit {
    #[error("it has no moves")]
    NoMoves,
    #[error("it has more than {MAX_MOVES} moves")]
    TooLong,
}

/// Which mistakes to report.
#[derive(Clone, Copy, Debug)]
pub struct Focus {
    pub mistakes: usize,
    /// `None` for both players.
    pub color: Option<Color>,
}

#[derive(Clone, Debug)]
pub struct Turn {
    pub color: Color,
    pub played: Move,
    /// Once it is played.
    pub value: Value,
    pub loss: f32,
}

#[derive(Clone)]
pub struct Mistake {
    /// Its place among the turns.
    pub index: usize,
    /// Up to and with the mistake.
    pub game: Game,
    /// The better move, and how the game might go on from it.
    pub line: Vec<Move>,
    pub causes: Vec<Cause>,
}

pub struct Findings {
    pub turns: Vec<Turn>,
    /// The worst first.
    pub mistakes: Vec<Mistake>,
}

struct Look {
    value: Value,
    line: Vec<Move>,
}

/// A review under way. It goes one search at a time, so that its caller can show the progress.
pub struct Reviewer {
    game: Game,
    moves: Vec<(Color, Move)>,
    focus: Focus,
    /// One for each move, and one for the end.
    positions: Vec<Position>,
    looks: Vec<Look>,
    /// The positions for the deeper look, and how many of them have had it.
    suspects: Vec<usize>,
    checked: usize,
}

impl Reviewer {
    pub fn new(game: &Game, focus: Focus) -> Result<Self, Unfit> {
        match game.moves().len() {
            0 => return Err(Unfit::NoMoves),
            1..=MAX_MOVES => {}
            _ => return Err(Unfit::TooLong),
        }
        let (mut earlier, mut positions) = (game.clone(), Vec::new());
        // A handicap that was played holds from its first stone.
        (earlier.komi, earlier.rules.compensation) =
            (game.komi.plus(game.compensation().into()), Compensation::None);
        let mut mover = game.last_move().map(|(color, _)| !color);
        while let Some(color) = mover {
            positions.push(earlier.position(color));
            mover = earlier.undo().map(|(color, _)| color);
        }
        positions.reverse();
        let (game, moves) = (game.clone(), game.moves().collect());
        Ok(Self { game, moves, focus, positions, looks: Vec::new(), suspects: Vec::new(), checked: 0 })
    }

    pub fn percent_done(&self) -> usize {
        let deeper = if self.is_done() { 40 } else { 40 * self.checked / self.suspects.len().max(1) };
        60 * self.looks.len() / self.positions.len() + deeper
    }

    pub fn is_done(&self) -> bool {
        self.looks.len() == self.positions.len() && self.checked == self.suspects.len()
    }

    pub fn step(&mut self, engine: &mut Engine, observer: &mut dyn Observer) {
        let mut look = |position: &Position, all: Duration, shares: usize| {
            let time = all.mul_f32(position.board.size().lines() as f32 / 9.0 / shares as f32);
            let best = engine.appraise(position, time, observer).candidates.swap_remove(0);
            Look { value: best.value, line: best.line }
        };
        if let Some(position) = self.positions.get(self.looks.len()) {
            self.looks.push(look(position, FIRST_LOOK, self.positions.len().max(20)));
            if self.looks.len() == self.positions.len() {
                let worst = self.worst(self.focus.mistakes.saturating_add(SPARE_SUSPECTS));
                self.suspects = worst.into_iter().flat_map(|index| [index, index + 1]).collect();
                self.suspects.sort_unstable();
                self.suspects.dedup();
            }
        } else if let Some(&index) = self.suspects.get(self.checked) {
            self.looks[index] = look(&self.positions[index], DEEPER_LOOK, self.suspects.len().max(8));
            self.checked += 1;
        }
    }

    fn turn(&self, index: usize) -> Turn {
        let ((color, played), before, after) =
            (self.moves[index], &self.looks[index], &self.looks[index + 1]);
        let fall = (before.value.lead_of(color) - after.value.lead_of(color)).max(0.0);
        // A pass that a record leaves out would be charged to the move before it.
        let is_comparable = self.positions[index + 1].to_move != color;
        Turn {
            color,
            played,
            value: after.value,
            loss: if is_comparable && played != before.line[0] { fall } else { 0.0 },
        }
    }

    fn worst(&self, count: usize) -> Vec<usize> {
        let mut turns: Vec<(usize, Turn)> =
            (0..self.moves.len()).map(|index| (index, self.turn(index))).collect();
        turns.retain(|(_, turn)| {
            turn.loss >= SMALLEST_LOSS && self.focus.color.is_none_or(|color| color == turn.color)
        });
        turns.sort_by(|(_, a), (_, b)| b.loss.total_cmp(&a.loss));
        turns.into_iter().take(count).map(|(index, _)| index).collect()
    }

    /// Once it is done.
    pub fn findings(&self) -> Findings {
        let mistake = |index: usize| {
            let mut game = self.game.clone();
            (index + 1..self.moves.len()).for_each(|_| _ = game.undo());
            let line: Vec<Move> = self.looks[index].line.iter().copied().take(CONTINUATION).collect();
            let causes = causes::find(
                &self.positions[index],
                self.moves[index].1,
                line[0],
                self.looks[index + 1].line[0],
            );
            Mistake { index, game, line, causes }
        };
        Findings {
            turns: (0..self.moves.len()).map(|index| self.turn(index)).collect(),
            mistakes: self.worst(self.focus.mistakes).into_iter().map(mistake).collect(),
        }
    }
}
