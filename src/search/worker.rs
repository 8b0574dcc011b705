//! One thread's simulations: descend, evaluate the leaf, update the path.

use super::job::Job;
use super::progress::Shared;
use super::scale::Scale;
use super::survey::Survey;
use super::tree::{Edge, Edges, Node, Tree, key_of};
use super::{graph, ladders, select};
use crate::eval::{Evaluator, Method, Ownership, OwnershipSum, Priors, Random, Request, Value};
use crate::rules::{Color, Move, Position};

/// A line is evaluated where it stands once it is this long.
const MAX_DEPTH: usize = 200;

pub(super) struct Worker<'a, 'j> {
    tree: &'a Tree,
    job: &'a Job<'j>,
    evaluator: Box<dyn Evaluator + 'j>,
    random: Random,
    position: Position,
    /// Each move of the line, with the node that it leads to.
    path: Vec<(Move, Node<'a>)>,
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
            path: Vec::with_capacity(MAX_DEPTH),
            priors: Vec::with_capacity(position.board.size().area() + 1),
            position,
            ownership: OwnershipSum::new(),
        }
    }

    pub fn work(mut self, shared: &Shared) {
        if let Some(survey) = &shared.progress.survey {
            self.survey_kept_moves(shared, survey);
        }
        while !shared.is_over(shared.progress.start_one()) {
            self.simulate(shared);
            if shared.needs_room() {
                return;
            }
        }
    }

    /// Evaluates the root, and expands it if it is new. Returns its ownership if the job wants that.
    pub fn visit_root(mut self) -> Option<Ownership> {
        let root = self.tree.root();
        let is_new = root.claim();
        if is_new || self.job.ownership {
            let value = self.evaluate(is_new.then_some(root), self.job.ownership);
            root.finish_visit(value, self.evaluator.spread(), false);
        }
        self.job.ownership.then(|| self.take_sample())
    }

    fn survey_kept_moves(&mut self, shared: &Shared, survey: &Survey) {
        while !shared.is_stopped()
            && let Some(index) = survey.next_edge()
        {
            let edge = shared.edges().get(index);
            let is_kept = shared.progress.kept[index] && shared.admits(edge);
            if is_kept && survey.is_due(index) {
                self.position.rewind_to(self.job.position);
                self.position.play_unchecked(edge.mv());
                self.evaluate(None, true);
                survey.add(index, &self.take_sample());
            }
        }
    }

    fn take_sample(&mut self) -> Ownership {
        std::mem::replace(&mut self.ownership, OwnershipSum::new()).mean(self.position.board.size())
    }

    fn simulate(&mut self, shared: &Shared) {
        self.position.rewind_to(self.job.position);
        self.path.clear();
        let (mut node, mut first_edge) = (self.tree.root(), None);
        while let Some(edges) = self.tree.edges(node).filter(|_| !self.is_at_end()) {
            let Some((index, child)) = self.step(shared, node, edges) else { break };
            let mv = edges.get(index).mv();
            self.tree.head(node).inspect(|head| head.follow(index));
            child.start_visit();
            self.position.play_unchecked(mv);
            self.path.push((mv, child));
            (node, first_edge) = (child, first_edge.or(Some(index)));
            if graph::lags(self.tree, node) {
                break;
            }
        }
        let ripe =
            node.visits() >= select::visits_before_expanding(self.job.method, self.position.board.size());
        let expand = ripe && !self.is_at_end() && !self.tree.is_full() && node.claim();
        let sample =
            shared.progress.survey.as_ref().zip(first_edge).filter(|&(survey, edge)| survey.is_due(edge));
        let value = if self.job.method.searches_a_graph() {
            self.look_up(node, expand, sample.is_some())
        } else {
            self.evaluate(expand.then_some(node), sample.is_some())
        };
        if let Some((survey, edge)) = sample {
            survey.add(edge, &self.take_sample());
        }
        let spread = self.evaluator.spread();
        let (size, mut mover) = (self.position.board.size(), self.position.to_move);
        let nodes = self.path.iter().rev().map(|&(_, node)| (node, true));
        for (node, started) in nodes.chain([(self.tree.root(), false)]) {
            graph::update(self.tree, node, size, mover);
            node.finish_visit(value, spread, started);
            mover = !mover;
        }
        self.update_amaf(value);
    }

    /// In a graph, the value of a leaf may be known from another line.
    fn look_up(&mut self, node: Node, is_claimed: bool, sample_ownership: bool) -> Value {
        // Bans go by the depth, which two lines to one position need not share.
        let may_join = is_claimed && self.job.focus.bans.is_empty();
        let is_joined = may_join && self.tree.join(node, key_of(&self.position));
        let is_known = is_joined || !is_claimed && self.tree.head(node).is_some();
        let evaluated = (!is_known || sample_ownership)
            .then(|| self.evaluate((is_claimed && !is_joined).then_some(node), sample_ownership));
        evaluated.filter(|_| !is_known).unwrap_or_else(|| self.tree.value(node))
    }

    /// Two passes end a line. The evaluator values it, since only it can tell the dead stones.
    fn is_at_end(&self) -> bool {
        let has_ended = !self.path.is_empty() && self.position.recent[..2] == [Some(Move::Pass); 2];
        has_ended || self.path.len() == MAX_DEPTH
    }

    /// The edge to follow and its node. Where every move is banned, the line ends.
    fn step(&self, shared: &Shared, node: Node, edges: Edges) -> Option<(usize, Node<'a>)> {
        let tree = self.tree;
        let scale =
            Scale::new(self.job.method, self.position.board.size(), self.position.to_move, tree.value(node));
        let follow = |index: usize| Some((index, tree.enter(edges, index)?));
        if self.path.is_empty() {
            return follow(scale.select(tree, node, edges, |edge| shared.admits(edge))?);
        }
        let (bans, mover, depth) = (&self.job.focus.bans, self.position.to_move, self.path.len());
        let open = |edge: Edge| bans.permit(mover, edge.mv(), depth);
        // In a graph, the edges may come from a line with another history.
        let is_legal = |edge: Edge| !self.job.method.searches_a_graph() || self.position.allows(edge.mv());
        let first = scale.select(tree, node, edges, open)?;
        is_legal(edges.get(first)).then(|| follow(first)).flatten().or_else(|| {
            let is_there = |edge: Edge| !tree.is_full() || tree.child(edge).is_some();
            follow(scale.select(tree, node, edges, |edge| open(edge) && is_legal(edge) && is_there(edge))?)
        })
    }

    fn evaluate(&mut self, to_expand: Option<Node>, sample_ownership: bool) -> Value {
        self.priors.clear();
        let request = Request {
            priors: to_expand.map(|_| &mut self.priors),
            ownership: sample_ownership.then_some(&mut self.ownership),
        };
        let value = self.evaluator.evaluate(&self.position, request, &mut self.random);
        if let Some(node) = to_expand {
            let opinion = self.job.method.searches_a_graph().then(|| {
                ladders::discourage_flights(&self.position, &mut self.priors);
                graph::opinion(&self.position, node, value, self.evaluator.spread())
            });
            self.tree.expand(node, &self.priors, opinion);
        }
        value
    }

    /// Credits each move that a node's mover was first to play, anywhere later in the simulation.
    fn update_amaf(&mut self, value: Value) {
        let Some(first_stones) =
            self.evaluator.first_stones().filter(|_| self.job.method == Method::Playouts)
        else {
            return;
        };
        let size = self.position.board.size();
        let mut mover: Color = self.position.to_move;
        for (depth, &(mv, _)) in self.path.iter().enumerate().rev() {
            mover = !mover;
            if let Move::Play(point) = mv {
                first_stones[point] = mover.into();
            }
            let parent = depth.checked_sub(1).map_or(self.tree.root(), |above| self.path[above].1);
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
