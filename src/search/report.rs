//! What a search has found.

use super::tree::{Node, Tree};
use super::worker::Shared;
use crate::eval::{Ownership, Value};
use crate::rules::{Color, Move};

const MAX_LINE: usize = 16;

#[derive(Clone, Debug)]
pub struct Candidate {
    pub mv: Move,
    pub visits: u64,
    pub prior: f32,
    pub value: Value,
    /// The expected continuation, starting with `mv`.
    pub line: Vec<Move>,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub mover: Color,
    /// The admitted moves that have been tried, best first. There is always one.
    pub candidates: Vec<Candidate>,
    /// Those of this search alone.
    pub simulations: u64,
    /// All 0 unless the job asked for it.
    pub ownership: Ownership,
}

impl Report {
    pub(super) fn new(shared: &Shared) -> Self {
        let position = shared.job.position;
        let mut candidates = ranked(shared);
        candidates.truncate(candidates.iter().filter(|candidate| candidate.visits > 0).count().max(1));
        for candidate in &mut candidates {
            candidate.line = line(shared.tree, candidate.mv);
        }
        let ownership = shared.ownership.lock().expect("no thread panics").mean(position.board.size());
        Self { mover: position.to_move, candidates, simulations: shared.simulations(), ownership }
    }

    /// Those of all candidates, with what the tree has kept from earlier searches.
    #[cfg(test)]
    pub fn visits(&self) -> u64 {
        self.candidates.iter().map(|candidate| candidate.visits).sum()
    }

    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }
}

/// The admitted moves by visits, without their lines. A well-tried move that is safely better than
/// the most visited one goes first.
pub(super) fn ranked(shared: &Shared) -> Vec<Candidate> {
    let (tree, position) = (shared.tree, shared.job.position);
    let root = tree.root();
    let edges = tree.edges(root).into_iter().flat_map(|edges| edges.iter());
    let mut candidates: Vec<Candidate> = edges
        .filter(|&edge| shared.admits(edge))
        .map(|edge| {
            let tried = tree.child(edge).filter(|child| child.visits() > 0);
            let (visits, value) = (tried.map_or(0, Node::visits), tried.unwrap_or(root).value());
            Candidate { mv: edge.mv(), visits, prior: edge.prior(), value, line: Vec::new() }
        })
        .collect();
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.visits));
    let scale = shared.job.guide.scale(position.board.size(), position.to_move, root.value());
    let bound = |index: &usize| scale.lower_bound(candidates[*index].value, candidates[*index].visits);
    let well_tried = candidates.iter().take_while(|other| 4 * other.visits > candidates[0].visits).count();
    if let Some(best) = (0..well_tried).min_by(|a, b| bound(b).total_cmp(&bound(a))) {
        candidates[..=best].rotate_right(1);
    }
    candidates
}

fn children<'t>(tree: &'t Tree, node: Node) -> impl Iterator<Item = (Move, Node<'t>)> + use<'t> {
    let edges = tree.edges(node).into_iter().flat_map(|edges| edges.iter());
    edges.filter_map(|edge| Some((edge.mv(), tree.child(edge)?)))
}

fn line(tree: &Tree, first: Move) -> Vec<Move> {
    let start = children(tree, tree.root()).find(|&(mv, _)| mv == first);
    let line = std::iter::successors(start, |&(_, node)| {
        let tried = children(tree, node).filter(|(_, child)| child.visits() > 0);
        tried.min_by_key(|(_, child)| std::cmp::Reverse(child.visits()))
    });
    line.map(|(mv, _)| mv).take(MAX_LINE).collect()
}
