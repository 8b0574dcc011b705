//! The vocabularies of 64-bit ARM, with and without the dot product.

#![expect(unsafe_code, reason = "compilers find neither instruction in plain Rust")]
// SAFETY, for every block here: the instructions need only the features that their token stands for, and only
// `detect` makes a token. The one load reads the eight bytes of a reference, and needs no alignment.

use std::arch::aarch64::*;
use std::arch::asm;

use bytemuck::cast;

use super::vocabulary::{ByteInputs, LANES, Operation, Quads, Vocabulary, each, spin, token};

token!(NeonDot, is_aarch64_feature_detected, "neon", "dotprod");
token!(Neon, is_aarch64_feature_detected, "neon");

/// The words that both have in common.
macro_rules! registers {
    () => {
        const TILE_ROWS: usize = 5;
        const TILE_GROUPS: usize = 1;

        type Floats = [float32x4_t; 4];
        type Totals = [int32x4_t; 4];
        type Weights = [int8x16_t; 4];
        /// The instruction picks its number, so one load serves two pairs.
        type Pair = (int16x4_t, usize);
        /// For each half of the group, the first weights of its pairs and the second ones.
        type PairWeights = [[int16x8_t; 2]; 2];

        #[inline(always)]
        fn vectorize_on<I, O: ?Sized>(self, input: I, output: &mut O, work: impl FnOnce(I, &mut O)) {
            self.enter(input, output, work);
        }

        #[inline(always)]
        fn weights(self, quads: Quads) -> Self::Weights {
            cast(quads)
        }

        #[inline(always)]
        fn splat_pair(self, inputs: &[u8; 8], pair: usize) -> Self::Pair {
            (cast(*inputs), pair)
        }

        #[inline(always)]
        fn pair_weights(self, pairs: [[i16; 2]; LANES]) -> Self::PairWeights {
            let [a, b, c, d] = cast(pairs);
            unsafe { [[vuzp1q_s16(a, b), vuzp2q_s16(a, b)], [vuzp1q_s16(c, d), vuzp2q_s16(c, d)]] }
        }

        #[inline(always)]
        fn dot_pairs(
            self,
            totals: Self::Totals,
            (inputs, pair): Self::Pair,
            weights: Self::PairWeights,
        ) -> Self::Totals {
            let halves: [[int32x4_t; 2]; 2] = cast(totals);
            cast(each!(halves, weights, |sums, weights| match pair {
                0 => smlal::<1>(smlal::<0>(sums, weights[0], inputs), weights[1], inputs),
                _ => smlal::<3>(smlal::<2>(sums, weights[0], inputs), weights[1], inputs),
            }))
        }

        #[inline(always)]
        fn apply(self, operation: Operation, a: Self::Floats, b: Self::Floats) -> Self::Floats {
            each!(a, b, |a, b| match operation {
                Operation::Add => vaddq_f32(a, b),
                Operation::Subtract => vsubq_f32(a, b),
                Operation::Multiply => vmulq_f32(a, b),
                Operation::Divide => vdivq_f32(a, b),
                Operation::Minimum => vminq_f32(a, b),
                Operation::Maximum => vmaxq_f32(a, b),
                Operation::Reach => vmaxq_f32(a, vabsq_f32(b)),
                Operation::Xor => cast(veorq_u32(cast(a), cast(b))),
                Operation::AddBits => cast(vaddq_u32(cast(a), cast(b))),
                Operation::ShiftLeft => cast(vshlq_u32(cast(a), cast(b))),
            })
        }

        #[inline(always)]
        fn multiply_add(self, a: Self::Floats, b: Self::Floats, mut c: Self::Floats) -> Self::Floats {
            for index in 0..4 {
                c[index] = unsafe { vfmaq_f32(c[index], a[index], b[index]) };
            }
            c
        }

        #[inline(always)]
        fn to_floats(self, totals: Self::Totals) -> Self::Floats {
            each!(cast::<_, Self::Floats>(totals), totals, |_bits, total| vcvtq_f32_s32(total))
        }

        #[inline(always)]
        fn exchange<const DISTANCE: usize>(self, floats @ [a, b, c, d]: Self::Floats) -> Self::Floats {
            match DISTANCE {
                1 => each!(floats, floats, |_same, four| vrev64q_f32(four)),
                2 => each!(floats, floats, |same, four| vextq_f32::<2>(same, four)),
                4 => [b, a, d, c],
                _ => [c, d, a, b],
            }
        }

        #[inline(always)]
        fn narrow(self, values: [f32; LANES]) -> [u8; LANES] {
            let [a, b, c, d] = cast(values);
            // Each step saturates.
            unsafe {
                let low = vqmovn_high_s32(vqmovn_s32(vcvtnq_s32_f32(a)), vcvtnq_s32_f32(b));
                let high = vqmovn_high_s32(vqmovn_s32(vcvtnq_s32_f32(c)), vcvtnq_s32_f32(d));
                cast(vmaxq_s8(vqmovn_high_s16(vqmovn_s16(low), high), vdupq_n_s8(0)))
            }
        }
    };
}

