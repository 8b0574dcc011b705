//! Gives each stored game a number that never changes.
//!
//! The numbers are a list that only grows, under a lock. A game that is not in it yet, such as one from an
//! earlier release or one copied in by hand, is added when it is first seen.

use std::collections::{HashMap, HashSet};
use std::fs;

use super::format::{Numbers, Stored};
use super::slot::{GAMES, Slot};
use super::{Store, open_lock, write_json};

const NUMBERS: &str = "numbers.json";

impl Store {
    /// A slot for each game's file, oldest first, without its number.
    fn game_files(&mut self) -> Vec<Slot> {
        let Some(folder) = self.folder.as_ref().map(|folder| folder.join(GAMES)).filter(|path| path.is_dir())
        else {
            return Vec::new();
        };
        let entries = fs::read_dir(&folder)
            .map_err(|cause| self.warn(self.damaged(&folder, &self.language.io_error(&cause))));
        let is_game = |entry: &fs::DirEntry| {
            let path = entry.path();
            path.extension() == Some("json".as_ref()) && path.is_file()
        };
        let mut names: Vec<_> =
            entries.into_iter().flatten().flatten().filter(is_game).map(|entry| entry.file_name()).collect();
        names.sort();
        names.iter().map(|name| Slot::named(name)).collect()
    }

    /// Numbers the `new` games in their order, and returns the slots of all the others.
    pub(super) fn number(&mut self, new: Vec<&mut Slot>) -> Vec<Slot> {
        let mut others = self.game_files();
        let new_ids: HashSet<_> = new.iter().map(|slot| slot.id()).collect();
        others.retain(|slot| !new_ids.contains(slot.id()));
        let mut all: Vec<&mut Slot> = others.iter_mut().chain(new).collect();
        if self.extended_list(&mut all).is_some()
            && let Some(path) = self.folder.as_ref().map(|folder| folder.join(NUMBERS))
            && let Ok(lock) = open_lock(&path)
        {
            // The list is read again under the lock. In a folder that cannot be written, no game is added
            // either, so there the numbers come out the same each time and need no warning.
            _ = lock.lock();
            self.extended_list(&mut all).inspect(|list| _ = write_json(&path, list));
        }
        others
    }

    /// Numbers the slots by the stored list, which those that it lacks continue. Returns the list if it has
    /// grown and may be written.
    fn extended_list(&mut self, slots: &mut [&mut Slot]) -> Option<Numbers> {
        let blank = || Numbers { version: Numbers::VERSION, games: Vec::new() };
        let stored = self.load_or(NUMBERS, blank());
        let (is_sound, mut list) = (stored.is_some(), stored.unwrap_or_else(blank));
        let known: HashMap<String, usize> = list.games.iter().cloned().zip(1..).collect();
        let length = list.games.len();
        for slot in slots {
            let id = slot.id().to_string_lossy().into_owned();
            slot.number = known.get(&id).copied().unwrap_or_else(|| {
                list.games.push(id);
                list.games.len()
            });
        }
        (is_sound && list.games.len() > length).then_some(list)
    }
}
