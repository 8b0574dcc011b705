//! The format of a game that was played in tengen.

use serde::{Deserialize, Serialize};

use crate::engine::{HINTS_PER_GAME, Profile};
use crate::records::{self, Record};
use crate::rules::{Color, Game, Komi, PointSet, Rules, Size, handicap};

/// SGF has one word for a game without a result and for one that was set aside.
const VOID: &str = "Void";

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
    /// A level's name, a rating or, since version 4, a rank.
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
    /// As SGF's `RE` has it: `B+3.5`, `W+R`, `0`, or `Void`.
    pub outcome: String,
    pub points: u32,
    /// Whether a `Void` game was ended by the rules. Otherwise it was set aside. Added in version 4.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_result: bool,
}

impl GameResult {
    /// A result that earns no points.
    pub fn new(outcome: String) -> Self {
        Self { outcome, points: 0, no_result: false }
    }

    /// The result of a game that is set aside.
    pub fn void() -> Self {
        Self::new(VOID.into())
    }

    /// Whether the game has come to its end, rather than been set aside.
    pub fn is_final(&self) -> bool {
        self.winner().is_some() || self.is_draw()
    }

    pub fn winner(&self) -> Option<Color> {
        records::winner(&self.outcome)
    }

    /// A game without a result counts as a draw too.
    pub fn is_draw(&self) -> bool {
        self.no_result || ["0", "draw", "jigo"].iter().any(|word| self.outcome.eq_ignore_ascii_case(word))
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

    pub(super) fn check(&self) -> Result<(), String> {
        let moves = self.replay()?.moves().len();
        let fields = [
            ("computer", self.computer.is_some() == self.opponent().is_some()),
            ("rules", self.rules.is_some() == (self.version >= 2)),
            ("hints_used", self.hints_used <= HINTS_PER_GAME),
            ("result", self.result.as_ref().is_none_or(|result| !result.no_result || result.outcome == VOID)),
            ("resumed_at", self.resumed_at.iter().all(|&at| at <= moves)),
        ];
        fields.iter().find(|(_, sound)| !sound).map_or(Ok(()), |&(field, _)| Err(field.into()))
    }
}
