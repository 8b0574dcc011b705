//! Where a game to review comes from: a file, or the data folder.

use std::path::{Path, PathBuf};

use super::Subject;
use crate::app::games;
use crate::app::store::{SavedGame, Slot, Store};
use crate::app::text::{Language, say};
use crate::records::{self, Record};
use crate::rules::{Color, Rules};
use crate::study::review::{Focus, MAX_MOVES, Stages};

pub enum Source {
    File(PathBuf),
    /// A stored game, with its number in the list of games.
    Stored(usize, Slot, Box<SavedGame>),
}

impl Source {
    /// Finds the game that a user has named. A number means a stored game, unless a file has that name.
    pub fn named(name: &Path, store: &mut Store, language: Language) -> Result<Self, String> {
        match name.to_str().and_then(|name| name.parse().ok()).filter(|_| !name.exists()) {
            Some(number) => games::find(store, number, language)
                .map(|(slot, game)| Self::Stored(number, slot, game.into())),
            None => Ok(Self::File(name.into())),
        }
    }

    /// The newest stored game that has a move.
    pub fn latest(store: &mut Store, language: Language) -> Result<Self, String> {
        let found = (1..).zip(store.slots()).find(|(_, (_, game))| !game.moves.is_empty());
        let (number, (slot, game)) = found.ok_or_else(|| say!(language, "review-nothing-stored"))?;
        Ok(Self::Stored(number, slot, game.into()))
    }

    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stored(number, ..) => number.to_string(),
        }
    }

    /// The name that its annotated record gets when it is written into a folder.
    pub fn file_name(&self) -> PathBuf {
        let stem = match self {
            Self::File(path) => path.file_stem().unwrap_or_default(),
            Self::Stored(_, slot, _) => slot.id(),
        };
        [stem, ".sgf".as_ref()].into_iter().collect::<std::ffi::OsString>().into()
    }

    /// The user's colour, if this is a stored game against the computer.
    pub fn player(&self) -> Option<Color> {
        let Self::Stored(_, _, game) = self else { return None };
        game.opponent().map(|opponent| !opponent.color)
    }

    pub fn open(
        &self,
        rules: Option<Rules>,
        focus: Focus,
        language: Language,
    ) -> Result<(Record, Subject), records::Error> {
        let record = match self {
            Self::File(path) => Record::open(path)?,
            Self::Stored(_, _, game) => Record::new(games::record(game, language).into())?,
        };
        // One move too many is enough for the reviewer to refuse a record, and bounds the memory.
        let before = MAX_MOVES + 2;
        let last = games::read(&record, Some(before), rules)?;
        let mut earlier = record.earlier_games(before, last.komi)?;
        earlier.iter_mut().for_each(|game| game.rules = last.rules);
        let subject = Subject { stages: Stages::new(earlier, last), info: record.info()?, focus };
        Ok((record, subject))
    }
}
