//! Saving a game, and taking a saved one up again.

use super::{Phase, Question, Table};
use crate::options::printable;
use crate::rules::{ByColor, PointSet};
use crate::sgf;
use crate::terminal::store::{Computer, GameResult, SavedGame, Stored};
use crate::terminal::text;

impl Table {
    pub fn offer_unfinished_game(&mut self) {
        let Some((slot, saved)) = self.store.claim_unfinished() else { return };
        let (start, moves) = saved.replay().expect("the store has checked it");
        self.begin(slot, start, saved.opponent());
        for (number, mv) in moves.into_iter().enumerate() {
            self.engine.play(self.engine.game().to_move(), mv).expect("the store has checked it");
            if saved.resumed_at.contains(&(number + 1)) {
                self.engine.resume();
            }
        }
        (self.engine.hints_used, self.undo_used) = (saved.hints_used, saved.undo_used);
        self.question = Some(Question::Continue);
    }

    pub(super) fn save(&mut self, result: Option<GameResult>) {
        let (game, level) = (self.engine.game(), self.engine.settings.profile);
        let saved = SavedGame {
            version: SavedGame::VERSION,
            size: game.size().lines(),
            rules: Some(game.rules.name.into()),
            komi: game.komi.points().into(),
            handicap: game.setup().iter().map(|&(_, point)| game.size().name(point)).collect(),
            computer: self.computer.map(|color| Computer {
                level: level.to_string(),
                color: color.name().into(),
                auto: self.auto,
            }),
            moves: game.moves().map(|(_, mv)| game.size().name(mv)).collect(),
            resumed_at: self.engine.resumed_at().to_vec(),
            hints_used: self.engine.hints_used,
            undo_used: self.undo_used,
            result,
        };
        self.store.save_game(&mut self.slot, &saved);
    }

    /// The record is written first: until the result follows, the game is still offered as unfinished.
    pub(super) fn finish(&mut self, outcome: String, dead: Option<PointSet>) {
        self.phase = Phase::Over(dead);
        let name = |color| match self.computer {
            Some(computer) if computer == color => format!("tengen ({})", self.engine.settings.profile),
            _ => self.language.color(color),
        };
        let info =
            sgf::Info { players: ByColor::from_fn(name), result: outcome.clone(), ..Default::default() };
        let record = self.store.save_record(&self.slot, &(sgf::write(self.engine.game(), &info) + "\n"));
        let mut result = GameResult { outcome, points: 0 };
        if self.computer.is_some_and(|computer| result.winner() == Some(!computer)) {
            result.points = self.prize(self.engine.hints_used);
            self.tell(&text::EARNED, &[&result.points]);
        }
        self.save(Some(result));
        if let Some(path) = record {
            self.tell(&text::SAVED_AS, &[&printable(path.display())]);
        }
    }
}
