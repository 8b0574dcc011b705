//! What every program needs from its system: files, text from outside, and cores. It knows nothing of Go.

pub mod files;
pub mod lines;
mod watch;

use std::fmt::Display;

pub use watch::watch;

/// How a subcommand ends. The error is for the user to read.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Text from outside, with nothing left in it that a terminal would act on.
pub fn printable(text: impl Display) -> String {
    text.to_string()
        .chars()
        .flat_map(|c| if c.is_control() { c.escape_default().collect() } else { vec![c] })
        .collect()
}

/// How many threads this machine runs at once, up to the most that a search takes.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(256))
}
