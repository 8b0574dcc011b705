//! Writes and reads the files of imported games. An import that cannot be saved has no purpose, so here a
//! failure is an error and not a warning.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::slot::GAMES;
use super::{Imported, Slot, Store, StoredGame, open_lock, to_json, write_json};
use crate::system::files;

impl Store {
    fn file(&self, slot: &Slot, extension: &str) -> io::Result<PathBuf> {
        self.path(slot, extension).ok_or(io::ErrorKind::NotFound.into())
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Waits until no other import runs, so that two cannot both add the same game. Dropping the file lets the
    /// next one start.
    pub fn lock_imports(&self) -> io::Result<File> {
        let folder = self.folder().ok_or(io::ErrorKind::NotFound)?;
        fs::create_dir_all(folder.join(GAMES))?;
        open_lock(&folder.join("import")).inspect(|lock| _ = lock.lock())
    }

    /// Stores a game with its SGF, and with the `original` if that is in another format. The game's own file
    /// comes last, so that no game is listed without its record. [`Self::number_imports`] must follow.
    ///
    /// As with any copy of a file, nothing waits for the disk. That would take most of the time of an import.
    pub fn add_import(&self, game: &Imported, sgf: &[u8], original: Option<&[u8]>) -> io::Result<Slot> {
        let slot = Slot::dated(game.date.as_deref());
        fs::write(self.file(&slot, "sgf")?, sgf)?;
        if let Some(original) = original {
            fs::write(self.file(&slot, "original")?, original)?;
        }
        let unfinished = self.file(&slot, "part")?;
        fs::write(&unfinished, to_json(&StoredGame::Imported(game.clone()))?)?;
        fs::rename(unfinished, self.file(&slot, "json")?)?;
        Ok(slot)
    }

    /// Numbers the games of one import, oldest first.
    pub fn number_imports(&mut self, mut slots: Vec<&mut Slot>) {
        slots.sort_by(|a, b| a.time().cmp(b.time()));
        self.number(slots);
    }

    /// Stores a game whose user's colour has changed. Its review goes, as that was of the other side.
    pub fn change_side(&mut self, slot: &Slot, game: &Imported) -> io::Result<()> {
        if self.review(slot).is_some() {
            fs::remove_file(self.file(slot, "review")?)?;
        }
        write_json(&self.file(slot, "json")?, &StoredGame::Imported(game.clone()))
    }

    pub fn replace_record(&self, slot: &Slot, sgf: &[u8]) -> io::Result<()> {
        files::replace(&self.file(slot, "sgf")?, sgf)
    }

    /// Keeps another record of a game beside it, and returns the path. The name follows from the content, so
    /// the same record is kept only once.
    pub fn keep_copy(&self, slot: &Slot, sgf: &[u8]) -> io::Result<PathBuf> {
        let path = self.file(slot, &format!("{:08x}.sgf", crc32fast::hash(sgf)))?;
        if !path.exists() {
            files::replace(&path, sgf)?;
        }
        Ok(path)
    }
}
