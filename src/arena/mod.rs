//! `tengen match`: GTP engines play each other, with tengen's rules as the referee.
//!
//! The `schedule` says who plays whom from which of the `openings`. The `runner` hands each game to a `referee`,
//! which talks to two `player`s, each a child `process`. A finished game becomes an entry of the `journal` and is
//! counted in the `tally`. The `summary` puts the tally into words, with the statistics of `pairs` and `ratings`.

mod command_line;
mod journal;
mod openings;
mod pairs;
mod player;
mod process;
mod ratings;
mod referee;
mod runner;
mod schedule;
mod settings;
mod stderr;
mod summary;
mod tally;
mod text;
mod time_settings;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

pub use pairs::Sprt;
pub use settings::Settings;
pub use summary::Report;
pub use time_settings::parse as parse_time_control;

use self::journal::Entry;
use self::runner::{Progress, Runner};
use self::tally::Tally;
use crate::system::{Outcome, printable};

/// Plays a match and prints its summary. A match that ends early is an error, but its games are still summed up.
pub fn play(settings: &Settings, report: &Report) -> Outcome {
    let openings = settings.openings().map_err(printable)?;
    let plan = settings.plan(&openings)?;
    let progress = Progress::resume(settings, &plan, openings, report).map_err(printable)?;
    let stop = stop_on_signals()?;

    let runner = Runner { settings, plan: &plan, report, stop: &stop, progress: progress.into() };
    let played = runner.run();
    let tally = runner.progress.into_inner().expect("no holder panics").tally;
    let has_summary = played.is_ok() || !tally.pairings.is_empty();
    let printed = if has_summary { print_summary(&tally, report) } else { Ok(()) };
    played?;
    if stop.load(SeqCst) && !report.is_decided(&tally) {
        let hint = if settings.journal.is_some() { "; the same command resumes it" } else { "" };
        return Err(format!("the match was interrupted{hint}").into());
    }
    printed
}

/// Prints the summary of the games in these journals.
pub fn sum(journals: &[PathBuf], report: &Report) -> Outcome {
    let mut tally = Tally::default();
    for path in journals {
        let source = format!(" of {}", path.display());
        let add =
            |entries: Vec<Entry>| entries.iter().try_for_each(|entry| tally.add(entry, &source).map(drop));
        let summed = journal::read(path).and_then(add);
        summed.map_err(|cause| printable(format_args!("cannot sum {}: {cause}", path.display())))?;
    }
    if tally.engines.is_empty() {
        return Err("there is no game to sum".into());
    }
    report.check(&tally)?;
    print_summary(&tally, report)
}

fn print_summary(tally: &Tally, report: &Report) -> Outcome {
    Ok(io::stdout().write_all(report.summary(tally).as_bytes())?)
}

/// Returns a flag that Ctrl-C or a request to terminate will set.
fn stop_on_signals() -> io::Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, stop.clone())?;
    }
    // A limit on the size of files would kill us. With its signal caught, it is a failed write like any other.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    Ok(stop)
}
