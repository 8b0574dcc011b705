//! Game records. Reads SGF, GIB, NGF and UGF files as people really save them, writes SGF, and adds to
//! a record without changing what it holds.
//!
//! [`Record`] is the entry point. `text` decodes a file, `convert` turns the servers' formats into SGF,
//! `syntax` walks its brackets, and `read` replays the main line. `annotate` adds a review's notes and
//! `loaded` adds new moves, both by inserting into the file's bytes.

mod annotate;
mod convert;
mod error;
mod header;
mod loaded;
mod number;
mod outline;
mod read;
mod record;
mod syntax;
#[cfg(test)]
mod tests;
mod text;
mod write;

pub use annotate::Note;
pub use error::Error;
pub use loaded::Loaded;
pub use record::{Occupied, Record};
pub use write::{Info, write};

/// The usual file extensions of records.
pub const EXTENSIONS: [&str; 5] = ["sgf", "gib", "ngf", "ugf", "ugi"];
