//! `tengen review`: a report to print, a record with notes, JSON, and a screen to explore.

mod chart;
mod explorer;
mod json;
mod memory;
mod progress;
mod report;
mod source;
mod subject;
pub mod words;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use explorer::Explorer;
pub use memory::{catch_up, own_mistakes};
pub use report::Report;
pub use subject::{Pending, Subject, appraiser};

use self::explorer::Standalone;
use self::progress::Progress;
use self::source::Source;
use super::language::Language;
use super::messages::say;
use super::store::Store;
use super::{Surroundings, input};
use crate::engine::{Engine, Profile};
use crate::records::{Occupied, Record};
use crate::rules::{Color, Rules};
use crate::study::review::Focus;
use crate::system::files;
use crate::system::{Outcome, printable};

const MISTAKES_PRINTED: usize = 3;
pub const MISTAKES_EXPLORED: usize = 5;

#[derive(Debug, clap::Args)]
#[command(mut_arg("seed", |seed| seed.help("The same game, threads and seed give the same review [default: 0]")))]
pub struct Review {
    /// Files in SGF, GIB, NGF or UGF, or numbers from `tengen games` [default: your last game]
    #[arg(value_name = "GAME")]
    game: Vec<PathBuf>,
    /// Also write the game as SGF, with comments, marks and variations added. For several games, a folder
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace an output file that holds anything but this game
    #[arg(long, requires = "output")]
    force: bool,
    /// Print JSON instead of the text
    #[arg(long)]
    json: bool,
    /// Step through the game. Automatic for one game on a terminal, without --plain, --json and --output
    #[arg(long, conflicts_with = "json")]
    explore: bool,
    /// The most mistakes to show [default: 3, or 5 to explore]
    #[arg(long, value_name = "N")]
    mistakes: Option<usize>,
    /// Only this player's mistakes, black or white [default: both, or yours in a stored game]
    #[arg(long, value_parser = input::color_flag)]
    color: Option<Color>,
    /// chinese, japanese, korean, aga, new-zealand or tromp-taylor [default: the record's, or else chinese]
    #[arg(long, value_name = "NAME", value_parser = Rules::named)]
    rules: Option<Rules>,
    #[command(flatten)]
    surroundings: Surroundings,
}

/// What the games of one call share.
struct Run<'a> {
    flags: &'a Review,
    language: Language,
    engine: Engine,
    store: Store,
    explores: bool,
}

impl Review {
    pub fn run(&self) -> Outcome {
        let Surroundings { home, engine, .. } = &self.surroundings;
        let (language, mut store) = (home.language(), home.store());
        let sources = match &self.game[..] {
            [] => Source::latest(&mut store, language).map(|source| vec![source]),
            names => names.iter().map(|name| Source::named(name, &mut store, language)).collect(),
        };
        store.print_warnings();
        let sources = sources?;
        let outputs = self.outputs(&sources, language)?;
        let is_single = sources.len() == 1;
        if self.explore && !is_single {
            return Err(say!(language, "review-one-to-explore").into());
        }
        let only_looks = is_single && !self.json && self.output.is_none();
        let explores = self.explore || only_looks && self.surroundings.is_full_screen();
        let mut run =
            Run { flags: self, language, engine: language.start(engine, Profile::HARD)?, store, explores };
        if is_single { run.one(&sources[0], outputs[0].as_deref()) } else { run.several(&sources, &outputs) }
    }

    /// Where each game's annotated record goes.
    fn outputs(&self, sources: &[Source], language: Language) -> Result<Vec<Option<PathBuf>>, String> {
        let folder = match &self.output {
            Some(folder) if folder.is_dir() => folder,
            Some(_) if sources.len() > 1 => return Err(say!(language, "review-needs-folder")),
            file => return Ok(vec![file.clone(); sources.len()]),
        };
        let paths: Vec<PathBuf> = sources.iter().map(|source| folder.join(source.file_name())).collect();
        match (1..paths.len()).find(|&index| paths[..index].contains(&paths[index])) {
            Some(twice) => Err(say!(language, "review-same-output", file = format!("{:?}", paths[twice]))),
            None => Ok(paths.into_iter().map(Some).collect()),
        }
    }
}

