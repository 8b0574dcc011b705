//! Notices that the host program has gone.
//!
//! A failed write says so too, but a long search may have nothing to write for hours. The end of the input
//! alone does not say so: a script may close it and go on reading the answers.

use std::io::{self, Write};

/// Whether stdout is a pipe or a socket that nobody reads any more.
#[cfg(unix)]
pub fn has_gone() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let stdout = io::stdout();
    let mut watched = [PollFd::new(&stdout, PollFlags::OUT)];
    poll(&mut watched, Some(&Timespec::default())).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

/// Windows reports a closed pipe only to a program that writes to it.
#[cfg(not(unix))]
pub fn has_gone() -> bool {
    false
}

/// Fails as a write would if the host has gone. Where only a write can tell, it writes a space, so `output`
/// must be at a place where one is harmless, such as before a JSON value.
pub fn probe(output: &mut dyn Write) -> io::Result<()> {
    if cfg!(not(unix)) {
        output.write_all(b" ")?;
        output.flush()?;
    }
    if has_gone() { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(()) }
}
