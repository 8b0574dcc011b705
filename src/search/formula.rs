//! The one place that knows which formulas a [`Method`] is searched with.

use super::averaged::Averager;
use super::job::Job;
use super::rave;
use super::scale::Scale;
use super::tree::{Edge, Edges, Node, Tally, Tree};
use super::weighted::{self, AtTheRoot, Weigher};
use crate::eval::{Method, Value};
use crate::rules::{Color, Size};

#[derive(Clone, Copy)]
enum Kind<'t> {
    Rave,
    Averaged(Averager<'t>),
    Weighted(Weigher<'t>),
}

#[derive(Clone, Copy)]
pub struct Formula<'t> {
    tree: &'t Tree,
    size: Size,
    kind: Kind<'t>,
}

impl<'t> Formula<'t> {
    /// With a model, points count most near Black's `expected_score`.
    pub fn new(tree: &'t Tree, job: &Job, expected_score: f32) -> Self {
        let size = job.position.board.size();
        let kind = match job.method {
            Method::Playouts => Kind::Rave,
            Method::RatedNetwork | Method::Network => Kind::Averaged(Averager::new(tree, size)),
            Method::Model => Kind::Weighted(Weigher::new(tree, size, expected_score)),
        };
        Self { tree, size, kind }
    }

    /// `None` unless the search is with a model.
    pub fn weigher(self) -> Option<Weigher<'t>> {
        if let Kind::Weighted(weigher) = self.kind { Some(weigher) } else { None }
    }

    /// A leaf is expanded on the visit after this many.
    pub fn visits_before_expanding(self) -> u64 {
        if let Kind::Rave = self.kind { rave::visits_before_expanding(self.size) } else { 0 }
    }

    /// The index of the best of the edges that are `open`.
    #[inline]
    pub fn select(
        self,
        mover: Color,
        parent: Node,
        edges: Edges,
        open: impl Fn(Edge) -> bool,
        root: Option<AtTheRoot>,
    ) -> Option<usize> {
        match self.kind {
            Kind::Rave => rave::select(self.tree, Scale::linear(self.size, mover), parent, edges, open),
            Kind::Averaged(averager) => averager.select(mover, parent, edges, open),
            Kind::Weighted(weigher) => weigher.select(mover, parent, edges, open, root),
        }
    }

    /// Works out the value of the node's position anew. With playouts it is the mean of the leaves, and needs no work.
    pub fn update(self, node: Node, mover: Color) {
        match self.kind {
            Kind::Rave => {}
            Kind::Averaged(averager) => averager.update(node, mover),
            Kind::Weighted(weigher) => weigher.update(node, mover),
        }
    }

    /// The utility of a value that has no tally. With a network, points count most near the `expected` lead.
    pub fn utility(self, mover: Color, value: Value, expected: Value) -> f32 {
        match self.kind {
            Kind::Averaged(averager) => averager.scale(mover, expected).utility(value),
            Kind::Rave | Kind::Weighted(_) => Scale::linear(self.size, mover).utility(value),
        }
    }

    /// The share of the most searched move's weight that another needs to be played in its place.
    pub fn least_share(self) -> f32 {
        if self.weigher().is_some() { 0.15 } else { 0.25 }
    }

    /// What one of the root's moves is worth at least, given how little it may have been tried.
    pub fn lower_bound(self, mover: Color, node: Node, tally: Option<Tally>) -> f32 {
        if let Some(tally) = tally {
            return weighted::lower_bound(tally, mover);
        }
        let doubt = if let Kind::Averaged(_) = self.kind { Averager::doubt(node) } else { rave::DOUBT };
        let [value, expected] = [node, self.tree.root()].map(|node| self.tree.value(node));
        self.utility(mover, value, expected) - doubt / (node.visits() as f32).sqrt()
    }
}
