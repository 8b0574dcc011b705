//! Saving a game, and taking a saved one up again.

use super::help::Used;
use super::{GameScene, Phase, Question, Setup};
use crate::app::games::{self, Which};
use crate::app::store::{Computer, GameResult, SavedGame, Slot, Store, Stored, StoredGame};
use crate::app::text::{Language, say};
use crate::engine::Engine;
use crate::rules::PointSet;
use crate::system::printable;

impl GameScene {
    fn restore(&mut self, slot: Slot, saved: &SavedGame) {
        self.begin(slot, Setup::like(saved));
        for (color, mv) in saved.game().moves().skip(self.given_moves) {
            self.engine.play(color, mv).expect("the store has checked it");
            if saved.resumed_at.contains(&self.engine.game().moves().len()) {
                self.engine.resume();
            }
        }
        self.engine.hints_used = saved.hints_used;
        self.used =
            Used { undo: saved.undo_used, estimates: saved.estimates_used, warnings: saved.warnings_used };
    }

    /// Asks whether to continue the newest unfinished game, if there is one. A user who has named a
    /// record to start from is not asked.
    pub fn offer_unfinished_game(&mut self) {
        if !self.setup.is_from_record
            && let Some((slot, saved)) = self.store.claim_unfinished()
        {
            self.restore(slot, &saved);
            self.question = Some(Question::Continue);
        }
    }

    /// Opens a game that was played in tengen, unless another front end has it open. An unfinished game goes
    /// on, and so does one that was set aside. A finished game is shown with its result, to be reviewed.
    pub fn reopen(
        which: Which,
        engine: Engine,
        mut store: Store,
        language: Language,
    ) -> Result<Self, String> {
        let (slot, saved) = games::claim(&mut store, which, language)?;
        let mut scene = Self::new(engine, Setup::like(&saved), store, language);
        scene.restore(slot, &saved);
        scene.result = saved.result.clone().filter(GameResult::is_final);
        match &scene.result {
            Some(result) => {
                scene.news.push(match result.no_result {
                    true => say!(language, "no-result"),
                    false => say!(language, "recorded-result", result = printable(&result.outcome)),
                });
                scene.phase = Phase::Over(None);
            }
            None => scene.news.push(say!(language, "continued")),
        }
        Ok(scene)
    }

    /// The game in the form in which it is stored.
    pub(super) fn saved(&self) -> SavedGame {
        let (game, level) = (self.engine.game(), self.engine.settings.profile);
        let handicap = game.setup().iter().filter(|_| self.from.is_none());
        SavedGame {
            version: StoredGame::VERSION,
            size: game.size(),
            rules: Some(game.rules.to_string()),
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
            result: self.result.clone(),
        }
    }

    pub(super) fn save(&mut self) {
        let saved = self.saved();
        self.store.save_game(&mut self.slot, saved);
    }

    /// Ends the game and stores it. The SGF is written before the result, so that a crash between the
    /// two leaves an unfinished game rather than a finished one without its record.
    pub(super) fn finish(&mut self, result: GameResult, dead: Option<PointSet>) {
        (self.phase, self.advice) = (Phase::Over(dead), Default::default());
        self.result = Some(result);
        let record = games::record(&self.saved(), self.language);
        let path = self.store.save_record(&mut self.slot, &record);
        let (points, player) = (self.prize(self.engine.hints_used), self.computer.map(|computer| !computer));
        if let Some(result) =
            self.result.as_mut().filter(|result| player.is_some() && result.winner() == player)
        {
            result.points = points;
            self.news.push(say!(self.language, "earned", points = points));
        }
        self.save();
        self.news.extend(path.map(|path| say!(self.language, "saved-as", file = printable(path.display()))));
    }
}
