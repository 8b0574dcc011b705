//! Writes a file whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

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
