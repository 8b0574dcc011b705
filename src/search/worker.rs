//! One thread's simulations. Each descends to a leaf, evaluates it, and updates the nodes on its way.

use super::formula::Formula;
use super::job::Job;
use super::progress::{RootView, Shared};
use super::tree::{Edge, Edges, Head, Node, Opinion, Tree, key_of};
use super::weighted::{AtTheRoot, Weigher};
use super::{graph, priors, rave};
use crate::eval::{Evaluator, Forecast, Method, Ownership, OwnershipSum, Priors, Random, Request, Value};
use crate::rules::{Move, Position};

/// A line is evaluated where it stands once it is this long.
const MAX_DEPTH: usize = 200;
/// The fewest simulations with which a search can tell whether a ladder is worth playing.
const VISITS_FOR_A_LADDER: u64 = 30;

/// A simulation's way from the root to its leaf.
#[derive(Clone)]
pub struct Line<'a> {
    /// The position at its end.
    pub position: Position,
    /// Each move, with the node that it leads to.
    pub path: Vec<(Move, Node<'a>)>,
    /// The index of the first move among the root's edges.
    pub first_edge: Option<usize>,
    /// Whether this simulation is the one to expand the leaf.
    pub is_claimed: bool,
}

impl Line<'_> {
    /// Takes its virtual losses back, without counting a visit.
    pub fn abandon(&self) {
        self.path.iter().for_each(|(_, node)| node.cancel_visit());
    }
}

/// What a descent has come to.
pub enum Leaf {
    /// It needs no evaluation.
    Known(Forecast),
    New,
    /// Another descent has got there first, and its evaluation is still to come.
    Taken,
}

pub struct Worker<'a, 'j> {
    tree: &'a Tree,
    job: &'a Job<'j>,
    pub evaluator: Box<dyn Evaluator + 'j>,
    pub random: Random,
    pub line: Line<'a>,
    formula: Formula<'a>,
    priors: Priors,
    ownership: OwnershipSum,
}

impl<'a, 'j> Worker<'a, 'j> {
    pub fn new(tree: &'a Tree, job: &'a Job<'j>, formula: Formula<'a>, random: Random) -> Self {
        let mut position = job.position.clone();
        position.history.reserve(MAX_DEPTH);
        Self {
            tree,
            job,
            evaluator: (job.evaluator)(),
            random,
            priors: Vec::with_capacity(position.board.size().area() + 1),
            line: Line { position, path: Vec::with_capacity(MAX_DEPTH), first_edge: None, is_claimed: false },
            formula,
            ownership: OwnershipSum::new(),
        }
    }

    /// Runs one simulation after another, until the search is over or needs room.
    pub fn work(mut self, shared: &Shared) {
        self.survey_kept_moves(shared);
        while !shared.is_over(shared.progress.start_one()) {
            self.simulate(shared);
            if shared.needs_room() {
                return;
            }
        }
    }

    /// Evaluates the root if the search needs that, and expands it if it is new.
    pub fn visit_root(mut self) -> RootView {
        let (root, is_model) = (self.tree.root(), self.job.method == Method::Model);
        let (is_new, wants_ownership) = (root.claim(), self.job.ownership || is_model);
        if is_model && !is_new {
            // Below the root, the priors came from a more optimistic policy.
            let request = Request { priors: Some(&mut self.priors), ownership: Some(&mut self.ownership) };
            self.evaluator.evaluate(&self.line.position, request, &mut self.random);
            priors::encourage_cycles(&self.line.position, &mut self.priors);
            self.tree.replace_priors(root, &self.priors);
        } else if is_new || wants_ownership {
            let value = self.evaluate(is_new.then_some(root), wants_ownership);
            root.finish_visit(value, self.evaluator.spread(), false);
        }
        RootView {
            ownership: wants_ownership.then(|| self.take_sample()),
            forecast: self.evaluator.forecast(),
        }
    }

    /// The tree keeps no ownership, so each move that an earlier search has tried gets a sample of it first.
    pub fn survey_kept_moves(&mut self, shared: &Shared) {
        let Some(survey) = &shared.progress.survey else { return };
        while !shared.is_stopped()
            && let Some(index) = survey.next_edge()
        {
            let edge = shared.edges().get(index);
            let is_kept = shared.progress.kept[index] && shared.admits(edge);
            if is_kept && survey.is_due(index) {
                self.line.position.rewind_to(self.job.position);
                self.line.position.play_unchecked(edge.mv());
                self.evaluate(None, true);
                survey.add(index, &self.take_sample());
            }
        }
    }

