//! An answer of tengen's own networks, packed small so that the cache holds many.

use super::cache::Cache;
use crate::rules::{MAX_AREA, Size};

const fn words(area: usize) -> usize {
    1 + (area + 2).div_ceil(8)
}

/// The first word has the win rate and the lead. Then come a byte for the spread, and a byte for each move
/// that says how far its logit is below the best one's.
pub struct Entry([u64; words(MAX_AREA)]);

impl Entry {
    const STEPS_PER_LOGIT: f32 = 16.0;
    const STEPS_PER_POINT: f32 = 7.0;

    pub fn new(win: f32, lead: f32, spread: f32, logits: impl Iterator<Item = (usize, f32)> + Clone) -> Self {
        let mut words = [u64::MAX; words(MAX_AREA)];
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

    pub fn store(&self, cache: &Cache, key: u64, size: Size) {
        cache.put(key, &self.0[..words(size.area())]);
    }

    pub fn recall(cache: &Cache, key: u64, size: Size) -> Option<Self> {
        let mut entry = Self([0; words(MAX_AREA)]);
        cache.get(key, &mut entry.0[..words(size.area())])?;
        Some(entry)
    }
}

/// The ownership of an answer, with a byte for each point in reading order. It has a slot of its own, as most
/// searches have no use for it. That slot is as long as an entry's, so that it displaces only one.
pub struct Owners([u64; words(MAX_AREA)]);

impl Owners {
    const STEPS: f32 = 127.0;

    pub fn new(ownership: impl Iterator<Item = f32>) -> Self {
        let mut words = [0; words(MAX_AREA)];
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut words);
        bytes
            .iter_mut()
            .zip(ownership)
            .for_each(|(byte, owner)| *byte = ((owner + 1.0) * Self::STEPS + 0.5) as u8);
        Self(words)
    }

    pub fn at(&self, ordinal: usize) -> f32 {
        f32::from(bytemuck::cast_slice::<_, u8>(&self.0)[ordinal]) / Self::STEPS - 1.0
    }

    pub fn store(&self, cache: &Cache, key: u64, size: Size) {
        cache.put(!key, &self.0[..words(size.area())]);
    }

    pub fn recall(cache: &Cache, key: u64, size: Size) -> Option<Self> {
        let mut owners = Self([0; words(MAX_AREA)]);
        cache.get(!key, &mut owners.0[..words(size.area())])?;
        Some(owners)
    }
}
