//! The two ways in which Winograd's method multiplies: by pairs of 16-bit numbers where there is an instruction
//! for that, and by plain dot products of a fixed length, which compilers vectorise, elsewhere.

use super::patches::Line;
use crate::nn::simd::{LANES, Portable, Vocabulary};

/// What this method needs beyond the vocabulary.
pub trait Words: Vocabulary {
    /// How many weights an output has for a run of inputs. Spare ones are zero.
    fn room(run: usize) -> usize;
    /// Where a weight lies among those of a run of inputs and `groups` groups of outputs.
    fn place(output: usize, input: usize, groups: usize) -> usize;

    /// Multiplies a tile. `inputs` has the patches of each sheet, and `weights` a run for each sheet. It may also
    /// fetch its share of what lies `ahead`.
    fn multiply<'a, const GROUPS: usize, const PATCHES: usize, const RUN: usize>(
        self,
        inputs: impl Iterator<Item = &'a [Line]>,
        weights: &[i16],
        ahead: &mut Ahead,
    ) -> [[Self::Totals; GROUPS]; PATCHES];
}

/// The weights outgrow the nearer caches, so each bundle is fetched bit by bit while the one before is used.
/// This may point anywhere.
pub struct Ahead {
    pub next: *const u8,
    /// In bytes, how far to go for each group, patch and eight inputs.
    pub step: usize,
}

/// An instruction set that multiplies by pairs.
pub trait Pairs: Vocabulary {}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use crate::nn::simd::x86::*;

    impl super::Pairs for Avx512Vnni {}
    impl super::Pairs for Avx512Bw {}
    impl super::Pairs for AvxVnni {}
    impl super::Pairs for Avx2 {}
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
fn add_eight<V: Vocabulary, const GROUPS: usize, const PATCHES: usize>(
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
fn add_pair<V: Vocabulary, const GROUPS: usize, const PATCHES: usize>(
    cpu: V,
    totals: &mut [[V::Totals; GROUPS]; PATCHES],
    inputs: &[Line],
    weights: &[[[i16; 2 * LANES]; GROUPS]],
    [four, pair]: [usize; 2],
) {
    for patch in 0..PATCHES {
        let fours: &[[u8; 8]; 8] = bytemuck::cast_ref(&inputs[patch].0);
        let inputs = cpu.splat_pair(&fours[four], pair);
        for group in 0..GROUPS {
            let weights = cpu.pair_weights(bytemuck::cast(weights[2 * four + pair][group]));
            totals[patch][group] = cpu.dot_pairs(totals[patch][group], inputs, weights);
        }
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
