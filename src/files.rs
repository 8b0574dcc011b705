//! Writes a file whole or not at all.

use std::io::{self, Write};
use std::path::Path;

/// Writes beside the target and renames, so that a crash or a full disk leaves the old content.
/// A link is followed, and an existing file keeps its permissions.
pub fn replace(path: &Path, content: &str) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is a directory or a device, not a file"));
    }
    let partial = path.with_file_name(format!(".tengen-{:016x}.partial", rand::random::<u64>()));
    let mut file = std::fs::File::create_new(&partial)?;
    let written = file.write_all(content.as_bytes()).and_then(|()| {
        existing.map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))?;
        file.sync_all()?;
        drop(file);
        std::fs::rename(&partial, &path)
    });
    written.inspect_err(|_| _ = std::fs::remove_file(&partial))
}
