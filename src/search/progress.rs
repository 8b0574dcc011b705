//! What the threads of one search have in common, beside the tree.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::formula::Formula;
use super::job::Job;
use super::root::RootMoves;
use super::survey::Survey;
use super::tree::{Edge, Edges, Tree};
use super::weighted::Weigher;
use crate::eval::{Forecast, Method, Ownership};
use crate::rules::Move;

/// However soon it is stopped, a search with a cheap evaluator runs this many simulations. A model's policy
/// is good enough to choose a move without any.
const FEWEST_SIMULATIONS: u64 = 2;

/// It has a cache line to itself, because every simulation writes it.
#[repr(align(128))]
struct Counter(AtomicU64);

/// What the evaluator has said of the root at the start of this search.
pub struct RootView {
    pub ownership: Option<Ownership>,
    /// Only a model gives one.
    pub forecast: Option<Forecast>,
}

/// The state of a search outside the tree. It lasts while the tree is pruned.
pub struct Progress {
    is_stopped: AtomicBool,
    started: Counter,
    visits_before: u64,
    /// Whether the job admits no move at all.
    pass_only: bool,
    /// For each of the root's edges, its prior before any temperature.
    pub priors: Vec<f32>,
    /// For each of the root's edges, whether an earlier search has tried it.
    pub kept: Vec<bool>,
    /// Collects the ownership, if the job wants it.
    pub survey: Option<Survey>,
    /// The next three are for a search with a model.
    pub forecast: Option<Forecast>,
    expected_score: Option<f32>,
    pub root_moves: RootMoves,
}

impl Progress {
    /// Gives each move of the expanded root a node, so that even a full tree can choose among them.
    pub fn begin(tree: &Tree, job: &Job, RootView { ownership, forecast }: RootView) -> Self {
        let (size, root) = (job.position.board.size(), tree.root());
        let edges = tree.edges(root).expect("the root has just been given room");
        let priors: Vec<f32> = edges.iter().map(Edge::prior).collect();
        let kept =
            (0..priors.len()).map(|index| tree.enter(edges, index).is_some_and(|node| node.visits() > 0));
        if job.focus.root_temperature != 1.0 {
            // Each is first divided by the highest, so that a low temperature cannot turn them all into 0.
            let tempered =
                priors.iter().map(|prior| (prior / priors[0]).powf(job.focus.root_temperature.recip()));
            let total: f32 = tempered.clone().sum();
            edges.set_priors(tempered.map(|prior| prior / total));
        }
        let expected_score = forecast.and(tree.head(root)).map(|head| head.tally().score);
        let root_moves = expected_score.zip(ownership.as_ref()).map(|(score, ownership)| {
            RootMoves::new(tree, edges, job, ownership, Weigher::new(tree, size, score).slope(score))
        });
        Self {
            is_stopped: false.into(),
            started: Counter(0.into()),
            visits_before: root.visits(),
            pass_only: !edges.iter().any(|edge| job.is_open(edge.mv())),
            kept: kept.collect(),
            survey: ownership
                .filter(|_| job.ownership)
                .map(|at_root| Survey::new(size, &at_root, priors.len())),
            priors,
            forecast,
            expected_score,
            root_moves: root_moves.unwrap_or_default(),
        }
    }

    /// The number of the next simulation.
    pub fn started(&self) -> u64 {
        self.started.0.load(Relaxed)
    }

    /// Takes the number of the next simulation.
    pub fn start_one(&self) -> u64 {
        self.started.0.fetch_add(1, Relaxed)
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }
}

pub struct Shared<'a, 'j> {
    pub tree: &'a Tree,
    pub job: &'a Job<'j>,
    pub progress: &'a Progress,
}

impl<'a> Shared<'a, '_> {
    /// The root's edges.
    pub fn edges(&self) -> Edges<'_> {
        self.tree.edges(self.tree.root()).expect("the root is expanded before the search starts")
    }

    pub fn formula(&self) -> Formula<'a> {
        Formula::new(self.tree, self.job, self.progress.expected_score.unwrap_or(0.0))
    }

    pub fn admits(&self, edge: Edge) -> bool {
        if self.progress.pass_only { edge.mv() == Move::Pass } else { self.job.is_open(edge.mv()) }
    }

    pub fn is_stopped(&self) -> bool {
        self.progress.is_stopped.load(Relaxed)
            || self.job.limits.pace.is_some_and(|pace| Instant::now() >= pace.deadline())
    }

    /// Whether the simulation with this number is one too many.
    pub fn is_over(&self, number: u64) -> bool {
        self.job.limits.simulations.is_some_and(|limit| number >= limit)
            || (number >= FEWEST_SIMULATIONS || self.job.method == Method::Model) && self.is_stopped()
    }

    /// Whether the threads should halt, so that the tree can be pruned.
    pub fn needs_room(&self) -> bool {
        self.job.focus.sheds && self.tree.is_full()
    }

    /// The finished simulations of this search.
    pub fn simulations(&self) -> u64 {
        self.tree.root().visits() - self.progress.visits_before
    }
}
