//! Judges which stones are dead. The count, the status lists and the decision to pass all rely on it.
//!
//! It works in five steps. `orientation` turns the board to a standard view. `outlook` plays it out many
//! times, which gives an estimate. `proofs` overrules the estimate with Benson's test and the solver,
//! `standoffs` keeps the fights that neither side can win, and `verdict` reads the status of each chain.

mod estimate;
mod orientation;
mod outlook;
mod proofs;
mod standoffs;
#[cfg(test)]
mod tests;
mod verdict;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Sender;

use rayon::ThreadPool;

use self::estimate::Estimate;
use self::orientation::Orientation;
use self::verdict::verdict;
pub use self::verdict::{Judgement, Status};
use super::{Method, Networks};
use crate::net::Network;
use crate::rules::{Board, Size};
use crate::system::watch;

/// A judge shares no tree, cache or seed with any search, and always uses the small network. So its
/// verdict is the same at every level, and whatever was searched before.
pub struct Judge {
    networks: Arc<Networks>,
    pool: Arc<ThreadPool>,
    /// The last complete estimate, with the size and hash of the turned board that it is for.
    last: Option<((Size, u64), Estimate)>,
}

impl Judge {
    pub fn new(networks: Arc<Networks>, pool: Arc<ThreadPool>) -> Self {
        Self { networks, pool, last: None }
    }

    /// The judgement depends on the stones alone, and takes a bounded amount of work. That work runs on
    /// the pool, while the calling thread calls `go_on` every few milliseconds. If that returns false, a
    /// rougher judgement comes back at once, and is not remembered.
    pub fn judge(&mut self, board: &Board, mut go_on: impl FnMut() -> bool) -> Judgement {
        let orientation = Orientation::of(board);
        let turned = &orientation.board;
        let key = (turned.size(), turned.hash());
        let conclude = |estimate: &Estimate| verdict(board, &orientation.turn_back(estimate));
        if let Some((_, known)) = self.last.as_ref().filter(|(judged, _)| *judged == key) {
            return conclude(known);
        }
        let method = self.networks.available(Method::RatedNetwork, board.size());
        let network = (method != Method::Playouts).then_some(&self.networks.small);
        let stop = AtomicBool::new(!go_on());
        let stopped = || stop.load(Relaxed);
        let mut results = self.pool.in_place_scope(|scope| {
            let start = |done: Sender<_>| {
                scope.spawn(move |_| _ = done.send((examine(turned, network, &stopped), !stopped())));
            };
            watch(start, || stop.store(stopped() || !go_on(), Relaxed))
        });
        let (estimate, is_complete) = results.pop().expect("the scope passes a panic on");
        let judgement = conclude(&estimate);
        if is_complete {
            self.last = Some((key, estimate));
        }
        judgement
    }
}

fn examine(board: &Board, network: Option<&Network>, stopped: &(dyn Fn() -> bool + Sync)) -> Estimate {
    let mut estimate = outlook::estimate(board, network, stopped);
    proofs::overrule(board, &mut estimate, stopped);
    standoffs::overrule(board, &mut estimate);
    estimate
}