    fn take_sample(&mut self) -> Ownership {
        std::mem::replace(&mut self.ownership, OwnershipSum::new()).mean(self.job.position.board.size())
    }

    fn simulate(&mut self, shared: &Shared) {
        let leaf = self.find_leaf(shared);
        let survey = shared.progress.survey.as_ref().zip(self.line.first_edge);
        let is_sampled = survey.is_some_and(|(survey, edge)| survey.is_due(edge));
        if let Leaf::Known(forecast) = leaf {
            if is_sampled {
                self.evaluate_leaf(shared, true);
            }
            return self.back_up(forecast);
        }
        // An evaluation is so cheap that one of a taken leaf is better than waiting for it.
        let forecast = self.evaluate_leaf(shared, is_sampled);
        self.back_up(forecast);
        if let Some(first_stones) =
            self.evaluator.first_stones().filter(|_| self.job.method == Method::Playouts)
        {
            rave::credit(self.tree, &self.line.path, &self.line.position, first_stones, forecast.value);
        }
    }

    /// Descends, and claims the leaf if it is to be expanded.
    pub fn find_leaf(&mut self, shared: &Shared) -> Leaf {
        let (tree, node) = (self.tree, self.descend(shared));
        self.line.is_claimed = false;
        if self.has_no_result() {
            return Leaf::Known(Forecast { no_result: 1.0, ..Forecast::plain(Value::EVEN, 0.0) });
        }
        let stays_a_leaf =
            self.is_at_end() || tree.is_full() || node.visits() < self.formula.visits_before_expanding();
        let is_claimed = !stays_a_leaf && node.claim();
        // In a graph, the value may be known from another line. A model would also only repeat its last answer.
        let is_repeat = || stays_a_leaf && self.job.method == Method::Model && node.visits() > 0;
        let is_known = if is_claimed { self.join(node) } else { tree.head(node).is_some() || is_repeat() };
        if is_known {
            let spread = tree.head(node).map_or_else(|| node.variances()[1].sqrt(), Head::spread);
            return Leaf::Known(Forecast {
                no_result: node.no_result(),
                ..Forecast::plain(tree.value(node), spread)
            });
        }
        self.line.is_claimed = is_claimed;
        if is_claimed || stays_a_leaf { Leaf::New } else { Leaf::Taken }
    }

    /// Evaluates the end of the line, and expands it if it is claimed. It may add a sample to the survey.
    pub fn evaluate_leaf(&mut self, shared: &Shared, is_sampled: bool) -> Forecast {
        let sample = shared.progress.survey.as_ref().zip(self.line.first_edge).filter(|_| is_sampled);
        let to_expand = self.line.path.last().map(|&(_, node)| node).filter(|_| self.line.is_claimed);
        let value = self.evaluate(to_expand, sample.is_some());
        if let Some((survey, edge)) = sample {
            survey.add(edge, &self.take_sample());
        }
        self.evaluator.forecast().unwrap_or_else(|| Forecast::plain(value, self.evaluator.spread()))
    }

