//! The flags of `tengen play`.

use std::path::PathBuf;

use super::user::{self, SceneFlags};
use crate::app::games::Which;
use crate::app::play::{Assistance, GameScene, Level, Origin, Terms};
use crate::engine::Profile;
use crate::rules::{Color, Komi, Rules, Size};
use crate::system::Outcome;

#[derive(Debug, clap::Args)]
pub struct Play {
    /// easy, medium or hard (or leicht, mittel, schwer), or auto to follow your results
    #[arg(long, value_name = "NAME", default_value = "easy")]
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
    /// Start from the end of this record or stored game, for no points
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
        let level = self.rank.or(self.elo).map_or(self.level, Level::Fixed);
        let origin =
            |name: &PathBuf| Which::in_place_of(name).map_or(Origin::File(name.clone()), Origin::Stored);
        let terms = Terms {
            level: (!self.two_players).then_some(level),
            color: self.color,
            size: self.size,
            handicap: self.handicap,
            rules: self.rules,
            komi: self.komi,
            from: self.from.as_ref().map(origin),
            before_move: self.move_number.map(|number| number as usize),
        };
        let (user, engine) = (&self.scene.user, self.scene.start_engine(Profile::EASY)?);
        let mut game = GameScene::start(&terms, engine, user.store(), user.language())?;
        game.assistance = Assistance { points_out_atari: !self.no_atari, warns: self.warn };
        game.offer_unfinished_game();
        Ok(self.scene.open_frontend()?.run(&mut game)?)
    }
}
