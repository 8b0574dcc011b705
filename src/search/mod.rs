//! Monte Carlo tree search: one tree, grown by all threads of a rayon pool.
//!
//! Read `worker` for one simulation, `select` for the choice of a move within it, and `tree` for
//! the memory that they share.

mod arena;
mod focus;
mod graph;
mod ladders;
mod limits;
#[cfg(all(test, target_arch = "x86_64"))]
mod orderings;
mod report;
mod select;
mod shared;
mod survey;
#[cfg(test)]
mod tests;
mod tree;
mod tuning;
mod worker;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

pub use focus::{Bans, Focus};
pub use limits::{Limits, Pace};
pub use report::{Candidate, Doubt, Report};
pub use select::Guide;
pub use survey::Territory;
pub use tree::Tree;
pub use tuning::tuning;

use self::shared::{Progress, Shared};
use self::worker::Worker;
use crate::eval::{Evaluator, Random, atomics};
use crate::rules::{Move, Position, mix};

/// How often the calling thread looks at the clock and asks its observer.
const POLL: Duration = Duration::from_millis(4);

/// One search.
pub struct Job<'a> {
    pub position: &'a Position,
    pub guide: Guide,
    /// Makes each thread's evaluator.
    pub evaluator: &'a (dyn Fn() -> Box<dyn Evaluator + 'a> + Sync),
    /// The moves that may be chosen. If it admits none, the pass may be.
    pub admits: &'a (dyn Fn(Move) -> bool + Sync),
    /// Its bans must be those under which the tree has grown.
    pub focus: &'a Focus,
    pub limits: Limits,
    pub threads: usize,
    pub seed: u64,
    /// Whether reports carry ownership, which costs a little speed.
    pub ownership: bool,
}

/// Watches a search from the thread that started it.
pub trait Observer {
    /// Asked every few milliseconds. Once it has said no, it keeps to that.
    fn go_on(&mut self) -> bool;

    /// Called as often, during the searches that are worth showing. `report` builds the state so far.
    fn show(&mut self, _report: &dyn Fn() -> Report) {}
}

/// For a search that nobody watches.
impl Observer for () {
    fn go_on(&mut self) -> bool {
        true
    }
}

/// Searches until a limit is reached or the observer has had enough. With one thread and a limit on
/// simulations alone, the result depends only on the job and on what the tree held.
pub fn run(pool: &rayon::ThreadPool, tree: &mut Tree, job: &Job, observer: &mut dyn Observer) -> Report {
    tree.move_root(job.position, job.guide);
    let (progress, started) = (&Progress::begin(tree, job), Instant::now());
    let mut seed = job.seed;
    loop {
        let shared = &Shared { tree, job, progress };
        let (running, finished) = mpsc::channel::<()>();
        pool.in_place_scope(|scope| {
            for stream in 1..=job.threads {
                let running = running.clone();
                scope.spawn(move |_| {
                    Worker::new(shared.tree, job, Random::new(seed, stream)).work(shared);
                    drop(running);
                });
            }
            drop(running);
            while finished.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                watch(shared, started, observer);
            }
        });
        if !shared.needs_room() || shared.is_over(progress.started()) {
            return shared.finish();
        }
        watch(shared, started, observer);
        tree.move_root(job.position, job.guide);
        seed = mix(seed);
    }
}

fn watch(shared: &Shared, started: Instant, observer: &mut dyn Observer) {
    let paced_out = shared.job.limits.pace.is_some_and(|pace| pace.is_enough(started, &|| shared.standing()));
    observer.show(&|| Report::new(shared));
    if paced_out || !observer.go_on() {
        shared.progress.stop.store(true, Relaxed);
    }
}
