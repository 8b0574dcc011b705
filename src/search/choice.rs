//! Ranks the root's moves, and so chooses the one to play.

use std::cmp::Reverse;

use super::limits::Standing;
use super::progress::Shared;
use super::scale::Scale;
use super::tree::Node;
use crate::eval::Value;

/// One of the root's edges.
pub struct Choice {
    pub edge: usize,
    pub visits: u64,
    pub value: Value,
}

/// The admitted moves by their visits. A well-tried move goes first if it is safely better than the most
/// visited one.
pub fn ranked(shared: &Shared) -> Vec<Choice> {
    let (tree, position) = (shared.tree, shared.job.position);
    let root = tree.root();
    let mut choices: Vec<Choice> = (shared.edges().iter().enumerate())
        .filter(|&(_, edge)| shared.admits(edge))
        .map(|(index, edge)| {
            let tried = tree.child(edge).filter(|child| child.visits() > 0);
            Choice {
                edge: index,
                visits: tried.map_or(0, Node::visits),
                value: tree.value(tried.unwrap_or(root)),
            }
        })
        .collect();
    choices.sort_by_key(|choice| Reverse(choice.visits));
    let scale = Scale::new(shared.job.method, position.board.size(), position.to_move, tree.value(root));
    let node = |index: usize| tree.child(shared.edges().get(choices[index].edge)).unwrap_or(root);
    let bound = |&index: &usize| scale.lower_bound(tree, node(index));
    let well_tried = choices.iter().take_while(|other| 4 * other.visits > choices[0].visits).count();
    if let Some(best) = (0..well_tried).min_by(|a, b| bound(b).total_cmp(&bound(a))) {
        choices[..=best].rotate_right(1);
    }
    choices
}

pub fn standing(shared: &Shared) -> Standing {
    let mut visits: Vec<u64> = ranked(shared).iter().map(|choice| choice.visits).chain([0, 0]).collect();
    let chosen = visits[0];
    visits.sort_unstable_by_key(|&visits| Reverse(visits));
    Standing {
        simulations: shared.simulations(),
        visits: [visits[0], visits[1]],
        agreed: chosen == visits[0],
    }
}
