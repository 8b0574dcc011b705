//! The formats of the stored files, which docs/terminal.md lists.
//!
//! Every later release must read what an earlier one wrote. To change a format, give it a new version
//! and keep reading the old ones.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::engine::{HINTS_PER_GAME, Profile};
use crate::records::Record;
use crate::rules::{Color, Game, Komi, PointSet, Rules, Size, handicap};

/// A kind of stored file.
pub trait Stored: Serialize + serde::de::DeserializeOwned {
    /// The version that is written. Every version from 1 up to this one is read.
    const VERSION: u64;

    /// Looks for damage that leaves the JSON well-formed. The error names the field.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedGame {
    pub version: u64,
    pub size: Size,
    /// Version 1 lacks this field, and its games have Chinese rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
    pub komi: f64,
    pub handicap: Vec<String>,
    /// If the game began from a record, the SGF up to that position. `moves` holds only the later
    /// moves. Added in version 3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// `None` for two players.
    pub computer: Option<Computer>,
    /// The moves by name. The colours alternate.
    pub moves: Vec<String>,
    /// How many moves had been played each time that the game resumed after two passes.
    pub resumed_at: Vec<usize>,
    pub hints_used: u8,
    /// This and `warnings_used` were added in version 3.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub estimates_used: u32,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub warnings_used: u32,
    pub undo_used: bool,
    pub result: Option<GameResult>,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Computer {
    /// A level's name, a rank or a rating.
    pub level: String,
    pub color: String,
    /// Whether `--level auto` chose the level.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub auto: bool,
}

/// The computer as an opponent: a [`Computer`] whose fields have been parsed.
#[derive(Clone, Copy, Debug)]
pub struct Opponent {
    pub level: Profile,
    pub color: Color,
    pub auto: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameResult {
    /// As SGF's `RE` has it: `B+3.5`, `W+R`, `0`, or `Void` for a game that was set aside.
    pub outcome: String,
    pub points: u32,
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

impl GameResult {
    /// Whether the game was won or drawn, rather than set aside.
    pub fn is_final(&self) -> bool {
        self.winner().is_some() || self.is_draw()
    }

    pub fn winner(&self) -> Option<Color> {
        Color::parse(self.outcome.split_once('+')?.0)
    }

    pub fn is_draw(&self) -> bool {
        self.outcome == "0"
    }
}

impl SavedGame {
    pub fn opponent(&self) -> Option<Opponent> {
        let Computer { level, color, auto } = self.computer.as_ref()?;
        Some(Opponent { level: Profile::named(level).ok()?, color: Color::parse(color)?, auto: *auto })
    }

    /// The game before the first of its `moves`. The error names the field that is damaged.
    pub fn start(&self) -> Result<Game, String> {
        let size = self.size;
        let komi = Komi::from_points(self.komi).ok_or("komi")?;
        let stones: PointSet = self
            .handicap
            .iter()
            .map(|name| size.parse_point(name).ok())
            .collect::<Option<_>>()
            .ok_or("handicap")?;
        let mut start = match &self.from {
            Some(sgf) => {
                let start = Record::new(sgf.clone().into()).and_then(|record| record.game(None, komi));
                start.ok().filter(|start| start.size() == size && stones.is_empty()).ok_or("from")?
            }
            None if stones.is_empty() => Game::new(size, komi),
            None => handicap::game(size, komi, &stones).ok_or("handicap")?,
        };
        start.komi = komi;
        start.rules = self.rules.as_deref().map_or(Ok(Rules::CHINESE), Rules::named).map_err(|_| "rules")?;
        Ok(start)
    }

    /// The game after its last move, with each move checked against the rules.
    pub fn replay(&self) -> Result<Game, String> {
        let mut game = self.start()?;
        for (number, name) in self.moves.iter().enumerate() {
            let played = game.size().parse_move(name).ok().and_then(|mv| game.play(game.to_move(), mv).ok());
            played.ok_or_else(|| format!("moves: {}", number + 1))?;
        }
        Ok(game)
    }

    /// Like [`Self::replay`], but it panics for a damaged game, which the store never hands out.
    pub fn game(&self) -> Game {
        self.replay().expect("it has been checked")
    }
}

impl Stored for SavedGame {
    const VERSION: u64 = 3;

    fn check(&self) -> Result<(), String> {
        let moves = self.replay()?.moves().len();
        let fields = [
            ("computer", self.computer.is_some() == self.opponent().is_some()),
            ("rules", self.rules.is_some() == (self.version >= 2)),
            ("hints_used", self.hints_used <= HINTS_PER_GAME),
            ("resumed_at", self.resumed_at.iter().all(|&at| at <= moves)),
        ];
        fields.iter().find(|(_, sound)| !sound).map_or(Ok(()), |&(field, _)| Err(field.into()))
    }
}
