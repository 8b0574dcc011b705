//! Plays both sides of a game. Each game has a random style, so that the network sees all kinds of play.

use std::sync::Arc;

use crate::engine::{Analyser, Method, Networks, Query};
use crate::eval::{Evaluator, NetEvaluator, OwnershipSum, Priors, Random, Request, Value};
use crate::lab::shard::{Notes, Record};
use crate::rules::{Cell, Color, Komi, Move, Point, Position, Size};
use crate::search::Limits;
use crate::system::Outcome;

const MEMORY_MB: usize = 16;
/// The largest komi that the network's input can express.
const KOMI_LIMIT: f32 = 30.0;
/// The share of the unsearched games that the weak network plays.
const WEAK_SHARE: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Settings {
    /// Self-play ends once it has marked this many positions.
    pub positions: usize,
    pub size: Size,
    /// The simulations behind a searched move.
    pub playouts: u64,
    /// The share of the games in which some moves are searched.
    pub searched: f32,
    /// The mean number of asides for each marked position. An aside is the position after a move that the
    /// game does not play.
    pub asides: f32,
    /// The share of the undecided positions that are marked.
    pub marked: f32,
    pub seed: u64,
}

/// How one game is played.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Whether the rated levels' network plays it, whose games look more like people's.
    weak: bool,
    /// The share of the moves that are searched.
    searched: f32,
    /// The share of the moves that are drawn as a beginner might play them.
    noise: f32,
    temperature: f32,
    /// The share of the positions that are marked.
    marked: f32,
    /// Whether the game goes on after it is decided.
    to_the_end: bool,
    /// Whether the komi of a decided game is changed to make it even again.
    evened: bool,
}

/// What the network makes of a position.
pub(super) struct Look {
    pub position: Position,
    pub value: Value,
    pub priors: Priors,
    /// Whether much of the board is still unsettled.
    is_open: bool,
}

impl Look {
    fn is_decided(&self) -> bool {
        (self.value.win - 0.5).abs() > 0.45
    }

    /// Scales the chance that the position is marked. Settled and decided positions teach less.
    fn interest(&self) -> f32 {
        (if self.is_open { 1.0 } else { 0.6 }) * if self.is_decided() { 0.45 } else { 1.0 }
    }

    fn guess(&self) -> Option<(Move, f32)> {
        let &(favourite, _) = self.priors.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((favourite, self.value.win_of(self.position.to_move)))
    }
}

pub(super) struct Player<'a> {
    pub settings: Settings,
    pub random: Random,
    analyser: Analyser,
    strong: NetEvaluator<'a>,
    weak: NetEvaluator<'a>,
}

impl<'a> Player<'a> {
    pub fn new(settings: Settings, networks: &'a Arc<Networks>) -> Outcome<Self> {
        Ok(Self {
            settings,
            random: Random::new(settings.seed, 0),
            analyser: Analyser::new(networks.clone(), 1, MEMORY_MB)?,
            strong: NetEvaluator::new(networks.own.on(settings.size), None, settings.size),
            weak: NetEvaluator::new(&networks.small, None, settings.size),
        })
    }

    pub fn game(&mut self) -> Record {
        let (mut record, style) = (self.open(), self.style());
        self.play_on(&mut record, style, 3 * self.settings.size.area());
        record
    }

    /// Plays a few moves on from a position that the trainer wants to see more of.
    pub fn branch(&mut self, mut record: Record) -> Record {
        let style = Style { weak: false, noise: 0.0, marked: self.settings.marked.sqrt(), ..self.style() };
        self.play_on(&mut record, style, 6);
        record
    }

    pub fn style(&mut self) -> Style {
        let random = &mut self.random;
        let searched =
            if random.chance(self.settings.searched) { [0.4, 0.7, 0.9][random.below(3)] } else { 0.0 };
        let weak = searched == 0.0 && random.chance(WEAK_SHARE);
        Style {
            weak,
            searched,
            noise: if weak { [0.0, 0.03, 0.1, 0.35] } else { [0.0, 0.0, 0.01, 0.04] }[random.below(4)],
            temperature: 0.5 + 0.6 * random.fraction(),
            marked: self.settings.marked,
            to_the_end: random.chance(0.3),
            evened: random.chance(0.6),
        }
    }

    /// Sets the komi and places a handicap or a few random stones, none of them on the edge.
    fn open(&mut self) -> Record {
        let (size, random) = (self.settings.size, &mut self.random);
        let mut record = Record::new(size);
        if random.chance(0.35) {
            set_komi(&mut record, 5.0 + 20.0 * spread(random));
        }
        let handicap = random.chance(0.08);
        let stones = if handicap {
            2 + random.below(size.mean_side() / 2)
        } else {
            [0, 0, 1, 2, 2, 2, 3, 4][random.below(8)]
        };
        if handicap && random.chance(0.6) {
            set_komi(&mut record, 0.5 + [0, stones][random.below(2)] as f32);
            let fixed = crate::rules::handicap::fixed(size, stones).unwrap_or_default();
            fixed.into_iter().for_each(|point| record.play(Color::Black, point.into()));
        }
        let placed = record.game.moves().len();
        for _ in placed..stones {
            let color = if handicap { Color::Black } else { record.game.to_move() };
            let position = record.game.position(color);
            let is_inner = |point: &Point| !position.board.around(*point).touches(Cell::Edge);
            if let Some(point) = random.pick(&position.legal_points().filter(is_inner).collect::<Vec<_>>()) {
                record.play(color, point.into());
            }
        }
        record
    }

