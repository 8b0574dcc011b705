//! Where the network keeps erring the same way, the search corrects it.
//!
//! A tactic that it misreads is misread in every line of the tree in which it comes up. So what the
//! search has found after a pair of moves is applied wherever that pair is played in the same shape.
//! The idea is KataGo's subtree value bias.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::rules::{Position, mix};

const MOST_BYTES: usize = 512 << 10;
/// The share of the mean error that is corrected.
const TRUST: f32 = 0.4;
/// Older lessons fade once an entry has this weight.
const MEMORY: f32 = 200.0;

/// The last two moves with the stones around them, as a hash.
#[derive(Clone, Copy)]
pub(super) struct Tactic(u64);

impl Tactic {
    pub fn of(position: &Position) -> Self {
        let board = &position.board;
        let describe = |age: usize| {
            position.recent[age].map_or(0, |mv| {
                let shape = mv.point().map_or(0, |point| {
                    let in_atari =
                        board.is_empty(point) || !board.liberties::<2>(board.head(point)).is_full();
                    u64::from(board.around(point).0) << 1 | u64::from(in_atari)
                });
                shape << 10 | u64::from(mv.to_bits()) << 1 | 1
            })
        };
        Self(mix(describe(0) << 32 | describe(1) << 1 | position.to_move as u64))
    }

    fn tag(self) -> u16 {
        self.0 as u16
    }
}

/// What one word holds.
struct Entry {
    tag: u16,
    /// The mean error for Black, in units of `sensitivity`.
    error: f32,
    weight: f32,
}

impl Entry {
    const ERROR_STEPS: f32 = 8192.0;

    fn load(slot: &AtomicU64) -> Self {
        let word = slot.load(Relaxed);
        let error = f32::from((word >> 16) as i16) / Self::ERROR_STEPS;
        Self { tag: word as u16, error, weight: f32::from_bits((word >> 32) as u32) }
    }

    fn store(self, slot: &AtomicU64) {
        let error = (self.error * Self::ERROR_STEPS + 0.5_f32.copysign(self.error)) as i16 as u16;
        slot.store(
            u64::from(self.weight.to_bits()) << 32 | u64::from(error) << 16 | u64::from(self.tag),
            Relaxed,
        );
    }
}

/// Shared by all threads. Now and then one of two simultaneous lessons is lost.
pub(super) struct Biases(Box<[AtomicU64]>);

/// The same mistake moves an even game's win rate more than a decided one's.
fn sensitivity(win: f32) -> f32 {
    0.1 + 1.8 * (win * (1.0 - win)).max(0.0).sqrt()
}

impl Biases {
    /// Takes at most `bytes`.
    pub fn new(bytes: usize) -> Self {
        Self((0..(bytes.min(MOST_BYTES) / 8).max(1)).map(|_| AtomicU64::new(0)).collect())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(|slot| *slot.get_mut() = 0);
    }

    fn slot(&self, tactic: Tactic) -> &AtomicU64 {
        &self.0[(((tactic.0 >> 32) * self.0.len() as u64) >> 32) as usize]
    }

    /// After `tactic` the network said `guessed`, and the search so far says `found`.
    pub fn learn(&self, tactic: Tactic, guessed: f32, found: f32) {
        let (slot, sensitivity) = (self.slot(tactic), sensitivity(guessed));
        let (error, weight) = ((found - guessed) / sensitivity, sensitivity * sensitivity);
        let old = Entry::load(slot);
        let new = if old.tag == tactic.tag() {
            let total = (old.weight + weight).min(MEMORY);
            Entry { error: old.error + (error - old.error) * weight / total, weight: total, ..old }
        } else if old.weight > weight {
            Entry { weight: old.weight - weight, ..old }
        } else {
            Entry { tag: tactic.tag(), error, weight }
        };
        new.store(slot);
    }

    /// Black's win rate, given the network's.
    pub fn correct(&self, tactic: Tactic, win: f32) -> f32 {
        let Entry { tag, error, weight } = Entry::load(self.slot(tactic));
        if tag != tactic.tag() {
            return win;
        }
        (win + TRUST * weight / (weight + 1.0) * error * sensitivity(win)).clamp(0.0, 1.0)
    }
}

#[test]
fn a_lesson_moves_the_win_rate_of_its_own_tactic_alone() {
    let (mut biases, tactic, other) = (Biases::new(8), Tactic(1), Tactic(2));
    (0..50).for_each(|_| biases.learn(tactic, 0.5, 0.1));
    biases.learn(other, 0.5, 0.9);
    assert!((0.1..0.4).contains(&biases.correct(tactic, 0.5)) && biases.correct(tactic, 0.0) == 0.0);
    assert_eq!(biases.correct(other, 0.5), 0.5);
    biases.clear();
    assert_eq!(biases.correct(tactic, 0.5), 0.5);
}
