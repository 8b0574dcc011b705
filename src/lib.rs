//! tengen is a Go engine. It is meant to be run as a program, and offers other Rust code only
//! [`run`], and [`Workload`] for benchmarks.
//!
//! Imports point one way: `cli` → `gtp`, `analysis`, `terminal`, `tools` → `katago`, `review` →
//! `engine` → `search` → `eval` → `net` → `rules`, with `sgf` beside them using only `rules`.

#![cfg_attr(not(feature = "terminal"), allow(dead_code, unused_imports))]

mod analysis;
mod cli;
mod engine;
mod eval;
mod files;
mod gtp;
mod katago;
mod net;
mod options;
#[cfg(feature = "terminal")]
mod problems;
#[cfg(feature = "terminal")]
mod review;
mod rules;
mod search;
mod sgf;
#[cfg(feature = "terminal")]
mod terminal;
mod tools;

pub use cli::run;
pub use tools::bench::Workload;
