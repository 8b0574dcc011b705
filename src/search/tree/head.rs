//! What a graph knows of a position, however it was reached.
//!
//! Threads may overwrite each other's estimates. Each is worked out anew from the children, so one that is
//! a visit behind is mended by the next.

use std::sync::atomic::Ordering::Relaxed;

use super::{AtomicU64, Tree};
use crate::eval::Value;
use crate::rules::{Move, Position, key_of_moves};

const KEY: usize = 0;
const SURROUNDINGS: usize = 1;
/// Two words each.
const OWN: usize = 2;
const ESTIMATE: usize = 4;
/// What it has added to the table of errors, and under which root.
const ERROR: usize = 6;
const ERROR_ROOT: usize = 8;
const WALK: usize = 9;
const SPREAD: usize = 10;
const REACH: usize = 11;
pub const WORDS: usize = 12;
/// The table's sums are fixed-point, so that an atomic addition updates them.
const UNIT: f32 = 1024.0;

/// The same for two lines that end in one position with the same legal moves.
pub fn key_of(position: &Position) -> u64 {
    position.key() ^ key_of_moves(position.legal_points().map(Move::Play))
}

#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: Value,
    pub visits: f32,
}

/// The evaluator's own view of a position.
#[derive(Clone, Copy)]
pub struct Opinion {
    pub key: u64,
    /// The same for positions in which it is likely to make the same error.
    pub surroundings: u64,
    pub estimate: Estimate,
    pub spread: f32,
}

#[derive(Clone, Copy)]
pub struct Head<'t> {
    words: &'t [AtomicU64],
    tree: &'t Tree,
}

impl<'t> Head<'t> {
    pub(super) fn new(words: &'t [AtomicU64], tree: &'t Tree) -> Self {
        Self { words, tree }
    }

    pub(super) fn fill(self, opinion: Opinion) {
        self.words.iter().for_each(|word| word.store(0, Relaxed));
        self.words[KEY].store(opinion.key, Relaxed);
        self.words[SURROUNDINGS].store(opinion.surroundings, Relaxed);
        self.words[SPREAD].store(opinion.spread.to_bits().into(), Relaxed);
        self.write(OWN, opinion.estimate);
        self.write(ESTIMATE, opinion.estimate);
    }

    fn read(self, at: usize) -> Estimate {
        let [win, lead] = bytemuck::cast(self.words[at].load(Relaxed));
        Estimate {
            value: Value { win, lead },
            visits: f32::from_bits(self.words[at + 1].load(Relaxed) as u32),
        }
    }

    fn write(self, at: usize, Estimate { value, visits }: Estimate) {
        self.words[at].store(bytemuck::cast([value.win, value.lead]), Relaxed);
        self.words[at + 1].store(visits.to_bits().into(), Relaxed);
    }

    pub(super) fn key(self) -> u64 {
        self.words[KEY].load(Relaxed)
    }

    /// Whether this walk is here for the first time.
    pub(super) fn mark(self, walk: u64) -> bool {
        self.words[WALK].swap(walk, Relaxed) != walk
    }

    /// No edge from this index on has been followed. Most never are, so loops can stop there.
    pub fn reach(self) -> usize {
        self.words[REACH].load(Relaxed) as usize
    }

    pub fn follow(self, edge: usize) {
        if edge >= self.reach() {
            self.words[REACH].fetch_max(edge as u64 + 1, Relaxed);
        }
    }

    pub fn own(self) -> Estimate {
        self.read(OWN)
    }

    pub fn spread(self) -> f32 {
        f32::from_bits(self.words[SPREAD].load(Relaxed) as u32)
    }

    pub fn estimate(self) -> Estimate {
        self.read(ESTIMATE)
    }

    pub fn set_estimate(self, estimate: Estimate) {
        self.write(ESTIMATE, estimate);
    }

    /// Replaces this position's error, and returns the mean error in such surroundings.
    pub fn pool_error(self, error: Value, weight: f32) -> Value {
        let fixed = |x: f32| (x * weight * UNIT) as i64;
        // The weight and the win rate share a word, which holds their sums while those stay below 2^31.
        let new = [(fixed(1.0) << 32) + fixed(error.win), fixed(error.lead)].map(|sum| sum as u64);
        let root = u64::from(self.tree.roots);
        let is_counted = self.words[ERROR_ROOT].swap(root, Relaxed) == root;
        let slot = self.tree.errors.slot(self.words[SURROUNDINGS].load(Relaxed));
        let [both, lead] = [0, 1].map(|at| {
            let change =
                new[at].wrapping_sub(self.words[ERROR + at].swap(new[at], Relaxed) * u64::from(is_counted));
            slot[at].fetch_add(change, Relaxed).wrapping_add(change) as i64
        });
        let (win, weights) = (both as i32, (both.wrapping_add(1 << 31) >> 32) as f32);
        let scale = if weights >= UNIT { weights.recip() } else { 0.0 };
        Value { win: (win as f32 * scale).clamp(-1.0, 1.0), lead: lead as f32 * scale }
    }
}
