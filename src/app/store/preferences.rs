//! What the user has chosen in the browser. It is kept here, because a browser forgets all that it knew of a
//! server when the port changes.

use serde::{Deserialize, Serialize};

use super::Store;
use super::format::Stored;
use crate::app::text::Language;

const PREFERENCES: &str = "preferences.json";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

/// The content of `preferences.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preferences {
    pub version: u64,
    /// `None` follows the system.
    pub language: Option<Language>,
    pub theme: Theme,
    /// The name of the stored network for `hard` and for reviews. `None` is the one that tengen starts with.
    pub network: Option<String>,
}

impl Stored for Preferences {
    const VERSION: u64 = 1;
}

impl Default for Preferences {
    fn default() -> Self {
        Self { version: Self::VERSION, language: None, theme: Theme::System, network: None }
    }
}

impl Store {
    pub fn preferences(&mut self) -> Option<Preferences> {
        self.load_or(PREFERENCES, Preferences::default())
    }

    pub fn note_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        self.update(PREFERENCES, Self::preferences, change);
    }
}
