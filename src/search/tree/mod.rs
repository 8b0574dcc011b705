//! The shared tree, and what is kept of it from one search to the next.
//!
//! A node is seven words. Its edges are one word each and sorted by prior. Under RAVE, a word of statistics for
//! each edge follows them. A child gets its node on its first visit.
//!
//! A thread that fills new words publishes their index with a release store. A node's count of visits
//! publishes its sums in the same way. A reader can live with sums that are ahead of their count, but it would
//! mistake a sum that lags behind for a loss.
//!
//! In a graph, a node stands for the move that leads to it. The edges come after a `Head`, which stands for
//! the position, and all nodes that reach that position share both.

mod head;
mod table;
mod upkeep;

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

pub(super) use self::head::{Estimate, Head, Opinion, Tally, key_of};
use self::table::Table;
use super::arena::Arena;
use super::atomics::{self, AtomicU64};
use crate::eval::{Method, Priors, Value};
use crate::rules::{Move, Position};

const NODE_WORDS: usize = 7;
/// A node's first word counts finished visits below this bit, and running ones from it up.
const RUNNING: u64 = 1 << 44;
/// Sums are fixed-point, so that an atomic addition updates them.
const UNIT: f32 = 65_536.0;
/// Squares of leads need more range than precision.
const COARSE_UNIT: f32 = 256.0;
const UNEXPANDED: u64 = 0;
const CLAIMED: u64 = 1;
/// The smallest tree, in bytes, has room for the root of the largest board and all its children.
const SMALLEST: usize = 36 << 10;

pub struct Tree {
    arena: Arena,
    root: u32,
    method: Method,
    /// The position at the root.
    position: Option<Position>,
    /// In a graph, the edges of recent positions, by their keys.
    positions: Table<1>,
    /// In a graph, the errors that the search has found in the evaluator, by their surroundings.
    errors: Table<2>,
    /// These count the roots and the walks so far. A head notes the latest of each that has reached it.
    roots: u32,
    walks: u64,
}

/// Where a node's edges are.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    count: usize,
}

impl Span {
    fn read(word: &AtomicU64) -> Option<Self> {
        let word = word.load(Acquire);
        (word > CLAIMED).then_some(Self { start: word as u32, count: (word >> 32) as usize })
    }

    fn write(self, word: &AtomicU64) {
        word.store((self.count as u64) << 32 | u64::from(self.start), Release);
    }
}

#[derive(Clone, Copy)]
pub struct Node<'t> {
    counts: &'t AtomicU64,
    wins: &'t AtomicU64,
    leads: &'t AtomicU64,
    edges: &'t AtomicU64,
    win_squares: &'t AtomicU64,
    /// The sum of the expected squares of the final score. Each leaf adds the squares of its lead and spread.
    score_squares: &'t AtomicU64,
    no_results: &'t AtomicU64,
}

/// A move, its prior and the index of its node, in one word.
#[derive(Clone, Copy)]
pub struct Edge(u64);

#[derive(Clone, Copy)]
pub struct Edges<'t> {
    links: &'t [AtomicU64],
    amaf: &'t [AtomicU64],
}

impl Edge {
    /// The prior keeps 15 bits of its mantissa.
    fn new(mv: Move, prior: f32) -> Self {
        Self(u64::from(prior.to_bits() >> 8) << 41 | u64::from(mv.to_bits()) << 32)
    }

    pub fn mv(self) -> Move {
        Move::from_bits((self.0 >> 32) as u16 & 0x1ff)
    }

    pub fn prior(self) -> f32 {
        f32::from_bits(((self.0 >> 41) as u32) << 8)
    }

    fn child(self) -> u32 {
        self.0 as u32
    }

    fn with_child(self, child: u32) -> u64 {
        self.0 >> 32 << 32 | u64::from(child)
    }
}

impl<'t> Edges<'t> {
    pub fn iter(self) -> impl Iterator<Item = Edge> + use<'t> {
        self.links.iter().map(|link| Edge(link.load(Acquire)))
    }

    pub fn get(self, index: usize) -> Edge {
        Edge(self.links[index].load(Acquire))
    }

    /// No simulation may be running, and the priors must keep their order.
    pub fn set_priors(self, priors: impl Iterator<Item = f32>) {
        for ((link, edge), prior) in self.links.iter().zip(self.iter()).zip(priors) {
            link.store(Edge::new(edge.mv(), prior).with_child(edge.child()), Relaxed);
        }
    }

    /// How often the mover played this move later in a simulation, and the sum of those results.
    pub fn amaf(self, index: usize) -> [f32; 2] {
        bytemuck::cast(self.amaf[index].load(Relaxed))
    }

    /// Two threads may overwrite each other here. Losing an update now and then costs less than a locked
    /// instruction on dozens of edges in each simulation.
    pub fn add_amaf(self, index: usize, count: f32, result: f32) {
        let [counts, results] = self.amaf(index);
        self.amaf[index].store(bytemuck::cast([counts + count, results + count * result]), Relaxed);
    }
}

