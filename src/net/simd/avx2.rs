//! The convolution with AVX2: the weights of a run for 16 channels fill 12 of the 16 registers.

use std::arch::x86_64::*;
use std::hint::black_box;

use fearless_simd::kernel;

use super::pairs::convolve_by_pairs;
use super::{Filters, Grid, Sums};

kernel!(
    pub fn convolve<const IN: usize, const EDGE: usize>(
        _cpu: Avx2,
        filters: &Filters<IN>,
        input: &Grid<IN>,
        sums: &mut [Sums],
    ) {
        convolve_by_pairs!(
            (filters: IN, input, sums, EDGE), [__m256i; 2],
            _mm256_set1_epi32, _mm256_maddubs_epi16, _mm256_add_epi16, _mm256_madd_epi16, _mm256_add_epi32
        )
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
