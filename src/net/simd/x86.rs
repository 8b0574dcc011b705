//! The vocabularies of x86.

#![expect(unsafe_code, reason = "intrinsics make the network over ten times as fast as plain Rust does")]
// SAFETY, for every block here: the intrinsics touch registers alone, and need only the features that their
// token stands for. Only `detect` makes a token.

use std::arch::x86_64::*;
use std::hint::black_box;

use bytemuck::cast;

use super::convolution::{Vocabulary, by_tiles};
use super::layout::{Filters, Grid, LANES, Quads, Sums};

/// The proof that this CPU has some features, and the way into code that is compiled for them.
macro_rules! token {
    ($name:ident, $($feature:tt),+) => {
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $name {
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }

            #[inline(always)]
            fn enter(self, work: impl FnOnce()) {
                $(#[target_feature(enable = $feature)])+
                fn with_features(work: impl FnOnce()) {
                    work();
                }
                unsafe { with_features(work) }
            }
        }
    };
}

token!(Avx512Vnni, "avx512f", "avx512bw", "avx512vl", "avx512vnni");
token!(Avx512Bw, "avx512f", "avx512bw", "avx512vl");
token!(Avx2, "avx2");

/// Applies `multiply` to many registers in turn, and returns how often.
#[inline(always)]
fn spin<V: Vocabulary, R: Copy>(cpu: V, rounds: u64, start: R, multiply: impl Fn(R, R) -> R) -> u64 {
    const REGISTERS: usize = 12;
    cpu.vectorize(
        #[inline(always)]
        || {
            let (mut values, weights) = black_box(([start; REGISTERS], start));
            for _ in 0..rounds {
                for value in &mut values {
                    *value = multiply(*value, weights);
                }
            }
            black_box(values);
        },
    );
    rounds * REGISTERS as u64
}

/// The words that are the same with and without VNNI.
macro_rules! avx512_words {
    () => {
        type Totals = __m512i;
        type Partial = __m512i;
        type Inputs = __m512i;
        type Weights = __m512i;

        #[inline(always)]
        fn vectorize(self, work: impl FnOnce()) {
            self.enter(work);
        }

        fn convolve(self, filters: &Filters, input: &Grid, sums: &mut Sums) {
            if filters.outputs.is_multiple_of(2 * LANES) {
                by_tiles::<Self, 2, 9, 10, 13>(self, filters, input, sums);
            } else {
                by_tiles::<Self, 3, 6, 7, 9>(self, filters, input, sums);
            }
        }

        #[inline(always)]
        fn zero(self) -> __m512i {
            unsafe { _mm512_setzero_si512() }
        }

        #[inline(always)]
        fn splat(self, inputs: [u8; 4]) -> __m512i {
            unsafe { _mm512_set1_epi32(i32::from_le_bytes(inputs)) }
        }

        #[inline(always)]
        fn load(self, quads: &Quads) -> __m512i {
            cast(quads.0)
        }

        #[inline(always)]
        fn store(self, totals: __m512i) -> [i32; LANES] {
            cast(totals)
        }

        #[inline(always)]
        fn narrow(self, values: [f32; LANES]) -> [u8; LANES] {
            unsafe {
                let within =
                    _mm512_min_ps(_mm512_max_ps(cast(values), _mm512_setzero_ps()), _mm512_set1_ps(127.0));
                cast(_mm512_cvtepi32_epi8(_mm512_cvtps_epi32(within)))
            }
        }
    };
}

impl Vocabulary for Avx512Vnni {
    avx512_words!();

    fn name(self) -> &'static str {
        "AVX-512 VNNI"
    }

    fn spin(self, rounds: u64) -> Option<u64> {
        Some(
            64 * spin(
                self,
                rounds,
                self.zero(),
                #[inline(always)]
                |total, both| self.dot(total, both, both),
            ),
        )
    }

    #[inline(always)]
    fn open(self, totals: __m512i) -> __m512i {
        totals
    }

    #[inline(always)]
    fn dot(self, partial: __m512i, inputs: __m512i, weights: __m512i) -> __m512i {
        unsafe { _mm512_dpbusd_epi32(partial, inputs, weights) }
    }

    #[inline(always)]
    fn close(self, _: __m512i, partial: __m512i) -> __m512i {
        partial
    }
}

