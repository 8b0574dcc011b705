//! The convolution with AVX2: three points by 24 channels fill 9 of the 16 registers.

use std::arch::x86_64::*;

use bytemuck::cast;
use fearless_simd::kernel;

use super::{Filters, Grid, Sums};
use crate::net::CHANNELS;

const POINTS: usize = 3;
const GROUP: usize = 24;

kernel!(
    pub fn convolve<const IN: usize>(_cpu: Avx2, filters: &Filters<IN>, input: &Grid<IN>, sums: &mut [Sums]) {
        let ones = _mm256_set1_epi16(1);
        for (windows, sums) in
            input.windows.as_chunks::<POINTS>().0.iter().zip(sums.as_chunks_mut::<POINTS>().0)
        {
            for group in 0..CHANNELS / GROUP {
                let mut totals = [[_mm256_setzero_si256(); GROUP / 8]; POINTS];
                for row in 0..3 {
                    let inputs: [&[[u8; 4]]; POINTS] =
                        std::array::from_fn(|p| input.window_row(windows[p], row).as_chunks().0);
                    for (step, weights) in filters.interleaved_row(row).iter().enumerate() {
                        let weights: [__m256i; GROUP / 8] = cast(weights.0.as_chunks::<GROUP>().0[group]);
                        for (totals, inputs) in totals.iter_mut().zip(inputs) {
                            let four = _mm256_set1_epi32(i32::from_le_bytes(inputs[step]));
                            for (total, weights) in totals.iter_mut().zip(weights) {
                                let pairs = _mm256_maddubs_epi16(four, weights);
                                *total = _mm256_add_epi32(*total, _mm256_madd_epi16(pairs, ones));
                            }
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