impl Node<'_> {
    pub fn visits(self) -> u64 {
        self.counts.load(Acquire) % RUNNING
    }

    /// The finished visits, the running ones, and the mean value, which is 0 before any finish.
    #[inline]
    pub fn stats(self) -> (f32, f32, Value) {
        let counts = self.counts.load(Acquire);
        let visits = (counts % RUNNING) as i64 as f32;
        let scale = if visits > 0.0 { 1.0 / (UNIT * visits) } else { 0.0 };
        let mean = |sum: &AtomicU64| sum.load(Relaxed) as i64 as f32 * scale;
        (visits, (counts / RUNNING) as u32 as f32, Value { win: mean(self.wins), lead: mean(self.leads) })
    }

    /// The mean value of the leaves below the node.
    pub fn value(self) -> Value {
        let value = self.stats().2;
        Value { win: value.win.min(1.0), ..value }
    }

    /// The variance of the leaves' win rates, and that of the final score.
    pub fn variances(self) -> [f32; 2] {
        let visits = self.visits().max(1) as f64;
        let mean = |sum: &AtomicU64, unit: f32| sum.load(Relaxed) as i64 as f64 / (f64::from(unit) * visits);
        let win = mean(self.win_squares, UNIT) - mean(self.wins, UNIT).powi(2);
        let score = mean(self.score_squares, COARSE_UNIT) - mean(self.leads, UNIT).powi(2);
        [win, score].map(|variance| variance.max(0.0) as f32)
    }

    /// The share of the visits that have ended without a result.
    pub fn no_result(self) -> f32 {
        (self.no_results.load(Relaxed) as f32 / (UNIT * self.visits().max(1) as f32)).min(1.0)
    }

    /// Notes the chance that the visit which is about to be finished ends without a result.
    pub fn add_no_result(self, chance: f32) {
        if chance > 0.0 {
            self.no_results.fetch_add((chance * UNIT) as u64, Relaxed);
        }
    }

    /// Adds a virtual loss, which turns other threads away until the visit is finished or cancelled.
    pub fn start_visit(self) {
        self.counts.fetch_add(RUNNING, Relaxed);
    }

    pub fn cancel_visit(self) {
        self.counts.fetch_sub(RUNNING, Relaxed);
    }

    /// Counts a visit. `started` says whether it has a virtual loss here to take back.
    pub fn finish_visit(self, value: Value, spread: f32, started: bool) {
        let score_square = value.lead * value.lead + spread * spread;
        self.win_squares.fetch_add((value.win * value.win * UNIT) as u64, Relaxed);
        self.score_squares.fetch_add((score_square * COARSE_UNIT) as u64, Relaxed);
        self.wins.fetch_add((value.win * UNIT) as u64, Relaxed);
        self.leads.fetch_add((value.lead * UNIT) as i64 as u64, Relaxed);
        self.counts.fetch_add(1_u64.wrapping_sub(u64::from(started) * RUNNING), Release);
    }

    /// Whether this thread is the one to expand the node.
    pub fn claim(self) -> bool {
        self.edges.compare_exchange(UNEXPANDED, CLAIMED, Relaxed, Relaxed).is_ok()
    }
}

impl Tree {
    /// `None` if the system refuses the memory.
    pub fn new(bytes: usize) -> Option<Self> {
        Some(Self {
            arena: Arena::new(bytes.max(SMALLEST))?,
            root: 0,
            method: Method::Playouts,
            position: None,
            positions: Table::new(bytes)?,
            errors: Table::new(bytes)?,
            roots: 0,
            walks: 0,
        })
    }

    pub fn forget(&mut self) {
        self.position = None;
    }

    /// Whether the largest expansion might no longer fit.
    pub fn is_full(&self) -> bool {
        self.arena.free() < 1024
    }

