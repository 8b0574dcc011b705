//! What makes the tree a graph: lines that reach the same position share what is known about it.
//!
//! A position's value is therefore not the mean of the leaves below it. `averaged` and `weighted` work it out from
//! the evaluator's own opinion and the values of the moves, so it stays right when another line has visited a child.

use super::tree::{Estimate, Node, Opinion, Tree, key_of};
use crate::eval::Value;
use crate::rules::{Move, Position, mix};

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
