//! `tengen review`.

mod chart;
mod report;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

pub use report::Report;

use super::language::Language;
use super::{input, text};
use crate::engine::Profile;
use crate::options::{EngineOptions, Outcome};
use crate::review::{Focus, Reviewer};
use crate::rules::{Color, Rules};
use crate::{files, sgf};

pub const MISTAKES: usize = 3;

#[derive(Debug, clap::Args)]
pub struct Review {
    /// The game, as SGF, GIB, NGF or UGF
    #[arg(value_name = "GAME.sgf")]
    game: PathBuf,
    /// Also write the game as SGF, with comments, marks and variations added
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print JSON instead of the text
    #[arg(long)]
    json: bool,
    /// The most mistakes to show
    #[arg(long, value_name = "N", default_value_t = MISTAKES)]
    mistakes: usize,
    /// Only this player's mistakes, black or white [default: both]
    #[arg(long, value_parser = input::color_flag)]
    color: Option<Color>,
    /// chinese, japanese, korean, aga, new-zealand or tromp-taylor [default: the record's, or else chinese]
    #[arg(long, value_name = "NAME", value_parser = Rules::named)]
    rules: Option<Rules>,
    /// The language [default: from the locale]
    #[arg(long)]
    lang: Option<Language>,
    #[command(flatten)]
    engine: EngineOptions,
}

impl Review {
    pub fn run(&self) -> Outcome {
        let language = self.lang.unwrap_or_else(Language::from_locale);
        let refused = |cause: &dyn std::fmt::Display| format!("cannot review {:?}: {cause}", self.game);
        let record =
            sgf::Record::open(&self.game).map_err(|cause| refused(&language.record_error(&cause)))?;
        let parse = |rules: Rules| record.game(None, rules.usual_komi).map_err(|cause| refused(&cause));
        // The rules come first, as they supply the komi of a record that names none.
        let rules = self.rules.unwrap_or(parse(Rules::CHINESE)?.rules);
        let mut game = parse(rules)?;
        game.rules = rules;
        let is_game = |path: &PathBuf| path.canonicalize().ok() == self.game.canonicalize().ok();
        if record.converted().is_some() && self.output.as_ref().is_some_and(is_game) {
            return Err(refused(&"the output is SGF, so it cannot replace a file in another format").into());
        }
        let focus = Focus { mistakes: self.mistakes, color: self.color };
        let mut reviewer = Reviewer::new(&game, focus).map_err(|cause| refused(&cause))?;

        let (mut engine, mut progress) = (self.engine.start(Profile::HARD)?, Progress::new(language));
        while !reviewer.is_done() {
            reviewer.step(&mut engine, &mut ());
            progress.show(reviewer.percent_done());
        }
        let skipped = record.count_moves() - game.moves().len();
        let report = Report { game, findings: reviewer.findings(), skipped, language };

        // Each happens even if the other fails.
        let written = self.output.as_ref().map_or(Ok(()), |path| {
            let annotated =
                record.annotate(&report.notes(), &report::wording()).map_err(|cause| refused(&cause))?;
            files::replace(path, &annotated).map_err(|cause| format!("cannot write {path:?}: {cause}"))
        });
        let printed = writeln!(
            io::stdout(),
            "{}",
            if self.json { format!("{:#}", report.json()) } else { report.text() }
        );
        written?;
        Ok(printed?)
    }
}

/// On stderr: one line that counts up on a terminal, and a line for each fifth elsewhere.
struct Progress {
    language: Language,
    in_place: bool,
    shown: usize,
}

impl Progress {
    fn new(language: Language) -> Self {
        Self { language, in_place: io::stderr().is_terminal(), shown: 0 }
    }

    fn show(&mut self, percent: usize) {
        let percent = if self.in_place { percent } else { percent - percent % 20 };
        if std::mem::replace(&mut self.shown, percent) != percent {
            let end = if self.in_place && percent < 100 { '\r' } else { '\n' };
            _ = write!(io::stderr(), "{}{end}", self.language.fill(&text::REVIEWING, &[&percent]));
        }
    }
}
