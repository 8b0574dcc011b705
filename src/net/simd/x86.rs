//! The vocabularies of x86: two widths of register, each with and without VNNI's dot products.
//!
//! Winograd's method saves the more the larger the board is and the slower the multiplies are. Each set uses it
//! from the size at which it won on a Skylake, where `vfmadd231ps` stood in for the instructions of VNNI.

#![expect(unsafe_code, reason = "intrinsics make the network several times as fast as plain Rust does")]
// SAFETY, for every block here: the intrinsics touch registers alone or prefetch, which cannot fault, and
// need only the features that their token stands for. Only `detect` makes a token.

use std::arch::asm;
use std::arch::x86_64::*;

use bytemuck::cast;

use super::direct;
use super::layout::{Filters, Grid, LANES, Sums};
use super::vocabulary::{Quads, Vocabulary, spin, token};
use super::winograd::{self, Pairs};

token!(Avx512Vnni, is_x86_feature_detected, "avx512f", "avx512bw", "avx512vl", "avx512vnni");
token!(Avx512Bw, is_x86_feature_detected, "avx512f", "avx512bw", "avx512vl");
token!(AvxVnni, is_x86_feature_detected, "avx2", "avxvnni");
token!(Avx2, is_x86_feature_detected, "avx2");

/// The words that depend on the width of the registers alone.
macro_rules! registers {
    ($vector:ty, $count:literal, $splat:ident, $narrow:ident) => {
        type Totals = [$vector; $count];
        type Partial = [$vector; $count];
        type Inputs = $vector;
        type Weights = [$vector; $count];

        #[inline(always)]
        fn vectorize_on<I, O: ?Sized>(self, input: I, output: &mut O, work: impl FnOnce(I, &mut O)) {
            self.enter(input, output, work);
        }

        #[inline(always)]
        fn zero(self) -> Self::Totals {
            cast([0; LANES])
        }

        #[inline(always)]
        fn splat(self, inputs: &[u8; 8], quad: usize) -> $vector {
            unsafe { $splat(i32::from_le_bytes(inputs.as_chunks().0[quad])) }
        }

        #[inline(always)]
        fn weights(self, quads: Quads) -> Self::Weights {
            cast(quads)
        }

        #[inline(always)]
        fn store(self, totals: Self::Totals) -> [i32; LANES] {
            cast(totals)
        }

        #[inline(always)]
        fn narrow(self, values: [f32; LANES]) -> [u8; LANES] {
            unsafe { $narrow(values) }
        }
    };
}

/// Sets each register of `$sums` to an expression of it and its counterpart in `$others`.
macro_rules! each {
    ($sums:expr, $others:expr, |$sum:ident, $other:ident| $value:expr) => {{
        let mut sums = $sums;
        for index in 0..sums.len() {
            let ($sum, $other) = (sums[index], $others[index]);
            sums[index] = unsafe { $value };
        }
        sums
    }};
}

/// The arithmetic with an instruction that adds four products to a 32-bit sum.
macro_rules! by_dot_products {
    ($dot:ident) => {
        fn spin(self, rounds: u64) -> Option<u64> {
            let count = spin(
                self,
                rounds,
                self.zero()[0],
                #[inline(always)]
                |sum, both| unsafe { $dot(sum, both, both) },
            );
            Some(count * size_of::<Self::Inputs>() as u64)
        }

        #[inline(always)]
        fn open(self, totals: Self::Totals) -> Self::Partial {
            totals
        }

        #[inline(always)]
        fn dot(self, partial: Self::Partial, inputs: Self::Inputs, weights: Self::Weights) -> Self::Partial {
            each!(partial, weights, |sum, weights| $dot(sum, inputs, weights))
        }

        #[inline(always)]
        fn close(self, _: Self::Totals, partial: Self::Partial) -> Self::Totals {
            partial
        }
    };
}