    /// Plays an opening without searching or marking, as the background for a made-up shape.
    pub fn backdrop(&mut self, moves: usize) -> Record {
        let mut record = self.open();
        for _ in 0..moves {
            let look = self.look(&record, true);
            let mv = self.sample(&look.priors, 1.0, |mv| mv != Move::Pass);
            record.play(look.position.to_move, mv.unwrap_or(Move::Pass));
        }
        record
    }

    pub fn play_on(&mut self, record: &mut Record, style: Style, moves: usize) {
        let mut one_sided = 0;
        for _ in 0..moves {
            let look = self.look(record, style.weak);
            let mut notes = Notes { guess: look.guess().filter(|_| !style.weak), ..Notes::default() };
            let is_marked = self.keeps(style.marked * look.interest());
            let mv = self.choose(
                &look,
                if is_marked { style } else { Style { searched: 0.0, ..style } },
                &mut notes,
            );
            // Passes are rare and come when the interest is lowest, so they get a second chance to be marked.
            if is_marked || mv == Move::Pass && self.keeps(style.marked * (1.0 - look.interest())) {
                self.mark(record, &look, &notes, mv);
            }
            if look.is_decided() && style.evened && self.random.chance(0.5) {
                self.even(record, &look);
            }
            record.play(look.position.to_move, mv);
            one_sided = if look.is_decided() { one_sided + 1 } else { 0 };
            if record.game.passes() >= 2 {
                if self.keeps(style.marked.sqrt()) {
                    record.mark(&Notes::default());
                }
                return;
            } else if one_sided >= 5 && !style.to_the_end {
                return;
            }
        }
    }

    /// Decides whether to mark a position. A share of 1 uses up no random number.
    pub fn keeps(&mut self, share: f32) -> bool {
        share >= 1.0 || self.random.chance(share)
    }

    fn choose(&mut self, look: &Look, style: Style, notes: &mut Notes) -> Move {
        let position = &look.position;
        let mv = if self.random.chance(style.noise) {
            self.beginners_move(look)
        } else if !look.is_decided() && self.random.chance(style.searched) {
            let limits = Limits::of(self.settings.playouts);
            let query = Query::new(position, Method::Network, limits, self.random.below(1 << 30) as u64);
            let report = self.analyser.search(query, &mut ());
            let value = report.best().value;
            notes.search = Some((value.win_of(position.to_move), value.lead_of(position.to_move)));
            Some(report.best().mv)
        } else {
            self.sample(&look.priors, style.temperature, |_| true)
        };
        mv.unwrap_or(Move::Pass)
    }

    /// Draws a move from a very flat policy, mostly near the last move. Now and then it passes early.
    fn beginners_move(&mut self, look: &Look) -> Option<Move> {
        let near = look.position.last_point().filter(|_| self.random.chance(0.6));
        let is_near =
            |mv: Move| near.is_none_or(|last| mv.point().is_some_and(|point| point.distance(last) <= 5));
        self.sample(&look.priors, 5.0, is_near).filter(|_| !self.random.chance(0.04))
    }

    /// Marks the position and some asides. Most positions that a search evaluates follow moves that would not
    /// be played, so the network must learn those too.
    pub fn mark(&mut self, record: &mut Record, look: &Look, notes: &Notes, played: Move) {
        record.mark(notes);
        let mean = self.settings.asides * if look.is_decided() { 0.3 } else { 1.0 };
        let mut taken = vec![played];
        for _ in 0..(mean + self.random.fraction()) as usize {
            let pass = self.random.chance(0.02) && !taken.contains(&Move::Pass);
            let other = if pass {
                Some(Move::Pass)
            } else {
                self.sample(&look.priors, 1.2, |mv| !taken.contains(&mv))
            };
            if let Some(other) = other {
                taken.push(other);
                record.play(look.position.to_move, other);
                record.mark(&Notes::default());
                record.undo();
            }
        }
    }

    /// Changes the komi so that the game is about even.
    pub fn even(&mut self, record: &mut Record, look: &Look) {
        set_komi(record, look.position.komi.points() + look.value.lead + 3.0 * spread(&mut self.random));
    }

    pub fn look(&mut self, record: &Record, weak: bool) -> Look {
        let (position, size) = (record.game.position(record.game.to_move()), self.settings.size);
        let (mut priors, mut sum) = (Priors::new(), OwnershipSum::new());
        let request = Request { priors: Some(&mut priors), ownership: Some(&mut sum) };
        let evaluator = if weak { &mut self.weak } else { &mut self.strong };
        let value = evaluator.evaluate(&position, request, &mut self.random);
        let ownership = sum.mean(size);
        let unsettled = size.points().filter(|&point| ownership[point].abs() < 0.6).count();
        Look { position, value, priors, is_open: 10 * unsettled > size.area() }
    }

    pub fn sample(
        &mut self,
        priors: &Priors,
        temperature: f32,
        admits: impl Fn(Move) -> bool,
    ) -> Option<Move> {
        let admitted = priors.iter().filter(|&&(mv, _)| admits(mv));
        let weights: Priors = admitted.map(|&(mv, prior)| (mv, prior.powf(temperature.recip()))).collect();
        self.random.pick_weighted(weights.iter().copied())
    }
}

fn set_komi(record: &mut Record, points: f32) {
    let rounded = (2.0 * points.clamp(-KOMI_LIMIT, KOMI_LIMIT)).round() / 2.0;
    record.set_komi(Komi::from_points(rounded.into()).expect("it is within the limit"));
}

/// From -1 to 1, and most often near 0.
fn spread(random: &mut Random) -> f32 {
    random.fraction() - random.fraction()
}
