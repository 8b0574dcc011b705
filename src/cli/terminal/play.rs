//! The flags of `tengen play`.

use std::path::PathBuf;

use super::user::{self, SceneFlags};
use crate::app::play::{Assistance, GameScene, Setup};
use crate::engine::Profile;
use crate::rules::{Color, Komi, Rules, Size};
use crate::system::Outcome;

/// The value of `--level`, which is `None` for `auto`.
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
    /// A rank from 20k to 3d in place of a level, such as 5k or 1d
    #[arg(long, value_parser = Profile::ranked, conflicts_with_all = ["level", "elo"])]
    rank: Option<Profile>,
    /// Your colour, black or white. Black moves first and gets any handicap [default: black, or with --from the side to move]
    #[arg(long, value_parser = user::color)]
    color: Option<Color>,
    /// The board size, from 2 to 19, or a width and a height as in 9x13
    #[arg(long, default_value = "9")]
    size: Size,
    /// chinese, japanese, korean, aga, aga-button, stone-scoring, ancient-territory, new-zealand or tromp-taylor [default: chinese, or with --from the record's]
    #[arg(long, value_name = "NAME", value_parser = Rules::named)]
    rules: Option<Rules>,
    /// Points given to White [default: what is usual under the rules, or 0.5 with a handicap]
    #[arg(long, allow_negative_numbers = true)]
    komi: Option<Komi>,
    /// Stones that Black starts with
    #[arg(long, value_name = "STONES", default_value_t = 0)]
    handicap: usize,
    /// Two people at one keyboard
    #[arg(long, conflicts_with_all = ["level", "elo", "rank", "color"])]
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
    pub scene: SceneFlags,
}

impl Play {
    pub fn run(&self) -> Outcome {
        let (language, level) = (self.scene.user.language(), self.rank.or(self.elo).or(self.level.0));
        let mut setup = match &self.from {
            Some(path) => {
                let before = self.move_number.map(|number| number as usize);
                Setup::from_record(path, before, self.rules, self.komi, language)?
            }
            None => Setup::new(self.size, self.rules, self.komi, self.handicap, language)?,
        };
        if !self.two_players {
            setup = setup.against_computer(level, self.color);
        }
        let engine = self.scene.start_engine(level.unwrap_or(Profile::EASY))?;
        let mut game = GameScene::new(engine, setup, self.scene.user.store(), language);
        game.assistance = Assistance { points_out_atari: !self.no_atari, warns: self.warn };
        game.offer_unfinished_game();
        Ok(self.scene.open_frontend()?.run(&mut game)?)
    }
}
