//! The format of a stored game, which was either played in tengen or imported from a record.

use serde::{Deserialize, Serialize};

use super::format::Stored;
use super::played::{GameResult, SavedGame};
use crate::rules::{Color, Size};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, try_from = "serde_json::Value")]
pub enum StoredGame {
    Played(SavedGame),
    /// Added in version 4.
    Imported(Imported),
}

/// What the list of games and the statistics need of an imported record, so that they need not read it.
/// The record itself is in a file beside this one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Imported {
    pub version: u64,
    /// A checksum of the stones played, by which the game is found when it is imported again.
    pub fingerprint: u32,
    pub size: Size,
    /// Black's name and White's. They are empty if the record has none, and so is `outcome`.
    pub players: [String; 2],
    /// The user's colour, if that is known.
    pub color: Option<String>,
    pub date: Option<String>,
    pub outcome: String,
    pub move_count: usize,
}

/// The kind is chosen by a field, because trying each in turn would hide what is wrong with a damaged file.
impl TryFrom<serde_json::Value> for StoredGame {
    type Error = serde_json::Error;

    fn try_from(json: serde_json::Value) -> Result<Self, Self::Error> {
        match json.get("fingerprint") {
            Some(_) => serde_json::from_value(json).map(Self::Imported),
            None => serde_json::from_value(json).map(Self::Played),
        }
    }
}

impl Stored for StoredGame {
    const VERSION: u64 = 4;

    fn check(&self) -> Result<(), String> {
        match self {
            Self::Played(game) => game.check(),
            Self::Imported(game) if game.color.is_some() && self.player().is_none() => Err("color".into()),
            Self::Imported(_) => Ok(()),
        }
    }
}

impl StoredGame {
    pub fn played(&self) -> Option<&SavedGame> {
        match self {
            Self::Played(game) => Some(game),
            Self::Imported(_) => None,
        }
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Played(game) => game.size,
            Self::Imported(game) => game.size,
        }
    }

    /// The user's colour. A game of two players has none, nor has a record that does not name the user.
    pub fn player(&self) -> Option<Color> {
        match self {
            Self::Played(game) => game.opponent().map(|computer| !computer.color),
            Self::Imported(game) => Color::parse(game.color.as_ref()?),
        }
    }

    /// `None` while the game is unfinished. An imported game is over, whatever its record says of the result.
    pub fn result(&self) -> Option<GameResult> {
        match self {
            Self::Played(game) => game.result.clone(),
            Self::Imported(game) => Some(GameResult::new(game.outcome.clone())),
        }
    }

    /// The number of moves, with those of a record that the game began from.
    pub fn move_count(&self) -> usize {
        match self {
            Self::Played(game) if game.from.is_some() => game.game().moves().len(),
            Self::Played(game) => game.moves.len(),
            Self::Imported(game) => game.move_count,
        }
    }
}
