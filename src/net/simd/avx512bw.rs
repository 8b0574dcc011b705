//! The convolution with AVX-512 but without VNNI, as on Skylake and Cascade Lake Xeons: the weights of
//! a run for all 48 channels fill 18 of the 32 registers.

#![expect(unsafe_code, reason = "`fearless_simd` has no level for these CPUs, where it is faster than AVX2")]

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::cast;

use super::{Filters, Grid, RUN, Sums, TILE};
use crate::net::CHANNELS;

const STEPS: usize = RUN / 4;

type Lanes = [__m512i; CHANNELS / 16];

/// The proof that this CPU has AVX-512 BW, and with it all that the compiler takes it to imply.
#[derive(Clone, Copy, Debug)]
pub struct Avx512Bw(());

impl Avx512Bw {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512f")).then_some(Self(()))
    }

    #[inline(always)]
    pub fn vectorize(self, work: impl FnOnce()) {
        // SAFETY: only `detect` makes a `Self`.
        unsafe { vectorize(work) }
    }

    pub fn convolve<const IN: usize, const EDGE: usize>(
        self,
        filters: &Filters<IN>,
        input: &Grid<IN>,
        sums: &mut [Sums],
    ) {
        // SAFETY: only `detect` makes a `Self`.
        unsafe { convolve::<IN, EDGE>(filters, input, sums) }
    }

    /// Runs independent byte multiplies and returns the number of multiply-adds.
    pub fn spin(self, rounds: u64) -> u64 {
        // SAFETY: only `detect` makes a `Self`.
        unsafe { spin(rounds) }
    }
}

#[target_feature(enable = "avx512bw")]
fn vectorize(work: impl FnOnce()) {
    work();
}

/// `EDGE` is 1 if each tile is a row of the board, so that its ends have only zeros beside them.
#[target_feature(enable = "avx512bw")]
fn convolve<const IN: usize, const EDGE: usize>(filters: &Filters<IN>, input: &Grid<IN>, sums: &mut [Sums]) {
    let ones = _mm512_set1_epi16(1);
    for (windows, sums) in input.windows.as_chunks::<TILE>().0.iter().zip(sums.as_chunks_mut::<TILE>().0) {
        sums.iter_mut().for_each(|sums| sums.0 = [0; CHANNELS]);
        for row in input.rows(windows) {
            let inputs: [_; TILE] = std::array::from_fn(|point| input.window_cells(windows[point], row));
            let runs = filters.interleaved_row(row).as_chunks::<STEPS>().0;
            for (run, weights) in runs.iter().enumerate() {
                let column = run * RUN / IN;
                let weights: [Lanes; STEPS] = std::array::from_fn(|step| cast(weights[step].0));
                for point in EDGE * usize::from(column == 0)..TILE - EDGE * usize::from(column == 2) {
                    let bytes = &inputs[point].as_flattened().as_chunks::<RUN>().0[run];
                    let mut pairs: Lanes = [_mm512_setzero_si512(); _];
                    for (&four, weights) in bytes.as_chunks::<4>().0.iter().zip(weights) {
                        let four = _mm512_set1_epi32(i32::from_le_bytes(four));
                        for (pair, weights) in pairs.iter_mut().zip(weights) {
                            *pair = _mm512_add_epi16(*pair, _mm512_maddubs_epi16(four, weights));
                        }
                    }
                    let mut totals: Lanes = cast(sums[point].0);
                    for (total, pair) in totals.iter_mut().zip(pairs) {
                        *total = _mm512_add_epi32(*total, _mm512_madd_epi16(pair, ones));
                    }
                    sums[point].0 = cast(totals);
                }
            }
        }
    }
}

#[target_feature(enable = "avx512bw")]
fn spin(rounds: u64) -> u64 {
    let weights = black_box(_mm512_set1_epi8(1));
    let mut values = black_box([weights; 12]);
    for _ in 0..rounds {
        for value in &mut values {
            *value = _mm512_maddubs_epi16(*value, weights);
        }
    }
    rounds * 64 * black_box(values).len() as u64
}
