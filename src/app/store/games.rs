//! Lists, locks and writes the stored games, with their records and reviews.

use std::fs;
use std::path::PathBuf;

use super::{GameResult, Reviewed, SavedGame, Slot, Store, StoredGame, open_lock, write_json};
use crate::app::text::say;
use crate::records::Record;
use crate::system::files;

impl Store {
    /// The games that were played in tengen, newest first.
    pub fn games(&mut self) -> Vec<SavedGame> {
        self.slots().iter().filter_map(|(_, game)| game.played().cloned()).collect()
    }

    /// The stored games, newest first. To write to one of them, [`claim`](Self::claim) it.
    pub fn slots(&mut self) -> Vec<(Slot, StoredGame)> {
        let mut slots = self.number(Vec::new());
        slots.sort_by(|a, b| (b.time(), b.number).cmp(&(a.time(), a.number)));
        slots.into_iter().filter_map(|slot| self.game(&slot).map(|game| (slot, game))).collect()
    }

    /// The full path of the file that a game has with this extension.
    pub(super) fn path(&self, slot: &Slot, extension: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(slot.name.with_extension(extension)))
    }

    fn game(&mut self, slot: &Slot) -> Option<StoredGame> {
        self.load(&self.path(slot, "json")?)
    }

    /// Locks a played game and reads it. Returns `None` if another front end is playing it. A finished game
    /// is never written again, so it needs no lock.
    pub fn claim(&mut self, mut slot: Slot) -> Option<(Slot, SavedGame)> {
        if !self.game(&slot)?.result().as_ref().is_some_and(GameResult::is_final) {
            // Where no lock can be had at all, as in a read-only folder, the game is still offered.
            slot.lock = open_lock(&self.path(&slot, "lock")?).ok();
            if let Some(Err(fs::TryLockError::WouldBlock)) = slot.lock.as_ref().map(fs::File::try_lock) {
                return None;
            }
        }
        // The game is read again, because another program may have added moves before it released the
        // lock.
        let game = slot.known.insert(self.game(&slot)?.into()).played()?.clone();
        Some((slot, game))
    }

    /// Claims the newest unfinished game that no other front end is playing.
    pub fn claim_unfinished(&mut self) -> Option<(Slot, SavedGame)> {
        let mut unfinished = self.slots().into_iter().filter(|(_, game)| game.result().is_none());
        unfinished.find_map(|(slot, _)| self.claim(slot).filter(|(_, game)| game.result.is_none()))
    }

    /// Changes to a new slot if somebody else has written this one, so that neither loses a move. The lock
    /// alone cannot promise that: some file systems have none, and its file can be deleted.
    fn give_way(&mut self, slot: &mut Slot) {
        let exists = self.path(slot, "json").is_some_and(|path| path.exists());
        if exists && self.game(slot).as_ref() != slot.known.as_deref() {
            self.warn(say!(self.language, "games-changed-elsewhere", number = slot.number));
            *slot = Slot::new();
        }
    }

    pub fn save_game(&mut self, slot: &mut Slot, game: SavedGame) {
        self.give_way(slot);
        let (has_ended, game) = (game.result.is_some(), StoredGame::Played(game));
        let written = self.save(&slot.name.clone(), |path| {
            if slot.lock.is_none() {
                _ = slot.lock.insert(open_lock(path)?).try_lock();
            }
            write_json(path, &game)?;
            slot.known = Some(game.into());
            if has_ended {
                slot.lock = None;
                _ = fs::remove_file(path.with_extension("lock"));
            }
            Ok(())
        });
        if written.is_some() && slot.number == 0 {
            self.number(vec![slot]);
        }
    }

    /// Writes the game's SGF beside it, and returns the path. A game that was set aside can end a
    /// second time. If the user has added to its first record since, that is kept and the new one gets
    /// a number.
    pub fn save_record(&mut self, slot: &mut Slot, sgf: &str) -> Option<PathBuf> {
        self.give_way(slot);
        self.save(&slot.name.with_extension("sgf"), |path| {
            if Record::open(path).is_ok_and(|earlier| earlier.is_as_written()) {
                files::replace(path, sgf).map(|()| path.to_owned())
            } else {
                files::create_numbered(path, sgf)
            }
        })
    }

    /// The SGF file of a game, with whatever the user has added to it. A played game has one only once it has
    /// ended, and then it is the latest that holds the game's moves.
    pub fn record_path(&mut self, slot: &Slot) -> Option<PathBuf> {
        let first = self.path(slot, "sgf")?;
        let StoredGame::Played(saved) = self.game(slot)? else { return Some(first) };
        let game = saved.game();
        let holds_game = |path: &PathBuf| {
            let read = Record::open(path).and_then(|record| record.game(None, game.komi));
            read.is_ok_and(|read| read.starts_like(&game) && read.moves().eq(game.moves()))
        };
        files::numbered(&first).take_while(|path| path.exists()).filter(holds_game).last()
    }

    /// Where the record of a game is to be written if the user adds to it. The file may hold something else.
    pub fn place_for_record(&mut self, slot: &Slot) -> Option<PathBuf> {
        self.record_path(slot).or_else(|| self.path(slot, "sgf"))
    }

    /// Stores the review of a game in place of an earlier one, unless the earlier file cannot be read.
    pub fn note_review(&mut self, slot: &Slot, review: &Reviewed) {
        if !self.has_review(slot) || self.review(slot).is_some() {
            self.save(&slot.name.with_extension("review"), |path| write_json(path, review));
        }
    }

    pub fn has_review(&self, slot: &Slot) -> bool {
        self.path(slot, "review").is_some_and(|path| path.exists())
    }

    pub fn review(&mut self, slot: &Slot) -> Option<Reviewed> {
        self.has_review(slot).then(|| self.load(&self.path(slot, "review")?))?
    }
}
