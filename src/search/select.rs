//! Chooses the edge that a simulation follows: by RAVE for playouts, and by PUCT for the rated levels.

use super::graph;
use super::scale::{Best, Scale, log};
use super::tree::{Edge, Edges, Node, Tree};
use super::tuning::tuning;
use crate::eval::Method;
use crate::rules::Size;

// These were tuned on 800 positions, by how much the network likes the moves that 1,500 playouts find.
const RAVE_EXPLORATION: f32 = 0.4;
const RAVE_PRIOR_BONUS: f32 = 0.2;
/// Every move starts with this many samples at its parent's value.
const RAVE_HEAD_START: f32 = 8.0;
/// RAVE's samples are biased, so however many there are, they count as this many at most.
const RAVE_MOST_TRUST: f32 = 1000.0;

// These come from 406 games at 400 playouts between random pairs of values. The ratings are fitted to them, so
// they must not change.
const PUCT_EXPLORATION: f32 = 0.45;
const PUCT_GROWTH: f32 = 0.22;
const PUCT_UNTRIED_PENALTY: f32 = 0.15;

/// A leaf is expanded on the visit after this many. A playout tells too little to expand each leaf at once.
pub fn visits_before_expanding(method: Method, size: Size) -> u64 {
    if method == Method::Playouts { 1 + size.mean_side() as u64 / 4 } else { 0 }
}

impl Scale {
    /// A lower confidence bound on a move's utility.
    pub fn lower_bound(self, tree: &Tree, node: Node) -> f32 {
        let doubt = match self.method {
            Method::Playouts => 1.5,
            Method::RatedNetwork => 0.4,
            Method::Network | Method::Model => tuning().caution * graph::deviation(node),
        };
        self.utility(tree.value(node)) - doubt / (node.visits() as f32).sqrt()
    }

    /// The index of the best of the edges that are `open`.
    #[inline]
    pub fn select(
        self,
        tree: &Tree,
        parent: Node,
        edges: Edges,
        open: impl Fn(Edge) -> bool,
    ) -> Option<usize> {
        let (visits, _, value) = parent.stats();
        let candidates = edges.iter().enumerate().filter(|&(_, edge)| open(edge));
        match self.method {
            Method::Playouts => self.rave(tree, edges, candidates, visits.max(1.0), self.utility(value)),
            Method::RatedNetwork => self.puct(tree, candidates, visits.max(1.0), self.utility(value)),
            Method::Network | Method::Model => graph::select(tree, self, parent, edges, open),
        }
    }

    /// The visits of an edge and its utility, with those that are running counted as losses.
    #[inline]
    fn tried(self, tree: &Tree, edge: Edge, parent_utility: f32) -> Option<(f32, f32)> {
        let (visits, running, value) = tree.child(edge)?.stats();
        if running == 0.0 {
            return (visits > 0.0).then(|| (visits, self.utility(value)));
        }
        let total = visits + running;
        Some((total, (visits * self.utility(value) + running * (parent_utility - 0.5)) / total))
    }

    #[inline]
    fn puct(
        self,
        tree: &Tree,
        candidates: impl Iterator<Item = (usize, Edge)>,
        visits: f32,
        parent_utility: f32,
    ) -> Option<usize> {
        let exploration = (PUCT_EXPLORATION + PUCT_GROWTH * log(1.0 + visits / 500.0)) * visits.sqrt();
        let (mut best, mut first_untried, mut tried_mass) = (Best::default(), None, 0.0);
        for (index, edge) in candidates {
            match self.tried(tree, edge, parent_utility) {
                Some((tries, utility)) => {
                    tried_mass += edge.prior();
                    best.offer(index, utility + exploration * edge.prior() / (1.0 + tries));
                }
                None => first_untried = first_untried.or(Some((index, edge.prior()))),
            }
        }
        if let Some((index, prior)) = first_untried {
            best.offer(
                index,
                parent_utility - PUCT_UNTRIED_PENALTY * f32::sqrt(tried_mass) + exploration * prior,
            );
        }
        best.index
    }

    #[inline]
    fn rave(
        self,
        tree: &Tree,
        edges: Edges,
        candidates: impl Iterator<Item = (usize, Edge)>,
        visits: f32,
        parent_utility: f32,
    ) -> Option<usize> {
        let exploration = RAVE_EXPLORATION * visits.sqrt();
        let mut best = Best::default();
        for (index, edge) in candidates.take(width(visits)) {
            let [samples, results] = edges.amaf(index);
            let (samples, results) = (samples + RAVE_HEAD_START, results + RAVE_HEAD_START * parent_utility);
            let (tries, utility) = self.tried(tree, edge, parent_utility).unwrap_or_default();
            let trust = samples / (1.0 + samples / RAVE_MOST_TRUST);
            let blend = (trust * results / samples + tries * utility) / (trust + tries);
            let shape = RAVE_PRIOR_BONUS * edge.prior().sqrt() / (1.0 + tries / 300.0);
            best.offer(index, blend + shape + exploration * edge.prior() / (1.0 + tries));
        }
        best.index
    }
}

/// How many of its likeliest moves a node considers under RAVE. The number grows with its visits.
pub(super) fn width(visits: f32) -> usize {
    (8.0 + 1.5 * visits.sqrt()) as usize
}
