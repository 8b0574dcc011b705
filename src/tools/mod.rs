//! The subcommands for measuring and training.

pub mod bench;
pub mod book;
pub mod duel;
pub mod export;
mod games;
pub mod manual;
pub mod selfplay;
