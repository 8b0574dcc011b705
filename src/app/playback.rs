//! Plays moves out on the board one at a time, so that a learner can follow them.

use super::action::Action;
use super::text::{Language, say};
use super::view::{View, Waiting};
use crate::rules::Game;

pub struct Playback {
    /// The game after the last of the moves.
    game: Game,
    /// How many of its moves are on the board.
    shown: usize,
    /// The sentences that come with the last move.
    closing: Vec<String>,
    language: Language,
}

impl Playback {
    /// Starts to play out the moves of `game` that follow its first `shown`. Returns the first news too.
    pub fn start(game: Game, shown: usize, closing: Vec<String>, language: Language) -> (Self, Vec<String>) {
        let mut playback = Self { game, shown, closing, language };
        let news = playback.step();
        (playback, news)
    }

    pub fn is_running(&self) -> bool {
        self.shown < self.game.moves().len()
    }

    /// The game as far as it has been shown.
    pub fn game(&self) -> Game {
        self.game.after(self.shown)
    }

    fn step(&mut self) -> Vec<String> {
        let mut news = Vec::new();
        if self.is_running() {
            self.shown += 1;
            news.push(self.language.last_move(&self.game()));
        }
        if !self.is_running() {
            news.append(&mut self.closing);
        }
        news
    }

    /// [`Action::Next`] shows the next move. Any other action comes from a learner who does not want to
    /// wait, and shows all the rest. Returns the news.
    pub fn handle(&mut self, action: Action) -> Vec<String> {
        let mut news = self.step();
        while action != Action::Next && self.is_running() {
            news.extend(self.step());
        }
        news
    }

    /// Makes a view one of a moment between two moves.
    pub fn describe(&self, view: &mut View) {
        (view.prompt, view.waiting) = (say!(self.language, "watch"), Waiting::Moment);
        view.actions = vec![Action::Next, Action::Quit];
    }
}
