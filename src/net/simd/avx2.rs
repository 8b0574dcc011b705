//! The convolution with AVX2: a point's sums and a run of its inputs fill 12 of the 16 registers, and
//! the weights stream from the cache.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::cast;
use fearless_simd::kernel;

use super::{Filters, Grid, RUN, Sums, TILE};
use crate::net::CHANNELS;

const STEPS: usize = RUN / 4;

kernel!(
    /// `EDGE` is 1 if each tile is a row of the board, so that its ends have only zeros beside them.
    pub fn convolve<const IN: usize, const EDGE: usize>(
        _cpu: Avx2,
        filters: &Filters<IN>,
        input: &Grid<IN>,
        sums: &mut [Sums],
    ) {
        let ones = _mm256_set1_epi16(1);
        for (at, (&window, sums)) in input.windows.iter().zip(sums).enumerate() {
            let skipped = |end: usize| EDGE * usize::from(at % TILE == end) * (IN / RUN);
            let (first, last) = (skipped(0), 3 * IN / RUN - skipped(TILE - 1));
            let mut totals = [_mm256_setzero_si256(); CHANNELS / 8];
            for row in input.rows(&[window]) {
                let inputs = input.window_cells(window, row).as_flattened().as_chunks::<RUN>().0;
                let weights = filters.interleaved_row(row).as_chunks::<STEPS>().0;
                for (bytes, weights) in inputs[first..last].iter().zip(&weights[first..last]) {
                    let fours: [_; STEPS] =
                        cast::<_, [i32; STEPS]>(*bytes).map(|four| _mm256_set1_epi32(four));
                    for (vector, total) in totals.iter_mut().enumerate() {
                        let mut pairs = _mm256_setzero_si256();
                        for (&four, weights) in fours.iter().zip(weights) {
                            let weights = cast(weights.0.as_chunks::<8>().0[vector]);
                            pairs = _mm256_add_epi16(pairs, _mm256_maddubs_epi16(four, weights));
                        }
                        *total = _mm256_add_epi32(*total, _mm256_madd_epi16(pairs, ones));
                    }
                }
            }
            sums.0 = cast(totals);
        }
    }
);

kernel!(
    /// Runs independent byte multiplies and returns the number of multiply-adds.
    pub fn spin(_cpu: Avx2, rounds: u64) -> u64 {
        let weights = black_box(_mm256_set1_epi8(1));
        let mut values = black_box([weights; 12]);
        for _ in 0..rounds {
            for value in &mut values {
                *value = _mm256_maddubs_epi16(*value, weights);
            }
        }
        rounds * 32 * black_box(values).len() as u64
    }
);
