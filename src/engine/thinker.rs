//! What thinking needs and keeps: the threads, the trees, the networks and their cache.

use std::sync::Arc;
use std::time::Instant;

use super::{Judge, Judgement, Method, Networks};
use crate::eval::{Cache, Evaluator, Ownership, OwnershipSum, Random, Request};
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
    pool: Arc<rayon::ThreadPool>,
    networks: Arc<Networks>,
    cache: Cache,
    tree: Tree,
    side_tree: Tree,
    judge: Judge,
}

impl Thinker {
    pub fn new(networks: Arc<Networks>, threads: usize, memory_mb: usize) -> Result<Self, StartError> {
        // What is left over covers the list of live nodes that compacting a tree needs.
        let sixteenth = memory_mb.saturating_mul(1 << 16);
        let refused = || StartError::Memory(memory_mb);
        let pool =
            Arc::new(rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build()?);
        Ok(Self {
            judge: Judge::new(networks.clone(), pool.clone()),
            pool,
            networks,
            cache: Cache::new(sixteenth).ok_or_else(refused)?,
            tree: Tree::new(sixteenth.saturating_mul(12)).ok_or_else(refused)?,
            side_tree: Tree::new(sixteenth).ok_or_else(refused)?,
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
        let (networks, cache) = (&*self.networks, &self.cache);
        let evaluator = &|| method.evaluator(networks, Some(cache), position.board.size());
        let guide = match method {
            Method::Playouts => Guide::Rave,
            Method::Network | Method::LadderNetwork => Guide::Puct,
        };
        let threads = threads.min(self.pool.current_num_threads());
        let job = Job { position, guide, evaluator, admits, limits, threads, seed, ownership };
        search::run(&self.pool, if aside { &mut self.side_tree } else { &mut self.tree }, &job, observer)
    }

    /// For looks at single positions, outside any tree.
    pub(super) fn evaluator(&self, method: Method, size: Size) -> Box<dyn Evaluator + '_> {
        method.evaluator(&self.networks, Some(&self.cache), size)
    }

    /// A rough ownership, for the price of a few evaluations.
    pub(super) fn glance(&self, position: &Position) -> Ownership {
        let size = position.board.size();
        let method = Method::strongest(size);
        let mut evaluator = method.evaluator(&self.networks, None, size);
        let (mut sum, mut random) = (OwnershipSum::new(), Random::new(position.key(), 0));
        for _ in 0..if method == Method::Network { 2 } else { 64 } {
            evaluator.evaluate(position, Request { priors: None, ownership: Some(&mut sum) }, &mut random);
        }
        sum.mean(size)
    }

    pub(super) fn judge(&mut self, board: &Board, deadline: Option<Instant>) -> Judgement {
        self.judge.judge(board, || deadline.is_none_or(|deadline| Instant::now() < deadline))
    }
}
