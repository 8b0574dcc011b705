//! The networks' recent answers, shared by all threads without a lock.

use std::sync::atomic::Ordering::Relaxed;

use super::atomics::{self, AtomicU64};
use crate::rules::mix;

/// The smallest cache holds one answer of tengen's own networks on the largest board.
const FEWEST_WORDS: usize = 48;

/// Each slot starts with its key plus the sum of its words. A reader checks that sum, and so also rejects a
/// slot that is being written, or that an answer of another length has partly overwritten.
pub struct Cache {
    words: Box<[AtomicU64]>,
    /// Goes into every key, so that clearing the cache touches no memory.
    generation: AtomicU64,
}

impl Cache {
    /// `None` if the system refuses the memory. Pages are touched only as they are used.
    pub fn new(bytes: usize) -> Option<Self> {
        Some(Self { words: atomics::zeroed((bytes / 8).max(FEWEST_WORDS))?, generation: AtomicU64::new(0) })
    }

    pub fn clear(&self) {
        self.generation.fetch_add(1, Relaxed);
    }

    /// The start of the sum, the word that holds it, and the answer's words. `None` if no such answer fits.
    fn slot(&self, key: u64, len: usize) -> Option<(u64, &AtomicU64, &[AtomicU64])> {
        let index = ((u128::from(key) * (self.words.len() / (1 + len)) as u128) >> 64) as usize;
        let (check, words) = self.words[index * (1 + len)..].get(..1 + len)?.split_first()?;
        Some((key ^ mix(self.generation.load(Relaxed)), check, words))
    }

    /// Fills `answer` and returns it, if the cache has one of that length for the key.
    pub(super) fn get<'a>(&self, key: u64, answer: &'a mut [u64]) -> Option<&'a [u64]> {
        let (mut check, stored_check, stored) = self.slot(key, answer.len())?;
        // This reads by a write that changes nothing. After a plain read, a fresh page would fault again when the
        // answer is put there, and that second fault interrupts every core.
        let expected = stored_check.compare_exchange(0, 0, Relaxed, Relaxed).err()?;
        for (word, stored) in answer.iter_mut().zip(stored) {
            *word = stored.load(Relaxed);
            check = check.wrapping_add(*word);
        }
        (check == expected).then_some(answer)
    }

    pub(super) fn put(&self, key: u64, answer: &[u64]) {
        let Some((mut check, stored_check, stored)) = self.slot(key, answer.len()) else { return };
        for (&word, stored) in answer.iter().zip(stored) {
            stored.store(word, Relaxed);
            check = check.wrapping_add(word);
        }
        stored_check.store(check, Relaxed);
    }
}
