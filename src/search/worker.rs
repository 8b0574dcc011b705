//! One thread's simulations: descend, evaluate the leaf, update the path.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::limits::Standing;
use super::tree::{Edge, Edges, Node, Tree};
use super::{Guide, Job, report, select};
use crate::eval::{Evaluator, OwnershipSum, Priors, Random, Request, Value};
use crate::rules::{Color, Move, Position};

/// A line is evaluated where it stands once it is this long.
const MAX_DEPTH: usize = 200;
/// However soon it is stopped, a search tries this many times, so that it has a move to name.
const MIN_SIMULATIONS: u64 = 2;
/// One simulation in this many samples the ownership, if the job wants it.
const OWNERSHIP_EVERY: u64 = 8;

/// What the threads of one search have in common.
pub(super) struct Shared<'a, 'j> {
    pub tree: &'a Tree,
    pub job: &'a Job<'j>,
    pub stop: AtomicBool,
    started: Counter,
    visits_before: u64,
    /// For reports only. Threads never wait for it: they keep their samples and try again later.
    pub ownership: Mutex<OwnershipSum>,
    pass_only: bool,
}

/// On a cache line of its own, as every simulation writes it.
#[repr(align(128))]
struct Counter(AtomicU64);

impl<'a, 'j> Shared<'a, 'j> {
    /// Expands the root and gives each of its moves a node, so that even a full tree can choose.
    pub fn new(tree: &'a Tree, job: &'a Job<'j>) -> Self {
        let mut worker = Worker::new(tree, job, Random::new(job.seed, 0));
        let root = tree.root();
        let is_new = root.claim();
        if is_new || job.ownership {
            let value = worker.evaluate(is_new.then_some(root), job.ownership);
            root.finish_visit(value, false);
        }
        let edges = tree.edges(root).expect("the root has just been given room");
        edges.iter().enumerate().for_each(|(index, _)| _ = tree.enter(edges, index));
        Self {
            tree,
            job,
            stop: false.into(),
            started: Counter(0.into()),
            visits_before: root.visits(),
            ownership: worker.ownership.into(),
            pass_only: !edges.iter().any(|edge| (job.admits)(edge.mv())),
        }
    }

    pub fn admits(&self, edge: Edge) -> bool {
        if self.pass_only { edge.mv() == Move::Pass } else { (self.job.admits)(edge.mv()) }
    }

    pub fn simulations(&self) -> u64 {
        self.tree.root().visits() - self.visits_before
    }

    pub fn standing(&self) -> Standing {
        let mut visits: Vec<u64> =
            report::ranked(self).iter().map(|choice| choice.visits).chain([0, 0]).collect();
        let chosen = visits[0];
        visits.sort_unstable_by(|a, b| b.cmp(a));
        Standing {
            simulations: self.simulations(),
            visits: [visits[0], visits[1]],
            agreed: chosen == visits[0],
        }
    }
}

pub(super) struct Worker<'a, 'j> {
    tree: &'a Tree,
    job: &'a Job<'j>,
    evaluator: Box<dyn Evaluator + 'j>,
    random: Random,
    position: Position,
    /// Each move of the line, with the node that it leads to.
    path: Vec<(Move, Node<'a>)>,
    priors: Priors,
    ownership: OwnershipSum,
}

impl<'a, 'j> Worker<'a, 'j> {
    pub fn new(tree: &'a Tree, job: &'a Job<'j>, random: Random) -> Self {
        let mut position = job.position.clone();
        position.history.reserve(MAX_DEPTH);
        Self {
            tree,
            job,
            evaluator: (job.evaluator)(),
            random,
            path: Vec::with_capacity(MAX_DEPTH),
            priors: Vec::with_capacity(position.board.size().area() + 1),
            position,
            ownership: OwnershipSum::new(),
        }
    }

