//! The convolution with AVX2: three points by 24 channels fill 9 of the 16 registers.
//!
//! Widening a product to 32 bits costs as much as making it, so a whole run of them is added up in
//! 16 bits first. [`Filters::new`] has checked that this cannot overflow.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::cast;
use fearless_simd::kernel;

use super::{Filters, Grid, RUN, Sums};
use crate::net::CHANNELS;

const POINTS: usize = 3;
const GROUP: usize = 24;
const STEPS: usize = RUN / 4;

kernel!(
    pub fn convolve<const IN: usize>(_cpu: Avx2, filters: &Filters<IN>, input: &Grid<IN>, sums: &mut [Sums]) {
        let ones = _mm256_set1_epi16(1);
        // Hidden from the compiler, which would unroll a run, reorder its sums and run out of registers.
        let steps = black_box(STEPS);
        for group in 0..CHANNELS / GROUP {
            for (windows, sums) in
                input.windows.as_chunks::<POINTS>().0.iter().zip(sums.as_chunks_mut::<POINTS>().0)
            {
                let mut totals = [[_mm256_setzero_si256(); GROUP / 8]; POINTS];
                for row in input.rows(windows) {
                    let quads = |point: usize| input.window_row(windows[point], row).as_chunks::<4>().0;
                    let (inputs, weights) = ([quads(0), quads(1), quads(2)], filters.interleaved_row(row));
                    for run in 0..3 * IN / RUN {
                        let mut pairs = [[_mm256_setzero_si256(); GROUP / 8]; POINTS];
                        for step in run * STEPS..(run * STEPS + steps).min(weights.len()) {
                            let weights: [__m256i; GROUP / 8] =
                                cast(weights[step].0.as_chunks::<GROUP>().0[group]);
                            for (pairs, inputs) in pairs.iter_mut().zip(inputs) {
                                let four = _mm256_set1_epi32(i32::from_le_bytes(inputs[step]));
                                for (pair, weights) in pairs.iter_mut().zip(weights) {
                                    *pair = _mm256_add_epi16(*pair, _mm256_maddubs_epi16(four, weights));
                                }
                            }
                        }
                        for (total, &pair) in totals.as_flattened_mut().iter_mut().zip(pairs.as_flattened()) {
                            *total = _mm256_add_epi32(*total, _mm256_madd_epi16(pair, ones));
                        }
                    }
                }
                for (sums, totals) in sums.iter_mut().zip(totals) {
                    sums.0.as_chunks_mut::<GROUP>().0[group] = cast(totals);
                }
            }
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
