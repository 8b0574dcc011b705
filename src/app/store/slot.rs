//! The place of one game in the store, and what its name tells.

use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::game::StoredGame;

pub(super) const GAMES: &str = "games";

/// While a slot holds the lock, no other program writes its game. The operating system releases the lock
/// however the program ends.
pub struct Slot {
    /// The number by which the user knows the game. It is 0 until the game has been stored.
    pub number: usize,
    /// The game's file, relative to the data folder. Its record, review and lock differ only in the
    /// extension.
    pub(super) name: PathBuf,
    pub(super) lock: Option<File>,
    /// The game as it was claimed or last written through this slot.
    pub(super) known: Option<Box<StoredGame>>,
}

fn now() -> String {
    humantime::format_rfc3339_millis(SystemTime::now()).to_string().replace([':', '.'], "")
}

impl Slot {
    /// A slot for a game that begins now. Its name begins with the time, so that names sort by age.
    pub fn new() -> Self {
        Self::at(&now())
    }

    /// A slot for a game that was played on a `date` such as `2024-05-03` or `2024`. It is taken to be as
    /// recent as that allows.
    pub(super) fn dated(date: Option<&str>) -> Self {
        const LATEST: &str = "9999-12-31T235959999Z";
        let date = date.unwrap_or_default();
        Self::at(&now().min(format!("{date}{}", LATEST.get(date.len()..).unwrap_or_default())))
    }

    fn at(time: &str) -> Self {
        // Thousands of imported games can share a time, so the random part is long.
        Self::named(format!("{time}-{:016x}.json", rand::random::<u64>()).as_ref())
    }

    pub(super) fn named(file: &OsStr) -> Self {
        Self { number: 0, name: Path::new(GAMES).join(file), lock: None, known: None }
    }

    pub fn id(&self) -> &OsStr {
        self.name.file_stem().unwrap_or_default()
    }

    /// The part of the name by which games sort by age.
    pub(super) fn time(&self) -> &[u8] {
        let id = self.id().as_encoded_bytes();
        &id[..id.iter().rposition(|&byte| byte == b'-').unwrap_or(id.len())]
    }

    /// The date and the minute in UTC at which the game began, or `None` if the file has been renamed.
    pub fn begun(&self) -> Option<String> {
        let (date, time) = self.id().to_str()?.split_once('T')?;
        let minute = format!("{date} {}:{}", time.get(..2)?, time.get(2..4)?);
        humantime::parse_rfc3339_weak(&format!("{minute}:00")).is_ok().then_some(minute)
    }
}