    pub fn work(mut self, shared: &Shared) {
        let limits = self.job.limits;
        let deadline = limits.pace.map(|pace| pace.deadline());
        loop {
            let number = shared.started.0.fetch_add(1, Relaxed);
            let stopped =
                shared.stop.load(Relaxed) || deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if limits.simulations.is_some_and(|limit| number >= limit) || stopped && number >= MIN_SIMULATIONS
            {
                return;
            }
            let sample = self.job.ownership && number.is_multiple_of(OWNERSHIP_EVERY);
            self.simulate(shared, sample);
            if sample && let Ok(mut total) = shared.ownership.try_lock() {
                total.merge(
                    self.position.board.size(),
                    &std::mem::replace(&mut self.ownership, OwnershipSum::new()),
                );
            }
        }
    }

    fn simulate(&mut self, shared: &Shared, sample_ownership: bool) {
        self.position.rewind_to(self.job.position);
        self.path.clear();
        let mut node = self.tree.root();
        while let Some(edges) = self.tree.edges(node).filter(|_| !self.is_at_end()) {
            let Some((mv, child)) = self.step(shared, node, edges) else { break };
            child.start_visit();
            self.position.play_unchecked(mv);
            self.path.push((mv, child));
            node = child;
        }
        let ripe = node.visits() >= self.job.guide.visits_before_expanding(self.position.board.size());
        let expand = ripe && !self.is_at_end() && !self.tree.is_full() && node.claim();
        let value = self.evaluate(expand.then_some(node), sample_ownership);
        for (_, node) in &self.path {
            node.finish_visit(value, true);
        }
        self.tree.root().finish_visit(value, false);
        self.update_amaf(value);
    }

    /// Two passes end a line. The evaluator values it, since only it can tell the dead stones.
    fn is_at_end(&self) -> bool {
        self.path.len() == MAX_DEPTH
            || !self.path.is_empty() && self.position.recent[..2] == [Some(Move::Pass); 2]
    }

    fn step(&self, shared: &Shared, node: Node, edges: Edges) -> Option<(Move, Node<'a>)> {
        let tree = self.tree;
        let scale = self.job.guide.scale(self.position.board.size(), self.position.to_move, node.value());
        let follow = |index: usize| Some((edges.get(index).mv(), tree.enter(edges, index)?));
        if self.path.is_empty() {
            return follow(scale.select(tree, node, edges, |edge| shared.admits(edge))?);
        }
        follow(scale.select(tree, node, edges, |_| true)?)
            .or_else(|| follow(scale.select(tree, node, edges, |edge| tree.child(edge).is_some())?))
    }

    fn evaluate(&mut self, to_expand: Option<Node>, sample_ownership: bool) -> Value {
        self.priors.clear();
        let request = Request {
            priors: to_expand.map(|_| &mut self.priors),
            ownership: sample_ownership.then_some(&mut self.ownership),
        };
        let value = self.evaluator.evaluate(&self.position, request, &mut self.random);
        if let Some(node) = to_expand {
            self.tree.expand(node, &self.priors);
        }
        value
    }

    /// Credits each move that a node's mover was first to play, anywhere later in the simulation.
    fn update_amaf(&mut self, value: Value) {
        let Some(first_stones) = self.evaluator.first_stones().filter(|_| self.job.guide == Guide::Rave)
        else {
            return;
        };
        let size = self.position.board.size();
        let mut mover: Color = self.position.to_move;
        for (depth, &(mv, _)) in self.path.iter().enumerate().rev() {
            mover = !mover;
            if let Move::Play(point) = mv {
                first_stones[point] = mover.into();
            }
            let parent = depth.checked_sub(1).map_or(self.tree.root(), |above| self.path[above].1);
            let Some(edges) = self.tree.edges(parent) else { continue };
            let result = Guide::Rave.scale(size, mover, value).utility(value);
            // Moves a little beyond the width get their samples before they are first considered.
            let reach = if depth == 0 { usize::MAX } else { 2 * select::width(parent.visits() as f32) };
            for (index, edge) in edges.iter().enumerate().take(reach) {
                let played =
                    edge.mv().point().map_or(mv == Move::Pass, |point| first_stones[point] == mover.into());
                edges.add_amaf(index, f32::from(played), result);
            }
        }
    }
}
