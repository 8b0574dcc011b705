//! Searches positions at full strength, several at a time.
//!
//! Each search has one thread and starts from nothing. Short searches gain little from sharing a
//! tree, and this way a result depends only on the position, the effort and the seed.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::Sender;

use super::effort::Effort;
use crate::engine::{Analyser, Engine, Method, Networks, Query, StartError};
use crate::eval::{self, ModelOptions, Ownership, Value};
use crate::rules::{Color, Move, Position, Size, Symmetry, mix};
use crate::search::{Observer, Report};
use crate::system::watch;

/// A round of a review seldom has more searches than this, so more threads would be idle.
const MOST_THREADS: usize = 16;
const LONGEST_LINE: usize = 6;
/// A move that loses no more than this is as good as the best.
const TOLERANCE: f32 = 1.0;
/// From this prior on, the network sees a move at first sight.
const OBVIOUS: f32 = 0.2;

/// The result of searching one position.
#[derive(Clone)]
pub struct Look {
    pub value: Value,
    pub ownership: Ownership,
    /// The best move, and how the game might go on from it.
    pub line: Vec<Move>,
    /// The best move, and the others that were tried and found as good.
    pub good_moves: Vec<Move>,
    pub(super) obvious_moves: Vec<Move>,
    /// The second best move, if another was tried.
    pub(super) runner_up: Option<(Move, Value)>,
    /// The standard deviation of the final score. It is 0 for playouts, whose scores vary however settled the
    /// position is.
    pub(super) spread: f32,
    /// What tengen's own network says without a search. For the other evaluators, it is `value`.
    pub(super) first_sight: Value,
}

impl Look {
    fn new(report: Report, size: Size, method: Method) -> Self {
        let (best, mut ownership) = (report.best(), Ownership::new(0.0));
        let territory = report.territory.as_ref().expect("the query has asked for it");
        size.points().zip(territory.means(size)).for_each(|(point, owner)| ownership[point] = owner);
        let good = report.candidates.iter().filter(|other| {
            50 * other.visits >= best.visits
                && other.value.lead_of(report.mover) >= best.value.lead_of(report.mover) - TOLERANCE
                && other.value.win_of(report.mover) >= best.value.win_of(report.mover) - 0.1
        });
        let obvious = report.priors.iter().filter(|&&(_, prior)| prior >= OBVIOUS);
        Self {
            value: best.value,
            line: [best.mv].into_iter().chain(best.line.iter().copied().skip(1)).take(LONGEST_LINE).collect(),
            good_moves: good.map(|candidate| candidate.mv).collect(),
            obvious_moves: obvious.map(|&(mv, _)| mv).collect(),
            runner_up: report.candidates.get(1).map(|second| (second.mv, second.value)),
            spread: if method == Method::Playouts { 0.0 } else { report.doubt.score },
            first_sight: best.value,
            ownership,
        }
    }

    /// A look that knows of no move but those in `line`.
    #[cfg(test)]
    pub(super) fn plain(value: Value, ownership: Ownership, line: Vec<Move>) -> Self {
        let good_moves = vec![line[0]];
        Self {
            value,
            ownership,
            line,
            good_moves,
            obvious_moves: Vec::new(),
            runner_up: None,
            spread: 0.0,
            first_sight: value,
        }
    }

    /// The best move that was tried apart from `played`, and the lead that it gives to `color`.
    pub(super) fn best_but(&self, played: Move, color: Color) -> Option<(Move, f32)> {
        let (mv, value) = if played == self.line[0] { self.runner_up? } else { (self.line[0], self.value) };
        Some((mv, value.lead_of(color)))
    }

    /// Takes note that `played`, which led to `after`, has proved better than every other move.
    pub(super) fn learn(&mut self, played: Move, after: &Self) {
        self.line = [played].iter().chain(&after.line).copied().take(LONGEST_LINE).collect();
        self.good_moves = vec![played];
    }

    /// The points that `color` lost by playing `played` here, which led to `after`.
    pub(super) fn loss(&self, color: Color, played: Move, after: &Self) -> f32 {
        let fall = self.value.lead_of(color) - after.value.lead_of(color);
        if played == self.line[0] { 0.0 } else { fall.max(0.0) }
    }
}

/// How a batch of positions is searched.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub effort: Effort,
    /// Whether the built-in network searches, even if there is a model.
    pub is_screen: bool,
    /// Networks learn from strong players, so they take it that the last move had a point and needs an answer.
    /// That misleads them after a weak move.
    pub hides_history: bool,
    /// Searches in different streams see the positions in different symmetries.
    pub stream: u64,
    /// Whether spare threads help with a model's searches, which then no longer repeat exactly.
    pub is_urgent: bool,
}

