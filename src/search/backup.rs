//! A node's estimate under PUCT: a mean of its own evaluation and its children's estimates.

use super::Tree;
use super::bias::Tactic;
use super::node::{Estimate, Node};
use crate::eval::Value;
use crate::net::math::exp;
use crate::rules::Color;

/// A move counts e times as much as one whose win rate is lower by the inverse of this.
const GREED: f32 = 2.0;

/// Weighted sums of estimates.
#[derive(Default)]
struct Blend {
    weight: f32,
    wins: f32,
    leads: f32,
    squares: f32,
}

impl Blend {
    fn add(&mut self, Estimate { value, weight, variance }: Estimate) {
        self.weight += weight;
        self.wins += weight * value.win;
        self.leads += weight * value.lead;
        self.squares += weight * (value.win * value.win + variance);
    }

    fn mean(&self) -> Option<Estimate> {
        (self.weight > 0.0).then(|| {
            let [win, lead, square] = [self.wins, self.leads, self.squares].map(|sum| sum / self.weight);
            Estimate {
                value: Value { win, lead },
                weight: self.weight,
                variance: (square - win * win).max(0.0),
            }
        })
    }
}

/// Brings `node` up to date with its children. `tactic` is what led to it, unless it is the root.
pub(super) fn refresh(tree: &Tree, node: Node, mover: Color, tactic: Option<Tactic>) {
    let (weight, mut value) = node.own();
    let below = of_children(tree, node, mover);
    if let Some(tactic) = tactic {
        if let Some(below) = below {
            tree.biases.learn(tactic, value.win, below.value.win);
        }
        value.win = tree.biases.correct(tactic, value.win);
    }
    let mut blend = Blend::default();
    below.into_iter().chain([Estimate { value, weight, variance: 0.0 }]).for_each(|part| blend.add(part));
    if let Some(estimate) = blend.mean() {
        node.set_estimate(estimate);
    }
}

/// The better a move is for `mover`, the more it counts: the worse ones were tried only to be sure.
fn of_children(tree: &Tree, node: Node, mover: Color) -> Option<Estimate> {
    let (mut blend, mut weight) = (Blend::default(), 0.0);
    for (_, child) in tree.children(tree.edges(node)?) {
        let child = child.estimate();
        weight += child.weight;
        blend.add(Estimate { weight: child.weight * exp(GREED * child.value.win_of(mover)), ..child });
    }
    blend.mean().map(|mean| Estimate { weight, ..mean })
}
