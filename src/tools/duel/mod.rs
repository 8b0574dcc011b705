//! `tengen match`: two GTP engines play each other, with tengen's rules as the referee.

mod player;
mod referee;
mod tally;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use rayon::prelude::*;

use self::player::Player;
use self::referee::Referee;
use self::tally::{Sprt, Tally};
use crate::eval::Random;
use crate::options::Outcome;
use crate::rules::{ByColor, Color, Game, Komi, Size};
use crate::{files, options, sgf};

const NAMES: [&str; 2] = ["first", "second"];

#[derive(Debug, clap::Args)]
pub struct Match {
    /// The command that starts the first engine, quoted as one argument. Results are from its side
    first: String,
    /// The command that starts the second engine
    second: String,
    /// The number of games. Each opening is played twice, with the colours swapped
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Games played at the same time
    #[arg(long, default_value = "1", value_parser = options::threads)]
    jobs: usize,
    /// The board size, from 2 to 19
    #[arg(long, default_value = "9")]
    size: Size,
    /// Points given to White
    #[arg(long, default_value = "7.5", allow_negative_numbers = true)]
    komi: Komi,
    /// Random moves at the start of each pair of games, on the third line or above
    #[arg(long, value_name = "N", default_value_t = 2)]
    opening_moves: usize,
    /// Chooses the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// An engine that takes longer over one command forfeits
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = options::seconds)]
    timeout: Duration,
    /// Save each game in this folder
    #[arg(long, value_name = "DIR")]
    sgf_dir: Option<PathBuf>,
    /// Stop once it is 95% clear which of these two Elo differences is nearer the truth
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
}

impl Match {
    pub fn run(&self) -> Outcome {
        if let Some(folder) = &self.sgf_dir {
            std::fs::create_dir_all(folder)
                .map_err(|cause| format!("cannot create {}: {cause}", folder.display()))?;
        }
        let (next, tally) = (AtomicUsize::new(0), Mutex::new(Tally::default()));
        let jobs = self.jobs.min(self.games as usize);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
        let played = pool.install(|| {
            let job =
                |_| self.play_games(&next, &tally).inspect_err(|_| next.store(self.games as usize, Relaxed));
            (0..jobs).into_par_iter().with_max_len(1).try_for_each(job)
        });
        played?;
        Ok(writeln!(std::io::stdout(), "{}", tally.into_inner()?.summary(self.sprt))?)
    }

    /// One job: keeps its two engines running from game to game.
    fn play_games(&self, next: &AtomicUsize, tally: &Mutex<Tally>) -> Result<(), String> {
        let commands = [&self.first, &self.second];
        let mut players =
            [Player::start(commands[0], self.timeout)?, Player::start(commands[1], self.timeout)?];
        loop {
            let number = next.fetch_add(1, Relaxed);
            if number >= self.games as usize {
                return Ok(());
            }
            let first_color = Color::BOTH[number % 2];
            let [first, second] = &mut players;
            let seated = ByColor(if first_color == Color::Black { [first, second] } else { [second, first] });
            let record = Referee::new(seated, self.size, self.komi).play(&self.opening(number / 2));
            let index = |color| usize::from(color != first_color);
            if let Some(folder) = &self.sgf_dir {
                let players = ByColor::from_fn(|color| {
                    format!("{} ({})", players[index(color)].name, NAMES[index(color)])
                });
                let info = sgf::Info { players, result: record.end.result(), comment: record.end.remark() };
                let path = folder.join(format!("game-{:04}.sgf", number + 1));
                files::replace(&path, &(sgf::write(&record.game, &info) + "\n"))
                    .map_err(|cause| format!("cannot write {}: {cause}", path.display()))?;
            }
            {
                let mut tally = tally.lock().map_err(|cause| cause.to_string())?;
                tally.add(&record, first_color);
                let (result, remark) = (record.end.result(), record.end.remark());
                let line = format!(
                    "game {}/{}: first is {}, {result}; {}. {remark}",
                    number + 1,
                    self.games,
                    first_color.name(),
                    tally.standing()
                );
                _ = writeln!(std::io::stderr(), "{}", line.trim_end());
                if self.sprt.is_some_and(|sprt| tally.conclude(sprt)) {
                    next.store(self.games as usize, Relaxed);
                }
            }
            if let Some(color) = record.end.forfeited_by() {
                players[index(color)] = Player::start(commands[index(color)], self.timeout)?;
            }
        }
    }

    fn opening(&self, pair: usize) -> Game {
        let mut random = Random::new(crate::rules::mix(self.seed) ^ pair as u64, 0);
        let mut game = Game::new(self.size, self.komi);
        let lowest = ((self.size.lines() - 1) / 3).min(2);
        for _ in 0..self.opening_moves.min(self.size.area()) {
            let color = game.to_move();
            let fits =
                |&point: &_| self.size.height(point) >= lowest && game.check(color, point.into()).is_ok();
            let points: Vec<_> = self.size.points().filter(fits).collect();
            if random.pick(&points).is_none_or(|point| game.play(color, point.into()).is_err()) {
                break;
            }
        }
        game
    }
}