    /// Follows the best moves from the root, with a virtual loss on each, and returns the node where they end.
    fn descend(&mut self, shared: &Shared) -> Node<'a> {
        self.line.position.rewind_to(self.job.position);
        self.line.path.clear();
        self.line.first_edge = None;
        let mut node = self.tree.root();
        while let Some(edges) = self.tree.edges(node).filter(|_| !self.is_at_end()) {
            let Some((index, child)) = self.step(shared, node, edges) else { break };
            let mv = edges.get(index).mv();
            self.tree.head(node).inspect(|head| head.follow(index));
            child.start_visit();
            self.line.position.play_unchecked(mv);
            self.line.path.push((mv, child));
            self.line.first_edge.get_or_insert(index);
            node = child;
            if graph::lags(self.tree, node) {
                break;
            }
        }
        node
    }

    /// Gives a claimed leaf the edges of its position, if another line has expanded that. Bans go by the
    /// depth, which two lines to one position need not share, so a search with bans joins nothing.
    fn join(&self, node: Node) -> bool {
        let may_join = self.job.method.searches_a_graph() && self.job.focus.bans.is_empty();
        may_join && self.tree.join(node, key_of(&self.line.position))
    }

    /// Counts the leaf's value in every node of the line, from the leaf up.
    pub fn back_up(&self, Forecast { value, spread, no_result, .. }: Forecast) {
        let mut mover = self.line.position.to_move;
        let nodes = self.line.path.iter().rev().map(|&(_, node)| (node, true));
        for (node, started) in nodes.chain([(self.tree.root(), false)]) {
            self.formula.update(node, mover);
            node.add_no_result(no_result);
            node.finish_visit(value, spread, started);
            mover = !mover;
        }
    }

    /// Two passes end a line. The evaluator values it, since only it can tell the dead stones.
    fn is_at_end(&self) -> bool {
        let Line { position, path, .. } = &self.line;
        !path.is_empty() && position.has_ended() || self.has_no_result() || path.len() == MAX_DEPTH
    }

    /// Whether a cycle has ended the line. The root is searched even so, because a host may play on.
    fn has_no_result(&self) -> bool {
        self.line.position.has_no_result() && !self.line.path.is_empty()
    }

    /// The edge to follow and its node. Where every move is banned, the line ends.
    fn step(&self, shared: &Shared, node: Node, edges: Edges) -> Option<(usize, Node<'a>)> {
        let (tree, Line { position, path, .. }) = (self.tree, &self.line);
        let follow = |index: usize| Some((index, tree.enter(edges, index)?));
        if path.is_empty() {
            let moves = &shared.progress.root_moves;
            let open = |edge: Edge| shared.admits(edge) && !moves.is_mirrored(edge.mv());
            let penalty = |edge: Edge| moves.penalty(self.job, edge.mv());
            let root = AtTheRoot { penalty: &penalty, untried: self.job.focus.root_reduction };
            return follow(self.formula.select(position.to_move, node, edges, open, Some(root))?);
        }
        let open = |edge: Edge| self.job.focus.bans.permit(position.to_move, edge.mv(), path.len());
        // In a graph, the edges may come from a line with another history.
        let is_legal = |edge: Edge| !self.job.method.searches_a_graph() || position.allows(edge.mv());
        let first = self.formula.select(position.to_move, node, edges, open, None)?;
        is_legal(edges.get(first)).then(|| follow(first)).flatten().or_else(|| {
            let is_there = |edge: Edge| !tree.is_full() || tree.child(edge).is_some();
            let is_possible = |edge| open(edge) && is_legal(edge) && is_there(edge);
            follow(self.formula.select(position.to_move, node, edges, is_possible, None)?)
        })
    }

    /// Evaluates the position at the end of the line.
    fn evaluate(&mut self, to_expand: Option<Node>, sample_ownership: bool) -> Value {
        self.priors.clear();
        let request = Request {
            priors: to_expand.map(|_| &mut self.priors),
            ownership: sample_ownership.then_some(&mut self.ownership),
        };
        let position = &self.line.position;
        let value = self.evaluator.evaluate(position, request, &mut self.random);
        if let Some(node) = to_expand {
            if matches!(self.job.method, Method::RatedNetwork | Method::Network) {
                priors::discourage_flights(position, &mut self.priors);
            }
            // In a search of a few visits, as the ranks make, the chase would be played without being read.
            if self.job.method == Method::Network
                && self.job.limits.simulations.is_none_or(|all| all >= VISITS_FOR_A_LADDER)
            {
                priors::reveal_ladders(position, &mut self.priors);
            }
            priors::encourage_cycles(position, &mut self.priors);
            let opinion = self.job.method.searches_a_graph().then(|| self.opinion(node, value));
            self.tree.expand(node, &self.priors, opinion);
        }
        value
    }

    fn opinion(&self, node: Node, value: Value) -> Opinion {
        let position = &self.line.position;
        let tally = self.evaluator.forecast().map(|forecast| {
            // A new root is evaluated before the search knows what score to expect.
            let at_the_root = || Weigher::new(self.tree, position.board.size(), forecast.score);
            self.formula
                .weigher()
                .filter(|_| !self.line.path.is_empty())
                .unwrap_or_else(at_the_root)
                .opinion(forecast)
        });
        Opinion { tally, ..graph::opinion(position, node, value, self.evaluator.spread()) }
    }
}
