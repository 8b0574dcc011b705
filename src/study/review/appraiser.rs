//! Searches positions at full strength, several at a time.
//!
//! Each search has one thread and starts from nothing. Short searches gain little from sharing a
//! tree, and this way a result depends only on the position, the effort and the seed.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::Sender;

use super::effort::Effort;
use crate::engine::{Analyser, Engine, Method, Networks, Query, StartError};
use crate::eval::{Ownership, Value};
use crate::rules::{Color, Move, Position, Size, mix};
use crate::search::{Observer, Report};
use crate::system::watch;

/// A round of a review seldom has more searches than this, so more threads would be idle.
const MOST_THREADS: usize = 16;
const LONGEST_LINE: usize = 6;
/// A move that loses no more than this is as good as the best.
const TOLERANCE: f32 = 1.0;

/// The result of searching one position.
#[derive(Clone)]
pub struct Look {
    pub value: Value,
    pub ownership: Ownership,
    /// The best move, and how the game might go on from it.
    pub line: Vec<Move>,
    /// The best move, and the others that were tried and found as good.
    pub good_moves: Vec<Move>,
}

impl Look {
    fn new(report: Report, size: Size) -> Self {
        let (best, mut ownership) = (report.best(), Ownership::new(0.0));
        let territory = report.territory.as_ref().expect("the query has asked for it");
        size.points().zip(territory.means(size)).for_each(|(point, owner)| ownership[point] = owner);
        let good = report.candidates.iter().filter(|other| {
            50 * other.visits >= best.visits
                && other.value.lead_of(report.mover) >= best.value.lead_of(report.mover) - TOLERANCE
                && other.value.win_of(report.mover) >= best.value.win_of(report.mover) - 0.1
        });
        Self {
            value: best.value,
            line: [best.mv].into_iter().chain(best.line.iter().copied().skip(1)).take(LONGEST_LINE).collect(),
            good_moves: good.map(|candidate| candidate.mv).collect(),
            ownership,
        }
    }

    /// The points that `color` lost by playing `played` here, which led to `after`.
    pub(super) fn loss(&self, color: Color, played: Move, after: &Self) -> f32 {
        let fall = self.value.lead_of(color) - after.value.lead_of(color);
        if played == self.line[0] { 0.0 } else { fall.max(0.0) }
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

    /// Searches the positions in parallel. Returns `None` if the observer has stopped that.
    pub(super) fn look(
        &mut self,
        positions: &[&Position],
        effort: Effort,
        observer: &mut dyn Observer,
    ) -> Option<Vec<Look>> {
        let (next, stop, seed) = (&AtomicUsize::new(0), &AtomicBool::new(false), mix(self.seed));
        // With fewer positions than threads, a model can share each evaluation among the spare ones.
        let spare = self.threads() / positions.len().max(1);
        let work = &|analyser: &mut Analyser, sender: Sender<_>| {
            while let index = next.fetch_add(1, Relaxed)
                && let Some(position) = positions.get(index).filter(|_| !stop.load(Relaxed))
            {
                let size = position.board.size();
                let method = analyser.resources().networks.strongest(size);
                let query = Query::new(position, method, effort.limits(), seed ^ position.key());
                let threads = if method == Method::Model { spare.max(1) } else { 1 };
                analyser.forget();
                let report =
                    analyser.search(Query { ownership: true, threads, ..query }, &mut || !stop.load(Relaxed));
                _ = sender.send((index, Look::new(report, size)));
            }
        };
        let analysers = self.analysers.iter_mut().take(positions.len());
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
        (!stop.load(Relaxed)).then(|| looks.into_iter().map(|(_, look)| look).collect())
    }
}
