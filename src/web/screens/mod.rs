//! The screens, each a function from a visit to its answer.

pub mod games;
pub mod home;
pub mod learn;
pub mod new_game;
pub mod problems;
pub mod progress;
pub mod scenes;
pub mod settings;
