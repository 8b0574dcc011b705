//! Local reading on top of the rules: whether stones can be captured, and whether a group lives.
//! Nothing here uses a network or a random number.
//!
//! `reader` is the one search for captures, and `ladder`, `thorough_ladder` and `capture` are its three
//! styles. For life and death, `life` holds Benson's test, `surroundings` encloses a group, and `solver`
//! reads the enclosure out. `territory` counts a finished board as a referee does.
//! `race` and `mirror` read what networks are blind to.

pub mod capture;
pub mod groups;
pub mod ladder;
pub mod life;
pub mod mirror;
pub mod race;
mod reader;
pub mod solver;
pub mod surroundings;
pub mod territory;
pub mod thorough_ladder;
