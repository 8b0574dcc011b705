//! `tengen selfplay`: varied games with positions marked for labelling, as docs/training.md describes.

mod drills;
mod made_up;
mod player;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use self::player::Player;
use super::shard::{self, Record};
use crate::engine::Networks;
use crate::rules::{Game, Size};
use crate::system::Outcome;

/// One position in this many comes from a made-up shape.
const MADE_UP_EVERY: usize = 8;

#[derive(Debug, clap::Args)]
pub struct Selfplay {
    /// Stop after the game in which this many positions have been marked
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    positions: usize,
    /// The board size
    #[arg(long, value_name = "N", default_value = "9")]
    size: Size,
    /// Simulations behind a searched move
    #[arg(long, value_name = "N", default_value_t = 24)]
    playouts: u64,
    /// The share of games in which moves are searched, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.75, value_parser = up_to::<1>)]
    searched: f32,
    /// Moves that are not played, but marked, for each one that is: from 0 to 8
    #[arg(long, value_name = "MEAN", default_value_t = 0.3, value_parser = up_to::<8>)]
    asides: f32,
    /// The share of a game's undecided positions that are marked; a network learns long runs of them by heart
    #[arg(long, value_name = "SHARE", default_value_t = 1.0, value_parser = marked)]
    marked: f32,
    /// Also play a few moves on from the end of each game in this file
    #[arg(long, value_name = "FILE")]
    starts: Option<PathBuf>,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Play with these weights instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

fn up_to<const MOST: u8>(text: &str) -> Result<f32, String> {
    let number = text.parse().ok().filter(|number| (0.0..=MOST.into()).contains(number));
    number.ok_or_else(|| format!("give a number from 0 to {MOST}"))
}

fn marked(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.01..=1.0).contains(share)).ok_or("give a number from 0.01 to 1")
}

impl Selfplay {
    pub fn run(&self) -> Outcome {
        let mut starts = self.starts()?.into_iter();
        let networks = Arc::new(Networks::load(self.weights.as_deref())?);
        let mut player = Player::new(self, &networks)?;
        let (mut marks, made_up) = (0, self.positions / MADE_UP_EVERY);
        // Bounded, because the shapes do not fit on the smallest boards.
        let mut drills = 0..made_up;
        while marks < self.positions {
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

    fn starts(&self) -> Outcome<Vec<Game>> {
        let Some(path) = &self.starts else { return Ok(Vec::new()) };
        let text = std::fs::read_to_string(path).map_err(|cause| format!("cannot read {path:?}: {cause}"))?;
        let read = |(index, line)| {
            let game = shard::replay(line, |_, _, _| ());
            let fitting = game.and_then(|game| {
                (game.size() == self.size).then_some(game).ok_or_else(|| "its size is not --size".into())
            });
            fitting.map_err(|cause| format!("game {} of {path:?}: {cause}", index + 1).into())
        };
        text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).map(read).collect()
    }
}
