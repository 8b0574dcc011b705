//! What a search has found.

use super::choice::{Choice, ranked};
use super::progress::Shared;
use super::scale::Scale;
use super::survey::Territory;
use super::tree::{Node, Tree};
use crate::eval::{Priors, Value};
use crate::rules::{Color, Move};

/// How sure a value is.
#[derive(Clone, Copy, Debug)]
pub struct Doubt {
    /// The standard deviation of the final score: what the leaves expect, and how much they differ.
    pub score: f32,
    /// How far the mean win rate of the leaves may be off, at 95% confidence.
    pub win: f32,
}

impl Doubt {
    fn of(node: Node) -> Self {
        let ([win, score], visits) = (node.variances(), node.visits().max(1) as f32);
        // A few leaves that agree prove little, so one more is taken to be as far off as a coin's toss.
        let win = (visits * win + 0.25) / (visits + 1.0);
        Self { score: score.sqrt(), win: 1.96 * (win / visits).sqrt() }
    }
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub mv: Move,
    pub visits: u64,
    pub prior: f32,
    pub value: Value,
    /// The mover's win rate with what the search adds for points.
    pub utility: f32,
    pub doubt: Doubt,
    /// The expected continuation, starting with `mv`.
    pub line: Vec<Move>,
    /// The visits of each move in it.
    pub line_visits: Vec<u64>,
    /// If the job asked for ownership.
    pub territory: Option<Box<Territory>>,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub mover: Color,
    /// The admitted moves that have been tried, best first. There is always one.
    pub candidates: Vec<Candidate>,
    /// Those of this search alone.
    pub simulations: u64,
    /// These three are over all the root's visits, and so follow the best move's with a lag.
    pub value: Value,
    pub utility: f32,
    pub doubt: Doubt,
    /// Of all moves, tried or not, likeliest first.
    pub priors: Priors,
    /// If the job asked for ownership: that of the candidates, each by its visits.
    pub territory: Option<Box<Territory>>,
}

impl Report {
    pub(super) fn new(shared: &Shared) -> Self {
        let (tree, job, progress) = (shared.tree, shared.job, shared.progress);
        let (size, mover, root) = (job.position.board.size(), job.position.to_move, tree.root());
        let scale = Scale::new(job.method, size, mover, Value { win: 0.5, lead: 0.0 });
        let mut territory = progress.survey.as_ref().map(|survey| Box::new(survey.at_root().clone()));
        let mut choices = ranked(shared);
        choices.truncate(choices.iter().filter(|choice| choice.visits > 0).count().max(1));
        let candidate = |&Choice { edge: index, visits, value }: &Choice| {
            let edge = shared.edges().get(index);
            let child = tree.child(edge);
            let (mut line, mut line_visits): (Vec<_>, Vec<_>) = [(edge.mv(), visits)].into_iter().unzip();
            let mut position = job.position.clone();
            for (mv, node) in continuation(tree, child).take(job.focus.longest_line.saturating_sub(1)) {
                // In a graph, the move may have been tried after another history.
                position.play_unchecked(line[line.len() - 1]);
                if !position.allows(mv) {
                    break;
                }
                // Simulations may end meanwhile, and no move has more visits than the one before it.
                line_visits.push(node.visits().min(line_visits[line.len() - 1]));
                line.push(mv);
            }
            let own_territory = progress.survey.as_ref().map(|survey| {
                let own = survey.under(index);
                territory.iter_mut().zip(&own).for_each(|(all, own)| all.blend(size, own, visits as f32));
                own.unwrap_or_else(|| survey.at_root().clone().into())
            });
            Candidate {
                mv: edge.mv(),
                visits,
                prior: progress.priors[index],
                value,
                utility: scale.utility(value),
                doubt: Doubt::of(child.filter(|_| visits > 0).unwrap_or(root)),
                line,
                line_visits,
                territory: own_territory,
            }
        };
        Self {
            mover,
            candidates: choices.iter().map(candidate).collect(),
            simulations: shared.simulations(),
            value: tree.value(root),
            utility: scale.utility(tree.value(root)),
            doubt: Doubt::of(root),
            priors: shared
                .edges()
                .iter()
                .map(|edge| edge.mv())
                .zip(progress.priors.iter().copied())
                .collect(),
            territory,
        }
    }

    /// Those of all candidates, with what the tree has kept from earlier searches.
    pub fn visits(&self) -> u64 {
        self.candidates.iter().map(|candidate| candidate.visits).sum()
    }

    /// The other moves, likeliest first, each with the root's figures.
    pub fn untried(&self) -> impl Iterator<Item = Candidate> {
        let others = self.priors.iter().filter(|(mv, _)| self.candidates.iter().all(|tried| tried.mv != *mv));
        others.map(|&(mv, prior)| Candidate {
            mv,
            visits: 0,
            prior,
            value: self.value,
            utility: self.utility,
            doubt: Doubt { win: 1.0, ..self.doubt },
            line: vec![mv],
            line_visits: vec![0],
            territory: self.territory.clone(),
        })
    }

    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }
}

/// The most visited move of `start`, that of the next node, and so on.
fn continuation<'t>(tree: &'t Tree, start: Option<Node<'t>>) -> impl Iterator<Item = (Move, Node<'t>)> {
    let most_visited = |node: Node| {
        let children = tree.edges(node)?.iter().filter_map(|edge| Some((edge.mv(), tree.child(edge)?)));
        children
            .filter(|(_, child)| child.visits() > 0)
            .min_by_key(|(_, child)| std::cmp::Reverse(child.visits()))
    };
    std::iter::successors(start.and_then(most_visited), move |&(_, node)| most_visited(node))
}
