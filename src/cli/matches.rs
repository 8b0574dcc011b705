//! The flags of `tengen match`.

use std::path::PathBuf;
use std::time::Duration;

use super::engine;
use crate::arena::{self, Settings, Sprt};
use crate::rules::{Komi, Rules, Size, TimeControl};
use crate::system::Outcome;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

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
    #[arg(long, default_value = "1", value_parser = engine::threads)]
    jobs: usize,
    /// The board size, from 2 to 19, or a width and a height as in 9x13
    #[arg(long, default_value = "9")]
    size: Size,
    /// chinese, japanese, korean, aga, aga-button, stone-scoring, ancient-territory, new-zealand or tromp-taylor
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
    #[arg(long, value_name = "CLOCK", value_parser = arena::parse_time_control)]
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
    #[arg(long, value_name = "SECONDS", value_parser = engine::seconds)]
    timeout: Option<Duration>,
    /// The time that an engine has to start [default: 60, or --timeout if that is longer]
    #[arg(long, value_name = "SECONDS", value_parser = engine::seconds)]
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

#[derive(Debug, clap::Args)]
struct Report {
    /// Stop once it is clear which of these two Elo differences is nearer the truth. Two error rates
    /// may follow [default: 0.05 each]
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Give one engine this rating, and measure the others from it [default: their mean is 0]
    #[arg(long, value_name = "NAME=RATING", value_parser = anchor)]
    anchor: Option<(String, f64)>,
}

fn anchor(text: &str) -> Result<(String, f64), &'static str> {
    let rating = |text: &str| text.trim().parse().ok().filter(|rating: &f64| rating.abs() <= 1e5);
    let anchor = text.rsplit_once('=').and_then(|(name, number)| Some((name.trim().into(), rating(number)?)));
    anchor.ok_or("give an engine's name and a rating, such as gnugo=1800")
}

impl Match {
    pub fn run(&self) -> Outcome {
        let report = arena::Report { sprt: self.report.sprt, anchor: self.report.anchor.clone() };
        if self.sum.is_empty() {
            arena::play(&self.play.settings(), &report)
        } else {
            arena::sum(&self.sum, &report)
        }
    }
}

impl Play {
    /// Fills in the defaults that depend on other flags.
    fn settings(&self) -> Settings<'_> {
        let usual_komi = if self.handicap > 0 { Komi::HANDICAP } else { self.rules.usual_komi };
        let timeout = self.timeout.unwrap_or(DEFAULT_TIMEOUT);
        let is_clock_alone = self.time_control.is_some() && self.timeout.is_none();
        Settings {
            commands: &self.commands,
            names: &self.names,
            gauntlet: self.gauntlet,
            games: self.games,
            swap: !self.no_swap,
            jobs: self.jobs,
            size: self.size,
            rules: self.rules,
            komi: self.komi.unwrap_or(usual_komi),
            handicap: self.handicap,
            time_control: self.time_control,
            openings: &self.openings,
            opening_moves: self.opening_moves,
            seed: self.seed,
            timeout,
            move_timeout: if is_clock_alone { Duration::MAX } else { timeout },
            startup_timeout: self.startup_timeout.unwrap_or(timeout.max(DEFAULT_TIMEOUT)),
            restart: self.restart.unwrap_or(self.json.is_some()),
            sgf_dir: self.sgf_dir.as_deref(),
            journal: self.json.as_deref(),
        }
    }
}
