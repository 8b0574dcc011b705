//! Imports the records of games that were played elsewhere, whole and each game once.
//!
//! This file reads files and folders. `importer` stores one game after another, with `identity` to find a game
//! that is already there and `names` to find the user's side. `summary` says what happened.

mod identity;
mod importer;
mod names;
mod summary;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use self::importer::Importer;
pub use self::names::Me;
pub use self::summary::Summary;
use crate::app::store::Store;
use crate::app::text::{Language, say};
use crate::records::{self, Record};

/// Imports these files, and the records in these folders and the folders within them. A file or a game that
/// cannot be read does not hold up the others. It is an error only if the store cannot be written.
pub fn from_paths(
    paths: &[PathBuf],
    me: &Me,
    store: &mut Store,
    language: Language,
) -> Result<Summary, String> {
    let mut importer = Importer::start(me, store, language)?;
    // All files are listed before any is written, as the data folder may be among the folders.
    let files: Vec<PathBuf> = paths.iter().flat_map(|path| list(path, &mut importer, language)).collect();
    files.iter().try_for_each(|path| importer.add_file(&format!("{path:?}"), Record::open(path)))?;
    Ok(importer.finish())
}

/// Imports the content of one file, which messages call by this `name`.
pub fn from_bytes(
    name: &str,
    bytes: Vec<u8>,
    me: &Me,
    store: &mut Store,
    language: Language,
) -> Result<Summary, String> {
    let mut importer = Importer::start(me, store, language)?;
    importer.add_file(&format!("{name:?}"), Record::new(bytes))?;
    Ok(importer.finish())
}

/// The records in a folder, by name. Any other path stands for itself, whatever its name.
fn list(path: &Path, importer: &mut Importer, language: Language) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.into()];
    }
    let is_shown =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if records::is_named_like_a_record(entry.path()) => files.push(entry.into_path()),
            Ok(_) => importer.summary.other_files += 1,
            Err(cause) => {
                let name = format!("{:?}", cause.path().unwrap_or(path));
                let cause = cause.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                importer.refuse(&name, language.io_error(&cause));
            }
        }
    }
    if files.is_empty() {
        importer.refuse(&format!("{path:?}"), say!(language, "import-empty-folder"));
    }
    files
}
