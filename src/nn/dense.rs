//! Fully connected layers. They add in a fixed order, so that every instruction set gives the same bits.

use super::layer::{Activation, Dense};
use super::math::relu;
use super::simd::Vocabulary;

/// Inputs beyond the rows of the weights are ignored.
pub fn apply(cpu: impl Vocabulary, dense: &Dense, input: &[f32], output: &mut Vec<f32>) {
    output.clone_from(&dense.bias);
    cpu.vectorize_on(
        input,
        output.as_mut_slice(),
        #[inline(always)]
        |input, sums| {
            add_product(sums, &dense.weights, input);
            match dense.activation {
                Activation::Identity => {}
                Activation::Relu => sums.iter_mut().for_each(|sum| *sum = relu(*sum)),
                other => sums.iter_mut().for_each(|sum| *sum = other.of(*sum)),
            }
        },
    );
}

/// `weights` has a row for each input that it reads.
#[inline(always)]
fn add_product(sums: &mut [f32], weights: &[f32], input: &[f32]) {
    let mut done = add_columns::<64>(sums, 0, weights, input);
    done = add_columns::<48>(sums, done, weights, input);
    done = add_columns::<32>(sums, done, weights, input);
    add_columns::<1>(sums, done, weights, input);
}

/// Works on `N` sums at a time, so that they stay in registers, from `first` on. Returns where it stopped.
#[inline(always)]
fn add_columns<const N: usize>(sums: &mut [f32], mut first: usize, weights: &[f32], input: &[f32]) -> usize {
    let width = sums.len();
    for chunk in sums[first..].as_chunks_mut::<N>().0 {
        let mut totals = *chunk;
        for (row, x) in weights.chunks_exact(width).zip(input) {
            for (total, weight) in totals.iter_mut().zip(&row[first..first + N]) {
                *total += weight * x;
            }
        }
        (*chunk, first) = (totals, first + N);
    }
    first
}
