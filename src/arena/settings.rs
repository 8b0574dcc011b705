//! The settings of a match, and the openings and the plan that follow from them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::journal::{Plan, Terms};
use super::openings::Openings;
use super::time_settings;
use crate::rules::{Game, Komi, Rules, Size, TimeControl, handicap};

/// How a match is played. docs/matches.md explains the flag behind each field.
pub struct Settings<'a> {
    /// The command that starts each engine.
    pub commands: &'a [String],
    /// A name for each engine, or none at all.
    pub names: &'a [String],
    pub gauntlet: bool,
    /// The number of games between each two engines.
    pub games: u32,
    /// Whether each opening is played twice, with the colours swapped.
    pub swap: bool,
    pub jobs: usize,
    pub size: Size,
    pub rules: Rules,
    pub komi: Komi,
    pub handicap: usize,
    pub time_control: Option<TimeControl>,
    /// Records, or folders of them. Without any, the openings are random.
    pub openings: &'a [PathBuf],
    pub opening_moves: Option<usize>,
    pub seed: u64,
    /// The longest that an engine may take over a command that asks for no move.
    pub timeout: Duration,
    /// The longest that a move may take, whatever the clock says.
    pub move_timeout: Duration,
    /// The longest that a command may take while the engine starts.
    pub startup_timeout: Duration,
    /// Whether the engines are started afresh for each game.
    pub restart: bool,
    pub sgf_dir: Option<&'a Path>,
    pub journal: Option<&'a Path>,
}

impl Settings<'_> {
    pub(super) fn openings(&self) -> Result<Openings, String> {
        let (size, komi) = (self.size, self.komi);
        let mut start = Game::new(size, komi);
        if self.handicap > 0 {
            start = handicap::free_game(size, komi, self.handicap).ok_or_else(|| {
                format!("a handicap on {} has 2 to {} stones", size.dimensions(), size.area() - 1)
            })?;
        }
        start.rules = self.rules;
        if !self.openings.is_empty() {
            return Openings::records(self.openings, &start, self.opening_moves, self.seed);
        }
        Ok(Openings::random(start, self.opening_moves.unwrap_or(2), self.seed))
    }

    pub(super) fn plan(&self, openings: &Openings) -> Result<Plan, String> {
        let engines = self.commands.len();
        if engines < 2 {
            return Err("a match needs two engines or more".into());
        }
        let names: Vec<String> = self.names.iter().map(|name| name.trim().into()).collect();
        let distinct: HashSet<_> = names.iter().filter(|name| !name.is_empty()).collect();
        if !names.is_empty() && (names.len() != engines || distinct.len() != engines) {
            return Err(format!("--names needs {engines} different names, one for each engine"));
        }
        Ok(Plan {
            commands: self.commands.to_vec(),
            names,
            gauntlet: self.gauntlet,
            swap: self.swap,
            seed: self.seed,
            openings: openings.description(),
            terms: Terms {
                size: self.size,
                komi: self.komi.points(),
                rules: self.rules.to_string(),
                handicap: self.handicap,
                time_control: self.time_control.map(time_settings::notation),
            },
        })
    }
}
