//! The built-in problems, and the judging of the moves that are played in them. The learner plays Black.
//!
//! A problem is only a position and the stones that it is about. Every move is judged by reading it
//! out, so there is no tree of variations that a learner could step outside of.

mod attempt;
#[cfg(test)]
mod generator;
mod problem;
mod referee;
#[cfg(test)]
mod tests;

pub use attempt::{Attempt, Standing};
pub use problem::{GRADES, Problem, Topic, built_in};
pub use referee::is_caught;