/// The arithmetic with an instruction that makes a 16-bit sum of two products.
macro_rules! by_pairs {
    ($multiply:ident, $add:ident, $settled:ident) => {
        fn spin(self, rounds: u64) -> Option<u64> {
            let count = spin(
                self,
                rounds,
                self.zero()[0],
                #[inline(always)]
                |a, b| unsafe { $multiply(a, b) },
            );
            Some(count * size_of::<Self::Inputs>() as u64)
        }

        #[inline(always)]
        fn open(self, _: Self::Totals) -> Self::Partial {
            self.zero()
        }

        #[inline(always)]
        fn dot(self, partial: Self::Partial, inputs: Self::Inputs, weights: Self::Weights) -> Self::Partial {
            each!(partial, weights, |sum, weights| $settled($add(sum, $multiply(inputs, weights))))
        }

        #[inline(always)]
        fn close(self, totals: Self::Totals, partial: Self::Partial) -> Self::Totals {
            self.dot_pairs(totals, self.splat(&[1, 0, 1, 0, 1, 0, 1, 0], 0), partial)
        }
    };
}

/// Winograd's words, from an expression that adds two products of 16-bit numbers to a 32-bit sum.
macro_rules! words {
    ($name:ident, |$sum:ident, $inputs:ident, $weights:ident| $value:expr) => {
        impl Pairs for $name {
            #[inline(always)]
            fn dot_pairs(
                self,
                totals: Self::Totals,
                $inputs: Self::Inputs,
                weights: Self::Weights,
            ) -> Self::Totals {
                each!(totals, weights, |$sum, $weights| $value)
            }

            #[inline(always)]
            fn prefetch(self, anywhere: *const u8) {
                unsafe { _mm_prefetch::<_MM_HINT_T1>(anywhere.cast()) }
            }
        }
    };
}

impl Vocabulary for Avx512Vnni {
    const NAME: &str = "avx512-vnni";

    registers!(__m512i, 1, _mm512_set1_epi32, narrow_512);
    by_dot_products!(dpbusd_512);

    fn convolve(self, filters: &Filters, input: &Grid, sums: &mut Sums) {
        let is_even = filters.outputs.is_multiple_of(2 * LANES);
        let method = match winograd::suits(filters, input, 16) {
            true if filters.outputs.is_multiple_of(4 * LANES) => winograd::convolve::<_, 4, 4, 5>,
            true if !is_even => winograd::convolve::<_, 3, 4, 5>,
            _ if is_even => direct::convolve::<_, 2, 9, 10, 13>,
            _ => direct::convolve::<_, 3, 6, 7, 9>,
        };
        method(self, filters, input, sums);
    }
}
words!(Avx512Vnni, |sum, inputs, weights| dpwssd_512(sum, inputs, weights));

impl Vocabulary for Avx512Bw {
    const NAME: &str = "avx512-bw";

    registers!(__m512i, 1, _mm512_set1_epi32, narrow_512);
    by_pairs!(_mm512_maddubs_epi16, _mm512_add_epi16, settled_512);

    fn convolve(self, filters: &Filters, input: &Grid, sums: &mut Sums) {
        let is_even = filters.outputs.is_multiple_of(2 * LANES);
        let method = match winograd::suits(filters, input, 11) {
            true if filters.outputs.is_multiple_of(4 * LANES) => winograd::convolve::<_, 4, 3, 4>,
            true if !is_even => winograd::convolve::<_, 3, 3, 4>,
            _ if is_even => direct::convolve::<_, 2, 4, 5, 5>,
            _ => direct::convolve::<_, 3, 2, 3, 3>,
        };
        method(self, filters, input, sums);
    }
}
words!(Avx512Bw, |sum, inputs, weights| settled_512(_mm512_add_epi32(
    sum,
    _mm512_madd_epi16(inputs, weights)
)));

impl Vocabulary for AvxVnni {
    const NAME: &str = "avx-vnni";

    registers!(__m256i, 2, _mm256_set1_epi32, narrow_256);
    by_dot_products!(dpbusd_256);

