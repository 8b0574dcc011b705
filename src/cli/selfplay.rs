//! The flags of `tengen selfplay`.

use std::path::PathBuf;

use crate::engine::Networks;
use crate::lab::selfplay::{self, Settings};
use crate::rules::Size;
use crate::system::Outcome;

#[derive(Debug, clap::Args)]
pub struct Selfplay {
    /// Stop after the game in which this many positions have been marked
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    positions: usize,
    /// The side of the board, which must be square
    #[arg(long, value_name = "N", default_value = "9")]
    size: Size,
    /// Simulations behind a searched move
    #[arg(long, value_name = "N", default_value_t = 24)]
    playouts: u64,
    /// The share of games in which moves are searched, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.75, value_parser = up_to::<1>)]
    searched: f32,
    /// How many positions after other moves are marked beside each marked position, from 0 to 8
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
        let Self { positions, size, playouts, searched, asides, marked, seed, .. } = *self;
        let settings = Settings { positions, size, playouts, searched, asides, marked, seed };
        selfplay::play(settings, self.starts.as_deref(), Networks::load(self.weights.as_deref())?)
    }
}
