//! The subcommands for measuring and training.

pub mod bench;
pub mod duel;
pub mod export;

/// The error is for the user to read.
pub type Outcome = Result<(), Box<dyn std::error::Error>>;
