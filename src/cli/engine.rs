//! The flags that shape the engine, shared by every subcommand that runs one.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::network::NetworkOptions;
use crate::engine::book::Book;
use crate::engine::{Engine, Networks, Profile, Settings};
use crate::system::Outcome;

#[derive(Debug, clap::Args)]
pub struct EngineOptions {
    /// Search threads, at most 256 [default: the cores]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<usize>,
    /// With one thread and --playouts, the same seed gives the same moves [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Simulations for each move, in place of the level's budget
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    playouts: Option<u64>,
    /// Thinking time for each move, in place of the level's budget
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_per_move: Option<Duration>,
    /// Play every game to the end
    #[arg(long)]
    no_resign: bool,
    /// Open from this book, made by `tengen book`, instead of the built-in one
    #[arg(long, value_name = "FILE", conflicts_with = "no_book")]
    book: Option<PathBuf>,
    /// Search the first moves too, where the level hard would take them from its book
    #[arg(long)]
    no_book: bool,
    /// The most memory for all searches, nearly half of it for the game's own; pages are touched only as they are used
    #[arg(long, value_name = "MB", default_value_t = 512, value_parser = clap::value_parser!(u32).range(1..=32_768))]
    memory: u32,
    #[command(flatten)]
    pub network: NetworkOptions,
}

impl EngineOptions {
    /// `threads` are for when no flag gives their number.
    pub fn start_with(&self, profile: Profile, threads: usize, networks: Networks) -> Outcome<Engine> {
        Ok(Engine::new(self.settings(profile, threads)?, Arc::new(networks))?)
    }

    pub fn settings(&self, profile: Profile, threads: usize) -> Outcome<Settings> {
        Ok(Settings {
            seed: self.seed,
            playouts: self.playouts,
            time_per_move: self.time_per_move,
            resign: !self.no_resign,
            book: self.book()?.map(Arc::new),
            ..Settings::new(profile, self.threads.unwrap_or(threads), self.memory as usize)
        })
    }

    /// Whoever names the simulations or a network wants to see those at work, not the built-in book.
    fn book(&self) -> Result<Option<Book>, String> {
        let names_a_network = self.network.weights.is_some() || self.network.model_file().is_some();
        let is_wanted = !self.no_book && self.playouts.is_none() && !names_a_network;
        self.book
            .as_deref()
            .map(Book::load)
            .transpose()
            .map(|own| own.or_else(|| is_wanted.then(Book::built_in)))
    }
}

pub fn threads(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|threads| (1..=256).contains(threads)).ok_or("give a whole number from 1 to 256")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.001 to 1000000")
}
