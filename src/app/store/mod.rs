//! The data folder, which keeps the games, their reviews, and the progress in lessons and problems.
//!
//! Each game has a file of its own, and totals are worked out from those files. So two running programs
//! never write the same game, and finishing a game is one atomic rename. Trouble with the folder never
//! stops play: it becomes a warning, and a file that cannot be read is never overwritten.
//!
//! `games`, `imports`, `numbers`, `networks` and `preferences` add to [`Store`]. `format`, `game` and `played` describe the files.

mod format;
mod game;
mod games;
mod imports;
mod networks;
mod numbers;
mod played;
mod preferences;
mod slot;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub use format::{Card, Cards, Progress, Reviewed, SavedMistake, SavedReason, Stored};
pub use game::{Imported, StoredGame};
pub use played::{Computer, GameResult, Opponent, SavedGame};
pub use preferences::{Preferences, Theme};
pub use slot::Slot;

use self::format::Practice;
use crate::app::text::{Language, say};
use crate::system::files;
use crate::system::printable;

const MAX_FILE_BYTES: usize = 16 << 20;
const LESSONS: &str = "lessons.json";
const PROBLEMS: &str = "problems.json";

pub struct Store {
    folder: Option<PathBuf>,
    language: Language,
    /// All warnings so far, so that none is given twice. Those from index `reported` on are new.
    warnings: Vec<String>,
    reported: usize,
}

fn to_json(content: &impl Stored) -> io::Result<String> {
    Ok(serde_json::to_string_pretty(content)? + "\n")
}

fn write_json(path: &Path, content: &impl Stored) -> io::Result<()> {
    files::replace(path, &to_json(content)?)
}

fn open_lock(path: &Path) -> io::Result<File> {
    File::options().create(true).append(true).open(path.with_extension("lock"))
}

impl Store {
    pub fn new(folder: Option<PathBuf>, language: Language) -> Self {
        Self { folder, language, warnings: Vec::new(), reported: 0 }
    }

    /// The folder `tengen` in the platform's data folder, if the platform has one.
    pub fn default_folder() -> Option<PathBuf> {
        Some(dirs::data_dir()?.join("tengen"))
    }

    /// Returns the warnings that have come up since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.warnings[std::mem::replace(&mut self.reported, self.warnings.len())..].to_vec()
    }

    pub fn warn(&mut self, warning: String) {
        let warning = printable(warning);
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Creates the file's folder and runs `write` with the full path. A failure becomes a warning.
    fn save<T>(&mut self, name: &Path, write: impl FnOnce(&Path) -> io::Result<T>) -> Option<T> {
        let Some(folder) = self.folder.clone() else {
            self.warn(say!(self.language, "no-folder"));
            return None;
        };
        let path = folder.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(&folder)).and_then(|()| write(&path));
        let written = written.map_err(|cause| self.language.io_error(&cause));
        let folder = folder.display().to_string();
        written
            .map_err(|cause| self.warn(say!(self.language, "cannot-save", folder = folder, cause = cause)))
            .ok()
    }

    fn damaged(&self, path: &Path, cause: &str) -> String {
        let cause: String = cause.chars().take(80).collect();
        say!(self.language, "damaged", file = path.display().to_string(), cause = cause)
    }

    /// Reads and checks a file. If it cannot be used, this warns and returns `None`, and the caller
    /// must not overwrite it.
    fn load<T: Stored>(&mut self, path: &Path) -> Option<T> {
        let language = self.language;
        let damaged = |cause: &str| self.damaged(path, cause);
        let misread = |cause| damaged(&language.json_error(&cause));
        let read = || {
            let bytes = files::read_at_most(path, MAX_FILE_BYTES)
                .and_then(|bytes| bytes.ok_or(io::ErrorKind::FileTooLarge.into()))
                .map_err(|cause| damaged(&language.io_error(&cause)))?;
            let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
            let json: serde_json::Value = serde_json::from_slice(json).map_err(misread)?;
            match json["version"].as_u64() {
                Some(known @ 1..) if known <= T::VERSION => {}
                Some(newer @ 1..) => {
                    return Err(say!(language, "newer", file = path.display().to_string(), version = newer));
                }
                _ => return Err(damaged("version")),
            }
            let value: T = serde_json::from_value(json).map_err(misread)?;
            value.check().map(|()| value).map_err(|cause| damaged(&cause))
        };
        read().map_err(|warning| self.warn(warning)).ok()
    }

    /// Returns `blank` if there is no such file, and `None` if it is there but cannot be used.
    fn load_or<T: Stored>(&mut self, name: &str, blank: T) -> Option<T> {
        match self.folder.as_ref().map(|folder| folder.join(name)).filter(|path| path.exists()) {
            Some(path) => self.load(&path),
            None => Some(blank),
        }
    }

    /// Reads a file afresh, changes it and writes it back, all under its lock, so that nothing is lost
    /// that another program has written in the meantime.
    fn update<T: Stored>(
        &mut self,
        name: &str,
        read: fn(&mut Self) -> Option<T>,
        change: impl FnOnce(&mut T),
    ) {
        let Some(lock) = self.save(name.as_ref(), open_lock) else { return };
        _ = lock.lock();
        if let Some(mut content) = read(self) {
            change(&mut content);
            self.save(name.as_ref(), |path| write_json(path, &content));
        }
    }

    /// The progress in the lessons.
    pub fn progress(&mut self) -> Option<Progress> {
        self.load_or(LESSONS, Progress { version: Progress::VERSION, done: Default::default() })
    }

    pub fn note_done(&mut self, exercise: &str) {
        self.update(LESSONS, Self::progress, |progress| _ = progress.done.insert(exercise.into()));
    }

    fn practice(&mut self) -> Option<Practice> {
        self.load_or(PROBLEMS, Practice { version: Practice::VERSION, problems: Cards::new() })
    }

    /// The progress in the problems.
    pub fn cards(&mut self) -> Cards {
        self.practice().map(|practice| practice.problems).unwrap_or_default()
    }

    pub fn note_practice(&mut self, problem: &str, change: impl FnOnce(&mut Card)) {
        self.update(PROBLEMS, Self::practice, |practice| {
            change(practice.problems.entry(problem.into()).or_default())
        });
    }
}
