//! The handlers, by topic. Each reads all its arguments first, so a refused command changes nothing.

pub mod board;
pub mod clock;
pub mod ending;
pub mod moves;
pub mod params;
pub mod records;
pub mod setup;
