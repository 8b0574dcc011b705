//! Ranks the root's moves, and so chooses the one to play.

use std::cmp::Reverse;

use super::limits::Standing;
use super::progress::Shared;
use super::tree::{Node, Tally};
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

impl Choice<'_> {
    fn weight(&self) -> f32 {
        self.tally.map_or(self.visits as f32, |tally| tally.weight)
    }
}

/// The admitted moves, the most searched first. A well-tried move goes before them all if it is safely better.
pub fn ranked<'t>(shared: &Shared<'t, '_>) -> Vec<Choice<'t>> {
    let (tree, job, moves) = (shared.tree, shared.job, &shared.progress.root_moves);
    let (root, mover, formula) = (tree.root(), job.position.to_move, shared.formula());
    let weighing = formula.weigher().zip(tree.head(root));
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
    // With a model's few visits, one sure evaluation may outweigh all others. So a move's last visit does not count,
    // and its prior does.
    let effort = |choice: &Choice| {
        choice.tally.map_or(choice.visits as f32, |tally| {
            tally.weight * (1.0 - 1.0 / choice.visits as f32) + 2.0 * shared.progress.priors[choice.edge]
        })
    };
    choices.sort_by(|a, b| effort(b).total_cmp(&effort(a)));
    let enough = formula.least_share() * choices[0].weight();
    promote(&mut choices, |choice| {
        let penalty = moves.penalty(job, shared.edges().get(choice.edge).mv());
        (choice.weight() > enough).then(|| formula.lower_bound(mover, choice.node, choice.tally) - penalty)
    });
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
