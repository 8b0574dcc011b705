//! Game records: reads the main line of an SGF file as people really save them, writes one, and
//! adds notes to one.

mod annotate;
mod charset;
mod read;
mod syntax;
#[cfg(test)]
mod tests;
mod write;

use std::io::Read;
use std::path::Path;

pub use annotate::{Note, annotate};
pub use read::{count_moves, parse};
pub use write::{Info, write};

use crate::rules::{Game, Illegal, Komi};

const MAX_BYTES: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is a directory or a device, not a file")]
    NotAFile,
    #[error("it is too large: the limit is 16 MiB")]
    TooLarge,
    #[error("not an SGF file: no game found")]
    NotSgf,
    #[error("the record is cut off: unexpected end of file")]
    CutOff,
    #[error("invalid SGF: unexpected {found:?} on line {line}")]
    Unexpected { found: char, line: usize },
    #[error("not a Go game: GM is {0:?}")]
    NotGo(String),
    #[error("unplayable size {0:?}: boards are square, from 2 to 19")]
    Size(String),
    #[error("komi {0:?} is not within -1000 to 1000")]
    Komi(String),
    #[error("{0:?} is off the board")]
    OffBoard(String),
    #[error("invalid SGF: {0:?} is no point")]
    NotAPoint(String),
    #[error("illegal set-up: the chain at {0} has no liberty")]
    NoLiberty(String),
    #[error("illegal move {number}, at {vertex}: {reason}")]
    Illegal { number: usize, vertex: String, reason: Illegal },
}

/// Loads the game up to, but not including, move number `before`. `komi` serves if it names none.
pub fn load(path: &Path, before: Option<usize>, komi: Komi) -> Result<Game, Error> {
    parse(&read_text(path)?, before, komi)
}

/// The content of a file, in whatever encoding it was saved.
pub fn read_text(path: &Path) -> Result<String, Error> {
    // Checked before opening, as opening a pipe would wait for a writer.
    if !path.metadata()?.is_file() {
        return Err(Error::NotAFile);
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        return Err(Error::TooLarge);
    }
    Ok(charset::decode(&bytes).into_owned())
}
