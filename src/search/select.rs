//! Chooses the edge that a simulation follows: by RAVE for playouts, and by the graph's PUCT for a network.

use super::graph;
use super::scale::{Best, Scale};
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

/// A leaf is expanded on the visit after this many. A playout tells too little to expand each leaf at once.
pub fn visits_before_expanding(method: Method, size: Size) -> u64 {
    if method == Method::Playouts { 1 + size.mean_side() as u64 / 4 } else { 0 }
}

impl Scale {
    /// A lower confidence bound on a move's utility.
    pub fn lower_bound(self, tree: &Tree, node: Node) -> f32 {
        let doubt =
            if self.method == Method::Playouts { 1.5 } else { tuning().caution * graph::deviation(node) };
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
        if self.method.searches_a_graph() {
            return graph::select(tree, self, parent, edges, open);
        }
        let (visits, _, value) = parent.stats();
        let candidates = edges.iter().enumerate().filter(|&(_, edge)| open(edge));
        self.rave(tree, edges, candidates, visits.max(1.0), self.utility(value))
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
