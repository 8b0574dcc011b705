//! How a new game starts.

use std::path::Path;

use crate::records::Record;
use crate::rules::{Game, Komi, Move, Rules, Size, handicap};
use crate::terminal::games;
use crate::terminal::language::Language;
use crate::terminal::messages::say;
use crate::terminal::store::{Opponent, SavedGame};

#[derive(Clone)]
pub struct Setup {
    pub start: Game,
    /// Whether the start is a position from a record.
    pub is_from_record: bool,
    pub computer: Option<Opponent>,
}

impl Setup {
    /// A handicap of 1 is the first move with hardly any komi.
    pub fn new(
        size: Size,
        rules: Rules,
        komi: Option<Komi>,
        stones: usize,
        computer: Option<Opponent>,
    ) -> Result<Self, TooMuchHandicap> {
        let komi = komi.unwrap_or(if stones == 0 { rules.usual_komi } else { Komi::from_halves(1) });
        let most = (size.area() / 4).max(1);
        let start = match stones {
            0 | 1 => Some(Game::new(size, komi)),
            _ => handicap::free(size, stones)
                .filter(|_| stones <= most)
                .and_then(|points| handicap::game(size, komi, &points.into_iter().collect())),
        };
        let mut start = start.ok_or(TooMuchHandicap { size, most })?;
        start.rules = rules;
        Ok(Self { start, is_from_record: false, computer })
    }

    /// For two players, from the end of a record or from before one of its moves. The passes that ended
    /// it are left out, or there would be nothing to play.
    pub fn from_record(
        path: &Path,
        before: Option<usize>,
        rules: Option<Rules>,
        komi: Option<Komi>,
        language: Language,
    ) -> Result<Self, String> {
        let refused =
            |cause: String| say!(language, "cannot-start-from", file = format!("{path:?}"), cause = cause);
        let misread = |cause| refused(language.record_error(&cause));
        let record = Record::open(path).map_err(misread)?;
        let (mut start, last) = (games::read(&record, before, rules).map_err(misread)?, record.count_moves());
        if before.is_some_and(|before| before > last + 1) {
            return Err(refused(say!(language, "record-too-short", last = last)));
        }
        if start.passes() >= 2 {
            while start.last_move().is_some_and(|(_, mv)| mv == Move::Pass) {
                start.undo();
            }
        }
        start.komi = komi.unwrap_or(start.komi);
        Ok(Self { start, is_from_record: true, computer: None })
    }

    /// For another game on the terms of a stored one.
    pub fn like(saved: &SavedGame) -> Self {
        let (start, _) = saved.replay().expect("the store has checked it");
        Self { start, is_from_record: saved.from.is_some(), computer: saved.opponent() }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{}", self.explain(Language::En))]
pub struct TooMuchHandicap {
    size: Size,
    most: usize,
}

impl TooMuchHandicap {
    pub fn explain(&self, language: Language) -> String {
        say!(language, "too-much-handicap", size = self.size.lines(), most = self.most)
    }
}
