//! Ranks the root's moves, and so chooses the one to play.

use std::cmp::Reverse;

use super::limits::Standing;
use super::progress::Shared;
use super::scale::Scale;
use super::tree::{Node, Tally};
use super::weighted;
use crate::eval::{Method, Value};

/// One of the root's edges.
pub struct Choice<'t> {
    pub edge: usize,
    pub visits: u64,
    /// The move's node, or the root's if it has not been tried.
    pub node: Node<'t>,
    pub value: Value,
    /// For a move that a search with a model has tried.
    pub tally: Option<Tally>,
}

/// The admitted moves, the most searched first. A well-tried move goes before them all if it is safely better.
pub fn ranked<'t>(shared: &Shared<'t, '_>) -> Vec<Choice<'t>> {
    let (tree, job, moves) = (shared.tree, shared.job, &shared.progress.root_moves);
    let (root, mover) = (tree.root(), job.position.to_move);
    let weighing = shared.weigher().zip(tree.head(root));
    let mut choices: Vec<Choice> = (shared.edges().iter().enumerate())
        .filter(|&(_, edge)| shared.admits(edge) && !moves.is_mirrored(edge.mv()))
        .map(|(index, edge)| {
            let tried = tree.child(edge).filter(|child| child.visits() > 0);
            let tally = weighing.zip(tried).map(|((weigher, head), node)| weigher.of_move(head, node));
            let node = tried.unwrap_or(root);
            Choice {
                edge: index,
                visits: tried.map_or(0, Node::visits),
                node,
                value: tree.value(node),
                tally,
            }
        })
        .collect();
    if job.method == Method::Model {
        // With few visits, one sure evaluation may outweigh all others. So a move's last visit does not count,
        // and its prior does.
        let effort = |choice: &Choice| {
            let weight = |tally: Tally| tally.weight * (1.0 - 1.0 / choice.visits as f32);
            choice.tally.map_or(-1.0, |tally| weight(tally) + 2.0 * shared.progress.priors[choice.edge])
        };
        choices.sort_by(|a, b| effort(b).total_cmp(&effort(a)));
        let enough = choices[0].tally.map_or(0.0, |most| 0.15 * most.weight);
        promote(&mut choices, |choice| {
            let bound = weighted::lower_bound(choice.tally.filter(|tally| tally.weight >= enough)?, mover);
            Some(bound - moves.penalty(job, shared.edges().get(choice.edge).mv()))
        });
    } else {
        choices.sort_by_key(|choice| Reverse(choice.visits));
        let (scale, most) =
            (Scale::new(job.method, job.position.board.size(), mover, tree.value(root)), choices[0].visits);
        promote(&mut choices, |choice| {
            (4 * choice.visits > most).then(|| scale.lower_bound(tree, choice.node))
        });
    }
    choices
}

/// Puts the move with the highest lower bound first. A move that is not tried well enough has none.
fn promote(choices: &mut [Choice], lower_bound: impl Fn(&Choice) -> Option<f32>) {
    let bounds = choices.iter().enumerate().filter_map(|(index, choice)| Some((index, lower_bound(choice)?)));
    if let Some((best, _)) = bounds.min_by(|a, b| b.1.total_cmp(&a.1)) {
        choices[..=best].rotate_right(1);
    }
}

pub fn standing(shared: &Shared) -> Standing {
    let mut visits: Vec<u64> = ranked(shared).iter().map(|choice| choice.visits).chain([0, 0]).collect();
    let chosen = visits[0];
    visits.sort_unstable_by_key(|&visits| Reverse(visits));
    let simulations = shared.simulations();
    Standing {
        simulations,
        is_telling: simulations >= if shared.job.method == Method::Model { 8 } else { 100 },
        visits: [visits[0], visits[1]],
        agreed: chosen == visits[0],
    }
}
