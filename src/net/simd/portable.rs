//! The vocabulary in plain Rust. Every step works on 16-bit lanes side by side, which compilers vectorise.

use super::convolution::{Vocabulary, by_tiles};
use super::layout::{Filters, Grid, LANES, Quads, Sums};
use crate::net::math::{ROUNDER, relu};

/// For each channel, one number for each pair of a quad.
type Pairs = [i16; 2 * LANES];

#[derive(Clone, Copy)]
pub struct Portable;

impl Vocabulary for Portable {
    type Totals = [i32; LANES];
    type Partial = Pairs;
    /// The first and the second of each pair.
    type Inputs = [[i16; 2]; 2];
    type Weights = [Pairs; 2];

    fn name(self) -> &'static str {
        "portable"
    }

    #[inline(always)]
    fn vectorize(self, work: impl FnOnce()) {
        work();
    }

    fn convolve(self, filters: &Filters, input: &Grid, sums: &mut Sums) {
        by_tiles::<Self, 1, 3, 3, 3>(self, filters, input, sums);
    }

    fn spin(self, _: u64) -> Option<u64> {
        None
    }

    #[inline(always)]
    fn zero(self) -> Self::Totals {
        [0; LANES]
    }

    #[inline(always)]
    fn open(self, _: Self::Totals) -> Pairs {
        [0; 2 * LANES]
    }

    #[inline(always)]
    fn splat(self, inputs: [u8; 4]) -> Self::Inputs {
        let [a, b, c, d] = inputs.map(i16::from);
        [[a, c], [b, d]]
    }

    #[inline(always)]
    fn load(self, quads: &Quads) -> Self::Weights {
        let pairs = bytemuck::cast::<_, Pairs>(quads.0).map(i16::from_le);
        [pairs.map(|pair| pair << 8 >> 8), pairs.map(|pair| pair >> 8)]
    }

    #[inline(always)]
    fn dot(self, mut partial: Pairs, inputs: Self::Inputs, weights: Self::Weights) -> Pairs {
        for (lane, sum) in partial.iter_mut().enumerate() {
            let product = |half: usize| inputs[half][lane % 2].wrapping_mul(weights[half][lane]);
            *sum = sum.wrapping_add(product(0)).wrapping_add(product(1));
        }
        partial
    }

    #[inline(always)]
    fn close(self, mut totals: Self::Totals, partial: Pairs) -> Self::Totals {
        for (total, &[first, second]) in totals.iter_mut().zip(partial.as_chunks().0) {
            *total = total.wrapping_add(i32::from(first) + i32::from(second));
        }
        totals
    }

    #[inline(always)]
    fn store(self, totals: Self::Totals) -> [i32; LANES] {
        totals
    }

    #[inline(always)]
    fn narrow(self, values: [f32; LANES]) -> [u8; LANES] {
        values.map(|value| (relu(value).min(127.0) + ROUNDER).to_bits() as u8)
    }
}
