//! Draws views and reviews as HTML and SVG, for the page that `tengen review` writes and for `tengen web`.
//!
//! The templates escape every value, so names and comments from a record stay text. The scripts only pass on
//! what the user does: they hold no rule of Go and no sentence.

pub mod board;
mod frames;
pub mod glance;
pub mod panel;
pub mod share;
pub mod timeline;

pub const STYLE: &str = include_str!("assets/page.css");
/// Turns buttons, keys and swipes into actions.
pub const STEPS_SCRIPT: &str = include_str!("assets/steps.js");
