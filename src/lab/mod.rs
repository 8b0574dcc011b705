//! The subcommands that make and measure the engine: self-play, training data, books and the benchmark.

pub mod bench;
pub mod book;
pub mod export;
mod model_bench;
pub mod selfplay;
mod shard;
