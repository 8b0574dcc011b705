//! The tree's memory: a fixed number of atomic words, from which threads allocate without a lock.

use std::sync::atomic::Ordering::Relaxed;

use super::atomics::{self, AtomicU64, AtomicUsize};

/// Every allocation writes this counter, so it has a cache line to itself.
#[repr(align(128))]
struct Used(AtomicUsize);

pub struct Arena {
    words: Box<[AtomicU64]>,
    used: Used,
}

/// Index 0 is never given out, so that it can mean "none".
const FIRST: usize = 2;

impl Arena {
    /// `None` if the system refuses the memory. Pages are touched only as they are used.
    pub fn new(bytes: usize) -> Option<Self> {
        let words = atomics::zeroed((bytes / 8).min(u32::MAX as usize))?;
        Some(Self { words, used: Used(AtomicUsize::new(FIRST)) })
    }

    /// The index of the first of `len` words, or `None` if there is no room. The words are not cleared.
    pub fn allocate(&self, len: usize) -> Option<u32> {
        let fits = |used: usize| Some(used + len).filter(|&end| end <= self.words.len());
        self.used.0.fetch_update(Relaxed, Relaxed, fits).ok().map(|start| start as u32)
    }

    pub fn words(&self, start: u32, len: usize) -> &[AtomicU64] {
        &self.words[start as usize..][..len]
    }

    pub fn used(&self) -> usize {
        self.used.0.load(Relaxed)
    }

    pub fn free(&self) -> usize {
        self.words.len() - self.used()
    }

    pub fn clear(&mut self) {
        self.used.0.store(FIRST, Relaxed);
    }

    /// Slides the `(start, len)` runs to the front and frees all else. Returns the map from a run's
    /// old start to its new one.
    pub fn compact(&mut self, mut runs: Vec<(u32, u32)>) -> impl Fn(u32) -> u32 + use<> {
        runs.sort_unstable();
        let mut end = FIRST;
        for (start, len_then_target) in &mut runs {
            let len = std::mem::replace(len_then_target, end as u32) as usize;
            for offset in 0..len {
                self.words[end + offset].store(self.words[*start as usize + offset].load(Relaxed), Relaxed);
            }
            end += len;
        }
        self.used.0.store(end, Relaxed);
        move |old| runs[runs.partition_point(|&(start, _)| start < old)].1
    }
}
