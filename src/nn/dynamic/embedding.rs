//! The first convolution. Its inputs are bits, and a grid has only a few different patterns of them. So it adds up
//! the weights of each pattern once, and then needs one addition for each tap and point.

use super::crew::Crew;
use super::mixing::{BLOCK, Block};
use crate::nn::layer::{Extent, Filters, Sample, Tensor};
use crate::nn::simd::{Floats, LANES, Lanes, Vocabulary};
use crate::nn::slots::{Slots, in_groups};

pub struct Embedding {
    side: usize,
    planes: usize,
    /// For each block of outputs, by tap and plane.
    weights: Vec<Vec<Block>>,
    to: Tensor,
}

impl Embedding {
    pub fn new(filters: Filters, to: Tensor) -> Self {
        let from = |first: usize| {
            let rows = filters.weights.chunks(filters.outputs);
            rows.map(|row| in_groups(&row[first..], BLOCK).as_chunks().0[0]).collect()
        };
        let weights = (0..filters.outputs).step_by(BLOCK * LANES).map(from).collect();
        Self { side: filters.side, planes: filters.inputs, weights, to }
    }

    pub fn run<V: Vocabulary>(&self, cpu: V, samples: &[Sample], crew: &mut Crew, slots: &mut Slots) {
        let (extent, points, taps) = (slots.extent, slots.points(), self.side * self.side);
        let mut patterns = Vec::new();
        let mut number = |bits: &u32| {
            patterns.iter().position(|known| known == bits).unwrap_or_else(|| {
                patterns.push(*bits);
                patterns.len() - 1
            })
        };
        let numbers: Vec<usize> =
            samples.iter().flat_map(|sample| sample.planes).map(|bits| number(bits) * taps).collect();
        let tensor = slots.tensors[self.to.0].resized(self.weights.len() * BLOCK * points);
        crew.share(tensor.chunks_mut(BLOCK * points).zip(&self.weights), |(output, weights), [table, ..]| {
            let table = table.blocks(patterns.len() * taps);
            cpu.vectorize(
                #[inline(always)]
                || {
                    for (entries, &pattern) in table.chunks_mut(taps).zip(&patterns) {
                        for (entry, weights) in entries.iter_mut().zip(weights.chunks(self.planes)) {
                            let (mut sums, mut bits) = ([Floats::splat(cpu, 0.0); BLOCK], pattern);
                            while bits != 0 {
                                add(cpu, &mut sums, &weights[bits.trailing_zeros() as usize]);
                                bits &= bits - 1;
                            }
                            *entry = sums.map(Floats::lanes);
                        }
                    }
                    for (sample, numbers) in numbers.chunks(extent.area()).enumerate() {
                        self.look_up(
                            cpu,
                            extent,
                            numbers,
                            table,
                            &mut output[sample * extent.area()..],
                            points,
                        );
                    }
                },
            );
        });
    }

    /// `numbers` says where each point's pattern starts in `table`. The groups of `output` are `stride` apart.
    #[inline(always)]
    fn look_up<V: Vocabulary>(
        &self,
        cpu: V,
        extent: Extent,
        numbers: &[usize],
        table: &[Block],
        output: &mut [Lanes<f32>],
        stride: usize,
    ) {
        let reach = self.side / 2;
        let near = |at: usize, len: usize| at.saturating_sub(reach)..len.min(at + reach + 1);
        for row in 0..extent.height {
            for column in 0..extent.width {
                let (mut sums, columns) = ([Floats::splat(cpu, 0.0); BLOCK], near(column, extent.width));
                for y in near(row, extent.height) {
                    let first_tap = (y + reach - row) * self.side + columns.start + reach - column;
                    for (tap, number) in (first_tap..).zip(&numbers[y * extent.width..][columns.clone()]) {
                        add(cpu, &mut sums, &table[number + tap]);
                    }
                }
                for (group, sum) in sums.iter().enumerate() {
                    output[group * stride + row * extent.width + column] = sum.lanes();
                }
            }
        }
    }
}

#[inline(always)]
fn add<V: Vocabulary>(cpu: V, sums: &mut [Floats<V>; BLOCK], terms: &Block) {
    for (sum, lanes) in sums.iter_mut().zip(terms) {
        *sum = *sum + Floats::load(cpu, lanes);
    }
}