    fn convolve(self, filters: &Filters, input: &Grid, sums: &mut Sums) {
        let method = match winograd::suits(filters, input, 12) {
            true => winograd::convolve::<_, 1, 4, 5>,
            false => direct::convolve::<_, 1, 4, 5, 5>,
        };
        method(self, filters, input, sums);
    }
}
words!(AvxVnni, |sum, inputs, weights| dpwssd_256(sum, inputs, weights));

impl Vocabulary for Avx2 {
    const NAME: &str = "avx2";

    registers!(__m256i, 2, _mm256_set1_epi32, narrow_256);
    by_pairs!(_mm256_maddubs_epi16, _mm256_add_epi16, settled_256);

    fn convolve(self, filters: &Filters, input: &Grid, sums: &mut Sums) {
        let method = match winograd::suits(filters, input, 9) {
            true => winograd::convolve::<_, 1, 4, 5>,
            false => direct::convolve::<_, 1, 2, 3, 3>,
        };
        method(self, filters, input, sums);
    }
}
words!(Avx2, |sum, inputs, weights| settled_256(_mm256_add_epi32(sum, _mm256_madd_epi16(inputs, weights))));

/// Declares an instruction that adds to a sum. Given intrinsics, the compiler takes `vpdpwssd` apart into two
/// instructions, at half the speed, and unrolls loops until they take long to compile.
macro_rules! instruction {
    ($name:ident, $text:literal, $features:literal, $vector:ty, $register:ident) => {
        #[inline]
        #[target_feature(enable = $features)]
        fn $name(mut sum: $vector, a: $vector, b: $vector) -> $vector {
            unsafe {
                asm!($text, inout($register) sum, in($register) a, in($register) b, options(pure, nomem, nostack, preserves_flags));
            }
            sum
        }
    };
}

instruction!(dpbusd_512, "vpdpbusd {}, {}, {}", "avx512f,avx512vnni", __m512i, zmm_reg);
instruction!(dpwssd_512, "vpdpwssd {}, {}, {}", "avx512f,avx512vnni", __m512i, zmm_reg);
instruction!(dpbusd_256, "{{vex}} vpdpbusd {}, {}, {}", "avx2,avxvnni", __m256i, ymm_reg);
instruction!(dpwssd_256, "{{vex}} vpdpwssd {}, {}, {}", "avx2,avxvnni", __m256i, ymm_reg);

/// Hides a sum from the compiler, which would otherwise regroup the additions and run out of registers.
#[inline]
#[target_feature(enable = "avx512f")]
fn settled_512(mut sum: __m512i) -> __m512i {
    unsafe { asm!("/* {0} */", inout(zmm_reg) sum, options(pure, nomem, nostack, preserves_flags)) };
    sum
}

#[inline]
#[target_feature(enable = "avx2")]
fn settled_256(mut sum: __m256i) -> __m256i {
    unsafe { asm!("/* {0} */", inout(ymm_reg) sum, options(pure, nomem, nostack, preserves_flags)) };
    sum
}

#[inline]
#[target_feature(enable = "avx512f")]
fn narrow_512(values: [f32; LANES]) -> [u8; LANES] {
    let within = _mm512_min_ps(_mm512_max_ps(cast(values), _mm512_setzero_ps()), _mm512_set1_ps(127.0));
    cast(_mm512_cvtepi32_epi8(_mm512_cvtps_epi32(within)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn narrow_256(values: [f32; LANES]) -> [u8; LANES] {
    let [low, high]: [__m256; 2] = cast(values);
    // The packing saturates, which takes care of what is negative.
    let low = _mm256_cvtps_epi32(_mm256_min_ps(_mm256_set1_ps(127.0), low));
    let high = _mm256_cvtps_epi32(_mm256_min_ps(_mm256_set1_ps(127.0), high));
    let [low, high] = cast(_mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(low, high)));
    cast(_mm_packus_epi16(low, high))
}
