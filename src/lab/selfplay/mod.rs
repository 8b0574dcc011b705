//! `tengen selfplay`: plays varied games for training, and marks the positions that a teacher is to label.
//! docs/training.md describes how the trainer uses them.

mod drills;
mod made_up;
mod player;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

pub use player::Settings;

use self::player::Player;
use super::shard::{self, Record};
use crate::engine::Networks;
use crate::rules::{Game, Size};
use crate::system::Outcome;

/// One position in this many comes from a made-up shape.
const MADE_UP_EVERY: usize = 8;

/// Prints games until enough positions are marked. Made-up shapes come first, then short continuations of the
/// games in the file `starts`, and then whole games.
pub fn play(settings: Settings, starts: Option<&Path>, networks: Networks) -> Outcome {
    super::shard::square(settings.size)?;
    let mut starts = starts.map_or(Ok(Vec::new()), |path| read_starts(path, settings.size))?.into_iter();
    let networks = Arc::new(networks);
    let mut player = Player::new(settings, &networks)?;
    let (mut marks, made_up) = (0, settings.positions / MADE_UP_EVERY);
    // The attempts are limited, because on the smallest boards no shape fits.
    let mut drills = 0..made_up;
    while marks < settings.positions {
        let record = if marks < made_up && drills.next().is_some() {
            player.drill()
        } else if let Some(game) = starts.next() {
            player.branch(Record::of(&game))
        } else {
            player.game()
        };
        if record.marks > 0 {
            writeln!(io::stdout(), "{}", record.line)?;
        }
        marks += record.marks;
    }
    Ok(())
}

fn read_starts(path: &Path, size: Size) -> Outcome<Vec<Game>> {
    let text = std::fs::read_to_string(path).map_err(|cause| format!("cannot read {path:?}: {cause}"))?;
    let read = |(index, line)| {
        let game = shard::replay(line, |_, _, _| ());
        let fitting = game.and_then(|game| {
            (game.size() == size).then_some(game).ok_or_else(|| "its size is not --size".into())
        });
        fitting.map_err(|cause| format!("game {} of {path:?}: {cause}", index + 1).into())
    };
    text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).map(read).collect()
}
