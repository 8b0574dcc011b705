//! The data folder, which keeps the games, their reviews, and the progress in lessons and problems.
//!
//! Each game has a file of its own, and totals are worked out from those files. So two running programs
//! never write the same game, and finishing a game is one atomic rename. Trouble with the folder never
//! stops play: it becomes a warning, and a file that cannot be read is never overwritten.

mod format;
#[cfg(test)]
mod tests;

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use format::{
    Card, Cards, Computer, GameResult, Opponent, Progress, Reviewed, SavedGame, SavedMistake, SavedReason,
    Stored,
};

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

/// The place of one game in the store. While a slot holds the lock, no other program writes that game.
/// The operating system releases the lock however the program ends.
pub struct Slot {
    /// The game's file, relative to the data folder. Its record, review and lock differ only in the
    /// extension.
    name: PathBuf,
    lock: Option<File>,
}

impl Slot {
    /// A slot for a new game. Its name begins with the time, so that names sort by age.
    pub fn new() -> Self {
        let time = humantime::format_rfc3339_millis(SystemTime::now()).to_string().replace([':', '.'], "");
        Self {
            name: Path::new("games").join(format!("{time}-{:04x}.json", rand::random::<u16>())),
            lock: None,
        }
    }

    pub fn id(&self) -> &OsStr {
        self.name.file_stem().unwrap_or_default()
    }

    /// The date and the minute in UTC at which the game began, or `None` if the file has been renamed.
    pub fn begun(&self) -> Option<String> {
        let (date, time) = self.id().to_str()?.split_once('T')?;
        let minute = format!("{date} {}:{}", time.get(..2)?, time.get(2..4)?);
        humantime::parse_rfc3339_weak(&format!("{minute}:00")).is_ok().then_some(minute)
    }
}

fn write_json(path: &Path, content: &impl Stored) -> io::Result<()> {
    files::replace(path, &(serde_json::to_string_pretty(content)? + "\n"))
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

    fn warn(&mut self, warning: String) {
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

    /// The paths of the stored games, newest first.
    fn game_files(&mut self) -> Vec<PathBuf> {
        let Some(folder) =
            self.folder.as_ref().map(|folder| folder.join("games")).filter(|folder| folder.is_dir())
        else {
            return Vec::new();
        };
        let entries = fs::read_dir(&folder)
            .map_err(|cause| self.warn(self.damaged(&folder, &self.language.io_error(&cause))));
        let paths = entries.into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths: Vec<PathBuf> =
            paths.filter(|path| path.extension() == Some("json".as_ref()) && path.is_file()).collect();
        paths.sort_by(|a, b| b.cmp(a));
        paths
    }

    pub fn games(&mut self) -> Vec<SavedGame> {
        self.slots().into_iter().map(|(_, game)| game).collect()
    }

    /// The stored games, newest first. To write to one of them, [`claim`](Self::claim) it.
    pub fn slots(&mut self) -> Vec<(Slot, SavedGame)> {
        let slot = |path: &Path| Some(Slot { name: Path::new("games").join(path.file_name()?), lock: None });
        self.game_files().iter().filter_map(|path| Some((slot(path)?, self.load(path)?))).collect()
    }

    /// Locks a game and reads it. Returns `None` if another program is playing it. A finished game is
    /// never written again, so it needs no lock.
    pub fn claim(&mut self, mut slot: Slot) -> Option<(Slot, SavedGame)> {
        let path = self.folder.as_ref()?.join(&slot.name);
        let game: SavedGame = self.load(&path)?;
        if game.result.as_ref().is_some_and(GameResult::is_final) {
            return Some((slot, game));
        }
        // Where no lock can be had at all, as in a read-only folder, the game is still offered.
        slot.lock = open_lock(&path).ok();
        if slot.lock.as_ref().is_some_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)))
        {
            return None;
        }
        // The game is read again, because another program may have added moves before it released the
        // lock.
        Some((slot, self.load(&path)?))
    }

    /// Claims the newest unfinished game that no other program is playing.
    pub fn claim_unfinished(&mut self) -> Option<(Slot, SavedGame)> {
        let unfinished = |(_, game): &(Slot, SavedGame)| game.result.is_none();
        self.slots().into_iter().filter(unfinished).find_map(|(slot, _)| self.claim(slot).filter(unfinished))
    }

    /// Stores the review of a game in place of an earlier one, unless the earlier file cannot be read.
    pub fn note_review(&mut self, slot: &Slot, review: &Reviewed) {
        let name = slot.name.with_extension("review");
        if self.folder.as_ref().is_some_and(|folder| folder.join(&name).exists())
            && self.review(slot).is_none()
        {
            return;
        }
        self.save(&name, |path| write_json(path, review));
    }

    pub fn review(&mut self, slot: &Slot) -> Option<Reviewed> {
        let path = self.folder.as_ref()?.join(slot.name.with_extension("review"));
        path.exists().then(|| self.load(&path))?
    }

    pub fn save_game(&mut self, slot: &mut Slot, game: &SavedGame) {
        self.save(&slot.name.clone(), |path| {
            if slot.lock.is_none() {
                _ = slot.lock.insert(open_lock(path)?).try_lock();
            }
            write_json(path, game)?;
            if game.result.is_some() {
                slot.lock = None;
                _ = fs::remove_file(path.with_extension("lock"));
            }
            Ok(())
        });
    }

    /// Writes the game's SGF beside it, and returns the path. A game that was set aside can end a
    /// second time. If the user has added to its first record since, that is kept and the new one gets
    /// a number.
    pub fn save_record(&mut self, slot: &Slot, sgf: &str) -> Option<PathBuf> {
        self.save(&slot.name.with_extension("sgf"), |path| {
            if crate::records::Record::open(path).is_ok_and(|earlier| earlier.is_as_written()) {
                files::replace(path, sgf).map(|()| path.to_owned())
            } else {
                files::create_numbered(path, sgf)
            }
        })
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
