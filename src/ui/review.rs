//! Runs a batch of reviews with a line of progress, and prints their reports.

use std::io::{self, Write};
use std::sync::Arc;

use super::{ProgressLine, print, print_warnings, report};
use crate::app::review::{Batch, Finished, Report, Source};
use crate::app::store::Store;
use crate::app::text::say;
use crate::engine::Engine;
use crate::system::{Outcome, printable};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Text,
    Json,
}

fn json(source: &Source, report: &Report) -> serde_json::Value {
    let mut json = report.json();
    json["game"] = source.name.as_str().into();
    json["game_in_file"] = (source.index + 1).into();
    json
}

fn review(batch: &Batch, index: usize, engine: &Engine, store: &mut Store) -> Result<Finished, String> {
    let mut line = ProgressLine::new(batch.language);
    let finished = batch.review(index, engine, store, |progress| line.show(progress));
    print_warnings(store);
    finished
}

/// Reviews the only game of a batch. The report is printed even if its record could not be written.
pub fn print_one(batch: &Batch, form: Form, engine: &Engine, store: &mut Store) -> Outcome<Arc<Report>> {
    let Finished { report, written } = review(batch, 0, engine, store)?;
    let printed = print(&match form {
        Form::Text => report::text(&report),
        Form::Json => format!("{:#}", json(&batch.sources()[0], &report)),
    });
    written?;
    printed.map(|()| report)
}

/// Reviews each game of a batch. A game that fails is named on stderr, and does not hold up the others.
pub fn print_several(batch: &Batch, form: Form, engine: &Engine, store: &mut Store) -> Outcome {
    let (mut failed, mut reports) = (0_usize, Vec::new());
    for (index, source) in batch.sources().iter().enumerate() {
        let finished = review(batch, index, engine, store);
        if let Ok(Finished { report, .. }) = &finished {
            match form {
                Form::Text => print(&format!("== {} ==\n\n{}\n", source.title(), report::text(report)))?,
                Form::Json => reports.push(json(source, report)),
            }
        }
        if let Err(cause) = finished.and_then(|finished| finished.written) {
            failed += 1;
            _ = writeln!(io::stderr(), "{}", printable(cause));
        }
    }
    if form == Form::Json {
        print(&format!("{:#}", serde_json::Value::from(reports)))?;
    }
    match failed {
        0 => Ok(()),
        _ => {
            Err(say!(batch.language, "review-some-failed", failed = failed, games = batch.sources().len())
                .into())
        }
    }
}
