//! Winograd's words for instruction sets that multiply pairs of 16-bit numbers.

use super::{Ahead, Line, Words};
use crate::net::simd::layout::LANES;
use crate::net::simd::vocabulary::Vocabulary;

pub trait Pairs: Vocabulary {
    /// Like [`Vocabulary::dot`], with each four bytes read as two 16-bit numbers.
    fn dot_pairs(self, totals: Self::Totals, inputs: Self::Inputs, weights: Self::Weights) -> Self::Totals;
    fn prefetch(self, anywhere: *const u8);
}

impl<V: Pairs> Words for V {
    fn room(run: usize) -> usize {
        run
    }

    fn place(output: usize, input: usize, groups: usize) -> usize {
        (input / 2 * groups * LANES + output) * 2 + input % 2
    }

    #[inline(always)]
    fn multiply<'a, const GROUPS: usize, const PATCHES: usize, const RUN: usize>(
        self,
        inputs: impl Iterator<Item = &'a [Line]>,
        weights: &[i16],
        ahead: &mut Ahead,
    ) -> [[V::Totals; GROUPS]; PATCHES] {
        let mut totals = [[self.zero(); GROUPS]; PATCHES];
        for (inputs, weights) in inputs.zip(weights.as_chunks().0.as_chunks().0.chunks_exact(RUN / 2)) {
            for eight in 0..RUN / 8 {
                add_eight(self, &mut totals, inputs, weights, eight, ahead);
            }
        }
        totals
    }
}

#[inline(always)]
fn add_eight<V: Pairs, const GROUPS: usize, const PATCHES: usize>(
    cpu: V,
    totals: &mut [[V::Totals; GROUPS]; PATCHES],
    inputs: &[Line],
    weights: &[[[i16; 2 * LANES]; GROUPS]],
    eight: usize,
    ahead: &mut Ahead,
) {
    // Enough to reach every line on 9x9, where each weight is used least.
    let fetches = (GROUPS * PATCHES).div_ceil(2);
    for _ in 0..fetches {
        cpu.prefetch(ahead.next);
        ahead.next = ahead.next.wrapping_add((ahead.step * GROUPS * PATCHES).div_ceil(fetches));
    }
    add_pair(cpu, totals, inputs, weights, [2 * eight, 0]);
    add_pair(cpu, totals, inputs, weights, [2 * eight, 1]);
    add_pair(cpu, totals, inputs, weights, [2 * eight + 1, 0]);
    add_pair(cpu, totals, inputs, weights, [2 * eight + 1, 1]);
}

#[inline(always)]
fn add_pair<V: Pairs, const GROUPS: usize, const PATCHES: usize>(
    cpu: V,
    totals: &mut [[V::Totals; GROUPS]; PATCHES],
    inputs: &[Line],
    weights: &[[[i16; 2 * LANES]; GROUPS]],
    [four, pair]: [usize; 2],
) {
    for patch in 0..PATCHES {
        let fours: &[[u8; 8]; 8] = bytemuck::cast_ref(&inputs[patch].0);
        let inputs = cpu.splat(&fours[four], pair);
        for group in 0..GROUPS {
            let weights = cpu.weights(bytemuck::cast(weights[2 * four + pair][group]));
            totals[patch][group] = cpu.dot_pairs(totals[patch][group], inputs, weights);
        }
    }
}
