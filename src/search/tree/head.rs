//! What a graph knows of a position, however it was reached.
//!
//! Threads may overwrite each other's estimates. That does no harm, because each estimate is worked out anew
//! from the children, and so the next visit mends one that is out of date.

use std::sync::atomic::Ordering::Relaxed;

use super::atomics::AtomicU64;
use super::table::Table;
use crate::eval::Value;
use crate::rules::{Color, Move, Position, key_of_moves};

// These are the offsets of the fields, in words.
const KEY: usize = 0;
const SURROUNDINGS: usize = 1;
/// The evaluator's own estimate and the search's take two words each.
const OWN: usize = 2;
const ESTIMATE: usize = 4;
/// Two words for what the position has added to the table of errors, and one for the root at that time.
const ERROR: usize = 6;
const ERROR_ROOT: usize = 8;
const WALK: usize = 9;
const SPREAD: usize = 10;
const REACH: usize = 11;
pub const WORDS: usize = 12;
/// A search with a model adds two tallies of four words each.
const OWN_TALLY: usize = 12;
const TALLY: usize = 16;
pub const WORDS_WITH_TALLIES: usize = 20;
/// The table's sums are fixed-point, so that an atomic addition updates them.
const UNIT: f32 = 1024.0;

/// The key is equal for two lines that end in the same position with the same legal moves. Without superko
/// they must also have gone equally far round any cycle, or the graph would close on itself and never see the end.
pub fn key_of(position: &Position) -> u64 {
    position.key() ^ position.cycle_key() ^ key_of_moves(position.legal_points().map(Move::Play))
}

#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: Value,
    pub visits: f32,
}

/// What a search with a model knows beside the estimate. The means are by weight, and from Black's side.
#[derive(Clone, Copy)]
pub struct Tally {
    pub utility: f32,
    pub utility_variance: f32,
    /// The sum of the evaluations' weights, and the sum of their squares.
    pub weight: f32,
    pub weight_squares: f32,
    /// The final score of self-play.
    pub score: f32,
    pub score_variance: f32,
    pub no_result: f32,
    /// The score around which points counted most when the utility was worked out.
    pub centre: f32,
}

impl Tally {
    pub fn utility_of(self, color: Color) -> f32 {
        0.5 + color.sign() * (self.utility - 0.5)
    }
}

/// The evaluator's own view of a position.
#[derive(Clone, Copy)]
pub struct Opinion {
    pub key: u64,
    /// This key is equal for positions in which the evaluator is likely to make the same error.
    pub surroundings: u64,
    pub estimate: Estimate,
    pub spread: f32,
    /// Only a model has one.
    pub tally: Option<Tally>,
}

#[derive(Clone, Copy)]
pub struct Head<'t> {
    words: &'t [AtomicU64],
}

impl<'t> Head<'t> {
    pub(super) fn new(words: &'t [AtomicU64]) -> Self {
        Self { words }
    }

    pub(super) fn fill(self, opinion: Opinion) {
        self.words.iter().for_each(|word| word.store(0, Relaxed));
        self.words[KEY].store(opinion.key, Relaxed);
        self.words[SURROUNDINGS].store(opinion.surroundings, Relaxed);
        self.words[SPREAD].store(opinion.spread.to_bits().into(), Relaxed);
        self.write(OWN, opinion.estimate);
        self.write(ESTIMATE, opinion.estimate);
        if let Some(tally) = opinion.tally {
            self.write_tally(OWN_TALLY, tally);
            self.write_tally(TALLY, tally);
        }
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

    fn read_tally(self, at: usize) -> Tally {
        let words: [u64; 4] = std::array::from_fn(|offset| self.words[at + offset].load(Relaxed));
        let [utility, utility_variance, weight, weight_squares, score, score_variance, no_result, centre] =
            bytemuck::cast(words);
        Tally { utility, utility_variance, weight, weight_squares, score, score_variance, no_result, centre }
    }

    fn write_tally(self, at: usize, tally: Tally) {
        let pairs = [
            [tally.utility, tally.utility_variance],
            [tally.weight, tally.weight_squares],
            [tally.score, tally.score_variance],
            [tally.no_result, tally.centre],
        ];
        self.words[at..].iter().zip(pairs).for_each(|(word, pair)| word.store(bytemuck::cast(pair), Relaxed));
    }

    pub fn own_tally(self) -> Tally {
        self.read_tally(OWN_TALLY)
    }

    pub fn tally(self) -> Tally {
        self.read_tally(TALLY)
    }

    pub fn set_tally(self, tally: Tally) {
        self.write_tally(TALLY, tally);
    }

    pub(super) fn key(self) -> u64 {
        self.words[KEY].load(Relaxed)
    }

    /// Notes a walk over the graph, and returns whether it is here for the first time.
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
    pub(super) fn pool_error(self, errors: &Table<2>, root: u64, error: Value, weight: f32) -> Value {
        let weight = weight.min(10_000.0);
        let fixed = |x: f32| (x * weight * UNIT) as i64;
        // The weight and the win rate share a word, which holds their sums while those stay below 2^31.
        let new = [(fixed(1.0) << 32) + fixed(error.win), fixed(error.lead)].map(|sum| sum as u64);
        let is_counted = self.words[ERROR_ROOT].swap(root, Relaxed) == root;
        let slot = errors.slot(self.words[SURROUNDINGS].load(Relaxed));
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
