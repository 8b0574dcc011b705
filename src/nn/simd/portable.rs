//! The vocabulary in plain Rust, as loops over lanes that compilers vectorise.

use super::vocabulary::{ByteInputs, LANES, Operation, Quads, Vocabulary};
use crate::nn::math::{ROUNDER, relu};

#[derive(Clone, Copy)]
pub struct Portable;

impl Vocabulary for Portable {
    const NAME: &str = "portable";
    const BYTE_DOT: Option<ByteInputs> = None;
    const TILE_ROWS: usize = 2;
    const TILE_GROUPS: usize = 1;

    type Floats = [f32; LANES];
    type Totals = [i32; LANES];
    /// For the first and the second pair of each quad.
    type Partial = [[i16; LANES]; 2];
    type Inputs = [u8; 4];
    type Weights = [[i16; LANES]; 4];
    type Pair = [i16; 2];
    type PairWeights = [[i16; 2]; LANES];

    #[inline(always)]
    fn vectorize_on<I, O: ?Sized>(self, input: I, output: &mut O, work: impl FnOnce(I, &mut O)) {
        #[inline(never)]
        fn apart<I, O: ?Sized>(input: I, output: &mut O, work: impl FnOnce(I, &mut O)) {
            work(input, output);
        }
        apart(input, output, work);
    }

    fn spin(self, _: u64) -> Option<u64> {
        None
    }

    #[inline(always)]
    fn open(self, _: Self::Totals) -> Self::Partial {
        [[0; LANES]; 2]
    }

    #[inline(always)]
    fn splat(self, inputs: &[u8; 8], quad: usize) -> [u8; 4] {
        inputs.as_chunks().0[quad]
    }

    fn weights(self, quads: Quads) -> Self::Weights {
        std::array::from_fn(|input| quads.map(|quad| quad[input].into()))
    }

    #[inline(always)]
    fn dot(self, mut partial: Self::Partial, inputs: [u8; 4], weights: Self::Weights) -> Self::Partial {
        for input in 0..4 {
            for (sum, weight) in partial[input / 2].iter_mut().zip(&weights[input]) {
                *sum = sum.wrapping_add(weight.wrapping_mul(inputs[input].into()));
            }
        }
        partial
    }

    #[inline(always)]
    fn close(self, mut totals: Self::Totals, [first, second]: Self::Partial) -> Self::Totals {
        for lane in 0..LANES {
            totals[lane] = totals[lane].wrapping_add(i32::from(first[lane]) + i32::from(second[lane]));
        }
        totals
    }

    #[inline(always)]
    fn narrow(self, values: [f32; LANES]) -> [u8; LANES] {
        let mut bytes = [0; LANES];
        for (byte, value) in bytes.iter_mut().zip(values) {
            let positive = relu(value);
            *byte = ((if positive < 127.0 { positive } else { 127.0 }) + ROUNDER).to_bits() as u8;
        }
        bytes
    }

    #[inline(always)]
    fn splat_pair(self, inputs: &[u8; 8], pair: usize) -> [i16; 2] {
        bytemuck::cast(self.splat(inputs, pair))
    }

    #[inline(always)]
    fn pair_weights(self, pairs: [[i16; 2]; LANES]) -> Self::PairWeights {
        pairs
    }

    #[inline(always)]
    fn dot_pairs(
        self,
        mut totals: Self::Totals,
        inputs: [i16; 2],
        weights: Self::PairWeights,
    ) -> Self::Totals {
        for (total, weights) in totals.iter_mut().zip(weights) {
            let product = |index: usize| i32::from(inputs[index]) * i32::from(weights[index]);
            *total = total.wrapping_add(product(0).wrapping_add(product(1)));
        }
        totals
    }

    #[inline(always)]
    fn apply(self, operation: Operation, mut a: Self::Floats, b: Self::Floats) -> Self::Floats {
        for (a, b) in a.iter_mut().zip(b) {
            *a = match operation {
                Operation::Add => *a + b,
                Operation::Subtract => *a - b,
                Operation::Multiply => *a * b,
                Operation::Divide => *a / b,
                Operation::Minimum => {
                    if *a < b {
                        *a
                    } else {
                        b
                    }
                }
                Operation::Maximum => {
                    if *a > b {
                        *a
                    } else {
                        b
                    }
                }
                Operation::Reach => a.max(b.abs()),
                Operation::Xor => f32::from_bits(a.to_bits() ^ b.to_bits()),
                Operation::AddBits => f32::from_bits(a.to_bits().wrapping_add(b.to_bits())),
                Operation::ShiftLeft => f32::from_bits(a.to_bits().wrapping_shl(b.to_bits())),
            };
        }
        a
    }

    #[inline(always)]
    fn multiply_add(self, a: Self::Floats, b: Self::Floats, c: Self::Floats) -> Self::Floats {
        self.apply(Operation::Add, self.apply(Operation::Multiply, a, b), c)
    }

    #[inline(always)]
    fn to_floats(self, totals: Self::Totals) -> Self::Floats {
        totals.map(|total| total as f32)
    }

    #[inline(always)]
    fn exchange<const DISTANCE: usize>(self, floats: Self::Floats) -> Self::Floats {
        std::array::from_fn(|lane| floats[lane ^ DISTANCE])
    }
}
