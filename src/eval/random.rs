//! One thread's stream of random numbers.

use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// Streams of one seed never overlap.
    pub fn new(seed: u64, stream: usize) -> Self {
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
        (0..stream).for_each(|_| generator.jump());
        Self(generator)
    }

    /// A number below `bound`. It multiplies where `random_range` would reject and redraw, which is faster. The
    /// bias is below 1 in 10 million.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// From 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f32 {
        self.0.random()
    }

    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.fraction() < probability
    }

    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// Picks in proportion to the weights.
    pub fn pick_weighted<T>(&mut self, items: impl Iterator<Item = (T, f32)> + Clone) -> Option<T> {
        let mut rest = self.fraction() * items.clone().map(|(_, weight)| weight).sum::<f32>();
        let mut chosen = None;
        for (item, weight) in items.filter(|&(_, weight)| weight > 0.0) {
            chosen = Some(item);
            rest -= weight;
            if rest < 0.0 {
                break;
            }
        }
        chosen
    }
}
