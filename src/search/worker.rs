//! One thread's simulations. Each descends to a leaf, evaluates it, and updates the nodes on its way.

use super::job::Job;
use super::progress::{RootView, Shared};
use super::scale::Scale;
use super::tree::{Edge, Edges, Node, Opinion, Tree, key_of};
use super::weighted::Weigher;
use super::{graph, priors, select};
use crate::eval::{Evaluator, Method, Ownership, OwnershipSum, Priors, Random, Request, Value};
use crate::rules::{Color, Move, Position};

/// A line is evaluated where it stands once it is this long.
const MAX_DEPTH: usize = 200;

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

pub struct Worker<'a, 'j> {
    tree: &'a Tree,
    job: &'a Job<'j>,
    pub evaluator: Box<dyn Evaluator + 'j>,
    pub random: Random,
    pub line: Line<'a>,
    /// Values the positions if the evaluator is one of KataGo's networks.
    pub weigher: Option<Weigher<'a>>,
    priors: Priors,
    ownership: OwnershipSum,
}

impl<'a, 'j> Worker<'a, 'j> {
    pub fn new(tree: &'a Tree, job: &'a Job<'j>, random: Random) -> Self {
        let mut position = job.position.clone();
        position.history.reserve(MAX_DEPTH);
        Self {
            tree,
            job,
            evaluator: (job.evaluator)(),
            random,
            priors: Vec::with_capacity(position.board.size().area() + 1),
            line: Line { position, path: Vec::with_capacity(MAX_DEPTH), first_edge: None, is_claimed: false },
            weigher: None,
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

    pub fn take_sample(&mut self) -> Ownership {
        std::mem::replace(&mut self.ownership, OwnershipSum::new()).mean(self.job.position.board.size())
    }

    fn simulate(&mut self, shared: &Shared) {
        let node = self.descend(shared);
        if self.has_no_result() {
            return self.back_up(Value::EVEN, 0.0, 1.0);
        }
        let is_ripe =
            node.visits() >= select::visits_before_expanding(self.job.method, self.job.position.board.size());
        let is_claimed = is_ripe && !self.is_at_end() && !self.tree.is_full() && node.claim();
        let survey = shared.progress.survey.as_ref();
        let sample = survey.zip(self.line.first_edge).filter(|&(survey, edge)| survey.is_due(edge));
        // In a graph, the value of a leaf may be known from another line.
        let is_known = if is_claimed { self.join(node) } else { self.tree.head(node).is_some() };
        let evaluated = (!is_known || sample.is_some())
            .then(|| self.evaluate((is_claimed && !is_known).then_some(node), sample.is_some()));
        let value = evaluated.filter(|_| !is_known).unwrap_or_else(|| self.tree.value(node));
        if let Some((survey, edge)) = sample {
            survey.add(edge, &self.take_sample());
        }
        self.back_up(value, self.evaluator.spread(), if is_known { node.no_result() } else { 0.0 });
        self.update_amaf(value);
    }

    /// Follows the best moves from the root, with a virtual loss on each, and returns the node where they end.
    pub fn descend(&mut self, shared: &Shared) -> Node<'a> {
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
    pub fn join(&self, node: Node) -> bool {
        let may_join = self.job.method.searches_a_graph() && self.job.focus.bans.is_empty();
        may_join && self.tree.join(node, key_of(&self.line.position))
    }

    /// Counts the leaf's value in every node of the line, from the leaf up. `no_result` is the chance of that.
    pub fn back_up(&self, value: Value, spread: f32, no_result: f32) {
        let (size, mut mover) = (self.line.position.board.size(), self.line.position.to_move);
        let nodes = self.line.path.iter().rev().map(|&(_, node)| (node, true));
        for (node, started) in nodes.chain([(self.tree.root(), false)]) {
            match self.weigher {
                Some(weigher) => weigher.update(node, mover),
                None => graph::update(self.tree, node, size, mover),
            }
            node.add_no_result(no_result);
            node.finish_visit(value, spread, started);
            mover = !mover;
        }
    }

    /// Two passes end a line. The evaluator values it, since only it can tell the dead stones.
    pub fn is_at_end(&self) -> bool {
        let Line { position, path, .. } = &self.line;
        !path.is_empty() && position.has_ended() || self.has_no_result() || path.len() == MAX_DEPTH
    }

    /// Whether a cycle has ended the line. The root is searched even so, because a host may play on.
    pub fn has_no_result(&self) -> bool {
        self.line.position.has_no_result() && !self.line.path.is_empty()
    }

    /// The edge to follow and its node. Where every move is banned, the line ends.
    fn step(&self, shared: &Shared, node: Node, edges: Edges) -> Option<(usize, Node<'a>)> {
        let (tree, Line { position, path, .. }) = (self.tree, &self.line);
        let follow = |index: usize| Some((index, tree.enter(edges, index)?));
        if path.is_empty() {
            return follow(self.select(shared, node, edges, |edge| shared.admits(edge))?);
        }
        let open = |edge: Edge| self.job.focus.bans.permit(position.to_move, edge.mv(), path.len());
        // In a graph, the edges may come from a line with another history.
        let is_legal = |edge: Edge| !self.job.method.searches_a_graph() || position.allows(edge.mv());
        let first = self.select(shared, node, edges, open)?;
        is_legal(edges.get(first)).then(|| follow(first)).flatten().or_else(|| {
            let is_there = |edge: Edge| !tree.is_full() || tree.child(edge).is_some();
            follow(self.select(shared, node, edges, |edge| open(edge) && is_legal(edge) && is_there(edge))?)
        })
    }

    #[inline]
    fn select(
        &self,
        shared: &Shared,
        node: Node,
        edges: Edges,
        open: impl Fn(Edge) -> bool,
    ) -> Option<usize> {
        let (size, mover) = (self.job.position.board.size(), self.line.position.to_move);
        let Some(weigher) = self.weigher else {
            return Scale::new(self.job.method, size, mover, self.tree.value(node))
                .select(self.tree, node, edges, open);
        };
        if !self.line.path.is_empty() {
            return weigher.select(mover, node, edges, open, None, None);
        }
        let moves = &shared.progress.root_moves;
        let open = |edge: Edge| open(edge) && !moves.is_mirrored(edge.mv());
        let penalty = |edge: Edge| moves.penalty(self.job, edge.mv());
        weigher.select(mover, node, edges, open, Some(&penalty), Some(self.job.focus.root_reduction))
    }

    /// Evaluates the position at the end of the line.
    pub fn evaluate(&mut self, to_expand: Option<Node>, sample_ownership: bool) -> Value {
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
            self.weigher.unwrap_or_else(at_the_root).opinion(forecast)
        });
        Opinion { tally, ..graph::opinion(position, node, value, self.evaluator.spread()) }
    }

    /// Credits each move that a node's mover was first to play, anywhere later in the simulation.
    fn update_amaf(&mut self, value: Value) {
        let Some(first_stones) =
            self.evaluator.first_stones().filter(|_| self.job.method == Method::Playouts)
        else {
            return;
        };
        let Line { position, path, .. } = &self.line;
        let size = position.board.size();
        let mut mover: Color = position.to_move;
        for (depth, &(mv, _)) in path.iter().enumerate().rev() {
            mover = !mover;
            if let Move::Play(point) = mv {
                first_stones[point] = mover.into();
            }
            let parent = depth.checked_sub(1).map_or(self.tree.root(), |above| path[above].1);
            let Some(edges) = self.tree.edges(parent) else { continue };
            let result = Scale::new(Method::Playouts, size, mover, value).utility(value);
            // Moves a little beyond the width get their samples before they are first considered.
            let reach = if depth == 0 { usize::MAX } else { 2 * select::width(parent.visits() as f32) };
            for (index, edge) in edges.iter().enumerate().take(reach) {
                let played =
                    edge.mv().point().map_or(mv == Move::Pass, |point| first_stones[point] == mover.into());
                edges.add_amaf(index, f32::from(played), result);
            }
        }
    }
}
