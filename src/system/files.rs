//! Reads files of a limited size, and writes files without losing what was there.
//!
//! [`replace`] is for a file that the caller has read, or that the user has agreed to lose.
//! [`create_numbered`] is for any other.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Returns `None` for a file of more than `max_bytes`, without reading the rest of it.
pub fn read_at_most(path: &Path, max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes).filter(|bytes| bytes.len() <= max_bytes))
}

/// Whether replacing this path would destroy anything.
pub fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|existing| existing.is_file() && existing.len() > 0)
}

/// The names that a file and its later namesakes get: `game.sgf`, `game-2.sgf` and so on, without end.
pub fn numbered(wanted: &Path) -> impl Iterator<Item = PathBuf> {
    let namesake = |copy: u64| {
        let mut name = wanted.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{copy}."));
        name.push(wanted.extension().unwrap_or_default());
        wanted.with_file_name(name)
    };
    [wanted.to_owned()].into_iter().chain((2..).map(namesake))
}

/// Writes a new file under the first of the [`numbered`] names that is free, and returns that name.
pub fn create_numbered(wanted: &Path, content: &(impl AsRef<[u8]> + ?Sized)) -> io::Result<PathBuf> {
    let create = |path: PathBuf| match File::create_new(&path) {
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => None,
        created => Some(created.map(|file| (file, path))),
    };
    let (mut file, path) = numbered(wanted).find_map(create).expect("the names have no end")?;
    file.write_all(content.as_ref()).inspect_err(|_| _ = std::fs::remove_file(&path))?;
    Ok(path)
}

/// Writes beside the target and renames, so that a crash or a full disk leaves the old content.
/// A link is followed. An existing file keeps its permissions, and is not replaced if they forbid writing.
pub fn replace(path: &Path, content: &(impl AsRef<[u8]> + ?Sized)) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let existing = path.metadata().ok();
    if let Some(existing) = &existing {
        if !existing.is_file() {
            return Err(io::Error::other("it is a directory or a device, not a file"));
        }
        if existing.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        // A rename needs only the folder's permission, so ask for the file's own.
        File::options().write(true).open(&path)?;
    }
    // Created like any other file, as temporary ones are private.
    let mut file =
        tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), |path| File::create_new(path))?;
    file.as_file_mut().write_all(content.as_ref())?;
    existing.map_or(Ok(()), |existing| file.as_file().set_permissions(existing.permissions()))?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
