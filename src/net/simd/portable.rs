//! The vocabulary in plain Rust, in the two forms that compilers vectorise: 16-bit lanes side by side, and
//! dot products of a fixed length.

use super::direct;
use super::layout::{Filters, Grid, LANES, Sums};
use super::vocabulary::{Quads, Vocabulary};
use super::winograd::{self, Ahead, Line, Words};
use crate::net::math::{ROUNDER, relu};

#[derive(Clone, Copy)]
pub struct Portable;

impl Vocabulary for Portable {
    const NAME: &str = "portable";

    type Totals = [i32; LANES];
    /// For the first and the second pair of each quad.
    type Partial = [[i16; LANES]; 2];
    type Inputs = [u8; 4];
    type Weights = [[i16; LANES]; 4];

    #[inline(always)]
    fn vectorize_on<I, O: ?Sized>(self, input: I, output: &mut O, work: impl FnOnce(I, &mut O)) {
        #[inline(never)]
        fn apart<I, O: ?Sized>(input: I, output: &mut O, work: impl FnOnce(I, &mut O)) {
            work(input, output);
        }
        apart(input, output, work);
    }

    fn convolve(self, filters: &Filters, input: &Grid, sums: &mut Sums) {
        let method = match winograd::suits(filters, input, 6) {
            true => winograd::convolve::<_, 1, 1, 1>,
            false => direct::convolve::<_, 1, 1, 1, 1>,
        };
        method(self, filters, input, sums);
    }

    fn spin(self, _: u64) -> Option<u64> {
        None
    }

    #[inline(always)]
    fn zero(self) -> Self::Totals {
        [0; LANES]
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
    fn store(self, totals: Self::Totals) -> [i32; LANES] {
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
}

impl Words for Portable {
    /// Compilers do best with a power of two.
    fn room(_: usize) -> usize {
        32
    }

    fn place(output: usize, input: usize, _: usize) -> usize {
        32 * output + input
    }

    #[inline(always)]
    fn multiply<'a, const GROUPS: usize, const PATCHES: usize, const RUN: usize>(
        self,
        mut inputs: impl Iterator<Item = &'a [Line]>,
        weights: &[i16],
        _: &mut Ahead,
    ) -> [[Self::Totals; GROUPS]; PATCHES] {
        const { assert!(GROUPS == 1 && PATCHES == 1) };
        let mut totals = [0; LANES];
        let mut runs = weights.as_chunks().0.as_chunks().0.iter();
        // Two sheets at a time, because each dot product ends with a slow sum across a register.
        while let Some((first, weights)) = inputs.next().zip(runs.next()) {
            match inputs.next().zip(runs.next()) {
                Some((second, more)) => add_dots(&mut totals, [&first[0], &second[0]], [weights, more]),
                None => add_dots(&mut totals, [&first[0]], [weights]),
            }
        }
        [[totals; GROUPS]; PATCHES]
    }
}

#[inline(never)]
fn add_dots<const N: usize>(
    totals: &mut [i32; LANES],
    inputs: [&Line; N],
    weights: [&[[i16; 32]; LANES]; N],
) {
    for (lane, total) in totals.iter_mut().enumerate() {
        let mut sum = 0;
        for run in 0..N {
            let products =
                inputs[run].0.iter().zip(&weights[run][lane]).map(|(&a, &b)| i32::from(a) * i32::from(b));
            sum = products.fold(0, i32::wrapping_add).wrapping_add(sum);
        }
        *total = total.wrapping_add(sum);
        // Keeps the compiler from vectorising across the outputs instead, which is several times slower.
        std::hint::black_box(());
    }
}
