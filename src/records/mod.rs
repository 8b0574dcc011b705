//! Game records. Reads SGF, GIB, NGF and UGF files as people really save them, writes SGF, and adds to
//! a record without changing what it holds.
//!
//! [`Record`] is the entry point. `text` decodes a file, `convert` turns the servers' formats into SGF,
//! `syntax` walks its brackets, and `read` replays the main line. `annotate` adds a review's notes and
//! `loaded` adds new moves, both by inserting into the file's bytes. A [`Collection`] holds all the games of
//! a file.

mod annotate;
mod collection;
mod convert;
mod date;
mod error;
mod header;
mod loaded;
mod number;
mod outcome;
mod outline;
mod read;
mod record;
mod remarks;
mod syntax;
#[cfg(test)]
mod tests;
mod text;
mod write;

pub use annotate::{Addition, Note, Variation};
pub use collection::{Collection, Occupied};
pub use error::Error;
pub use loaded::Loaded;
pub use outcome::winner;
pub use record::{MAX_BYTES, Record};
pub use write::{Info, write};

/// The usual file extensions of records.
pub const EXTENSIONS: [&str; 5] = ["sgf", "gib", "ngf", "ugf", "ugi"];

/// Whether a file in a folder is to be taken for a record. Hidden files are not: macOS leaves `._game.sgf`.
pub fn is_named_like_a_record(path: &std::path::Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden
        && path.extension().is_some_and(|end| EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known)))
}
