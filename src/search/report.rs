//! What a search has found.

use super::choice::{Choice, ranked};
use super::progress::Shared;
use super::root::Mirror;
use super::survey::Territory;
use super::tree::{Node, Tally, Tree};
use crate::eval::{Forecast, Priors, Value};
use crate::rules::{Color, Move, Size};

/// How sure a value is.
#[derive(Clone, Copy, Debug)]
pub struct Doubt {
    /// The standard deviation of the final score: what the leaves expect, and how much they differ.
    pub score: f32,
    /// How far the mean win rate of the leaves may be off, at 95% confidence.
    pub win: f32,
}

/// The figures that KataGo's networks add to a win rate and a lead. Other evaluators get plain stand-ins.
#[derive(Clone, Copy, Debug)]
pub struct Details {
    /// Black's final score in self-play, where a side that is behind takes risks. Otherwise it is the lead.
    pub score: f32,
    /// The chance that the game ends without a result. Otherwise it is the share of the visits that have.
    pub no_result: f32,
    /// The visits, each counted by how sure its evaluation is. Otherwise each counts as 1.
    pub weight: f32,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub mv: Move,
    pub visits: u64,
    pub prior: f32,
    pub value: Value,
    /// The mover's win rate, plus what the search adds for points.
    pub utility: f32,
    pub doubt: Doubt,
    pub details: Details,
    /// The expected continuation, starting with `mv`.
    pub line: Vec<Move>,
    /// The visits of each move in the line.
    pub line_visits: Vec<u64>,
    /// It is there if the job asked for ownership.
    pub territory: Option<Box<Territory>>,
    /// In a symmetric position, the move that was searched in this one's place and lends it its figures.
    pub mirror_of: Option<Move>,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub mover: Color,
    /// The admitted moves that have been tried, best first. There is always one, even if none was tried.
    pub candidates: Vec<Candidate>,
    /// The simulations of this search alone.
    pub simulations: u64,
    /// The next four are over all the root's visits, so they follow the best move's with a lag.
    pub value: Value,
    pub utility: f32,
    pub doubt: Doubt,
    pub details: Details,
    /// What the model says of the root without a search, if the search is with one.
    pub raw: Option<Forecast>,
    /// The priors of all moves, tried or not, likeliest first.
    pub priors: Priors,
    /// The human model's priors, if there is such a model and it has a profile.
    pub human_priors: Option<Priors>,
    /// If the job asked for ownership, that of the candidates, each counted by its visits.
    pub territory: Option<Box<Territory>>,
}

/// The utility, the doubt and the details of a node.
fn figures(shared: &Shared, node: Node, value: Value, tally: Option<Tally>) -> (f32, Doubt, Details) {
    let (position, [win, score], visits) =
        (shared.job.position, node.variances(), node.visits().max(1) as f32);
    // A few leaves that agree prove little, so one more is taken to be as far off as a coin's toss.
    let win = 1.96 * ((visits * win + 0.25) / (visits + 1.0) / visits).sqrt();
    let Some(tally @ Tally { score: selfplay, no_result, weight, .. }) = tally else {
        let utility = shared.formula().utility(position.to_move, value, Value::EVEN);
        let details = Details { score: value.lead, no_result: node.no_result(), weight: visits };
        return (utility, Doubt { score: score.sqrt(), win }, details);
    };
    let doubt = Doubt { score: tally.score_variance.sqrt(), win };
    (tally.utility_of(position.to_move), doubt, Details { score: selfplay, no_result, weight })
}

/// The expected line that starts with one of the root's edges, and the visits of each move in it.
fn line_of(shared: &Shared, choice: &Choice) -> (Vec<Move>, Vec<u64>) {
    let (edge, mut position) = (shared.edges().get(choice.edge), shared.job.position.clone());
    let (mut line, mut visits) = (vec![edge.mv()], vec![choice.visits]);
    let more = shared.job.focus.longest_line.saturating_sub(1);
    for (mv, node) in continuation(shared.tree, shared.tree.child(edge)).take(more) {
        // In a graph, the move may have been tried after another history.
        position.play_unchecked(line[line.len() - 1]);
        if !position.allows(mv) || position.has_no_result() {
            break;
        }
        // Simulations may end meanwhile, and no move has more visits than the one before it.
        visits.push(node.visits().min(visits[line.len() - 1]));
        line.push(mv);
    }
    (line, visits)
}

impl Candidate {
    fn mirrored(&self, size: Size, &Mirror { symmetry, .. }: &Mirror) -> Self {
        let turn = |mv| symmetry.turn(size, mv);
        Self {
            mv: turn(self.mv),
            line: self.line.iter().copied().map(turn).collect(),
            territory: self.territory.as_ref().map(|territory| territory.mirrored(size, symmetry).into()),
            mirror_of: Some(self.mv),
            ..self.clone()
        }
    }
}

impl Report {
    pub(super) fn new(shared: &Shared) -> Self {
        let (tree, job, progress) = (shared.tree, shared.job, shared.progress);
        let (size, root) = (job.position.board.size(), tree.root());
        let root_tally =
            shared.formula().weigher().zip(tree.head(root)).map(|(weigher, head)| weigher.of_position(head));
        let mut territory = progress.survey.as_ref().map(|survey| Box::new(survey.at_root().clone()));
        let mut choices = ranked(shared);
        choices.truncate(choices.iter().filter(|choice| choice.visits > 0).count().max(1));
        let mut candidates = Vec::new();
        for choice in &choices {
            let &Choice { edge, visits, node, value, tally } = choice;
            let own_territory = progress.survey.as_ref().map(|survey| {
                let own = survey.under(edge);
                territory.iter_mut().zip(&own).for_each(|(all, own)| all.blend(size, own, visits as f32));
                own.unwrap_or_else(|| survey.at_root().clone().into())
            });
            let (utility, doubt, details) = figures(shared, node, value, tally.or(root_tally));
            let (line, line_visits) = line_of(shared, choice);
            let candidate = Candidate {
                mv: line[0],
                visits,
                prior: progress.priors[edge],
                value,
                utility,
                doubt,
                details: Details { weight: if visits > 0 { details.weight } else { 0.0 }, ..details },
                line,
                line_visits,
                territory: own_territory,
                mirror_of: None,
            };
            let mirrors = progress.root_moves.mirrors.iter().filter(|mirror| mirror.original == candidate.mv);
            let images: Vec<_> = mirrors.map(|mirror| candidate.mirrored(size, mirror)).collect();
            candidates.extend([candidate].into_iter().chain(images));
        }
        let (utility, doubt, details) = figures(shared, root, tree.value(root), root_tally);
        Self {
            mover: job.position.to_move,
            candidates,
            simulations: shared.simulations(),
            value: tree.value(root),
            utility,
            doubt,
            details,
            raw: progress.forecast,
            priors: shared
                .edges()
                .iter()
                .map(|edge| edge.mv())
                .zip(progress.priors.iter().copied())
                .collect(),
            human_priors: job.human_priors.cloned(),
            territory,
        }
    }

    /// The candidates that were searched themselves, and not as the mirror image of another.
    pub fn searched(&self) -> impl Iterator<Item = &Candidate> + Clone {
        self.candidates.iter().filter(|candidate| candidate.mirror_of.is_none())
    }

    /// The visits of all moves, with those that the tree has kept from earlier searches.
    pub fn visits(&self) -> u64 {
        self.searched().map(|candidate| candidate.visits).sum()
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
            details: Details { weight: 0.0, ..self.details },
            line: vec![mv],
            line_visits: vec![0],
            territory: self.territory.clone(),
            mirror_of: None,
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
