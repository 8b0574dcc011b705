//! The flags of `tengen book`.

use std::path::PathBuf;

use super::engine;
use crate::engine::Networks;
use crate::lab::book::{self, Settings};
use crate::system::{Outcome, cores};

#[derive(Debug, clap::Args)]
pub struct Book {
    /// The book to start or to go on with; it is saved after each position
    file: PathBuf,
    /// Stop when it has this many positions
    #[arg(long, value_name = "N", default_value_t = 100)]
    positions: usize,
    /// Simulations for each position
    #[arg(long, value_name = "N", default_value_t = 30_000, value_parser = clap::value_parser!(u64).range(1..))]
    playouts: u64,
    /// Search threads, at most 256 [default: the cores]
    #[arg(long, value_name = "N", value_parser = engine::threads)]
    threads: Option<usize>,
    /// Use these network weights instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl Book {
    pub fn run(&self) -> Outcome {
        let threads = self.threads.unwrap_or_else(cores);
        let settings = Settings { positions: self.positions, playouts: self.playouts, threads };
        book::build(&self.file, settings, Networks::load(self.weights.as_deref())?)
    }
}
