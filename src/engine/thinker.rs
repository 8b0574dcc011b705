//! What thinking needs and keeps: the threads, the trees, the network and its cache.

use std::sync::Arc;
use std::time::Instant;

use super::judge::{self, Judgement};
use crate::eval::{
    Cache, Evaluator, NetEvaluator, Ownership, OwnershipSum, PlayoutEvaluator, Random, Request,
};
use crate::net::Network;
use crate::rules::{Board, Move, Position, Size};
use crate::search::{self, Guide, Job, Limits, Observer, Report, Tree};

/// Reading a ladder keeps a board on the stack for each of its moves.
const STACK_BYTES: usize = 8 << 20;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot reserve {0} MB of memory")]
    Memory(usize),
    #[error("cannot start the search threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

/// How leaves are evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Playouts,
    Network,
}

impl Method {
    /// docs/measurements.md has the matches behind this.
    pub fn strongest(size: Size) -> Self {
        if size.lines() >= 6 { Self::Network } else { Self::Playouts }
    }

    fn evaluator<'a>(
        self,
        network: &'a Network,
        cache: Option<&'a Cache>,
        size: Size,
    ) -> Box<dyn Evaluator + 'a> {
        match self {
            Self::Playouts => Box::new(PlayoutEvaluator::new(size)),
            Self::Network => Box::new(NetEvaluator::new(network, cache, size)),
        }
    }
}

/// One search, as the engine asks for it.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub position: &'a Position,
    pub method: Method,
    pub limits: Limits,
    pub seed: u64,
    pub admits: &'a (dyn Fn(Move) -> bool + Sync),
    pub ownership: bool,
    /// Works in a small tree of its own, and leaves the main one for the next move.
    pub aside: bool,
    /// The most threads to use.
    pub threads: usize,
}

impl<'a> Plan<'a> {
    pub fn new(position: &'a Position, method: Method, limits: Limits, seed: u64) -> Self {
        Self {
            position,
            method,
            limits,
            seed,
            admits: &|_| true,
            ownership: false,
            aside: false,
            threads: usize::MAX,
        }
    }
}

pub struct Thinker {
    pool: rayon::ThreadPool,
    network: Arc<Network>,
    cache: Cache,
    tree: Tree,
    side_tree: Tree,
    judged: Option<((Size, u64), Judgement)>,
}

impl Thinker {
    pub fn new(network: Arc<Network>, threads: usize, memory_mb: usize) -> Result<Self, StartError> {
        // What is left over covers the list of live nodes that compacting a tree needs.
        let sixteenth = memory_mb.saturating_mul(1 << 16);
        let refused = || StartError::Memory(memory_mb);
        Ok(Self {
            pool: rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build()?,
            network,
            cache: Cache::new(sixteenth).ok_or_else(refused)?,
            tree: Tree::new(sixteenth.saturating_mul(12)).ok_or_else(refused)?,
            side_tree: Tree::new(sixteenth).ok_or_else(refused)?,
            judged: None,
        })
    }

    /// Makes the next search independent of all earlier ones.
    pub fn forget(&mut self) {
        self.tree.forget();
        self.side_tree.forget();
        self.cache.clear();
    }

    pub fn search(&mut self, plan: Plan, observer: &mut dyn Observer) -> Report {
        let Plan { position, method, limits, seed, admits, ownership, aside, threads } = plan;
        let (network, cache) = (&*self.network, &self.cache);
        let evaluator = &|| method.evaluator(network, Some(cache), position.board.size());
        let guide = match method {
            Method::Playouts => Guide::Rave,
            Method::Network => Guide::Puct,
        };
        let threads = threads.min(self.pool.current_num_threads());
        let job = Job { position, guide, evaluator, admits, limits, threads, seed, ownership };
        search::run(&self.pool, if aside { &mut self.side_tree } else { &mut self.tree }, &job, observer)
    }

    /// For looks at single positions, outside any tree.
    pub(super) fn evaluator(&self, method: Method, size: Size) -> Box<dyn Evaluator + '_> {
        method.evaluator(&self.network, Some(&self.cache), size)
    }

    /// A rough ownership, for the price of a few evaluations.
    pub(super) fn glance(&self, position: &Position) -> Ownership {
        let size = position.board.size();
        let method = Method::strongest(size);
        let mut evaluator = method.evaluator(&self.network, None, size);
        let (mut sum, mut random) = (OwnershipSum::new(), Random::new(position.key(), 0));
        for _ in 0..if method == Method::Network { 2 } else { 64 } {
            evaluator.evaluate(position, Request { priors: None, ownership: Some(&mut sum) }, &mut random);
        }
        sum.mean(size)
    }

    /// A judgement that had to stop at its deadline is not remembered.
    pub(super) fn judge(&mut self, board: &Board, deadline: Option<Instant>) -> Judgement {
        let key = (board.size(), board.hash());
        if let Some((_, known)) = self.judged.as_ref().filter(|(judged, _)| *judged == key) {
            return known.clone();
        }
        let network = (Method::strongest(board.size()) == Method::Network).then_some(&*self.network);
        let judgement = self.pool.install(|| judge::judge(board, network, deadline));
        if deadline.is_none_or(|deadline| Instant::now() < deadline) {
            self.judged = Some((key, judgement.clone()));
        }
        judgement
    }
}
