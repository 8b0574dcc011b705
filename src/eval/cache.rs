//! The network's recent answers, shared by all threads without a lock.

use std::sync::atomic::Ordering::Relaxed;

use super::atomics::{self, AtomicU64};
use crate::rules::{MAX_AREA, Size, mix};

const MAX_WORDS: usize = 1 + (MAX_AREA + 2).div_ceil(8);

/// The win rate and lead, a byte for the spread, then one for each move: how far its logit is below the
/// best one's.
pub(super) struct Entry([u64; MAX_WORDS]);

impl Entry {
    const STEPS_PER_LOGIT: f32 = 16.0;
    const STEPS_PER_POINT: f32 = 7.0;

    pub fn new(win: f32, lead: f32, spread: f32, logits: impl Iterator<Item = (usize, f32)> + Clone) -> Self {
        let mut words = [u64::MAX; MAX_WORDS];
        words[0] = bytemuck::cast([win, lead]);
        let top = logits.clone().fold(f32::MIN, |top, (_, logit)| top.max(logit));
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut words[1..]);
        bytes[0] = (spread * Self::STEPS_PER_POINT + 0.5) as u8;
        logits.for_each(|(at, logit)| bytes[1 + at] = ((top - logit) * Self::STEPS_PER_LOGIT + 0.5) as u8);
        Self(words)
    }

    pub fn win_and_lead(&self) -> [f32; 2] {
        bytemuck::cast(self.0[0])
    }

    fn byte(&self, index: usize) -> f32 {
        bytemuck::cast_slice::<_, u8>(&self.0[1..])[index].into()
    }

    pub fn spread(&self) -> f32 {
        self.byte(0) / Self::STEPS_PER_POINT
    }

    pub fn logit(&self, ordinal: usize) -> f32 {
        -self.byte(1 + ordinal) / Self::STEPS_PER_LOGIT
    }
}

/// A slot starts with its key plus the sum of its words, so that a reader also rejects a slot that
/// is being written.
pub struct Cache {
    words: Box<[AtomicU64]>,
    generation: AtomicU64,
}

impl Cache {
    /// `None` if the system refuses the memory. Pages are touched only as they are used.
    pub fn new(bytes: usize) -> Option<Self> {
        let words = atomics::zeroed((bytes / 8).max(1 + MAX_WORDS))?;
        Some(Self { words, generation: AtomicU64::new(0) })
    }

    pub fn clear(&self) {
        self.generation.fetch_add(1, Relaxed);
    }

    fn slot(&self, key: u64, size: Size) -> (u64, &AtomicU64, &[AtomicU64]) {
        let len = 2 + (size.area() + 2).div_ceil(8);
        let index = ((u128::from(key) * (self.words.len() / len) as u128) >> 64) as usize;
        let slot = &self.words[index * len..][..len];
        (key ^ mix(self.generation.load(Relaxed)), &slot[0], &slot[1..])
    }

    pub(super) fn get(&self, key: u64, size: Size) -> Option<Entry> {
        let (mut check, stored_check, stored) = self.slot(key, size);
        let mut words = [0; MAX_WORDS];
        for (word, stored) in words.iter_mut().zip(stored) {
            *word = stored.load(Relaxed);
            check = check.wrapping_add(*word);
        }
        (check == stored_check.load(Relaxed)).then_some(Entry(words))
    }

    pub(super) fn put(&self, key: u64, size: Size, entry: &Entry) {
        let (mut check, stored_check, stored) = self.slot(key, size);
        for (&word, stored) in entry.0.iter().zip(stored) {
            stored.store(word, Relaxed);
            check = check.wrapping_add(word);
        }
        stored_check.store(check, Relaxed);
    }
}
