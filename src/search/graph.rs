//! The graph search: how it chooses among moves, and how it values positions with tengen's own network.
//!
//! A position's value is not the mean of the leaves below it. It is worked out from the evaluator's own
//! opinion and the values of the moves, so it stays right when another line has visited a child. This also
//! lets good moves count for more, and lets an error that the search has found correct similar positions.

use super::scale::{Best, Scale, log};
use super::tree::{Edge, Edges, Estimate, Head, Node, Opinion, Tree, key_of};
use super::tuning::tuning;
use crate::eval::{Method, Value};
use crate::nn::math::exp;
use crate::rules::{Color, Move, Position, Size, mix};

/// The standard deviation of the win rates below a typical node.
pub const USUAL_DEVIATION: f32 = 0.2;
/// How far from the last move stones count as its surroundings.
const REACH: usize = 2;

/// A hash of the last two moves, the stones near the last one, and any ko. The evaluator tends to make the
/// same error in positions that share these.
fn surroundings(position: &Position) -> u64 {
    let (board, bits) = (&position.board, |mv: Option<Move>| mv.map_or(0, |mv| 1 + u64::from(mv.to_bits())));
    let moves = [position.recent[0], position.recent[1], Some(board.ko().into())];
    let mut shape = 0;
    if let Some(last) = position.last_point() {
        let near = |at: usize| at.saturating_sub(REACH)..=at + REACH;
        let square = near(last.row())
            .flat_map(|row| near(last.column()).filter_map(move |column| board.size().point(row, column)));
        for point in square {
            shape = 5 * shape
                + board
                    .stone(point)
                    .map_or(0, |color| 1 + 2 * color as u64 + u64::from(board.in_atari(point)));
        }
    }
    mix(mix(shape) ^ moves.into_iter().fold(position.to_move as u64, |key, mv| key << 16 | bits(mv)))
}

/// The evaluator's opinion of a node that is about to be expanded. It takes in any visits that the node has had as a leaf.
pub fn opinion(position: &Position, node: Node, value: Value, spread: f32) -> Opinion {
    let (visits, _, before) = node.stats();
    let estimate = Estimate { value: before.towards(value, 1.0 / (1.0 + visits)), visits: 1.0 + visits };
    Opinion { key: key_of(position), surroundings: surroundings(position), estimate, spread, tally: None }
}

/// Whether other lines have visited the position more often than this node has been. A simulation then stops
/// here and takes the value from their work, without an evaluation.
pub fn lags(tree: &Tree, node: Node) -> bool {
    tree.head(node).is_some_and(|head| {
        let (visits, running, _) = node.stats();
        // A float cannot count single visits beyond 16 million.
        (visits + running) * 1.000_01 < head.estimate().visits + 0.5
    })
}

/// The value and the finished visits of a move, and its running visits. `None` if it has not been tried.
#[inline(always)]
fn share(tree: &Tree, edge: Edge) -> Option<(Estimate, f32)> {
    let node = tree.child(edge)?;
    let (visits, running, value) = node.stats();
    let estimate = Estimate { value: tree.head(node).map_or(value, |head| head.estimate().value), visits };
    (visits + running > 0.0).then_some((estimate, running))
}

/// The standard deviation of the win rates below a node. The usual one counts as two visits.
pub fn deviation(node: Node) -> f32 {
    let (visits, [variance, _]) = (node.visits() as f32, node.variances());
    ((visits * variance + 2.0 * USUAL_DEVIATION * USUAL_DEVIATION) / (visits + 2.0)).sqrt()
}

/// The constants of PUCT, which say how strongly a prior draws visits.
#[derive(Clone, Copy)]
pub struct Exploration {
    pub base: f32,
    /// What each e-fold of the visits adds, from about 500 on.
    pub growth: f32,
    /// From 0 to 1, how closely exploration follows the deviation of the values below a node.
    pub variance: f32,
}

impl Exploration {
    #[inline(always)]
    pub fn at(self, visits: f32, deviation: f32) -> f32 {
        let wildness = 1.0 + self.variance * (deviation / USUAL_DEVIATION - 1.0);
        (self.base + self.growth * log(1.0 + visits / 500.0)) * wildness * visits.sqrt()
    }
}

/// A move that has finished or running visits.
pub struct Tried {
    pub weight: f32,
    /// From the mover's side.
    pub utility: f32,
    pub running: f32,
}

/// The index of the edge with the best PUCT score, among those that are `open`. `utility` is the parent's.
/// `untried` guesses the utility of a new move from the sum of the priors that have been tried.
#[inline(always)]
pub fn best_edge(
    head: Head,
    edges: Edges,
    exploration: f32,
    utility: f32,
    open: impl Fn(Edge) -> bool,
    tried: impl Fn(Edge) -> Option<Tried>,
    untried: impl Fn(f32) -> f32,
) -> Option<usize> {
    let (mut best, mut first_untried, mut tried_mass) = (Best::default(), None, 0.0);
    let reach = head.reach();
    for (index, edge) in edges.iter().enumerate() {
        if index >= reach && first_untried.is_some() {
            break;
        }
        match tried(edge) {
            Some(child) if open(edge) => {
                // Visits that are running count as losses.
                let tries = child.weight + child.running;
                let worth = (child.weight * child.utility + child.running * (utility - 0.5)) / tries;
                best.offer(index, worth + exploration * edge.prior() / (1.0 + tries));
                tried_mass += edge.prior();
            }
            None if first_untried.is_none() && open(edge) => first_untried = Some((index, edge.prior())),
            _ => {}
        }
    }
    if let Some((index, prior)) = first_untried {
        best.offer(index, untried(tried_mass) + exploration * prior);
    }
    best.index
}

/// Chooses an edge for tengen's own network.
pub fn select(
    tree: &Tree,
    scale: Scale,
    parent: Node,
    edges: Edges,
    open: impl Fn(Edge) -> bool,
) -> Option<usize> {
    let (tuning, head) = (tuning(), tree.head(parent)?);
    let (Estimate { value, visits }, own) = (head.estimate(), head.own());
    let exploration =
        Exploration { base: tuning.exploration, growth: tuning.growth, variance: tuning.variance };
    let tried = |edge| {
        let (child, running) = share(tree, edge)?;
        Some(Tried { weight: child.visits, utility: scale.utility(child.value), running })
    };
    let untried = |mass: f32| {
        // While few moves have been tried, a bad one among them says little about the rest.
        let guess = value.towards(own.value, tuning.own_guess * (1.0 - mass * mass));
        scale.utility(guess) - tuning.untried * mass.sqrt()
    };
    best_edge(
        head,
        edges,
        exploration.at(visits, deviation(parent)),
        scale.utility(value),
        open,
        tried,
        untried,
    )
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

/// Works out the value of the node's position anew. Outside a graph there is nothing to do.
pub fn update(tree: &Tree, node: Node, size: Size, mover: Color) {
    let Some((head, edges)) = tree.head(node).zip(tree.edges(node)) else { return };
    let (tuning, own, before) = (tuning(), head.own(), head.estimate().value);
    let scale = Scale::new(Method::Network, size, mover, before);
    let (mut moves, mut visits) = (Mean::default(), 0.0);
    for (child, _) in edges.iter().take(head.reach()).filter_map(|edge| share(tree, edge)) {
        // The mover will choose a good move, so one that is surely better than the rest counts for more.
        let edge = tuning.sharpness
            * (scale.utility(child.value) - scale.utility(before))
            * child.visits.sqrt().sqrt();
        moves.add(child.value, child.visits * (1.0 + edge / (1.0 + edge.abs())));
        visits += child.visits;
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
