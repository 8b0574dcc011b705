//! `tengen play`, `learn`, `problems`, `games`, `stats` and `review`.
//!
//! A game and a course of lessons are each a [`Scene`](scene::Scene): it takes inputs and offers a
//! view. `screen` shows a scene as a board to click on, and `plain` line by line.

mod causes;
mod games;
mod input;
mod language;
mod learn;
mod messages;
mod plain;
mod play;
mod problems;
mod review;
mod scene;
mod screen;
mod standing;
mod stats;
mod store;
mod usage;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

pub use games::Games;
pub use problems::Problems;
pub use review::Review;
pub use usage::answer_in_german;

use self::language::Language;
use self::learn::Course;
use self::play::{Setup, Table};
use self::scene::Frontend;
use self::store::{Opponent, Store};
use crate::cli::engine::EngineOptions;
use crate::engine::Profile;
use crate::rules::{Color, Komi, Rules, Size};
use crate::system::Outcome;

#[derive(Debug, clap::Args)]
struct Home {
    /// The language [default: from the locale]
    #[arg(long)]
    lang: Option<Language>,
    /// Where games, points and progress are kept [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
struct Surroundings {
    #[command(flatten)]
    home: Home,
    /// Go line by line, for screen readers and scripts. Automatic without a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

/// `None` for `auto`.
#[derive(Clone, Copy, Debug)]
struct Level(Option<Profile>);

impl Level {
    fn read(name: &str) -> Result<Self, String> {
        let fixed = (!name.eq_ignore_ascii_case("auto")).then(|| Profile::named(name));
        fixed.transpose().map(Self).map_err(|cause| format!("{cause}, or auto"))
    }
}

#[derive(Debug, clap::Args)]
pub struct Play {
    /// easy, medium or hard (or leicht, mittel, schwer), or auto to follow your results
    #[arg(long, value_name = "NAME", default_value = "easy", value_parser = Level::read)]
    level: Level,
    /// A strength from 200 to 3400 in place of a level
    #[arg(long, value_name = "N", value_parser = Profile::rated, conflicts_with = "level")]
    elo: Option<Profile>,
    /// Your colour, black or white. Black moves first and gets any handicap [default: black, or with --from the side to move]
    #[arg(long, value_parser = input::color_flag)]
    color: Option<Color>,
    /// The board size, from 2 to 19
    #[arg(long, default_value = "9")]
    size: Size,
    /// chinese, japanese, korean, aga, new-zealand or tromp-taylor [default: chinese, or with --from the record's]
    #[arg(long, value_name = "NAME", value_parser = Rules::named)]
    rules: Option<Rules>,
    /// Points given to White [default: what is usual under the rules, or 0.5 with a handicap]
    #[arg(long, allow_negative_numbers = true)]
    komi: Option<Komi>,
    /// Stones that Black starts with
    #[arg(long, value_name = "STONES", default_value_t = 0)]
    handicap: usize,
    /// Two people at one keyboard
    #[arg(long, conflicts_with_all = ["level", "elo", "color"])]
    two_players: bool,
    /// Do not point out groups in atari
    #[arg(long)]
    no_atari: bool,
    /// Warn after a blunder, and offer to take it back
    #[arg(long)]
    warn: bool,
    /// Start from the end of this record, for no points
    #[arg(long, value_name = "GAME.sgf", conflicts_with_all = ["size", "handicap"])]
    from: Option<PathBuf>,
    /// With --from: start just before this move of the record, to play it anew
    #[arg(long = "move", value_name = "N", requires = "from", value_parser = clap::value_parser!(u32).range(1..))]
    move_number: Option<u32>,
    #[command(flatten)]
    surroundings: Surroundings,
}

#[derive(Debug, clap::Args)]
pub struct Learn {
    /// Start at this lesson [default: where you left off]
    #[arg(long, value_name = "1-11", value_parser = clap::value_parser!(u8).range(1..=11))]
    lesson: Option<u8>,
    #[command(flatten)]
    surroundings: Surroundings,
}

#[derive(Debug, clap::Args)]
pub struct Stats {
    #[command(flatten)]
    home: Home,
}

impl Home {
    fn language(&self) -> Language {
        self.lang.unwrap_or_else(Language::from_locale)
    }

    fn store(&self) -> Store {
        Store::new(self.data_dir.clone().or_else(|| Some(dirs::data_dir()?.join("tengen"))), self.language())
    }
}

impl Surroundings {
    fn is_full_screen(&self) -> bool {
        !self.plain
            && io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
    }

    fn frontend(&self) -> io::Result<Box<dyn Frontend>> {
        Ok(if self.is_full_screen() {
            Box::new(screen::Screen::open(self.home.language())?)
        } else {
            Box::new(plain::Plain::new(io::stdin().lock(), io::stdout(), self.home.language()))
        })
    }
}

impl Play {
    pub fn run(&self) -> Outcome {
        let Surroundings { home, engine, .. } = &self.surroundings;
        let fixed = self.elo.or(self.level.0);
        let level = fixed.unwrap_or(Profile::EASY);
        let language = home.language();
        let mut setup = match &self.from {
            Some(path) => {
                let before = self.move_number.map(|number| number as usize);
                Setup::from_record(path, before, self.rules, self.komi, language)?
            }
            None => {
                Setup::new(self.size, self.rules.unwrap_or(Rules::CHINESE), self.komi, self.handicap, None)
                    .map_err(|refusal| refusal.explain(language))?
            }
        };
        let color =
            self.color.unwrap_or(if setup.is_from_record { setup.start.to_move() } else { Color::Black });
        setup.computer =
            (!self.two_players).then_some(Opponent { level, color: !color, auto: fixed.is_none() });
        let engine = home.language().start(engine, level)?;
        let mut frontend = self.surroundings.frontend()?;
        let mut table = Table::new(engine, setup, home.store(), home.language(), frontend.is_full_screen());
        (table.points_out_atari, table.warns) = (!self.no_atari, self.warn);
        if self.from.is_none() {
            table.offer_unfinished_game();
        }
        Ok(frontend.run(&mut table)?)
    }
}

impl Learn {
    pub fn run(&self) -> Outcome {
        let Surroundings { home, engine, .. } = &self.surroundings;
        let engine = home.language().start(engine, Profile::EASY)?;
        let mut frontend = self.surroundings.frontend()?;
        let mut course =
            Course::new(home.store(), home.language(), self.lesson.map(|lesson| usize::from(lesson) - 1));
        frontend.run(&mut course)?;
        if course.wants_game() {
            let computer = Opponent { level: Profile::EASY, color: Color::White, auto: false };
            let setup = Setup::new(Size::NINE, Rules::CHINESE, None, 0, Some(computer))?;
            let mut table =
                Table::new(engine, setup, home.store(), home.language(), frontend.is_full_screen());
            frontend.run(&mut table)?;
        }
        Ok(())
    }
}

impl Stats {
    pub fn run(&self) -> Outcome {
        let mut store = self.home.store();
        let report = stats::report(&mut store, self.home.language());
        store.print_warnings();
        Ok(writeln!(io::stdout(), "{report}")?)
    }
}
