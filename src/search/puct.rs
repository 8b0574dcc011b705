//! PUCT, by which every search with a network chooses the move that a simulation follows. Each kind of network
//! brings its own constants, and its own way to value a position.

use super::scale::{Best, log};
use super::tree::{Edge, Edges, Head, Node, Tree};
use crate::eval::Value;

/// The standard deviation of the utilities below a typical node.
pub const USUAL_DEVIATION: f32 = 0.2;

pub struct Constants {
    /// How strongly a prior draws visits, and what each e-fold of the visits adds to that, from about 500 on.
    pub exploration: f32,
    pub growth: f32,
    /// From 0 to 1, how closely exploration follows the deviation of the utilities below a node.
    pub variance: f32,
    /// How much worse than its parent an untried move is taken to be.
    pub untried: f32,
    /// From 0 to 1, how much the first untried moves go by the network's own opinion of their parent.
    pub own_guess: f32,
}

/// What is known of the position in which a move is to be chosen. Utilities are from its mover's side.
pub trait Parent {
    fn constants(&self) -> Constants;

    /// How much it has been searched, and the standard deviation of the utilities below it.
    fn weight_and_deviation(&self) -> (f32, f32);

    /// Its utility, with the network's own opinion counted for this share.
    fn utility(&self, own_share: f32) -> f32;

    /// The weight and the utility of a move whose node has so many finished `visits`, with this `mean`.
    fn of_move(&self, edge: Edge, node: Node, visits: f32, mean: Value) -> (f32, f32);
}

/// The index of the edge with the best score, among those that are `open`.
#[inline(always)]
pub fn select(
    tree: &Tree,
    head: Head,
    edges: Edges,
    parent: impl Parent,
    open: impl Fn(Edge) -> bool,
) -> Option<usize> {
    let (constants, (searched, deviation), utility) =
        (parent.constants(), parent.weight_and_deviation(), parent.utility(0.0));
    let wildness = 1.0 + constants.variance * (deviation / USUAL_DEVIATION - 1.0);
    let exploration =
        (constants.exploration + constants.growth * log(1.0 + searched / 500.0)) * wildness * searched.sqrt();
    let (mut best, mut first_untried, mut tried_mass) = (Best::default(), None, 0.0);
    let reach = head.reach();
    for (index, edge) in edges.iter().enumerate() {
        if index >= reach && first_untried.is_some() {
            break;
        }
        let child = tree.child(edge).map(|node| (node, node.stats()));
        match child.filter(|&(_, (visits, running, _))| visits + running > 0.0) {
            Some((node, (visits, running, mean))) if open(edge) => {
                let (weight, own) = parent.of_move(edge, node, visits, mean);
                // Visits that are running count as losses.
                let tries = weight + running;
                let worth = (weight * own + running * (utility - 0.5)) / tries;
                best.offer(index, worth + exploration * edge.prior() / (1.0 + tries));
                tried_mass += edge.prior();
            }
            None if first_untried.is_none() && open(edge) => first_untried = Some((index, edge.prior())),
            _ => {}
        }
    }
    if let Some((index, prior)) = first_untried {
        // While few moves have been tried, a bad one among them says little about the rest.
        let guess = parent.utility(constants.own_guess * (1.0 - tried_mass * tried_mass));
        best.offer(index, guess - constants.untried * f32::sqrt(tried_mass) + exploration * prior);
    }
    best.index
}
