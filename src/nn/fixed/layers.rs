//! The layers of a network with fixed scales. The float steps between the convolutions are plain loops in a fixed
//! order, compiled once for each instruction set, so that all agree exactly.

use super::layout::{Filters, Grid, Sums};
use super::method::convolve;
use crate::nn::layer::{Extent, Tensor, Vector};
use crate::nn::math::relu;
use crate::nn::simd::{Isa, LANES, Lanes, Vocabulary};
use crate::nn::slots::{Channels, Slots};

/// The number of a slot with a byte for each channel and point. The first one holds the network's input.
#[derive(Clone, Copy)]
pub struct Bytes(pub usize);

/// Convolves `from`, and rectifies `sum * scale + bias`. The result is rounded into `to`, by way of a residual
/// stream if there is one.
pub struct Convolution {
    pub from: Bytes,
    pub filters: Filters,
    pub scale: Channels,
    pub bias: Bias,
    pub stream: Option<Stream>,
    pub to: Bytes,
}

pub enum Bias {
    Own(Vec<f32>),
    /// An earlier layer has worked it out.
    From(Vector),
}

pub struct Stream {
    pub tensor: Tensor,
    /// Whether the result is added to the stream before it is rectified, or replaces it.
    pub adds: bool,
    /// Brings each channel of the stream into 0..=127.
    pub scale: Channels,
    /// Takes each channel's mean over the grid, and then each one's maximum.
    pub summary: Option<Vector>,
}

/// The weighted sum of each point's channels, which becomes a vector with a number for each point.
pub struct Projection {
    pub from: Tensor,
    pub weights: Channels,
    pub bias: f32,
    pub to: Vector,
}

/// The byte slots and the sums of one network on one size of grid.
pub struct Memory {
    grids: Vec<Grid>,
    sums: Sums,
}

impl Memory {
    /// `widths` has the channels of each byte slot.
    pub fn new(extent: Extent, widths: &[usize]) -> Self {
        let grids = widths.iter().map(|&channels| Grid::new(extent, channels)).collect();
        Self { grids, sums: Sums::new(extent.area(), widths.iter().copied().max().unwrap_or(0)) }
    }

    /// Sets the input of the point with this place in reading order. Spare channels are left out.
    #[inline(always)]
    pub fn put(&mut self, point: usize, channels: &[u8]) {
        self.grids[0].put(point, channels);
    }
}

impl Convolution {
    pub fn run(&self, isa: Isa, cpu: impl Vocabulary, memory: &mut Memory, slots: &mut Slots) {
        convolve(isa, &self.filters, &memory.grids[self.from.0], &mut memory.sums);
        let (sums, grid, area) = (&memory.sums, &mut memory.grids[self.to.0], slots.extent.area());
        let summary = self.stream.as_ref().and_then(|stream| stream.summary);
        let mut pooled = summary.map(|vector| std::mem::take(&mut slots.vectors[vector.0][0]));
        let bias = match &self.bias {
            Bias::Own(bias) => bias,
            Bias::From(vector) => &slots.vectors[vector.0][0],
        };
        let bias = bias.as_chunks().0;
        let Some(stream) = &self.stream else { return requantize(cpu, sums, &self.scale, bias, grid) };
        let values = slots.tensors[stream.tensor.0].resized(bias.len() * area);
        let update = match (stream.adds, &mut pooled) {
            (false, None) => update::<_, false, false>,
            (true, None) => update::<_, true, false>,
            (adds, Some(pooled)) => {
                pooled.resize(2 * bias.len() * LANES, 0.0);
                if adds { update::<_, true, true> } else { update::<_, false, true> }
            }
        };
        let rows = pooled.as_deref_mut().unwrap_or_default().as_chunks_mut().0;
        update(cpu, sums, [&self.scale, &stream.scale], bias, values, rows, grid);
        if let Some((vector, pooled)) = summary.zip(pooled) {
            slots.vectors[vector.0][0] = pooled;
        }
    }
}

fn requantize(
    cpu: impl Vocabulary,
    sums: &Sums,
    scale: &[Lanes<f32>],
    bias: &[[f32; LANES]],
    grid: &mut Grid,
) {
    cpu.vectorize(
        #[inline(always)]
        || {
            for (group, (scale, &bias)) in scale.iter().map(|scale| scale.0).zip(bias).enumerate() {
                grid.put_group(
                    group,
                    sums.group(group).iter(),
                    #[inline(always)]
                    |sums| cpu.narrow(std::array::from_fn(|c| sums.0[c] as f32 * scale[c] + bias[c])),
                );
            }
        },
    );
}

fn update<V: Vocabulary, const ADD: bool, const SUMMARIZE: bool>(
    cpu: V,
    sums: &Sums,
    [scale, grid_scale]: [&[Lanes<f32>]; 2],
    bias: &[[f32; LANES]],
    stream: &mut [Lanes<f32>],
    summary: &mut [[f32; LANES]],
    grid: &mut Grid,
) {
    let (groups, area) = (bias.len(), sums.group(0).len());
    for (group, values) in stream.chunks_mut(area).enumerate() {
        cpu.vectorize_on(
            &mut *grid,
            values,
            #[inline(always)]
            |grid, values| {
                let (scale, bias, grid_scale) = (scale[group].0, bias[group], grid_scale[group].0);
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

impl Projection {
    pub fn run(&self, cpu: impl Vocabulary, slots: &mut Slots) {
        let (area, output) = (slots.extent.area(), &mut slots.vectors[self.to.0][0]);
        output.resize(area, 0.0);
        cpu.vectorize_on(
            &slots.tensors[self.from.0][..],
            output.as_mut_slice(),
            #[inline(always)]
            |tensor, output| {
                for (point, output) in output.iter_mut().enumerate() {
                    let mut lanes = [0.0; 8];
                    for (group, weights) in self.weights.iter().enumerate() {
                        let values = tensor[group * area + point].0.as_chunks::<8>().0;
                        for (weights, values) in weights.0.as_chunks::<8>().0.iter().zip(values) {
                            for lane in 0..8 {
                                lanes[lane] += weights[lane] * values[lane];
                            }
                        }
                    }
                    let half: [f32; 4] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 4]);
                    *output = (half[0] + half[2]) + (half[1] + half[3]) + self.bias;
                }
            },
        );
    }
}
