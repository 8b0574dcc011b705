//! Where a game to review comes from: a file, which may hold several, or the data folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Report, Subject};
use crate::app::games::{self, Which};
use crate::app::store::{Slot, Store, StoredGame};
use crate::app::text::{Language, say};
use crate::records::{self, Collection, Record};
use crate::rules::{Color, Rules};
use crate::study::review::Focus;
use crate::system::printable;

/// One game to review.
pub struct Source {
    /// The path of the file, or the number of the stored game.
    pub name: String,
    /// The name that its annotated record gets when it is written into a folder.
    pub file_name: PathBuf,
    /// Which of the file's games it is, from 0.
    pub index: usize,
    /// The file that the user has named.
    pub(super) path: Option<PathBuf>,
    /// The game's place, if it is a stored one.
    pub slot: Option<Slot>,
    /// The user's colour, if this is a stored game in which the user had a side.
    pub player: Option<Color>,
    /// All games of the file, or why it could not be read. That is reported when its turn comes, so that it
    /// does not hold up other files.
    file: Arc<Result<Collection, String>>,
    language: Language,
}

fn share(file: Result<Record, records::Error>, language: Language) -> Arc<Result<Collection, String>> {
    file.map(Collection::from).map_err(|cause| language.record_error(&cause)).into()
}

impl Source {
    /// Finds the games that a user has named. A number or `last` means a stored game, unless a file has
    /// that name.
    pub fn named(name: &Path, store: &mut Store, language: Language) -> Result<Vec<Self>, String> {
        if let Some(which) = Which::in_place_of(name) {
            return Ok(vec![Self::stored(which, store, language)?]);
        }
        let file = share(Record::open(name), language);
        let stem = name.file_stem().unwrap_or_default();
        let game = |index| Self {
            name: name.display().to_string(),
            file_name: [stem, ".sgf".as_ref()].into_iter().collect::<std::ffi::OsString>().into(),
            index,
            path: Some(name.into()),
            slot: None,
            player: None,
            file: file.clone(),
            language,
        };
        Ok((0..game(0).games_in_file()).map(game).collect())
    }

    pub fn stored(which: Which, store: &mut Store, language: Language) -> Result<Self, String> {
        let (slot, game) = games::find(store, which, language)?;
        Ok(Self::in_slot(slot, &game, store, language))
    }

    /// The newest stored game that has a move.
    pub fn latest(store: &mut Store, language: Language) -> Result<Self, String> {
        let found = store.slots().into_iter().find(|(_, game)| game.move_count() > 0);
        let (slot, game) = found.ok_or_else(|| say!(language, "review-nothing-stored"))?;
        Ok(Self::in_slot(slot, &game, store, language))
    }

    pub(super) fn in_slot(slot: Slot, game: &StoredGame, store: &mut Store, language: Language) -> Self {
        Self {
            name: slot.number.to_string(),
            file_name: games::file_name(&slot),
            index: 0,
            file: share(games::stored_record(store, &slot, game, language), language),
            path: None,
            slot: Some(slot),
            player: game.player(),
            language,
        }
    }

    /// A stored game counts as a file of one game.
    pub fn games_in_file(&self) -> usize {
        Result::as_ref(&self.file).ok().filter(|_| self.slot.is_none()).map_or(1, |file| file.games().len())
    }

    /// The name, with the game's place in its file if that holds several.
    pub fn title(&self) -> String {
        self.language.game_in_file(printable(&self.name), self.index, self.games_in_file())
    }

    /// Says that this game cannot be reviewed, and why.
    pub fn refusal(&self, cause: String) -> String {
        let game = self.language.game_in_file(format!("{:?}", self.name), self.index, self.games_in_file());
        say!(self.language, "cannot-review", game = game, cause = cause)
    }

    pub fn file(&self) -> Result<&Collection, String> {
        Result::as_ref(&self.file).map_err(|cause| self.refusal(cause.clone()))
    }

    /// Takes over a file that holds the same game at this index, with more added to it.
    pub(super) fn replace_file(&mut self, file: Collection, index: usize) {
        (self.file, self.index) = (Ok(file).into(), index);
    }

    pub fn record(&self) -> Result<&Record, String> {
        Ok(&self.file()?.games()[self.index])
    }

    /// Reads the game, under its own rules unless `rules` names others.
    pub fn subject(&self, rules: Option<Rules>, focus: Focus) -> Result<Subject, String> {
        let record = self.record()?;
        let read = || {
            Ok(Subject {
                stages: games::read_stages(record, rules)?,
                info: record.info()?,
                comments: record.comments()?,
                focus,
            })
        };
        read().map_err(|cause| self.refusal(self.language.record_error(&cause)))
    }

    /// Stores a review of this game, if the game is a stored one and the review is of the user's own side.
    pub fn keep(&self, report: &Report, store: &mut Store) {
        if let (Some(slot), Some(player)) = (&self.slot, self.player)
            && report.subject.focus.color == Some(player)
        {
            report.keep(store, slot, player);
        }
    }
}
