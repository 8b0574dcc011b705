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

    /// Takes the output of a convolution and rectifies it, with `ADD` after adding it to what is there. `SUMMARIZE`
    /// renews the summary. The result also goes into `grid`, times `grid_scale`, for the next convolution.
    pub fn update<const ADD: bool, const SUMMARIZE: bool>(
        &mut self,
        cpu: impl Vocabulary,
        sums: &Sums,
        [scale, bias, grid_scale]: [&[Lanes<f32>]; 3],
        grid: &mut Grid,
    ) {
        let (area, groups) = (self.area, self.summary.len() / 2);
        for (group, values) in self.values.chunks_mut(area).enumerate() {
            let summary = &mut self.summary;
            cpu.vectorize_on(
                &mut *grid,
                values,
                #[inline(always)]
                |grid, values| {
                    let (scale, bias, grid_scale) = (scale[group].0, bias[group].0, grid_scale[group].0);
                    let (mut total, mut top) = ([0.0; LANES], [0.0; LANES]);
                    grid.put_group(
                        group,
                        values.iter_mut().zip(sums.group(group)),
                        #[inline(always)]
                        |(values, sums)| {
                            let (mut lanes, sums) = (if ADD { values.0 } else { [0.0; LANES] }, sums.0);
                            let mut scaled = [0.0; LANES];
                            for c in 0..LANES {
                                lanes[c] = relu(lanes[c] + (sums[c] as f32 * scale[c] + bias[c]));
                                scaled[c] = lanes[c] * grid_scale[c];
                                total[c] += lanes[c];
                                top[c] = if lanes[c] > top[c] { lanes[c] } else { top[c] };
                            }
                            values.0 = lanes;
                            cpu.narrow(scaled)
                        },
                    );
                    if SUMMARIZE {
                        summary[group] = total.map(|sum| sum / area as f32);
                        summary[groups + group] = top;
                    }
                },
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
