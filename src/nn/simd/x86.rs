//! The vocabularies of x86: two widths of register, each with and without VNNI's dot products.

#![expect(unsafe_code, reason = "intrinsics make the network several times as fast as plain Rust does")]
// SAFETY, for every block here: the intrinsics touch registers alone or prefetch, which cannot fault, and
// need only the features that their token stands for. Only `detect` makes a token.

use std::arch::asm;
use std::arch::x86_64::*;

use bytemuck::cast;

use super::vocabulary::{ByteInputs, LANES, Operation, Quads, Vocabulary, each, spin, token};

token!(Avx512Vnni, is_x86_feature_detected, "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vnni");
token!(Avx512Bw, is_x86_feature_detected, "avx512f", "avx512bw", "avx512dq", "avx512vl");
token!(AvxVnni, is_x86_feature_detected, "avx2", "fma", "avxvnni");
token!(Avx2, is_x86_feature_detected, "avx2", "fma");

/// The words that depend on the width of the registers alone.
macro_rules! registers {
    (512) => {
        const TILE_GROUPS: usize = 2;

        registers!(
            __m512i,
            __m512,
            1,
            _mm512_set1_epi32,
            _mm512_cvtepi32_ps,
            _mm512_fmadd_ps,
            apply_512,
            exchange_512,
            narrow_512
        );
    };
    (256) => {
        const TILE_GROUPS: usize = 1;

        registers!(
            __m256i,
            __m256,
            2,
            _mm256_set1_epi32,
            _mm256_cvtepi32_ps,
            _mm256_fmadd_ps,
            apply_256,
            exchange_256,
            narrow_256
        );
    };
    (
        $vector:ty, $floats:ty, $count:literal,
        $splat:ident, $convert:ident, $fma:ident, $apply:ident, $exchange:ident, $narrow:ident
    ) => {
        type Floats = [$floats; $count];
        type Totals = [$vector; $count];
        type Partial = [$vector; $count];
        type Inputs = $vector;
        type Weights = [$vector; $count];
        type Pair = $vector;
        type PairWeights = [$vector; $count];

        #[inline(always)]
        fn vectorize_on<I, O: ?Sized>(self, input: I, output: &mut O, work: impl FnOnce(I, &mut O)) {
            self.enter(input, output, work);
        }

        #[inline(always)]
        fn prefetch(self, anywhere: *const u8) {
            unsafe { _mm_prefetch::<_MM_HINT_T1>(anywhere.cast()) }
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
        fn splat_pair(self, inputs: &[u8; 8], pair: usize) -> $vector {
            self.splat(inputs, pair)
        }

        #[inline(always)]
        fn pair_weights(self, pairs: [[i16; 2]; LANES]) -> Self::PairWeights {
            cast(pairs)
        }

        #[inline(always)]
        fn apply(self, operation: Operation, a: Self::Floats, b: Self::Floats) -> Self::Floats {
            each!(a, b, |a, b| $apply(operation, a, b))
        }

        #[inline(always)]
        fn multiply_add(self, mut a: Self::Floats, b: Self::Floats, c: Self::Floats) -> Self::Floats {
            for index in 0..$count {
                a[index] = unsafe { $fma(a[index], b[index], c[index]) };
            }
            a
        }

        #[inline(always)]
        fn to_floats(self, totals: Self::Totals) -> Self::Floats {
            each!(cast::<_, Self::Floats>(totals), totals, |_bits, total| $convert(total))
        }

        #[inline(always)]
        fn exchange<const DISTANCE: usize>(self, floats: Self::Floats) -> Self::Floats {
            unsafe { $exchange::<DISTANCE>(floats) }
        }

        #[inline(always)]
        fn narrow(self, values: [f32; LANES]) -> [u8; LANES] {
            unsafe { $narrow(values) }
        }
    };
}

/// The arithmetic with an instruction that adds four products to a 32-bit sum.
macro_rules! by_dot_products {
    ($dot:ident, $dot_pairs:ident) => {
        const BYTE_DOT: Option<ByteInputs> = Some(ByteInputs::Unsigned);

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

        #[inline(always)]
        fn dot_pairs(self, totals: Self::Totals, inputs: Self::Pair, weights: Self::Weights) -> Self::Totals {
            each!(totals, weights, |sum, weights| $dot_pairs(sum, inputs, weights))
        }
    };
}

/// The arithmetic with an instruction that makes a 16-bit sum of two products.
macro_rules! by_pairs {
    ($multiply:ident, $add:ident, $multiply_pairs:ident, $add_totals:ident, $settled:ident) => {
        const BYTE_DOT: Option<ByteInputs> = Some(ByteInputs::Short);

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

        #[inline(always)]
        fn dot_pairs(self, totals: Self::Totals, inputs: Self::Pair, weights: Self::Weights) -> Self::Totals {
            each!(totals, weights, |sum, weights| $settled($add_totals(
                sum,
                $multiply_pairs(inputs, weights)
            )))
        }
    };
}

impl Vocabulary for Avx512Vnni {
    const NAME: &str = "avx512-vnni";
    const TILE_ROWS: usize = 13;

    registers!(512);
    by_dot_products!(dpbusd_512, dpwssd_512);
}

impl Vocabulary for Avx512Bw {
    const NAME: &str = "avx512-bw";
    const TILE_ROWS: usize = 10;

    registers!(512);
    by_pairs!(_mm512_maddubs_epi16, _mm512_add_epi16, _mm512_madd_epi16, _mm512_add_epi32, settled_512);
}

impl Vocabulary for AvxVnni {
    const NAME: &str = "avx-vnni";
    const TILE_ROWS: usize = 6;

    registers!(256);
    by_dot_products!(dpbusd_256, dpwssd_256);
}

impl Vocabulary for Avx2 {
    const NAME: &str = "avx2";
    const TILE_ROWS: usize = 4;

    registers!(256);
    by_pairs!(_mm256_maddubs_epi16, _mm256_add_epi16, _mm256_madd_epi16, _mm256_add_epi32, settled_256);
}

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

#[inline(always)]
unsafe fn apply_512(operation: Operation, a: __m512, b: __m512) -> __m512 {
    unsafe {
        match operation {
            Operation::Add => _mm512_add_ps(a, b),
            Operation::Subtract => _mm512_sub_ps(a, b),
            Operation::Multiply => _mm512_mul_ps(a, b),
            Operation::Divide => _mm512_mul_ps(a, _mm512_rcp14_ps(b)),
            Operation::Minimum => _mm512_min_ps(a, b),
            Operation::Maximum => _mm512_max_ps(a, b),
            Operation::Reach => _mm512_range_ps::<0b10_11>(a, b),
            Operation::Xor => cast(_mm512_xor_si512(cast(a), cast(b))),
            Operation::AddBits => cast(_mm512_add_epi32(cast(a), cast(b))),
            Operation::ShiftLeft => cast(_mm512_sllv_epi32(cast(a), cast(b))),
        }
    }
}

#[inline(always)]
unsafe fn apply_256(operation: Operation, a: __m256, b: __m256) -> __m256 {
    unsafe {
        match operation {
            Operation::Add => _mm256_add_ps(a, b),
            Operation::Subtract => _mm256_sub_ps(a, b),
            Operation::Multiply => _mm256_mul_ps(a, b),
            Operation::Divide => _mm256_div_ps(a, b),
            Operation::Minimum => _mm256_min_ps(a, b),
            Operation::Maximum => _mm256_max_ps(a, b),
            Operation::Reach => _mm256_max_ps(a, _mm256_andnot_ps(_mm256_set1_ps(-0.0), b)),
            Operation::Xor => cast(_mm256_xor_si256(cast(a), cast(b))),
            Operation::AddBits => cast(_mm256_add_epi32(cast(a), cast(b))),
            Operation::ShiftLeft => cast(_mm256_sllv_epi32(cast(a), cast(b))),
        }
    }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn exchange_512<const DISTANCE: usize>([floats]: [__m512; 1]) -> [__m512; 1] {
    [match DISTANCE {
        1 => _mm512_permute_ps::<0b10_11_00_01>(floats),
        2 => _mm512_permute_ps::<0b01_00_11_10>(floats),
        4 => _mm512_shuffle_f32x4::<0b10_11_00_01>(floats, floats),
        _ => _mm512_shuffle_f32x4::<0b01_00_11_10>(floats, floats),
    }]
}

#[inline]
#[target_feature(enable = "avx2")]
fn exchange_256<const DISTANCE: usize>([low, high]: [__m256; 2]) -> [__m256; 2] {
    let within = |half| match DISTANCE {
        1 => _mm256_permute_ps::<0b10_11_00_01>(half),
        2 => _mm256_permute_ps::<0b01_00_11_10>(half),
        _ => _mm256_permute2f128_ps::<1>(half, half),
    };
    if DISTANCE == 8 { [high, low] } else { [within(low), within(high)] }
}
