//! The application for people: games against the computer, lessons, problems and reviews, with the store
//! that keeps them and the texts in English and German.
//!
//! Each activity is a [`Scene`](scene::Scene), which takes an [`Action`](action::Action) and gives a
//! [`View`](view::View) as data. Nothing here reads input, prints, or knows how a view is drawn, so every
//! front end gets the same behaviour. `tests.rs` shows how a front end drives a scene.

pub mod action;
pub mod explore;
pub mod games;
pub mod home;
pub mod import;
pub mod learn;
pub mod play;
mod playback;
pub mod problems;
mod rating;
pub mod review;
pub mod scene;
pub mod stats;
pub mod store;
#[cfg(test)]
mod tests;
pub mod text;
pub mod view;
