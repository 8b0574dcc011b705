//! The terminal's front ends on `app`: the full screen, the line mode, and the texts that are printed.
//!
//! They draw the views of a scene and send it the user's actions. What an action does is decided in `app`.

mod chart;
mod grades;
mod lines;
mod marks;
mod progress;
pub mod report;
pub mod review;
mod screen;
pub mod tables;
pub mod texts;

use std::io::{self, IsTerminal, Write};

pub use self::progress::ProgressLine;
use crate::app::import::Summary;
use crate::app::scene::Scene;
use crate::app::store::Store;
use crate::app::text::{Language, say};
use crate::system::Outcome;

pub trait Frontend {
    /// Shows a scene until it is over or the user leaves.
    fn run(&mut self, scene: &mut dyn Scene) -> io::Result<()>;
}

/// Whether stdin and stdout are a terminal that can show the full screen.
pub fn has_terminal() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Takes over the terminal until the front end is dropped.
pub fn full_screen(language: Language) -> io::Result<Box<dyn Frontend>> {
    Ok(Box::new(screen::Screen::open(language)?))
}

pub fn line_mode(language: Language) -> Box<dyn Frontend> {
    Box::new(lines::LineMode::new(io::stdin().lock(), io::stdout(), language))
}

/// Prints a text on stdout. Unlike `println!`, it does not panic if the reader has gone.
pub fn print(text: &str) -> Outcome {
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Points a person to the subcommands. A host has pipes for its streams, and is told nothing.
pub fn front_door(language: Language) {
    if io::stdin().is_terminal() && io::stdout().is_terminal() && io::stderr().is_terminal() {
        _ = writeln!(io::stderr(), "{}", say!(language, "front-door"));
    }
}

/// Prints what an import has done, and on stderr what it could not do. Any such failure is an error.
pub fn print_import(summary: &Summary, language: Language) -> Outcome {
    summary.failures.iter().for_each(|failure| _ = writeln!(io::stderr(), "{failure}"));
    let advice = summary.lacks_a_side().then(|| say!(language, "import-claim"));
    print(&summary.lines(language).into_iter().chain(advice).collect::<Vec<_>>().join("\n"))?;
    match summary.failures.len() {
        0 => Ok(()),
        count => Err(say!(language, "import-some-failed", count = count).into()),
    }
}

/// Prints the store's new warnings on stderr, for when no scene shows them.
pub fn print_warnings(store: &mut Store) {
    store.take_warnings().iter().for_each(|warning| _ = writeln!(io::stderr(), "{warning}"));
}