impl Vocabulary for Avx512Bw {
    avx512_words!();

    fn name(self) -> &'static str {
        "AVX-512 BW"
    }

    fn spin(self, rounds: u64) -> Option<u64> {
        Some(
            64 * spin(
                self,
                rounds,
                self.zero(),
                #[inline(always)]
                |a, b| unsafe { _mm512_maddubs_epi16(a, b) },
            ),
        )
    }

    #[inline(always)]
    fn open(self, _: __m512i) -> __m512i {
        self.zero()
    }

    #[inline(always)]
    fn dot(self, partial: __m512i, inputs: __m512i, weights: __m512i) -> __m512i {
        unsafe { _mm512_add_epi16(partial, _mm512_maddubs_epi16(inputs, weights)) }
    }

    #[inline(always)]
    fn close(self, totals: __m512i, partial: __m512i) -> __m512i {
        unsafe { _mm512_add_epi32(totals, _mm512_madd_epi16(partial, _mm512_set1_epi16(1))) }
    }
}

impl Vocabulary for Avx2 {
    type Totals = [__m256i; 2];
    type Partial = [__m256i; 2];
    type Inputs = __m256i;
    type Weights = [__m256i; 2];

    fn name(self) -> &'static str {
        "AVX2"
    }

    #[inline(always)]
    fn vectorize(self, work: impl FnOnce()) {
        self.enter(work);
    }

    fn convolve(self, filters: &Filters, input: &Grid, sums: &mut Sums) {
        by_tiles::<Self, 1, 3, 4, 5>(self, filters, input, sums);
    }

    fn spin(self, rounds: u64) -> Option<u64> {
        Some(
            32 * spin(
                self,
                rounds,
                self.zero()[0],
                #[inline(always)]
                |a, b| unsafe { _mm256_maddubs_epi16(a, b) },
            ),
        )
    }

    #[inline(always)]
    fn zero(self) -> Self::Totals {
        cast([0; LANES])
    }

    #[inline(always)]
    fn open(self, _: Self::Totals) -> Self::Partial {
        self.zero()
    }

    #[inline(always)]
    fn splat(self, inputs: [u8; 4]) -> __m256i {
        unsafe { _mm256_set1_epi32(i32::from_le_bytes(inputs)) }
    }

    #[inline(always)]
    fn load(self, quads: &Quads) -> Self::Weights {
        cast(quads.0)
    }

    #[inline(always)]
    fn dot(self, [low, high]: Self::Partial, inputs: __m256i, weights: Self::Weights) -> Self::Partial {
        unsafe {
            [
                _mm256_add_epi16(low, _mm256_maddubs_epi16(inputs, weights[0])),
                _mm256_add_epi16(high, _mm256_maddubs_epi16(inputs, weights[1])),
            ]
        }
    }

    #[inline(always)]
    fn close(self, [low, high]: Self::Totals, partial: Self::Partial) -> Self::Totals {
        unsafe {
            let ones = _mm256_set1_epi16(1);
            [
                _mm256_add_epi32(low, _mm256_madd_epi16(partial[0], ones)),
                _mm256_add_epi32(high, _mm256_madd_epi16(partial[1], ones)),
            ]
        }
    }

    #[inline(always)]
    fn store(self, totals: Self::Totals) -> [i32; LANES] {
        cast(totals)
    }

    #[inline(always)]
    fn narrow(self, values: [f32; LANES]) -> [u8; LANES] {
        let [low, high]: [__m256; 2] = cast(values);
        unsafe {
            // The packing saturates, which takes care of what is negative.
            let low = _mm256_cvtps_epi32(_mm256_min_ps(_mm256_set1_ps(127.0), low));
            let high = _mm256_cvtps_epi32(_mm256_min_ps(_mm256_set1_ps(127.0), high));
            let [low, high] = cast(_mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(low, high)));
            cast(_mm_packus_epi16(low, high))
        }
    }
}
