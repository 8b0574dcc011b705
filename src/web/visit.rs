//! One request for a screen, with what is needed to answer it.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::Arc;

use super::site::Site;
use crate::app::store::Store;
use crate::app::text::{Language, say};

/// A response, or the sentence that says why there is none.
pub type Answer = Result<axum::response::Response, String>;

pub struct Visit {
    pub site: Arc<Site>,
    pub store: Store,
    pub language: Language,
    /// The query of the address, or the form that was sent.
    pub fields: HashMap<String, String>,
}

impl Visit {
    pub fn new(site: Arc<Site>, fields: HashMap<String, String>) -> Self {
        Self { store: site.store(), language: site.language(), site, fields }
    }

    /// A field that is not blank.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.fields.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    /// Reads a field that may be blank. `label` is the id of the text by which the user knows it.
    pub fn read<T>(
        &self,
        name: &str,
        label: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, String> {
        self.text(name).map(|value| read(value).ok_or_else(|| self.misfit(name, label))).transpose()
    }

    pub fn parse<T: FromStr>(&self, name: &str, label: &str) -> Result<Option<T>, String> {
        self.read(name, label, |value| value.parse().ok())
    }

    /// Reads a field that must not be blank.
    pub fn require<T>(&self, name: &str, label: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, String> {
        self.read(name, label, read)?.ok_or_else(|| self.misfit(name, label))
    }

    fn misfit(&self, name: &str, label: &str) -> String {
        let value: String = self.text(name).unwrap_or_default().chars().take(40).collect();
        let hint = self.language.find(&format!("{label}.hint"), &[]).unwrap_or_default();
        say!(self.language, "web-misfit", field = self.language.text(label), value = value, hint = hint)
    }

    /// The number of the game, the lesson or the room that the address is about.
    pub fn number(&self) -> Result<usize, String> {
        self.require("number", "web-number", |value| value.parse().ok())
    }

    /// The stored network that the request names. A blank name is the usual one, and none the preferred one.
    pub fn network(&self) -> Option<String> {
        match self.fields.contains_key("network") {
            true => self.text("network").map(String::from),
            false => self.site.preferred_network(),
        }
    }
}