    fn node(&self, index: u32) -> Node<'_> {
        let words = self.arena.words(index, NODE_WORDS);
        Node {
            counts: &words[0],
            wins: &words[1],
            leads: &words[2],
            edges: &words[3],
            win_squares: &words[4],
            score_squares: &words[5],
            no_results: &words[6],
        }
    }

    pub(super) fn root(&self) -> Node<'_> {
        self.node(self.root)
    }

    pub(super) fn child(&self, edge: Edge) -> Option<Node<'_>> {
        (edge.child() != 0).then(|| self.node(edge.child()))
    }

    fn words_per_edge(&self) -> usize {
        1 + usize::from(self.method == Method::Playouts)
    }

    fn head_words(&self) -> usize {
        match self.method {
            Method::Playouts => 0,
            Method::RatedNetwork | Method::Network => head::WORDS,
            Method::Model => head::WORDS_WITH_TALLIES,
        }
    }

    /// The first word and the length of a node's edges, together with their head.
    fn run(&self, span: Span) -> (u32, usize) {
        (span.start - self.head_words() as u32, self.head_words() + span.count * self.words_per_edge())
    }

    pub(super) fn edges(&self, node: Node) -> Option<Edges<'_>> {
        let Span { start, count } = Span::read(node.edges)?;
        let (links, amaf) = self.arena.words(start, count * self.words_per_edge()).split_at(count);
        Some(Edges { links, amaf })
    }

    fn head_at(&self, span: Span) -> Option<Head<'_>> {
        self.method
            .searches_a_graph()
            .then(|| Head::new(self.arena.words(self.run(span).0, self.head_words())))
    }

    pub(super) fn head(&self, node: Node) -> Option<Head<'_>> {
        self.head_at(Span::read(node.edges)?)
    }

    /// The best guess at a node's value.
    pub(super) fn value(&self, node: Node) -> Value {
        self.head(node).map_or_else(|| node.value(), |head| head.estimate().value)
    }

    /// Replaces the error of the evaluator at this head, and returns its mean error in such surroundings.
    pub(super) fn pool_error(&self, head: Head, error: Value, weight: f32) -> Value {
        head.pool_error(&self.errors, self.roots.into(), error, weight)
    }

    /// Gives an expanded node's moves other priors, and sorts them again. No simulation may be running.
    pub(super) fn replace_priors(&self, node: Node, priors: &Priors) {
        let Some((edges, head)) = self.edges(node).zip(self.head(node)) else { return };
        let renewed = |edge: Edge| {
            let prior = priors.iter().find(|&&(mv, _)| mv == edge.mv()).map_or(0.0, |&(_, prior)| prior);
            Edge::new(edge.mv(), prior).with_child(edge.child())
        };
        let mut sorted: Vec<u64> = edges.iter().map(renewed).collect();
        sorted.sort_unstable();
        edges.links.iter().zip(sorted.iter().rev()).for_each(|(link, &word)| link.store(word, Relaxed));
        head.follow(sorted.len() - 1);
    }

    /// Gives a claimed node the edges of the position with this key, if they are known.
    pub(super) fn join(&self, node: Node, key: u64) -> bool {
        let known = Span::read(&self.positions.slot(key)[0]);
        let same = known.filter(|&span| self.head_at(span).is_some_and(|head| head.key() == key));
        same.inspect(|span| span.write(node.edges)).is_some()
    }

    fn new_node(&self) -> Option<u32> {
        let index = self.arena.allocate(NODE_WORDS)?;
        self.arena.words(index, NODE_WORDS).iter().for_each(|word| word.store(0, Relaxed));
        Some(index)
    }

    /// The node behind an edge, made if need be. `None` if there is no room for it.
    pub(super) fn enter(&self, edges: Edges, index: usize) -> Option<Node<'_>> {
        let edge = edges.get(index);
        self.child(edge).or_else(|| {
            let linked = edge.with_child(self.new_node()?);
            let winner = edges.links[index].compare_exchange(edge.0, linked, AcqRel, Acquire).err();
            self.child(Edge(winner.unwrap_or(linked)))
        })
    }

    /// Gives a claimed node its edges, or gives up the claim if there is no room. A graph needs the opinion.
    pub(super) fn expand(&self, node: Node, priors: &Priors, opinion: Option<Opinion>) {
        let len = priors.len() * self.words_per_edge();
        let Some(first) = self.arena.allocate(self.head_words() + len) else {
            return node.edges.store(UNEXPANDED, Relaxed);
        };
        let start = first + self.head_words() as u32;
        // The prior is in the high bits, so the words sort by it.
        let mut sorted = [0; crate::rules::MAX_AREA + 1];
        let sorted = &mut sorted[..priors.len()];
        sorted.iter_mut().zip(priors).for_each(|(word, &(mv, prior))| *word = Edge::new(mv, prior).0);
        sorted.sort_unstable();
        let values = sorted.iter().rev().copied().chain(std::iter::repeat(0));
        self.arena.words(start, len).iter().zip(values).for_each(|(word, value)| word.store(value, Relaxed));
        let span = Span { start, count: priors.len() };
        if let Some((head, opinion)) = self.head_at(span).zip(opinion) {
            head.fill(opinion);
            span.write(&self.positions.slot(opinion.key)[0]);
        }
        span.write(node.edges);
    }
}
