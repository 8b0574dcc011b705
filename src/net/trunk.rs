//! The float activations that residual blocks add to.

use super::math::relu;
use super::simd::{Aligned, Grid, LANES, Lanes, Sums, Vocabulary};
use crate::rules::Size;

pub(super) struct Trunk {
    /// For each group of channels, every point in reading order.
    values: Vec<Lanes<f32>>,
    area: usize,
    /// Each channel's mean over the board, and then each one's maximum.
    summary: Vec<[f32; LANES]>,
}

impl Trunk {
    pub fn new(size: Size, channels: usize) -> Self {
        let (area, groups) = (size.area(), channels / LANES);
        Self {
            values: vec![Aligned([0.0; LANES]); groups * area],
            area,
            summary: vec![[0.0; LANES]; 2 * groups],
        }
    }

    #[inline(always)]
    pub fn summary(&self) -> &[f32] {
        self.summary.as_flattened()
    }

    /// Becomes the rectified output of a convolution.
    #[inline(always)]
    pub fn start(&mut self, sums: &Sums, scale: &[Lanes<f32>], bias: &[Lanes<f32>]) {
        self.update::<false>(sums, scale, bias);
    }

    /// Adds the output of a convolution, and rectifies.
    #[inline(always)]
    pub fn add(&mut self, sums: &Sums, scale: &[Lanes<f32>], bias: &[Lanes<f32>]) {
        self.update::<true>(sums, scale, bias);
    }

    #[inline(always)]
    fn update<const KEEP: bool>(&mut self, sums: &Sums, scale: &[Lanes<f32>], bias: &[Lanes<f32>]) {
        let groups = self.summary.len() / 2;
        for (group, values) in self.values.chunks_exact_mut(self.area).enumerate() {
            let (scale, bias) = (scale[group].0, bias[group].0);
            let (mut total, mut top) = ([0.0; LANES], [0.0; LANES]);
            for (values, sums) in values.iter_mut().zip(sums.group(group)) {
                let (mut lanes, sums) = (if KEEP { values.0 } else { [0.0; LANES] }, sums.0);
                for c in 0..LANES {
                    lanes[c] = relu(lanes[c] + (sums[c] as f32 * scale[c] + bias[c]));
                    total[c] += lanes[c];
                    top[c] = if lanes[c] > top[c] { lanes[c] } else { top[c] };
                }
                values.0 = lanes;
            }
            self.summary[group] = total.map(|sum| sum / self.area as f32);
            self.summary[groups + group] = top;
        }
    }

    /// Becomes the input of a convolution.
    #[inline(always)]
    pub fn quantize(&self, cpu: impl Vocabulary, scale: &[Lanes<f32>], grid: &mut Grid) {
        for (group, (values, &Aligned(scale))) in self.values.chunks_exact(self.area).zip(scale).enumerate() {
            grid.put_group(
                group,
                values,
                #[inline(always)]
                |values| cpu.narrow(std::array::from_fn(|c| values.0[c] * scale[c])),
            );
        }
    }

    /// The weighted sum of one point's channels.
    #[inline(always)]
    pub fn dot(&self, ordinal: usize, weights: &[Lanes<f32>]) -> f32 {
        let mut lanes = [0.0; 8];
        for (group, weights) in weights.iter().enumerate() {
            let values = &self.values[group * self.area + ordinal];
            for (weights, values) in weights.0.as_chunks::<8>().0.iter().zip(values.0.as_chunks::<8>().0) {
                for lane in 0..8 {
                    lanes[lane] += weights[lane] * values[lane];
                }
            }
        }
        let half: [f32; 4] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 4]);
        (half[0] + half[2]) + (half[1] + half[3])
    }
}
