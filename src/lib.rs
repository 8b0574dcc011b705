//! tengen is a Go engine. It is meant to be run as a program, and offers other Rust code only
//! [`run`], and [`Workload`] for benchmarks.
//!
//! docs/architecture.md lists the folders in the order in which they may import each other.

#![cfg_attr(not(feature = "web"), allow(dead_code, unused_imports))]

#[cfg(feature = "terminal")]
mod app;
mod arena;
mod cli;
mod engine;
mod eval;
mod lab;
mod net;
mod nn;
#[cfg(feature = "terminal")]
mod page;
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
#[cfg(feature = "web")]
mod web;

pub use cli::run;
pub use lab::bench::Workload;
