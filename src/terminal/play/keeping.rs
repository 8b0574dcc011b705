//! Saving a game, and taking a saved one up again.

use super::help::Used;
use super::{Phase, Question, Setup, Table};
use crate::rules::PointSet;
use crate::system::printable;
use crate::terminal::games;
use crate::terminal::messages::say;
use crate::terminal::store::{Computer, GameResult, SavedGame, Slot, Stored};

impl Table {
    fn restore(&mut self, slot: Slot, saved: &SavedGame) {
        let (_, moves) = saved.replay().expect("the store has checked it");
        self.begin(slot, Setup::like(saved));
        for mv in moves {
            self.engine.play(self.engine.game().to_move(), mv).expect("the store has checked it");
            if saved.resumed_at.contains(&self.engine.game().moves().len()) {
                self.engine.resume();
            }
        }
        self.engine.hints_used = saved.hints_used;
        self.used =
            Used { undo: saved.undo_used, estimates: saved.estimates_used, warnings: saved.warnings_used };
    }

    pub fn offer_unfinished_game(&mut self) {
        if let Some((slot, saved)) = self.store.claim_unfinished() {
            self.restore(slot, &saved);
            self.question = Some(Question::Continue);
        }
    }

    /// A game that was set aside goes on like an unfinished one. A finished one is there to be reviewed.
    pub fn reopen(&mut self, slot: Slot, saved: &SavedGame) {
        self.restore(slot, saved);
        self.result = saved.result.clone().filter(GameResult::is_final);
        match &self.result {
            Some(result) => {
                self.news.push(say!(self.language, "recorded-result", result = printable(&result.outcome)));
                self.phase = Phase::Over(None);
                self.offer_review();
            }
            None => self.news.push(say!(self.language, "continued")),
        }
    }

    pub(super) fn saved(&self, result: Option<GameResult>) -> SavedGame {
        let (game, level) = (self.engine.game(), self.engine.settings.profile);
        let handicap = game.setup().iter().filter(|_| self.from.is_none());
        SavedGame {
            version: SavedGame::VERSION,
            size: game.size().lines(),
            rules: Some(game.rules.name.into()),
            komi: game.komi.points().into(),
            handicap: handicap.map(|&(_, point)| game.size().name(point)).collect(),
            from: self.from.clone(),
            computer: self.computer.map(|color| Computer {
                level: level.to_string(),
                color: color.name().into(),
                auto: self.auto,
            }),
            moves: game.moves().skip(self.given_moves).map(|(_, mv)| game.size().name(mv)).collect(),
            resumed_at: self.engine.resumed_at().to_vec(),
            hints_used: self.engine.hints_used,
            estimates_used: self.used.estimates,
            warnings_used: self.used.warnings,
            undo_used: self.used.undo,
            result,
        }
    }

    pub(super) fn save(&mut self, result: Option<GameResult>) {
        let saved = self.saved(result);
        self.store.save_game(&mut self.slot, &saved);
    }

    /// The record is written first: until the result follows, the game is still offered as unfinished.
    pub(super) fn finish(&mut self, outcome: String, dead: Option<PointSet>) {
        (self.phase, self.advice) = (Phase::Over(dead), Default::default());
        let mut result = GameResult { outcome, points: 0 };
        let record = games::record(&self.saved(Some(result.clone())), self.language);
        let path = self.store.save_record(&self.slot, &record);
        if self.computer.is_some_and(|computer| result.winner() == Some(!computer)) {
            result.points = self.prize(self.engine.hints_used);
            self.news.push(say!(self.language, "earned", points = result.points));
        }
        self.result = Some(result);
        self.save(self.result.clone());
        self.news.extend(path.map(|path| say!(self.language, "saved-as", file = printable(path.display()))));
    }
}
