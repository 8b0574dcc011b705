//! What a user chooses for a new game, as plain values that any front end can fill in.

use std::path::PathBuf;
use std::str::FromStr;

use super::setup::Setup;
use crate::app::games::{self, Which};
use crate::app::store::Store;
use crate::app::text::{Language, say};
use crate::engine::Profile;
use crate::records::Record;
use crate::rules::{Color, Komi, Rules, Size};

/// How strongly the computer plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    Fixed(Profile),
    /// It follows the user's results.
    Auto,
}

/// Reads `auto`, or a level's name, a rank or a rating.
impl FromStr for Level {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        if name.eq_ignore_ascii_case("auto") {
            return Ok(Self::Auto);
        }
        Profile::named(name).map(Self::Fixed).map_err(|cause| format!("{cause}, or auto"))
    }
}

/// The record from which a game starts.
#[derive(Clone, Debug)]
pub enum Origin {
    File(PathBuf),
    Stored(Which),
}

/// What is `None` takes its usual value, or that of the record from which the game starts.
#[derive(Clone, Debug)]
pub struct Terms {
    /// `None` is a game of two people.
    pub level: Option<Level>,
    /// The user's colour against the computer.
    pub color: Option<Color>,
    /// A game from a record has that record's size and handicap instead.
    pub size: Size,
    pub handicap: usize,
    pub rules: Option<Rules>,
    pub komi: Option<Komi>,
    pub from: Option<Origin>,
    /// The number of the record's move before which to start. Without it, the game starts at the record's end.
    pub before_move: Option<usize>,
}

/// Black against `easy` on 9x9.
impl Default for Terms {
    fn default() -> Self {
        Self {
            level: Some(Level::Fixed(Profile::EASY)),
            color: None,
            size: Size::NINE,
            handicap: 0,
            rules: None,
            komi: None,
            from: None,
            before_move: None,
        }
    }
}

impl Terms {
    /// Checks the terms, and sets the board up. The error is a message for the user.
    pub fn setup(&self, store: &mut Store, language: Language) -> Result<Setup, String> {
        let setup = match &self.from {
            Some(origin) => self.set_up_from(origin, store, language)?,
            None => Setup::new(self.size, self.rules, self.komi, self.handicap, language)?,
        };
        Ok(match self.level {
            Some(Level::Fixed(level)) => setup.against_computer(Some(level), self.color),
            Some(Level::Auto) => setup.against_computer(None, self.color),
            None => setup,
        })
    }

    fn set_up_from(&self, origin: &Origin, store: &mut Store, language: Language) -> Result<Setup, String> {
        let (name, record) = match origin {
            Origin::File(path) => (format!("{path:?}"), Record::open(path)),
            Origin::Stored(which) => {
                let (slot, game) = games::find(store, *which, language)?;
                (slot.number.to_string(), games::stored_record(store, &slot, &game, language))
            }
        };
        record
            .map_err(|cause| language.record_error(&cause))
            .and_then(|record| Setup::from_record(&record, self.before_move, self.rules, self.komi, language))
            .map_err(|cause| say!(language, "cannot-start-from", file = name, cause = cause))
    }
}
