//! RAVE, by which a search with playouts chooses the move that a simulation follows. A move goes by the results of
//! all simulations in which its side played it later, until it has enough visits of its own.

use super::scale::{Best, Scale};
use super::tree::{Edge, Edges, Node, Tree};
use crate::eval::Value;
use crate::rules::{Cell, Move, PointMap, Position, Size};

// These were tuned on 800 positions, by how much the network likes the moves that 1,500 playouts find.
const EXPLORATION: f32 = 0.4;
const PRIOR_BONUS: f32 = 0.2;
/// Every move starts with this many samples at its parent's value.
const HEAD_START: f32 = 8.0;
/// RAVE's samples are biased, so however many there are, they count as this many at most.
const MOST_TRUST: f32 = 1000.0;
/// How far below its utility a move's lower bound would lie after a single visit.
pub const DOUBT: f32 = 1.5;

/// A playout tells too little to expand each leaf at once.
pub fn visits_before_expanding(size: Size) -> u64 {
    1 + size.mean_side() as u64 / 4
}

/// How many of its likeliest moves a node considers. The number grows with its visits.
fn width(visits: f32) -> usize {
    (8.0 + 1.5 * visits.sqrt()) as usize
}

/// The index of the best of the edges that are `open`.
#[inline]
pub fn select(
    tree: &Tree,
    scale: Scale,
    parent: Node,
    edges: Edges,
    open: impl Fn(Edge) -> bool,
) -> Option<usize> {
    let (visits, _, value) = parent.stats();
    let (visits, parent_utility) = (visits.max(1.0), scale.utility(value));
    let exploration = EXPLORATION * visits.sqrt();
    let mut best = Best::default();
    for (index, edge) in edges.iter().enumerate().filter(|&(_, edge)| open(edge)).take(width(visits)) {
        let [samples, results] = edges.amaf(index);
        let (samples, results) = (samples + HEAD_START, results + HEAD_START * parent_utility);
        let (tries, utility) = tried(tree, scale, edge, parent_utility).unwrap_or_default();
        let trust = samples / (1.0 + samples / MOST_TRUST);
        let blend = (trust * results / samples + tries * utility) / (trust + tries);
        let shape = PRIOR_BONUS * edge.prior().sqrt() / (1.0 + tries / 300.0);
        best.offer(index, blend + shape + exploration * edge.prior() / (1.0 + tries));
    }
    best.index
}

/// The visits of an edge and its utility, with those that are running counted as losses.
#[inline]
fn tried(tree: &Tree, scale: Scale, edge: Edge, parent_utility: f32) -> Option<(f32, f32)> {
    let (visits, running, value) = tree.child(edge)?.stats();
    if running == 0.0 {
        return (visits > 0.0).then(|| (visits, scale.utility(value)));
    }
    let total = visits + running;
    Some((total, (visits * scale.utility(value) + running * (parent_utility - 0.5)) / total))
}

/// Credits each move that a node's mover was first to play, anywhere later in the simulation. `path` leads from
/// the root to `leaf`, and `first_stones` are those of the playout from there.
pub fn credit(
    tree: &Tree,
    path: &[(Move, Node)],
    leaf: &Position,
    first_stones: &mut PointMap<Cell>,
    value: Value,
) {
    let (size, mut mover) = (leaf.board.size(), leaf.to_move);
    for (depth, &(mv, _)) in path.iter().enumerate().rev() {
        mover = !mover;
        if let Move::Play(point) = mv {
            first_stones[point] = mover.into();
        }
        let parent = depth.checked_sub(1).map_or(tree.root(), |above| path[above].1);
        let Some(edges) = tree.edges(parent) else { continue };
        let result = Scale::linear(size, mover).utility(value);
        // Moves a little beyond the width get their samples before they are first considered.
        let reach = if depth == 0 { usize::MAX } else { 2 * width(parent.visits() as f32) };
        for (index, edge) in edges.iter().enumerate().take(reach) {
            let played =
                edge.mv().point().map_or(mv == Move::Pass, |point| first_stones[point] == mover.into());
            edges.add_amaf(index, f32::from(played), result);
        }
    }
}
