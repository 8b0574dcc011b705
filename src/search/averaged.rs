//! How the graph values positions with tengen's own networks. The constants are in `tuning`.
//!
//! A position's value is an average of the network's own opinion and the values of the moves, in which good moves
//! count for more. An error that the search has found in the network corrects similar positions too.

use super::puct::{self, Constants, Parent, USUAL_DEVIATION};
use super::scale::Scale;
use super::tree::{Edge, Edges, Estimate, Node, Tree};
use super::tuning::{Tuning, tuning};
use crate::eval::Value;
use crate::nn::math::exp;
use crate::rules::{Color, Size};

/// Values the positions of one search.
#[derive(Clone, Copy)]
pub struct Averager<'t> {
    tree: &'t Tree,
    per_point: f32,
}

impl<'t> Averager<'t> {
    pub fn new(tree: &'t Tree, size: Size) -> Self {
        Self { tree, per_point: tuning().per_point / size.mean_side() as f32 }
    }

    pub fn scale(self, mover: Color, expected: Value) -> Scale {
        Scale::around(expected, mover, self.per_point)
    }

    /// How far below its utility a move's lower bound would lie after a single visit.
    pub fn doubt(node: Node) -> f32 {
        tuning().caution * deviation(node)
    }

    #[inline]
    pub fn select(
        self,
        mover: Color,
        node: Node,
        edges: Edges,
        open: impl Fn(Edge) -> bool,
    ) -> Option<usize> {
        let (tree, head) = (self.tree, self.tree.head(node)?);
        let (estimate, own) = (head.estimate(), head.own().value);
        let view = View {
            tree,
            scale: self.scale(mover, estimate.value),
            estimate,
            own,
            deviation: deviation(node),
        };
        puct::select(tree, head, edges, view, open)
    }

    /// Works out the value of the node's position anew.
    pub fn update(self, node: Node, mover: Color) {
        let tree = self.tree;
        let Some((head, edges)) = tree.head(node).zip(tree.edges(node)) else { return };
        let (tuning, own, before) = (tuning(), head.own(), head.estimate().value);
        let scale = self.scale(mover, before);
        let (mut moves, mut visits) = (Mean::default(), 0.0);
        for child in edges.iter().take(head.reach()).filter_map(|edge| tree.child(edge)) {
            let (child_visits, _, mean) = child.stats();
            if child_visits == 0.0 {
                continue;
            }
            let value = value_of(tree, child, mean);
            // The mover will choose a good move, so one that is surely better than the rest counts for more.
            let edge = tuning.sharpness
                * (scale.utility(value) - scale.utility(before))
                * child_visits.sqrt().sqrt();
            moves.add(value, child_visits * (1.0 + edge / (1.0 + edge.abs())));
            visits += child_visits;
        }
        let searched = moves.or(own.value);
        let error = Value { win: searched.win - own.value.win, lead: searched.lead - own.value.lead };
        let usual = tree.pool_error(head, error, visits.sqrt() * visits.sqrt().sqrt());
        // The error in the lead moves the win rate too, along a logistic curve as wide as the score's spread.
        let points = tuning.correct_lead * usual.lead;
        let odds = own.value.win * exp(points * 1.81 / head.spread().max(1.0));
        let win = odds / (odds + 1.0 - own.value.win).max(1e-9) + tuning.correct_win * usual.win;
        let corrected = Value {
            win: win.clamp(0.0, 1.0),
            lead: own.value.lead + (tuning.correct_lead + tuning.correct_win) * usual.lead,
        };
        let value = corrected.towards(searched, visits / (visits + own.visits));
        head.set_estimate(Estimate { value, visits: visits + own.visits });
    }
}

/// A position as PUCT sees it.
struct View<'t> {
    tree: &'t Tree,
    scale: Scale,
    estimate: Estimate,
    own: Value,
    deviation: f32,
}

impl Parent for View<'_> {
    fn constants(&self) -> Constants {
        let &Tuning { exploration, growth, variance, untried, own_guess, .. } = tuning();
        Constants { exploration, growth, variance, untried, own_guess }
    }

    fn weight_and_deviation(&self) -> (f32, f32) {
        (self.estimate.visits, self.deviation)
    }

    fn utility(&self, own_share: f32) -> f32 {
        self.scale.utility(self.estimate.value.towards(self.own, own_share))
    }

    #[inline(always)]
    fn of_move(&self, _: Edge, node: Node, visits: f32, mean: Value) -> (f32, f32) {
        (visits, self.scale.utility(value_of(self.tree, node, mean)))
    }
}

/// The value of a node whose leaves have this `mean`.
#[inline(always)]
fn value_of(tree: &Tree, node: Node, mean: Value) -> Value {
    tree.head(node).map_or(mean, |head| head.estimate().value)
}

/// The standard deviation of the win rates below a node. The usual one counts as two visits.
fn deviation(node: Node) -> f32 {
    let (visits, [variance, _]) = (node.visits() as f32, node.variances());
    ((visits * variance + 2.0 * USUAL_DEVIATION * USUAL_DEVIATION) / (visits + 2.0)).sqrt()
}

/// A weighted mean.
#[derive(Default)]
struct Mean {
    win: f32,
    lead: f32,
    weight: f32,
}

impl Mean {
    fn add(&mut self, value: Value, weight: f32) {
        (self.win, self.lead, self.weight) =
            (self.win + weight * value.win, self.lead + weight * value.lead, self.weight + weight);
    }

    fn or(&self, otherwise: Value) -> Value {
        if self.weight > 0.0 {
            Value { win: self.win / self.weight, lead: self.lead / self.weight }
        } else {
            otherwise
        }
    }
}