impl Manner {
    pub fn new(effort: Effort) -> Self {
        Self { effort, is_screen: false, hides_history: false, stream: 0, is_urgent: false }
    }
}

/// A position to search, and a move that may not be played in it.
pub(super) struct Errand<'a> {
    pub position: &'a Position,
    pub banned: Option<Move>,
}

impl Errand<'_> {
    fn run(
        &self,
        analyser: &mut Analyser,
        manner: Manner,
        seed: u64,
        spare: usize,
        observer: &mut dyn Observer,
    ) -> Look {
        let (mut position, size) = (self.position.clone(), self.position.board.size());
        if manner.hides_history {
            // Passes stay, because they decide when the game ends.
            position.recent = position.recent.map(|mv| mv.filter(|&mv| mv == Move::Pass));
        }
        let wanted = if manner.is_screen { Method::Network } else { Method::Model };
        let method = analyser.resources().networks.available(wanted, size);
        let query = Query {
            model: ModelOptions { ignores_history: manner.hides_history, ..ModelOptions::default() },
            admits: &|mv| Some(mv) != self.banned,
            ownership: true,
            threads: if method == Method::Model { spare.max(1) } else { 1 },
            ..Query::new(&position, method, manner.effort.limits(), seed ^ position.key())
        };
        analyser.forget();
        let mut look = Look::new(analyser.search(query, observer), size, method);
        if method == Method::Network {
            let network = analyser.resources().networks.own.on(size);
            look.first_sight = eval::Look::new(network, &position, Symmetry::IDENTITY).forecast.value;
        }
        look
    }
}

pub struct Appraiser {
    analysers: Vec<Analyser>,
    seed: u64,
    /// The effort for each position, if the command line has set one.
    pub(super) flagged: Option<Effort>,
}

impl Appraiser {
    /// Borrows the engine's threads, and as much memory as it has set aside for analysis.
    pub fn new(engine: &Engine) -> Result<Self, StartError> {
        let settings = &engine.settings;
        let threads = settings.threads.min(MOST_THREADS).min(settings.memory_mb);
        let sixteenth = settings.memory_mb.saturating_mul(3 << 13) / threads;
        let analyser = |_| {
            Analyser::sharing(engine.resources().with_own_cache(sixteenth)?, sixteenth.saturating_mul(15))
        };
        Ok(Self {
            analysers: (0..threads).map(analyser).collect::<Result<_, _>>()?,
            // A game that is reviewed twice should get the same review.
            seed: settings.seed.unwrap_or(0),
            flagged: Effort::flagged(settings),
        })
    }

    pub fn networks(&self) -> &Networks {
        &self.analysers[0].resources().networks
    }

    pub(super) fn threads(&self) -> usize {
        self.analysers.len()
    }

    /// Runs the searches in parallel. If the observer stops them, the result ends before the first unfinished one.
    pub(super) fn look(
        &mut self,
        errands: &[Errand],
        manner: Manner,
        observer: &mut dyn Observer,
    ) -> Vec<Look> {
        let (next, stop) = (&AtomicUsize::new(0), &AtomicBool::new(false));
        let seed = mix(self.seed).wrapping_add(manner.stream);
        let spare = if manner.is_urgent { self.threads() / errands.len().max(1) } else { 1 };
        let work = &|analyser: &mut Analyser, sender: Sender<_>| {
            while let index = next.fetch_add(1, Relaxed)
                && let Some(errand) = errands.get(index).filter(|_| !stop.load(Relaxed))
            {
                let look = errand.run(analyser, manner, seed, spare, &mut || !stop.load(Relaxed));
                if !stop.load(Relaxed) {
                    _ = sender.send((index, look));
                }
            }
        };
        let analysers = self.analysers.iter_mut().take(errands.len());
        let mut looks = std::thread::scope(|scope| {
            let start = |sender: Sender<_>| {
                for analyser in analysers {
                    let sender = sender.clone();
                    scope.spawn(move || work(analyser, sender));
                }
            };
            watch(start, || _ = stop.fetch_or(!observer.go_on(), Relaxed))
        });
        looks.sort_by_key(|&(index, _)| index);
        looks.into_iter().zip(0..).map_while(|((index, look), due)| (index == due).then_some(look)).collect()
    }
}
