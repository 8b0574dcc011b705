//! tengen is a Go engine. It is meant to be run as a program, and offers other Rust code only
//! [`run`], and [`Workload`] for benchmarks.
//!
//! docs/architecture.md lists the folders in the order in which they may import each other.

#![cfg_attr(not(feature = "terminal"), allow(dead_code, unused_imports))]

#[cfg(feature = "terminal")]
mod app;
mod arena;
mod cli;
mod engine;
mod eval;
mod lab;
mod net;
mod nn;
mod protocol;
mod records;
mod rules;
mod search;
#[cfg(feature = "terminal")]
mod study;
mod system;
mod tactics;
#[cfg(feature = "terminal")]
mod ui;

pub use cli::run;
pub use lab::bench::Workload;