impl Run<'_> {
    fn one(&mut self, source: &Source, output: Option<&Path>) -> Outcome {
        let (report, written) = self.review(source, output, (1, 1))?;
        // It is shown even if it could not be written. The screen leaves no trace, so the text comes first.
        let text = if self.flags.json { format!("{:#}", json(source, &report)) } else { report.text() };
        let printed = writeln!(io::stdout(), "{text}");
        written?;
        printed?;
        if self.explores {
            let mut scene = Standalone { explorer: Explorer::new(report, false), engine: &mut self.engine };
            self.flags.surroundings.frontend()?.run(&mut scene)?;
        }
        Ok(())
    }

    /// A game that fails does not hold up the others.
    fn several(&mut self, sources: &[Source], outputs: &[Option<PathBuf>]) -> Outcome {
        let (mut failed, mut reports) = (0_usize, Vec::new());
        for (index, (source, output)) in sources.iter().zip(outputs).enumerate() {
            let outcome = match self.review(source, output.as_deref(), (index + 1, sources.len())) {
                Ok((report, written)) if self.flags.json => {
                    reports.push(json(source, &report));
                    written
                }
                Ok((report, written)) => {
                    writeln!(io::stdout(), "== {} ==\n\n{}\n", printable(source.name()), report.text())?;
                    written
                }
                Err(cause) => Err(cause),
            };
            if let Err(cause) = outcome {
                failed += 1;
                _ = writeln!(io::stderr(), "{}", printable(cause));
            }
        }
        if self.flags.json {
            writeln!(io::stdout(), "{:#}", serde_json::Value::from(reports))?;
        }
        match failed {
            0 => Ok(()),
            _ => {
                Err(say!(self.language, "review-some-failed", failed = failed, games = sources.len()).into())
            }
        }
    }

    /// The report, and what came of writing it to `output`.
    fn review(
        &mut self,
        source: &Source,
        output: Option<&Path>,
        number: (usize, usize),
    ) -> Result<(Report, Result<(), String>), String> {
        let (flags, language) = (self.flags, self.language);
        let refused = |cause: String| {
            say!(language, "cannot-review", game = format!("{:?}", source.name()), cause = cause)
        };
        let mistakes =
            flags.mistakes.unwrap_or(if self.explores { MISTAKES_EXPLORED } else { MISTAKES_PRINTED });
        let focus = Focus { mistakes, color: flags.color.or(source.player()) };
        let (record, subject) = source
            .open(flags.rules, focus, language)
            .map_err(|cause| refused(language.record_error(&cause)))?;
        if let Some(path) = output {
            self.copy_at(&record, path)?;
        }

        let pending = Pending::new(subject, &self.engine, language).map_err(refused)?;
        let report = Progress::new(language, number).follow(pending);
        if let (Source::Stored(_, slot, _), Some(player)) = (source, source.player())
            && focus.color == Some(player)
        {
            report.keep(&mut self.store, slot, player);
            self.store.print_warnings();
        }
        let written = output.map_or(Ok(()), |path| self.write(&record, &report, path));
        Ok((report, written))
    }

    /// The record at `path`, if it holds the same game. Any other content is refused without `--force`.
    fn copy_at(&self, record: &Record, path: &Path) -> Result<Option<Record>, String> {
        let cause = match record.copy_at(path) {
            Ok(copy) => return Ok(copy),
            Err(_) if self.flags.force => return Ok(None),
            Err(Occupied::OtherContent) => say!(self.language, "review-other-content"),
            Err(Occupied::OtherFormat) => say!(self.language, "review-other-format"),
        };
        Err(cannot_write(self.language, path, cause))
    }

    fn write(&self, record: &Record, report: &Report, path: &Path) -> Result<(), String> {
        // The file is read again, as the user may have saved it during the search.
        let (language, copy) = (self.language, self.copy_at(record, path)?);
        let annotated = copy.as_ref().unwrap_or(record).annotate(&report.notes());
        let bytes = annotated.map_err(|cause| cannot_write(language, path, language.record_error(&cause)))?;
        files::replace(path, &bytes).map_err(|cause| cannot_write(language, path, language.io_error(&cause)))
    }
}

fn json(source: &Source, report: &Report) -> serde_json::Value {
    let mut json = report.json();
    json["game"] = source.name().into();
    json
}

fn cannot_write(language: Language, path: &Path, cause: String) -> String {
    say!(language, "cannot-write", file = format!("{path:?}"), cause = cause)
}
