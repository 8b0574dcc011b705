//! The moves of a game under review, which set-up stones may interrupt.

use crate::rules::{Color, Game, Move};

/// One game for each run of moves between set-up nodes. Most records have a single stage.
/// Moves are counted from 0 across all stages.
#[derive(Clone)]
pub struct Stages {
    earlier: Vec<Game>,
    last: Game,
}

impl From<Game> for Stages {
    fn from(last: Game) -> Self {
        Self { earlier: Vec::new(), last }
    }
}

impl Stages {
    /// Set-up stones after the last move are left out, as there is nothing to review in them.
    pub fn new(mut earlier: Vec<Game>, last: Game) -> Self {
        let last = earlier.pop_if(|_| last.last_move().is_none()).unwrap_or(last);
        Self { earlier, last }
    }

    /// The game at its end. All stages share its size, komi and rules.
    pub fn last(&self) -> &Game {
        &self.last
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Game> {
        self.earlier.iter().chain([&self.last])
    }

    pub fn moves(&self) -> impl Iterator<Item = (Color, Move)> {
        self.iter().flat_map(Game::moves)
    }

    /// The stage that holds a move, and the move's index within it.
    fn find(&self, mut index: usize) -> (&Game, usize) {
        for stage in &self.earlier {
            match index.checked_sub(stage.moves().len()) {
                Some(later) => index = later,
                None => return (stage, index),
            }
        }
        (&self.last, index)
    }

    /// The game just before a move, with any stones that were set up for it.
    pub fn before(&self, index: usize) -> Game {
        let (stage, index) = self.find(index);
        stage.after(index)
    }

    /// The game just after its first `moves` moves, without any stones that are set up next.
    pub fn after(&self, moves: usize) -> Game {
        let (stage, index) = self.find(moves.saturating_sub(1));
        stage.after(index + usize::from(moves > 0))
    }
}
