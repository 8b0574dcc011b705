//! KataGo's vocabulary, which `gtp` and `analysis` both speak: its command line, its settings, its
//! way to spell out rules, and the names of its figures.

mod config;
pub mod figures;
mod params;
mod rules;
#[cfg(test)]
mod tests;

pub use config::{Config, Flags, with_double_dashes};
pub use params::{Params, Unfit};
pub use rules::SpelledRules;

/// The start of a host's text, quoted, for a message about it.
pub fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}

pub fn boolean(text: &str) -> Result<bool, String> {
    text.to_lowercase().parse().map_err(|_| "give true or false".into())
}
