//! Monte Carlo tree search: one tree, grown by all threads of a rayon pool. With a network the tree becomes a
//! graph, in which lines that reach the same position share what is known about it.
//!
//! Read `worker` for one simulation, `puct` and `rave` for the choice of a move within it, `choice` for the move
//! that is played, and `tree` for the memory that the threads share. `averaged` values positions with tengen's own
//! networks, and `weighted` with KataGo's. For those, `root` has the first moves and `batch` the work of a thread.

mod arena;
mod averaged;
mod batch;
mod choice;
mod focus;
mod formula;
mod graph;
mod job;
mod limits;
#[cfg(all(test, target_arch = "x86_64"))]
mod loom_tests;
#[cfg(test)]
mod model_tests;
mod priors;
mod progress;
mod puct;
mod rave;
mod report;
mod root;
mod scale;
mod survey;
#[cfg(test)]
mod tests;
mod tree;
mod tuning;
mod weighted;
mod worker;

use std::sync::mpsc::Sender;
use std::time::Instant;

pub use focus::{Bans, Focus};
pub use job::Job;
pub use limits::{Limits, Pace};
pub use report::{Candidate, Details, Doubt, Report};
pub use survey::Territory;
pub use tree::Tree;
pub use tuning::tuning;

use self::formula::Formula;
use self::progress::{Progress, Shared};
use self::worker::Worker;
use crate::eval::{Method, Random, atomics};
use crate::rules::mix;
use crate::system::watch;

/// Watches a search from the thread that started it.
pub trait Observer {
    /// The search asks this every few milliseconds. Once it has said no, it must keep saying so.
    fn go_on(&mut self) -> bool;

    /// This is called as often, during the searches that are worth showing. `report` builds the state so far.
    fn show(&mut self, _report: &dyn Fn() -> Report) {}
}

/// For a search that nobody watches.
impl Observer for () {
    fn go_on(&mut self) -> bool {
        true
    }
}

/// For an observer that only decides whether the search goes on, and is shown nothing.
impl<F: FnMut() -> bool> Observer for F {
    fn go_on(&mut self) -> bool {
        self()
    }
}

/// Searches until a limit is reached or the observer has had enough. With one thread and a limit on
/// simulations alone, the result depends only on the job and on what the tree held.
pub fn run(pool: &rayon::ThreadPool, tree: &mut Tree, job: &Job, observer: &mut dyn Observer) -> Report {
    tree.move_root(job.position, job.method);
    let root = Worker::new(tree, job, Formula::new(tree, job, 0.0), Random::new(job.seed, 0)).visit_root();
    let (progress, started) = (&Progress::begin(tree, job, root), Instant::now());
    let mut seed = job.seed;
    loop {
        let shared = &Shared { tree, job, progress };
        let work = &|number: usize, running: Sender<()>| {
            let worker = Worker::new(shared.tree, job, shared.formula(), Random::new(seed, 1 + number));
            if job.method == Method::Model {
                worker.work_in_batches(shared, number)
            } else {
                worker.work(shared)
            }
            drop(running);
        };
        let mut run_with = |spawn: &dyn Fn(usize, Sender<()>)| {
            let start =
                |running: Sender<()>| (0..job.threads).for_each(|number| spawn(number, running.clone()));
            watch(start, || check(shared, started, observer));
        };
        if job.method == Method::Model {
            // A model splits its evaluations over the pool. A thread of the pool that waits for such a part
            // takes up any other job, so these workers, which may run for hours, must not be among the jobs.
            std::thread::scope(|scope| {
                run_with(&|number, running| _ = scope.spawn(move || work(number, running)))
            });
        } else {
            pool.in_place_scope(|scope| {
                run_with(&|number, running| scope.spawn(move |_| work(number, running)))
            });
        }
        if !shared.needs_room() || shared.is_over(progress.started()) {
            // A later search of this tree may have another temperature.
            shared.edges().set_priors(progress.priors.iter().copied());
            return Report::new(shared);
        }
        check(shared, started, observer);
        tree.move_root(job.position, job.method);
        seed = mix(seed);
    }
}

/// Shows the observer the search, and stops it if the observer or the pace has had enough.
fn check(shared: &Shared, started: Instant, observer: &mut dyn Observer) {
    let standing = &|| choice::standing(shared);
    let paced_out = shared.job.limits.pace.is_some_and(|pace| pace.is_enough(started, standing));
    observer.show(&|| Report::new(shared));
    if paced_out || !observer.go_on() {
        shared.progress.stop();
    }
}
