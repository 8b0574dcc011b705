//! The journal, which is the file of `--json`. It has a line of JSON for each game. Every line also describes
//! its match, so that a match can be resumed and several journals can be joined.

use std::fs::File;
use std::io::{self, Read, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::text::excerpt;
use crate::rules::{Color, Size};

pub const FORMAT: u32 = 1;
/// How every line that we write begins.
const LINE_START: &str = r#"{"format":"#;

/// Everything that decides which games a match consists of, apart from their number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub commands: Vec<String>,
    /// This is empty without `--names`.
    pub names: Vec<String>,
    pub gauntlet: bool,
    pub swap: bool,
    pub seed: u64,
    pub openings: String,
    pub terms: Terms,
}

/// What games must have in common to be summed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub size: Size,
    pub komi: f32,
    pub rules: String,
    pub handicap: usize,
    pub time_control: Option<String>,
}

/// One line of the journal. docs/matches.md describes the fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub format: u32,
    /// Games 1 and 2 are a pair, as are 3 and 4, and so on.
    pub game: NonZeroU64,
    pub black: Side,
    pub white: Side,
    /// The result, in the form of SGF's `RE` property.
    pub result: String,
    pub end: Ending,
    pub remark: String,
    pub setup: String,
    pub moves: String,
    #[serde(rename = "match")]
    pub plan: Plan,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    /// The engine's index among the commands of the plan.
    pub engine: usize,
    /// The time spent on generating moves, and their number.
    pub seconds: f64,
    pub moves: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Count,
    Dispute,
    Resignation,
    Forfeit,
    Void,
}

/// Describes the first field in which two values differ, as in `komi 6.5, not 7.5`.
pub fn difference<T: Serialize>(theirs: &T, ours: &T) -> Option<String> {
    fn find(name: &str, theirs: &serde_json::Value, ours: &serde_json::Value) -> Option<String> {
        match theirs.as_object() {
            Some(fields) => fields.iter().find_map(|(name, value)| find(name, value, &ours[name])),
            None => (theirs != ours).then(|| format!("{name} {theirs}, not {ours}")),
        }
    }
    find("", &serde_json::json!(theirs), &serde_json::json!(ours))
}

impl Entry {
    pub fn winner(&self) -> Option<Color> {
        Color::parse(self.result.split_once('+')?.0)
    }

    fn parse(line: &str) -> Result<Self, String> {
        let broken = |cause: serde_json::Error| {
            let cause = cause.to_string();
            format!("is no game of a match: {}", cause.split(" at line ").next().unwrap_or_default())
        };
        let value: serde_json::Value = serde_json::from_str(line).map_err(broken)?;
        if let Some(format) = value["format"].as_u64().filter(|&format| format != u64::from(FORMAT)) {
            return Err(format!("has format {format}, and this version of tengen reads format {FORMAT}"));
        }
        let entry = Self::deserialize(value).map_err(broken)?;
        let (black, white, Plan { commands, names, .. }) =
            (entry.black.engine, entry.white.engine, &entry.plan);
        if black == white || black.max(white) >= commands.len() || ![0, commands.len()].contains(&names.len())
        {
            return Err("does not name two engines of its match".into());
        }
        if entry.winner().is_none()
            && (entry.end == Ending::Forfeit || !["0", "Void"].contains(&&*entry.result))
        {
            return Err(format!("has the unknown result {:?}", excerpt(&entry.result)));
        }
        Ok(entry)
    }
}

/// Returns the games, and whether the last line was skipped because a kill or a full disk had cut it short.
pub fn parse(bytes: &[u8]) -> Result<(Vec<Entry>, bool), String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut entries = Vec::new();
    for (line, number) in text.split_inclusive('\n').zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
        let is_torn = || {
            !line.ends_with('\n')
                && (line.starts_with(LINE_START) || LINE_START.starts_with(line))
                && serde_json::from_str::<serde_json::Value>(line).is_err_and(|cause| cause.is_eof())
        };
        match Entry::parse(line) {
            Ok(entry) => entries.push(entry),
            Err(_) if is_torn() => {
                log::warn!("line {number} of the results is cut off, and its game is not counted");
                return Ok((entries, true));
            }
            Err(cause) => return Err(format!("line {number} {cause}")),
        }
    }
    Ok((entries, false))
}

