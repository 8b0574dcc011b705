//! Local reading on top of the rules: whether stones can be captured, and whether a group lives.
//! Nothing here uses a network or a random number.

pub mod capture;
pub mod ladder;
pub mod life;
mod reader;
mod seki;
pub mod solver;
pub mod thorough_ladder;
