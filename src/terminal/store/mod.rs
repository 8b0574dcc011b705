//! The data folder. Each game has a file of its own and there is no running total, so two programs
//! never write the same game, and finishing one is a single rename. Trouble becomes a warning.

mod format;
#[cfg(test)]
mod tests;

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use format::{
    Card, Cards, Computer, GameResult, Opponent, Progress, Reviewed, SavedGame, SavedMistake, SavedReason,
    Stored,
};

use self::format::Practice;
use super::language::Language;
use super::messages::say;
use crate::system::files;
use crate::system::printable;

const MAX_FILE_BYTES: u64 = 16 << 20;
const LESSONS: &str = "lessons.json";
const PROBLEMS: &str = "problems.json";

pub struct Store {
    folder: Option<PathBuf>,
    language: Language,
    /// Each is given once. Those from `reported` on are new.
    warnings: Vec<String>,
    reported: usize,
}

/// The right to write one game. The system lets go of the lock however the program ends.
pub struct Slot {
    /// Relative to the folder. Its record and its lock differ in the extension.
    name: PathBuf,
    lock: Option<File>,
}

impl Slot {
    /// Names sort by age.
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

    /// The date and the minute in UTC, unless somebody has renamed the file.
    pub fn begun(&self) -> Option<String> {
        let (date, time) = self.id().to_str()?.split_once('T')?;
        let minute = format!("{date} {}:{}", time.get(..2)?, time.get(2..4)?);
        humantime::parse_rfc3339_weak(&format!("{minute}:00")).is_ok().then_some(minute)
    }
}

fn open_lock(path: &Path) -> io::Result<File> {
    File::options().create(true).append(true).open(path.with_extension("lock"))
}

impl Store {
    pub fn new(folder: Option<PathBuf>, language: Language) -> Self {
        Self { folder, language, warnings: Vec::new(), reported: 0 }
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        self.warnings[std::mem::replace(&mut self.reported, self.warnings.len())..].to_vec()
    }

    pub fn print_warnings(&mut self) {
        self.take_warnings().iter().for_each(|warning| _ = writeln!(io::stderr(), "{warning}"));
    }

    fn warn(&mut self, warning: String) {
        let warning = printable(warning);
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Runs `write` with the full path, once its folder exists.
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

    /// `None` for a file that cannot be used, which is reported and must be left alone.
    fn load<T: Stored>(&mut self, path: &Path) -> Option<T> {
        let language = self.language;
        let damaged = |cause: &str| self.damaged(path, cause);
        let misread = |cause| damaged(&language.json_error(&cause));
        let read = || {
            let mut bytes = Vec::new();
            let file = File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes));
            file.map_err(|cause| damaged(&language.io_error(&cause)))?;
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

    /// Newest first.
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

    /// Newest first. To write to one of these games, [`claim`](Self::claim) it.
    pub fn slots(&mut self) -> Vec<(Slot, SavedGame)> {
        let slot = |path: &Path| Some(Slot { name: Path::new("games").join(path.file_name()?), lock: None });
        self.game_files().iter().filter_map(|path| Some((slot(path)?, self.load(path)?))).collect()
    }

    /// `None` if another program is playing it.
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
        // Read again: it may have gone on until the lock was free.
        Some((slot, self.load(&path)?))
    }

    /// The newest unfinished game that no other program is playing.
    pub fn claim_unfinished(&mut self) -> Option<(Slot, SavedGame)> {
        let unfinished = |(_, game): &(Slot, SavedGame)| game.result.is_none();
        self.slots().into_iter().filter(unfinished).find_map(|(slot, _)| self.claim(slot).filter(unfinished))
    }

    /// A file that cannot be read is left alone.
    pub fn note_review(&mut self, slot: &Slot, review: &Reviewed) {
        let name = slot.name.with_extension("review");
        if self.folder.as_ref().is_some_and(|folder| folder.join(&name).exists())
            && self.review(slot).is_none()
        {
            return;
        }
        self.save(&name, |path| files::replace(path, &(serde_json::to_string_pretty(review)? + "\n")));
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
            files::replace(path, &(serde_json::to_string_pretty(game)? + "\n"))?;
            if game.result.is_some() {
                slot.lock = None;
                _ = fs::remove_file(path.with_extension("lock"));
            }
            Ok(())
        });
    }

    /// Returns where it is. A game can end twice, and a record that has been added to in between stays.
    pub fn save_record(&mut self, slot: &Slot, sgf: &str) -> Option<PathBuf> {
        self.save(&slot.name.with_extension("sgf"), |path| {
            if crate::records::Record::open(path).is_ok_and(|earlier| earlier.is_as_written()) {
                files::replace(path, sgf).map(|()| path.to_owned())
            } else {
                files::create_numbered(path, sgf)
            }
        })
    }

    /// `blank` if there is no such file, and `None` if it is there but cannot be used.
    fn load_or<T: Stored>(&mut self, name: &str, blank: T) -> Option<T> {
        match self.folder.as_ref().map(|folder| folder.join(name)).filter(|path| path.exists()) {
            Some(path) => self.load(&path),
            None => Some(blank),
        }
    }

    /// Changes what the file holds now, which another program may have written.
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
            self.save(name.as_ref(), |path| {
                files::replace(path, &(serde_json::to_string_pretty(&content)? + "\n"))
            });
        }
    }

    pub fn progress(&mut self) -> Option<Progress> {
        self.load_or(LESSONS, Progress { version: Progress::VERSION, done: Default::default() })
    }

    pub fn note_done(&mut self, exercise: &str) {
        self.update(LESSONS, Self::progress, |progress| _ = progress.done.insert(exercise.into()));
    }

    fn practice(&mut self) -> Option<Practice> {
        self.load_or(PROBLEMS, Practice { version: Practice::VERSION, problems: Cards::new() })
    }

    pub fn cards(&mut self) -> Cards {
        self.practice().map(|practice| practice.problems).unwrap_or_default()
    }

    pub fn note_practice(&mut self, problem: &str, change: impl FnOnce(&mut Card)) {
        self.update(PROBLEMS, Self::practice, |practice| {
            change(practice.problems.entry(problem.into()).or_default())
        });
    }
}