pub fn read(path: &Path) -> Result<Vec<Entry>, String> {
    // This is checked before reading, because a device may never end.
    if !path.metadata().map_err(|cause| cause.to_string())?.is_file() {
        return Err("it is a directory or a device, not a file".into());
    }
    Ok(parse(&std::fs::read(path).map_err(|cause| cause.to_string())?)?.0)
}

/// A journal that is open for appending, and locked against other matches.
pub struct Journal {
    file: File,
    path: PathBuf,
    /// Whether it is a regular file. A pipe or a device is only written to.
    is_stored: bool,
}

impl Journal {
    /// Hands each game that the file already has to `resume`, and changes nothing if that fails.
    pub fn open(
        path: &Path,
        resume: impl FnMut(Entry) -> Result<(), String>,
    ) -> crate::system::Outcome<Self> {
        let is_stored = path.metadata().map_or(true, |existing| existing.is_file());
        let mut file = File::options().read(is_stored).append(true).create(true).open(path)?;
        if is_stored {
            // Any other error means that the file system has no locks, and the match goes on without one.
            if matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
                return Err("another match is writing to it".into());
            }
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            if encoding_rs::Encoding::for_bom(&bytes).is_some_and(|(found, _)| found != encoding_rs::UTF_8) {
                return Err("it was saved as UTF-16, and games are added in UTF-8".into());
            }
            let (entries, is_torn) = parse(&bytes)?;
            entries.into_iter().try_for_each(resume)?;
            let whole_lines = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
            if is_torn {
                file.set_len(whole_lines as u64)?;
            } else if whole_lines < bytes.len() {
                file.write_all(b"\n")?;
            }
        }
        Ok(Self { file, path: path.into(), is_stored })
    }

    pub fn append(&mut self, entry: &Entry) -> Result<(), String> {
        let mut write = || -> io::Result<()> {
            self.file.write_all((serde_json::to_string(entry)? + "\n").as_bytes())?;
            if self.is_stored { self.file.sync_data() } else { Ok(()) }
        };
        write().map_err(|cause| format!("cannot write {}: {cause}", self.path.display()))
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub const STORED: &str = include_str!("../../tests/fixtures/match-1.jsonl");

    pub fn stored() -> Vec<Entry> {
        parse(STORED.as_bytes()).unwrap().0
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let windows = format!("\u{feff}{}\r\n", STORED.replace('\n', "\r\n"));
        let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [windows.as_bytes(), &utf16, STORED.trim_end().as_bytes()] {
            assert_eq!(parse(bytes).unwrap(), (stored(), false));
        }
    }

    #[test]
    fn a_file_cut_anywhere_keeps_its_whole_lines() {
        for length in 0..STORED.len() {
            let whole = STORED[..=length].matches('\n').count();
            assert_eq!(parse(&STORED.as_bytes()[..length]).unwrap().0, stored()[..whole], "{length}");
        }
    }

    #[test]
    fn other_lines_are_refused_with_their_cause() {
        for (from, to, cause) in [
            (r#""format":1"#, r#""format":2"#, "line 1 has format 2"),
            (r#""engine":1"#, r#""engine":7"#, "line 1 does not name two engines"),
            (r#""result":""#, r#""result":"?"#, "line 1 has the unknown result"),
            (r#""game":2"#, r#""round":2"#, "line 2 is no game of a match: missing field `game`"),
        ] {
            let error = parse(STORED.replacen(from, to, 1).as_bytes()).unwrap_err();
            assert!(error.starts_with(cause), "{error}");
        }
        assert!(parse(b"my notes").is_err());
    }
}
