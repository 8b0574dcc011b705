//! `tengen match`: GTP engines play each other, with tengen's rules as the referee.

/// For what would otherwise be said of every game or file.
macro_rules! warn_once {
    ($($message:tt)*) => {{
        static SAID: std::sync::Once = std::sync::Once::new();
        SAID.call_once(|| log::warn!("{}", super::printable(&format!($($message)*))));
    }};
}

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
mod stderr;
mod summary;
mod tally;
mod time_settings;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use self::journal::{Entry, Journal, Plan, Terms};
use self::openings::Openings;
use self::player::Conditions;
use self::referee::Timing;
use self::runner::{Books, Runner};
use self::schedule::Schedule;
use self::summary::Report;
use self::tally::Tally;
use crate::cli::engine::{self as options};
use crate::rules::{Game, Komi, Rules, Size, TimeControl, handicap};
use crate::system::Outcome;

const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Debug, clap::Args)]
pub struct Match {
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    report: Report,
    /// Play nothing, and sum up the games in these --json files
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "Play")]
    sum: Vec<PathBuf>,
}

#[derive(Debug, clap::Args)]
struct Play {
    /// The commands that start two or more engines, each quoted as one argument. Results are from
    /// the side of the first
    #[arg(value_name = "ENGINE", required_unless_present = "sum")]
    commands: Vec<String>,
    /// A name for each engine [default: first, second, ...]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    names: Vec<String>,
    /// The first engine plays each of the others, in place of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// The number of games between each two engines. An opening is played twice, with the colours swapped
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The earlier engine has Black in every game, as for a handicap
    #[arg(long)]
    no_swap: bool,
    /// Games played at the same time
    #[arg(long, default_value = "1", value_parser = options::threads)]
    jobs: usize,
    /// The board size, from 2 to 19
    #[arg(long, default_value = "9")]
    size: Size,
    /// chinese, japanese, korean, aga, new-zealand or tromp-taylor
    #[arg(long, value_name = "NAME", default_value = "chinese", value_parser = Rules::named)]
    rules: Rules,
    /// Points given to White [default: the rules' usual komi, or 0.5 with a handicap]
    #[arg(long, allow_negative_numbers = true)]
    komi: Option<Komi>,
    /// Stones given to Black, on the fixed points as far as they go
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "openings")]
    handicap: usize,
    /// In seconds: 60 (sudden death), 60+2 (Fischer), 60+3x10 (byo-yomi, 3 periods) or 60+30/10
    /// (Canadian, 10 moves)
    #[arg(long, value_name = "CLOCK", value_parser = time_settings::parse)]
    time_control: Option<TimeControl>,
    /// Start from the positions in these records (SGF, GIB, NGF or UGF), or in those of these folders
    #[arg(long, value_name = "PATH", num_args = 1..)]
    openings: Vec<PathBuf>,
    /// Random moves at the start of each pair of games, on the third line or above [default: 2].
    /// With --openings, the moves taken from each record [default: all]
    #[arg(long, value_name = "N")]
    opening_moves: Option<usize>,
    /// Chooses the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// An engine that takes longer over one command forfeits [default: 60, and for a move the clock
    /// if there is one]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    timeout: Option<Duration>,
    /// The time that an engine has to start [default: 60, or --timeout if that is longer]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    startup_timeout: Option<Duration>,
    /// Start the engines afresh for each game, so that no game depends on those before it
    /// [default: with --json, which then resumes to the same games]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    restart: Option<bool>,
    /// Save each game in this folder
    #[arg(long, value_name = "DIR")]
    sgf_dir: Option<PathBuf>,
    /// Add a line for each game to this file, and resume from the games that it has
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

