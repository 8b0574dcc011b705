//! What the tree knows about one position.
//!
//! Under RAVE that is the sum of all results below it. Under PUCT it is the node's own evaluation,
//! and an estimate that `backup` works out anew on each visit. Two threads may overwrite each
//! other's estimate, which leaves it one simulation behind until the next visit.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Guide;
use crate::eval::Value;

/// The tally counts finished visits below this bit, and running ones from it up.
const RUNNING: u64 = 1 << 44;
/// Sums are fixed-point, so that an atomic addition updates them.
const UNIT: f32 = 65_536.0;
/// What the word for the edges holds before it holds their place.
pub(super) const UNEXPANDED: u64 = 0;
pub(super) const CLAIMED: u64 = 1;

// The words of every node, then those under RAVE, and those that take their place under PUCT.
const TALLY: usize = 0;
const EDGES: usize = 1;
const WINS: usize = 2;
const LEADS: usize = 3;
const VALUE: usize = 2;
const WEIGHT_AND_VARIANCE: usize = 3;
const OWN_VALUE: usize = 4;
const OWN_WEIGHT: usize = 5;

#[derive(Clone, Copy)]
pub struct Node<'t>(&'t [AtomicU64]);

#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: Value,
    /// Of all evaluations behind the value, where a usual one counts 1.
    pub weight: f32,
    /// Of their win rates.
    pub variance: f32,
}

impl Estimate {
    pub fn weighed(self) -> (f32, Value) {
        (self.weight, self.value)
    }
}

impl<'t> Node<'t> {
    pub fn words(guide: Guide) -> usize {
        1 + if guide == Guide::Rave { LEADS } else { OWN_WEIGHT }
    }

    pub fn new(words: &'t [AtomicU64]) -> Self {
        Self(words)
    }

    pub fn edges(self) -> &'t AtomicU64 {
        &self.0[EDGES]
    }

    /// Whether this thread is the one to expand the node.
    pub fn claim(self) -> bool {
        self.edges().compare_exchange(UNEXPANDED, CLAIMED, Relaxed, Relaxed).is_ok()
    }

    pub fn visits(self) -> u64 {
        self.0[TALLY].load(Relaxed) % RUNNING
    }

    #[inline]
    pub fn running(self) -> f32 {
        (self.0[TALLY].load(Relaxed) / RUNNING) as u32 as f32
    }

    /// Counts as a loss for other threads until `finish_visit`.
    pub fn start_visit(self) {
        self.0[TALLY].fetch_add(RUNNING, Relaxed);
    }

    pub fn finish_visit(self, started: bool) {
        self.0[TALLY].fetch_add(1_u64.wrapping_sub(u64::from(started) * RUNNING), Relaxed);
    }

    fn weighed(self) -> (f32, Value) {
        if self.0.len() == Self::words(Guide::Rave) { self.mean() } else { self.estimate().weighed() }
    }

    /// Under either guide. It is 0 before the first visit has finished.
    pub fn value(self) -> Value {
        let value = self.weighed().1;
        Value { win: value.win.min(1.0), ..value }
    }

    /// Under either guide.
    pub fn weight(self) -> f32 {
        self.weighed().0
    }

    /// Under RAVE: the finished visits and their mean.
    #[inline]
    pub fn mean(self) -> (f32, Value) {
        let visits = self.visits() as i64 as f32;
        let scale = if visits > 0.0 { 1.0 / (UNIT * visits) } else { 0.0 };
        let mean = |word: usize| self.0[word].load(Relaxed) as i64 as f32 * scale;
        (visits, Value { win: mean(WINS), lead: mean(LEADS) })
    }

    pub fn add_to_sums(self, value: Value) {
        self.0[WINS].fetch_add((value.win * UNIT) as u64, Relaxed);
        self.0[LEADS].fetch_add((value.lead * UNIT) as i64 as u64, Relaxed);
    }

    #[inline]
    fn pair(self, word: usize) -> [f32; 2] {
        bytemuck::cast(self.0[word].load(Relaxed))
    }

    fn set_pair(self, word: usize, pair: [f32; 2]) {
        self.0[word].store(bytemuck::cast(pair), Relaxed);
    }

    #[inline]
    pub fn estimate(self) -> Estimate {
        let ([weight, variance], [win, lead]) = (self.pair(WEIGHT_AND_VARIANCE), self.pair(VALUE));
        Estimate { value: Value { win, lead }, weight, variance }
    }

    pub fn set_estimate(self, Estimate { value, weight, variance }: Estimate) {
        self.set_pair(VALUE, [value.win, value.lead]);
        self.set_pair(WEIGHT_AND_VARIANCE, [weight, variance]);
    }

    /// The weight and the mean of the evaluations of this very position. Only a node that cannot be
    /// expanded has many.
    pub fn own(self) -> (f32, Value) {
        let ([weight, _], [win, lead]) = (self.pair(OWN_WEIGHT), self.pair(OWN_VALUE));
        (weight, Value { win, lead })
    }

    pub fn add_to_own(self, value: Value, weight: f32) {
        let (known, mean) = self.own();
        let toward = |old: f32, new: f32| old + (new - old) * weight / (known + weight);
        self.set_pair(OWN_VALUE, [toward(mean.win, value.win), toward(mean.lead, value.lead)]);
        self.set_pair(OWN_WEIGHT, [known + weight, 0.0]);
    }
}
