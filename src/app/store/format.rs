//! The formats of the stored files, which docs/terminal.md lists. Those of the games are in `game`.
//!
//! Every later release must read what an earlier one wrote. To change a format, give it a new version
//! and keep reading the old ones.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// A kind of stored file.
pub trait Stored: Serialize + serde::de::DeserializeOwned {
    /// The version that is written. Every version from 1 up to this one is read.
    const VERSION: u64;

    /// Looks for damage that leaves the JSON well-formed. The error names the field.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

/// The content of `lessons.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    pub version: u64,
    /// The ids of the exercises that were solved or skipped.
    pub done: BTreeSet<String>,
}

impl Stored for Progress {
    const VERSION: u64 = 1;
}

/// The learner's history with one problem, as on a flash card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    /// Whether it has ever been solved at the first try, without a hint.
    pub solved: bool,
    pub failures: u16,
    /// How often it has been solved when due, since the last failure.
    pub streak: u8,
    /// When the problem comes back, in seconds since 1970, or `None` if it does not.
    pub due: Option<u64>,
}

/// The cards by the ids of their problems.
pub type Cards = BTreeMap<String, Card>;

/// The content of `problems.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Practice {
    pub version: u64,
    pub problems: Cards,
}

impl Stored for Practice {
    const VERSION: u64 = 1;
}

/// What is kept of the latest review of a game against the computer.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reviewed {
    pub version: u64,
    /// The network that made the review, unless that is the built-in one. Version 1 lacks this field.
    pub network: Option<String>,
    /// The points that the user lost per move, on average.
    pub mean_loss: f32,
    /// The moves as they were when reviewed. After an undo, the stored game can differ from them.
    pub moves: Vec<String>,
    /// The user's mistakes, the worst first.
    pub mistakes: Vec<SavedMistake>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedMistake {
    /// The index of the move in the game, from 0. `episode` holds such indices too.
    pub index: usize,
    pub line: Vec<String>,
    pub good_moves: Vec<String>,
    pub reply: String,
    pub reasons: Vec<SavedReason>,
    pub episode: Vec<usize>,
    pub decided: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedReason {
    /// The name that the cause has in the JSON of `tengen review`.
    pub cause: String,
    pub groups: Vec<Vec<String>>,
    pub point: String,
}

impl Stored for Reviewed {
    const VERSION: u64 = 2;

    fn check(&self) -> Result<(), String> {
        (0.0..=2000.0).contains(&self.mean_loss).then_some(()).ok_or("mean_loss".into())
    }
}

/// The content of `numbers.json`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Numbers {
    pub version: u64,
    /// The id of game 1, of game 2 and so on. A deleted game stays in the list, so no number is given twice.
    pub games: Vec<String>,
}

impl Stored for Numbers {
    const VERSION: u64 = 1;
}
