//! What the threads of one search have in common.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::limits::Standing;
use super::survey::Survey;
use super::tree::{Edge, Edges, Tree};
use super::worker::Worker;
use super::{Job, Report, report};
use crate::eval::Random;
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

fn is_open(job: &Job, mv: Move) -> bool {
    (job.admits)(mv) && job.focus.bans.permit(job.position.to_move, mv, 0)
}

impl Progress {
    /// Expands the root and gives each of its moves a node, so that even a full tree can choose.
    pub fn begin(tree: &Tree, job: &Job) -> Self {
        let ownership = Worker::new(tree, job, Random::new(job.seed, 0)).visit_root();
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
            pass_only: !edges.iter().any(|edge| is_open(job, edge.mv())),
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
        if self.progress.pass_only { edge.mv() == Move::Pass } else { is_open(self.job, edge.mv()) }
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

    /// Leaves the tree fit for a search with another temperature.
    pub fn finish(&self) -> Report {
        self.edges().set_priors(self.progress.priors.iter().copied());
        Report::new(self)
    }
}