/// Keeps words from engines and files from steering the terminal.
fn printable(text: &str) -> String {
    let shown = |c: char| if c.is_control() && c != '\t' { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(shown).collect()
}

fn excerpt(text: &str) -> String {
    text.trim().chars().take(80).collect()
}

impl Match {
    pub fn run(&self) -> Outcome {
        let (tally, played) =
            if self.sum.is_empty() { self.play.run(&self.report)? } else { (self.sum()?, Ok(())) };
        let printed = io::stdout().write_all(self.report.summary(&tally).as_bytes());
        played?;
        Ok(printed?)
    }

    fn sum(&self) -> Outcome<Tally> {
        let mut tally = Tally::default();
        for path in &self.sum {
            let source = format!(" of {}", path.display());
            let add = |entries: Vec<Entry>| {
                entries.iter().try_for_each(|entry| tally.add(entry, &source).map(drop))
            };
            let summed = journal::read(path).and_then(add);
            summed.map_err(|cause| printable(&format!("cannot sum {}: {cause}", path.display())))?;
        }
        if tally.engines.is_empty() {
            return Err("there is no game to sum".into());
        }
        self.report.check(&tally)?;
        Ok(tally)
    }
}

impl Play {
    /// The inner error is why the match ended early, with a tally to show all the same.
    fn run(&self, report: &Report) -> Outcome<(Tally, Result<(), String>)> {
        let komi =
            self.komi.unwrap_or(if self.handicap > 0 { Komi::from_halves(1) } else { self.rules.usual_komi });
        let openings = self.openings(komi).map_err(|cause| printable(&cause))?;
        let plan = self.plan(komi, &openings)?;
        let books = self.books(&plan, openings, report).map_err(|cause| printable(&cause))?;

        let stop = Arc::new(AtomicBool::new(false));
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, stop.clone())?;
        }
        // Caught, a limit on the size of files is a failed write like any other.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;

        let timeout = self.timeout.unwrap_or(TIMEOUT);
        let startup = self.startup_timeout.unwrap_or(timeout.max(TIMEOUT));
        let is_clock_alone = self.time_control.is_some() && self.timeout.is_none();
        let runner = Runner {
            plan: &plan,
            conditions: Conditions { size: self.size, komi, startup, timeout, stop: &stop },
            timing: Timing {
                control: self.time_control,
                per_move: if is_clock_alone { Duration::MAX } else { timeout },
            },
            restart: self.restart.unwrap_or(self.json.is_some()),
            sgf_dir: self.sgf_dir.as_deref(),
            report,
            books: books.into(),
        };
        let played = runner.run(self.jobs);
        let tally = runner.books.into_inner().expect("no holder panics").tally;
        if tally.pairings.is_empty() {
            played.clone()?;
        }
        let is_interrupted = stop.load(SeqCst) && !report.is_decided(&tally);
        let hint = if self.json.is_some() { "; the same command resumes it" } else { "" };
        Ok((
            tally,
            played.and(if is_interrupted { Err(format!("the match was interrupted{hint}")) } else { Ok(()) }),
        ))
    }

    fn openings(&self, komi: Komi) -> Result<Openings, String> {
        let (size, mut start) = (self.size, Game::new(self.size, komi));
        if self.handicap > 0 {
            let stones = handicap::free(size, self.handicap);
            let game = stones.and_then(|stones| handicap::game(size, komi, &stones.into_iter().collect()));
            start = game
                .ok_or_else(|| format!("a handicap on {size}x{size} has 2 to {} stones", size.area() - 1))?;
        }
        start.rules = self.rules;
        if !self.openings.is_empty() {
            return Openings::records(&self.openings, &start, self.opening_moves, self.seed);
        }
        Ok(Openings::random(start, self.opening_moves.unwrap_or(2), self.seed))
    }

    fn plan(&self, komi: Komi, openings: &Openings) -> Result<Plan, String> {
        let engines = self.commands.len();
        if engines < 2 {
            return Err("a match needs two engines or more".into());
        }
        let names: Vec<String> = self.names.iter().map(|name| name.trim().into()).collect();
        let distinct: HashSet<_> = names.iter().filter(|name| !name.is_empty()).collect();
        if !names.is_empty() && (names.len() != engines || distinct.len() != engines) {
            return Err(format!("--names needs {engines} different names, one for each engine"));
        }
        Ok(Plan {
            commands: self.commands.clone(),
            names,
            gauntlet: self.gauntlet,
            swap: !self.no_swap,
            seed: self.seed,
            openings: openings.description(),
            terms: Terms {
                size: self.size.lines(),
                komi: komi.points(),
                rules: self.rules.name.into(),
                handicap: self.handicap,
                time_control: self.time_control.map(time_settings::notation),
            },
        })
    }

    /// Opens the files, and takes up what an earlier run has left.
    fn books(&self, plan: &Plan, openings: Openings, report: &Report) -> Result<Books, String> {
        let (mut tally, mut resumed) = (Tally::default(), HashSet::new());
        tally.enroll(plan);
        report.check(&tally)?;
        if let Some(folder) = &self.sgf_dir {
            std::fs::create_dir_all(folder)
                .map_err(|cause| format!("cannot create {}: {cause}", folder.display()))?;
        }
        let resume = |entry: Entry| {
            if let Some(difference) = journal::difference(&entry.plan, plan) {
                return Err(format!("it holds another match, with {difference}"));
            }
            resumed.insert(entry.game.get());
            tally.add(&entry, "").map(drop)
        };
        let open = |path: &PathBuf| {
            Journal::open(path, resume).map_err(|cause| format!("cannot use {}: {cause}", path.display()))
        };
        let journal = self.json.as_ref().map(open).transpose()?;
        if !resumed.is_empty() {
            _ = writeln!(io::stderr(), "resuming after {} games", resumed.len());
        }
        Ok(Books { schedule: Schedule::new(plan, self.games, openings), resumed, tally, journal })
    }
}
