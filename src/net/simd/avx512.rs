//! The convolution with AVX-512 VNNI: nine points by 48 channels fill 27 of the 32 registers.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::cast;
use fearless_simd::kernel;

use super::{Filters, Grid, Sums, TILE};
use crate::net::CHANNELS;

const VECTORS: usize = CHANNELS / 16;

kernel!(
    pub fn convolve<const IN: usize>(
        _cpu: Avx512,
        filters: &Filters<IN>,
        input: &Grid<IN>,
        sums: &mut [Sums],
    ) {
        for (windows, sums) in input.windows.as_chunks::<TILE>().0.iter().zip(sums.as_chunks_mut::<TILE>().0)
        {
            let mut totals = [[_mm512_setzero_si512(); VECTORS]; TILE];
            for row in 0..3 {
                let inputs: [&[[u8; 4]]; TILE] =
                    std::array::from_fn(|p| input.window_row(windows[p], row).as_chunks().0);
                for (step, weights) in filters.interleaved_row(row).iter().enumerate() {
                    let weights: [__m512i; VECTORS] = cast(weights.0);
                    for (totals, inputs) in totals.iter_mut().zip(inputs) {
                        let four = _mm512_set1_epi32(i32::from_le_bytes(inputs[step]));
                        for (total, weights) in totals.iter_mut().zip(weights) {
                            *total = _mm512_dpbusd_epi32(*total, four, weights);
                        }
                    }
                }
            }
            for (sums, totals) in sums.iter_mut().zip(totals) {
                sums.0 = cast(totals);
            }
        }
    }
);

kernel!(
    /// Runs independent dot products and returns the number of multiply-adds.
    pub fn spin(_cpu: Avx512, rounds: u64) -> u64 {
        let (a, b) = black_box((_mm512_set1_epi8(1), _mm512_set1_epi8(2)));
        let mut totals = black_box([a; 16]);
        for _ in 0..rounds {
            for total in &mut totals {
                *total = _mm512_dpbusd_epi32(*total, a, b);
            }
        }
        rounds * 64 * black_box(totals).len() as u64
    }
);
