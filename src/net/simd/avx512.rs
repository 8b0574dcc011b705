//! The convolution with AVX-512 VNNI: nine points by 48 channels fill 27 of the 32 registers.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::cast;
use fearless_simd::kernel;

use super::{Filters, Grid, Sums, TILE};
use crate::net::CHANNELS;

const VECTORS: usize = CHANNELS / 16;

kernel!(
    /// `EDGE` is 1 if each tile is a row of the board, so that its ends have only zeros beside them.
    pub fn convolve<const IN: usize, const EDGE: usize>(
        _cpu: Avx512,
        filters: &Filters<IN>,
        input: &Grid<IN>,
        sums: &mut [Sums],
    ) {
        for (windows, sums) in input.windows.as_chunks::<TILE>().0.iter().zip(sums.as_chunks_mut::<TILE>().0)
        {
            let mut totals = [[_mm512_setzero_si512(); VECTORS]; TILE];
            for row in input.rows(windows) {
                let inputs: [&[[u8; 4]]; TILE] =
                    std::array::from_fn(|p| input.window_row(windows[p], row).as_chunks().0);
                let filters = filters.interleaved_row(row);
                // A macro, so that each range of points is unrolled and the totals stay in registers.
                macro_rules! add_column {
                    ($first_step:expr, $points:expr) => {
                        for step in (0..IN / 4).map(|quad| $first_step + quad) {
                            let weights: [__m512i; VECTORS] = cast(filters[step].0);
                            for point in $points {
                                let four = _mm512_set1_epi32(i32::from_le_bytes(inputs[point][step]));
                                for (total, weights) in totals[point].iter_mut().zip(weights) {
                                    *total = _mm512_dpbusd_epi32(*total, four, weights);
                                }
                            }
                        }
                    };
                }
                add_column!(0, EDGE..TILE);
                add_column!(IN / 4, 0..TILE);
                add_column!(IN / 2, 0..TILE - EDGE);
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
