//! What a player studies: the review of a game, and problems with proved answers.

pub mod problems;
pub mod review;
