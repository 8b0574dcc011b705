//! Norms and activations, which are applied as a layer reads its input.

use std::f32::consts::LOG2_E;
use std::ops::Range;

use super::mixing::{BLOCK, Block, Mixing};
use crate::nn::layer::{self, Activation, Rms};
use crate::nn::simd::{Floats, LANES, Lanes, Vocabulary};
use crate::nn::slots::{Channels, Slots, in_groups};

pub struct Norm {
    pub channels: usize,
    rms: Option<Rms>,
    /// Both fill whole blocks. Spare channels have zeros, of which every activation makes zero.
    scale: Channels,
    bias: Channels,
    activation: Activation,
}

/// A tensor as seen through a norm.
pub struct Normed<'a> {
    norm: &'a Norm,
    tensor: &'a [Lanes<f32>],
    points: usize,
    /// For each point, what an RMS norm multiplies by. Empty without one.
    factors: Vec<f32>,
}

impl Norm {
    pub fn new(norm: &layer::Norm) -> Self {
        let groups = norm.channels().div_ceil(LANES).next_multiple_of(BLOCK);
        let (scale, bias) = (in_groups(&norm.scale, groups), in_groups(&norm.bias, groups));
        Self { channels: norm.channels(), rms: norm.rms, scale, bias, activation: norm.activation }
    }

    pub fn blocks(&self) -> usize {
        self.scale.len() / BLOCK
    }

    pub fn of<'a>(&'a self, cpu: impl Vocabulary, slots: &'a Slots, tensor: layer::Tensor) -> Normed<'a> {
        let (points, area) = (slots.points(), slots.extent.area());
        let tensor = &slots.tensors[tensor.0][..self.channels.div_ceil(LANES) * points];
        let Some(Rms { epsilon, is_global }) = self.rms else {
            return Normed { norm: self, tensor, points, factors: Vec::new() };
        };
        let mut factors = vec![0.0; points];
        cpu.vectorize_on(
            tensor,
            factors.as_mut_slice(),
            #[inline(always)]
            |tensor, squares| {
                for (point, square) in squares.iter_mut().enumerate() {
                    let (mut total, mut at) = (Floats::splat(cpu, 0.0), point);
                    while let Some(lanes) = tensor.get(at) {
                        total = Floats::load(cpu, lanes).mul_add(Floats::load(cpu, lanes), total);
                        at += points;
                    }
                    *square = total.sum_of_lanes().first();
                }
                if is_global {
                    squares
                        .chunks_mut(area)
                        .for_each(|sample| sample.fill(sample.iter().sum::<f32>() / area as f32));
                }
                for square in squares {
                    *square = (*square / self.channels as f32 + epsilon).sqrt().recip();
                }
            },
        );
        Normed { norm: self, tensor, points, factors }
    }
}

impl Normed<'_> {
    /// Writes each block of `points`, which count through all samples. The blocks start `stride` apart.
    pub fn write<V: Vocabulary>(
        &self,
        cpu: V,
        points: Range<usize>,
        mixing: Mixing,
        blocks: &mut [Block],
        stride: usize,
    ) {
        cpu.vectorize_on(
            self,
            blocks,
            #[inline(always)]
            move |this, blocks| {
                let Norm { scale, bias, activation, channels, .. } = this.norm;
                let factors = this.factors.get(points.clone()).unwrap_or_default();
                let terms = scale.as_chunks::<BLOCK>().0.iter().zip(bias.as_chunks::<BLOCK>().0);
                for (index, (scale, bias)) in terms.enumerate() {
                    let (mut groups, last) =
                        ([&this.tensor[points.clone()]; BLOCK], channels.div_ceil(LANES) - 1);
                    for (group, lanes) in groups.iter_mut().enumerate() {
                        *lanes = &this.tensor
                            [(index * BLOCK + group).min(last) * this.points + points.start..]
                            [..points.len()];
                    }
                    let blocks = &mut blocks[index * stride..][..points.len()];
                    for (point, output) in blocks.iter_mut().enumerate() {
                        let factor = factors.get(point).copied().unwrap_or(1.0);
                        for (group, lanes) in output.iter_mut().enumerate() {
                            // The next call reads the points that follow these.
                            cpu.prefetch(groups[group].as_ptr().wrapping_add(point + points.len()).cast());
                            let x = Floats::load(cpu, &groups[group][point]) * factor;
                            let x =
                                x.mul_add(Floats::load(cpu, &scale[group]), Floats::load(cpu, &bias[group]));
                            *lanes =
                                if *activation == Activation::Relu { x.max(x.all(0.0)) } else { x }.lanes();
                        }
                    }
                    // Each step has a loop of its own, so that the CPU overlaps many of their long chains.
                    match activation {
                        Activation::Identity | Activation::Relu => {}
                        Activation::Mish => {
                            for lanes in blocks.as_flattened_mut() {
                                *lanes = mish(Floats::load(cpu, lanes)).lanes();
                            }
                        }
                        Activation::Silu => {
                            for lanes in blocks.as_flattened_mut() {
                                *lanes = silu(Floats::load(cpu, lanes)).lanes();
                            }
                        }
                    }
                    mixing.of_inputs(cpu, blocks);
                }
            },
        );
    }
}

/// With `n = eˣ(eˣ + 2)`, `tanh(ln(1 + eˣ))` is `n / (n + 2)`.
#[inline(always)]
fn mish<V: Vocabulary>(x: Floats<V>) -> Floats<V> {
    let power = (x * LOG2_E).clamp(30.0).exp2();
    let n = power * (power + 2.0);
    x * (n / (n + 2.0))
}

#[inline(always)]
pub fn silu<V: Vocabulary>(x: Floats<V>) -> Floats<V> {
    x / ((x * -LOG2_E).clamp(30.0).exp2() + 1.0)
}