/// Adds to each sum the products of its four weights with one quad of the inputs. The intrinsic is not stable.
#[inline]
#[target_feature(enable = "neon,dotprod")]
fn sdot<const QUAD: usize>(mut sums: int32x4_t, weights: int8x16_t, inputs: int8x8_t) -> int32x4_t {
    unsafe {
        asm!(
            "sdot {:v}.4s, {:v}.16b, {:v}.4b[{}]",
            inout(vreg) sums,
            in(vreg) weights,
            in(vreg) inputs,
            const QUAD,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

/// Adds to eight sums the products of their weights with one of the inputs.
#[inline]
#[target_feature(enable = "neon")]
fn smlal<const INPUT: i32>(
    [low, high]: [int32x4_t; 2],
    weights: int16x8_t,
    inputs: int16x4_t,
) -> [int32x4_t; 2] {
    [
        vmlal_lane_s16::<INPUT>(low, vget_low_s16(weights), inputs),
        vmlal_high_lane_s16::<INPUT>(high, weights, inputs),
    ]
}

impl Vocabulary for NeonDot {
    const NAME: &str = "neon-sdot";
    const BYTE_DOT: Option<ByteInputs> = Some(ByteInputs::Signed);

    type Partial = Self::Totals;
    /// The instruction picks its quad, so one load serves two.
    type Inputs = (int8x8_t, usize);

    registers!();

    fn spin(self, rounds: u64) -> Option<u64> {
        let count = spin(
            self,
            rounds,
            self.zero()[0],
            #[inline(always)]
            |sums, both| unsafe { sdot::<0>(sums, cast(both), vget_low_s8(cast(both))) },
        );
        Some(16 * count)
    }

    #[inline(always)]
    fn open(self, totals: Self::Totals) -> Self::Partial {
        totals
    }

    #[inline(always)]
    fn splat(self, inputs: &[u8; 8], quad: usize) -> Self::Inputs {
        (cast(*inputs), quad)
    }

    #[inline(always)]
    fn dot(
        self,
        mut partial: Self::Partial,
        (inputs, quad): Self::Inputs,
        weights: Self::Weights,
    ) -> Self::Partial {
        for (sums, weights) in partial.iter_mut().zip(weights) {
            *sums = unsafe {
                if quad == 0 { sdot::<0>(*sums, weights, inputs) } else { sdot::<1>(*sums, weights, inputs) }
            };
        }
        partial
    }

    #[inline(always)]
    fn close(self, _: Self::Totals, partial: Self::Partial) -> Self::Totals {
        partial
    }
}

impl Vocabulary for Neon {
    const NAME: &str = "neon";
    const BYTE_DOT: Option<ByteInputs> = None;

    /// A 16-bit sum for each channel and each place in a quad.
    type Partial = [[int16x8_t; 2]; 4];
    type Inputs = int8x16_t;

    registers!();

    fn spin(self, rounds: u64) -> Option<u64> {
        let count = spin(
            self,
            rounds,
            cast([0_i16; 8]),
            #[inline(always)]
            |sums, both: int16x8_t| unsafe { vmlal_high_s8(sums, cast(sums), cast(both)) },
        );
        Some(8 * count)
    }

    #[inline(always)]
    fn open(self, _: Self::Totals) -> Self::Partial {
        cast([0; 2 * LANES])
    }

    #[inline(always)]
    fn splat(self, inputs: &[u8; 8], quad: usize) -> int8x16_t {
        // One load serves both quads. After a plain one, the compiler would move the weights' high halves down
        // to spare itself `smlal2`.
        let both = unsafe { vld2q_dup_s32(inputs.as_ptr().cast()) };
        cast(if quad == 0 { both.0 } else { both.1 })
    }

    #[inline(always)]
    fn dot(self, mut partial: Self::Partial, inputs: int8x16_t, weights: Self::Weights) -> Self::Partial {
        for ([low, high], weights) in partial.iter_mut().zip(weights) {
            unsafe {
                *low = vmlal_s8(*low, vget_low_s8(weights), vget_low_s8(inputs));
                *high = vmlal_high_s8(*high, weights, inputs);
            }
        }
        partial
    }

    #[inline(always)]
    fn close(self, mut totals: Self::Totals, partial: Self::Partial) -> Self::Totals {
        for (totals, [low, high]) in totals.iter_mut().zip(partial) {
            *totals = unsafe { vpadalq_s16(*totals, vpaddq_s16(low, high)) };
        }
        totals
    }
}
