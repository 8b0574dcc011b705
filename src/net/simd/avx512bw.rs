//! The convolution with AVX-512 but without VNNI, as on Skylake and Cascade Lake Xeons: the weights of
//! a run for all 48 channels fill 18 of the 32 registers.

#![expect(unsafe_code, reason = "`fearless_simd` has no level for these CPUs, where it is faster than AVX2")]

use std::arch::x86_64::*;
use std::hint::black_box;

use super::pairs::convolve_by_pairs;
use super::{Filters, Grid, Sums};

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

#[target_feature(enable = "avx512bw")]
fn convolve<const IN: usize, const EDGE: usize>(filters: &Filters<IN>, input: &Grid<IN>, sums: &mut [Sums]) {
    convolve_by_pairs!(
        (filters: IN, input, sums, EDGE), [__m512i; 3],
        _mm512_set1_epi32, _mm512_maddubs_epi16, _mm512_add_epi16, _mm512_madd_epi16, _mm512_add_epi32
    )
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
