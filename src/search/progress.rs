//! What the threads of one search have in common.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::job::Job;
use super::survey::Survey;
use super::tree::{Edge, Edges, Tree};
use crate::eval::Ownership;
use crate::rules::Move;

/// However soon it is stopped, a search tries this many times, so that it has a move to name.
const MIN_SIMULATIONS: u64 = 2;

/// On a cache line of its own, as every simulation writes it.
#[repr(align(128))]
struct Counter(AtomicU64);

/// The state of a search outside the tree, so that it lasts while the tree is pruned.
pub(super) struct Progress {
    pub stop: AtomicBool,
    started: Counter,
    visits_before: u64,
    pass_only: bool,
    /// For each of the root's edges: its prior as the evaluator gave it, and whether an earlier search tried it.
    pub priors: Vec<f32>,
    pub kept: Vec<bool>,
    /// If the job wants ownership.
    pub survey: Option<Survey>,
}

impl Progress {
    /// Gives each move of the expanded root a node, so that even a full tree can choose.
    pub fn begin(tree: &Tree, job: &Job, ownership: Option<Ownership>) -> Self {
        let edges = tree.edges(tree.root()).expect("the root has just been given room");
        let priors: Vec<f32> = edges.iter().map(Edge::prior).collect();
        let kept =
            (0..priors.len()).map(|index| tree.enter(edges, index).is_some_and(|node| node.visits() > 0));
        if job.focus.root_temperature != 1.0 {
            // Against the highest prior, so that a low temperature cannot turn them all into 0.
            let tempered =
                priors.iter().map(|prior| (prior / priors[0]).powf(job.focus.root_temperature.recip()));
            let total: f32 = tempered.clone().sum();
            edges.set_priors(tempered.map(|prior| prior / total));
        }
        Self {
            stop: false.into(),
            started: Counter(0.into()),
            visits_before: tree.root().visits(),
            pass_only: !edges.iter().any(|edge| job.is_open(edge.mv())),
            kept: kept.collect(),
            survey: ownership.map(|at_root| Survey::new(job.position.board.size(), &at_root, priors.len())),
            priors,
        }
    }

    /// The number of the next simulation.
    pub fn started(&self) -> u64 {
        self.started.0.load(Relaxed)
    }

    /// Takes that number.
    pub fn start_one(&self) -> u64 {
        self.started.0.fetch_add(1, Relaxed)
    }
}

pub(super) struct Shared<'a, 'j> {
    pub tree: &'a Tree,
    pub job: &'a Job<'j>,
    pub progress: &'a Progress,
}

impl Shared<'_, '_> {
    /// Those of the root.
    pub fn edges(&self) -> Edges<'_> {
        self.tree.edges(self.tree.root()).expect("the root is expanded before the search starts")
    }

    pub fn admits(&self, edge: Edge) -> bool {
        if self.progress.pass_only { edge.mv() == Move::Pass } else { self.job.is_open(edge.mv()) }
    }

    pub fn is_stopped(&self) -> bool {
        self.progress.stop.load(Relaxed)
            || self.job.limits.pace.is_some_and(|pace| Instant::now() >= pace.deadline())
    }

    /// Whether the simulation with this number is one too many.
    pub fn is_over(&self, number: u64) -> bool {
        self.job.limits.simulations.is_some_and(|limit| number >= limit)
            || number >= MIN_SIMULATIONS && self.is_stopped()
    }

    /// Whether the threads should halt, so that the tree can be pruned.
    pub fn needs_room(&self) -> bool {
        self.job.focus.sheds && self.tree.is_full()
    }

    pub fn simulations(&self) -> u64 {
        self.tree.root().visits() - self.progress.visits_before
    }
}
