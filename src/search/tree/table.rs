//! A hash table of atomic words with no handling of collisions: keys that meet in a slot share it.

use std::sync::atomic::Ordering::Relaxed;

use super::atomics::{self, AtomicU64};

/// More would take too long to clear before each move.
const MOST_SLOTS: usize = 1 << 17;
/// A small position takes about this many bytes of the tree.
const BYTES_PER_SLOT: usize = 1024;

pub struct Table<const WORDS: usize>(Box<[AtomicU64]>);

impl<const WORDS: usize> Table<WORDS> {
    /// A table that suits a tree of this size. `None` if the system refuses the memory.
    pub fn new(tree_bytes: usize) -> Option<Self> {
        atomics::zeroed(WORDS * (tree_bytes / BYTES_PER_SLOT).clamp(1, MOST_SLOTS)).map(Self)
    }

    pub fn slot(&self, key: u64) -> &[AtomicU64; WORDS] {
        let slots = self.0.as_chunks().0;
        &slots[((u128::from(key) * slots.len() as u128) >> 64) as usize]
    }

    pub fn clear(&mut self) {
        self.0.iter().for_each(|word| word.store(0, Relaxed));
    }
}
