//! What all requests share: the data folder, the user's preferences, the networks and the open rooms.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};

use super::rooms::Rooms;
use crate::app::store::{Preferences, Store};
use crate::app::text::Language;
use crate::engine::{Engine, Networks, Settings};

/// What the command line has chosen.
pub struct Setup {
    pub folder: Option<PathBuf>,
    /// It takes the place of the stored preference, until the user changes that.
    pub language: Option<Language>,
    pub settings: Settings,
    pub networks: Arc<Networks>,
}

pub struct Site {
    setup: Setup,
    /// They hold for this run even if they cannot be saved.
    preferences: Mutex<Preferences>,
    /// The stored network that was loaded last, for as long as an engine uses it.
    loaded: Mutex<(String, Weak<Networks>)>,
    pub rooms: Rooms,
}

impl Site {
    pub fn new(setup: Setup) -> Self {
        let mut preferences =
            Store::new(setup.folder.clone(), Language::En).preferences().unwrap_or_default();
        preferences.language = setup.language.or(preferences.language);
        // A network that is named on the command line comes first too.
        preferences.network.take_if(|_| !setup.networks.is_built_in());
        Self { setup, preferences: preferences.into(), loaded: Default::default(), rooms: Rooms::default() }
    }

    pub fn preferences(&self) -> Preferences {
        self.preferences.lock().unwrap().clone()
    }

    pub fn prefer(&self, store: &mut Store, change: impl Fn(&mut Preferences)) {
        let before = self.language();
        change(&mut self.preferences.lock().unwrap());
        store.note_preferences(change);
        // A scene keeps the language that it began in.
        if self.language() != before {
            self.rooms.close_all();
        }
    }

    pub fn language(&self) -> Language {
        self.preferences().language.unwrap_or_else(Language::from_locale)
    }

    pub fn store(&self) -> Store {
        Store::new(self.setup.folder.clone(), self.language())
    }

    /// The name of the network that tengen has started with, unless that is the built-in one.
    pub fn usual_network(&self) -> Option<String> {
        Some(&self.setup.networks).filter(|networks| !networks.is_built_in()).map(|networks| networks.name())
    }

    /// The preferred network, if it is still there.
    pub fn preferred_network(&self) -> Option<String> {
        self.preferences().network.filter(|name| self.store().network_names().contains(name))
    }

    /// Starts an engine with a stored network, or else with the usual one. The scene sets its level.
    pub fn engine(&self, network: Option<&str>) -> Result<Engine, String> {
        let (mut settings, mut networks) = (self.setup.settings.clone(), self.setup.networks.clone());
        if let Some(name) = network {
            let mut loaded = self.loaded.lock().unwrap();
            networks = match loaded.1.upgrade().filter(|_| loaded.0 == name) {
                Some(networks) => networks,
                None => self.store().load_network(name)?.into(),
            };
            (*loaded, settings.book) = ((name.into(), Arc::downgrade(&networks)), None);
        }
        Engine::new(settings, networks).map_err(|error| self.language().start_error(&error))
    }
}
