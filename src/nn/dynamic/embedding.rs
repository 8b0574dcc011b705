//! The first convolution. Its inputs are bits and few are set, so it adds up the weights of those that are.

use super::crew::Crew;
use super::rounding::TINY;
use crate::nn::layer::{Filters, Sample, Tensor};
use crate::nn::simd::{Floats, LANES, Lanes, Vocabulary};
use crate::nn::slots::{Slots, in_groups};

/// How many groups of outputs are added up at a time.
const GROUPS: usize = 4;

pub struct Embedding {
    side: usize,
    planes: usize,
    /// For each `GROUPS` groups of outputs, by tap and plane.
    weights: Vec<Vec<[Lanes<f32>; GROUPS]>>,
    to: Tensor,
}

impl Embedding {
    pub fn new(mut filters: Filters, to: Tensor) -> Self {
        filters.weights.iter_mut().filter(|weight| weight.abs() < TINY).for_each(|weight| *weight = 0.0);
        let from = |first: usize| {
            let rows = filters.weights.chunks(filters.outputs);
            rows.map(|row| in_groups(&row[first..], GROUPS).as_chunks().0[0]).collect()
        };
        let weights = (0..filters.outputs).step_by(GROUPS * LANES).map(from).collect();
        Self { side: filters.side, planes: filters.inputs, weights, to }
    }

    pub fn run<V: Vocabulary>(&self, cpu: V, samples: &[Sample], crew: &mut Crew, slots: &mut Slots) {
        let (extent, points, reach) = (slots.extent, slots.points(), self.side / 2);
        // The weights that each point adds up, and where each point's list ends.
        let (mut terms, mut ends) =
            (Vec::with_capacity(4 * points * self.side * self.side), Vec::with_capacity(points));
        let near = |at: usize, len: usize| at.saturating_sub(reach)..len.min(at + reach + 1);
        for (sample, point) in
            samples.iter().flat_map(|sample| (0..extent.area()).map(move |point| (sample, point)))
        {
            let (row, column) = (point / extent.width, point % extent.width);
            for y in near(row, extent.height) {
                for x in near(column, extent.width) {
                    let tap = (y + reach - row) * self.side + x + reach - column;
                    let mut bits = sample.planes[y * extent.width + x];
                    while bits != 0 {
                        terms.push((tap * self.planes) as u32 + bits.trailing_zeros());
                        bits &= bits - 1;
                    }
                }
            }
            ends.push(terms.len());
        }
        let tensor = slots.tensors[self.to.0].resized(self.weights.len() * GROUPS * points);
        crew.share(tensor.chunks_mut(GROUPS * points).zip(&self.weights), |(output, weights), _| {
            cpu.vectorize_on(
                &weights[..],
                &mut **output,
                #[inline(always)]
                |weights, output| {
                    let mut start = 0;
                    for (point, &end) in ends.iter().enumerate() {
                        let mut sums = [Floats::splat(cpu, 0.0); GROUPS];
                        for &term in &terms[start..end] {
                            for (sum, lanes) in sums.iter_mut().zip(&weights[term as usize]) {
                                *sum = *sum + Floats::load(cpu, lanes);
                            }
                        }
                        for (group, sum) in sums.iter().enumerate() {
                            output[group * points + point] = sum.lanes();
                        }
                        start = end;
                    }
                },
            );
        });
    }
}
