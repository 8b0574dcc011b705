//! `tengen selfplay`: varied games with positions marked for labelling, as docs/training.md describes.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use crate::engine::{Analyser, Method, Networks, Query};
use crate::eval::{Evaluator, NetEvaluator, OwnershipSum, Priors, Random, Request, Value};
use crate::options::Outcome;
use crate::rules::{Cell, Color, Compensation, Game, Komi, Move, Point, Position, Size};
use crate::search::Limits;

const MEMORY_MB: usize = 64;
/// The network's input tells komi apart up to here.
const KOMI_LIMIT: f32 = 30.0;

#[derive(Debug, clap::Args)]
pub struct Selfplay {
    /// Stop after the game in which this many positions have been marked
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    positions: usize,
    /// The board size
    #[arg(long, value_name = "N", default_value = "9")]
    size: Size,
    /// Simulations behind a searched move
    #[arg(long, value_name = "N", default_value_t = 24)]
    playouts: u64,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Play with these weights instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl Selfplay {
    pub fn run(&self) -> Outcome {
        let networks = Arc::new(Networks::load(self.weights.as_deref())?);
        let mut player = Player {
            analyser: Analyser::new(networks.clone(), 1, MEMORY_MB)?,
            evaluator: NetEvaluator::new(&networks.strongest, None, self.size),
            limits: Limits { simulations: Some(self.playouts), pace: None },
            random: Random::new(self.seed, 0),
        };
        let mut marks = 0;
        while marks < self.positions {
            let mut record = Record::open(self.size, &mut player.random);
            player.play_out(&mut record);
            writeln!(io::stdout(), "{}", record.line)?;
            marks += record.line.matches('?').count();
        }
        Ok(())
    }
}

/// A game, and its line of a `.games` file.
struct Record {
    game: Game,
    line: String,
}

impl Record {
    /// Sets the komi and places a handicap or a few random stones, none of them on the edge.
    fn open(size: Size, random: &mut Random) -> Self {
        let mut record = Self { game: Game::new(size, Komi::STANDARD), line: size.lines().to_string() };
        record.game.rules.compensation = Compensation::None;
        if random.chance(0.35) {
            record.set_komi(5.0 + 20.0 * spread(random));
        }
        let handicap = random.chance(0.06);
        let stones = if handicap {
            2 + random.below(size.lines() / 2)
        } else {
            [0, 1, 2, 2, 2, 3, 4][random.below(7)]
        };
        for _ in 0..stones {
            let color = if handicap { Color::Black } else { record.game.to_move() };
            let position = record.game.position(color);
            let is_inner = |point: &Point| !position.board.around(*point).touches(Cell::Edge);
            if let Some(point) = random.pick(&position.legal_points().filter(is_inner).collect::<Vec<_>>()) {
                record.play(color, point.into());
            }
        }
        record
    }

    fn set_komi(&mut self, points: f32) {
        let rounded = (2.0 * points.clamp(-KOMI_LIMIT, KOMI_LIMIT)).round() / 2.0;
        self.game.komi = Komi::from_points(rounded.into()).expect("it is within the limit");
        _ = write!(self.line, " komi={}", self.game.komi);
    }

    fn play(&mut self, color: Color, mv: Move) {
        self.game.play(color, mv).expect("only legal moves are chosen");
        _ = write!(self.line, " {}={}", color.letter(), self.game.size().name(mv));
    }

    fn mark(&mut self) {
        _ = write!(self.line, " {}?", self.game.to_move().letter());
    }

    /// Marks the position after a move that is not played: most of what a search sees is like that.
    fn mark_aside(&mut self, color: Color, mv: Move) {
        self.play(color, mv);
        self.mark();
        self.game.undo();
        self.line += " undo";
    }
}

struct Player<'a> {
    analyser: Analyser,
    evaluator: NetEvaluator<'a>,
    limits: Limits,
    random: Random,
}

impl Player<'_> {
    fn play_out(&mut self, record: &mut Record) {
        let random = &mut self.random;
        let searched = [0.0, 0.5, 0.85, 0.95][random.below(4)];
        let noise = [0.0, 0.01, 0.02, 0.06][random.below(4)];
        let temperature = 0.7 + 0.5 * random.fraction();
        let (to_the_end, evened) = (random.chance(0.25), random.chance(0.7));
        let mut one_sided = 0;
        for _ in 0..2 * record.game.size().area() {
            let mover = record.game.to_move();
            let position = record.game.position(mover);
            let (value, priors, is_open) = self.look(&position);
            // Settled positions teach less.
            if is_open || self.random.chance(0.5) {
                record.mark();
            }
            let is_decided = (value.win - 0.5).abs() > 0.45;
            let mv = if self.random.chance(noise) {
                self.sample(&priors, 5.0, None)
            } else if !is_decided && self.random.chance(searched) {
                let query =
                    Query::new(&position, Method::Network, self.limits, self.random.below(1 << 30) as u64);
                Some(self.analyser.search(query, &mut ()).best().mv)
            } else {
                self.sample(&priors, temperature, None)
            };
            if !is_decided
                && self.random.chance(0.3)
                && let Some(other @ Move::Play(_)) = self.sample(&priors, 1.2, mv)
            {
                record.mark_aside(mover, other);
            }
            if is_decided && evened && self.random.chance(0.5) {
                record.set_komi(position.komi.points() + value.lead + 3.0 * spread(&mut self.random));
            }
            record.play(mover, mv.unwrap_or(Move::Pass));
            one_sided = if is_decided { one_sided + 1 } else { 0 };
            if record.game.passes() >= 2 || one_sided >= 5 && !to_the_end {
                return;
            }
        }
    }

    /// The network's value and priors, and whether much of the board is still unsettled.
    fn look(&mut self, position: &Position) -> (Value, Priors, bool) {
        let size = position.board.size();
        let (mut priors, mut sum) = (Priors::new(), OwnershipSum::new());
        let request = Request { priors: Some(&mut priors), ownership: Some(&mut sum) };
        let value = self.evaluator.evaluate(position, request, &mut self.random);
        let ownership = sum.mean(size);
        let unsettled = size.points().filter(|&point| ownership[point].abs() < 0.6).count();
        (value, priors, 10 * unsettled > size.area())
    }

    fn sample(&mut self, priors: &Priors, temperature: f32, except: Option<Move>) -> Option<Move> {
        let others = priors.iter().filter(|&&(mv, _)| Some(mv) != except);
        self.random.pick_weighted(others.map(|&(mv, prior)| (mv, prior.powf(temperature.recip()))))
    }
}

/// From -1 to 1, and most often near 0.
fn spread(random: &mut Random) -> f32 {
    random.fraction() - random.fraction()
}
