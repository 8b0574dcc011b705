//! A run of problems: the built-in ones and the learner's own mistakes, each shown when it is due.

mod overview;
mod own;
mod proved;
mod puzzle;
mod schedule;
mod selection;
mod session;
mod task;
#[cfg(test)]
mod tests;

pub use self::overview::{Group, overview};
pub use self::selection::{NothingToSolve, Selection};
pub use self::session::Session;
