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
        let Norm { scale, bias, activation, channels, .. } = self.norm;
        let terms = scale.as_chunks::<BLOCK>().0.iter().zip(bias.as_chunks::<BLOCK>().0);
        for (index, (scale, bias)) in terms.enumerate() {
            // Spare groups read the last one again.
            let start = |group: usize| (index * BLOCK + group).min((channels - 1) / LANES) * self.points;
            let groups = [0, 1, 2, 3].map(|group| &self.tensor[start(group)..][points.clone()]);
            let source = Source { groups, factors: self.factors.get(points.clone()), scale, bias };
            cpu.vectorize_on(
                source,
                &mut blocks[index * stride..][..points.len()],
                #[inline(always)]
                |source, blocks| match (activation, source.factors) {
                    (Activation::Relu, None) => source.write::<V, false, true>(cpu, mixing, blocks),
                    (Activation::Identity, None) => source.write::<V, false, false>(cpu, mixing, blocks),
                    // The long chains of these get a loop of their own, so that the CPU overlaps many of them.
                    (activation, factors) => {
                        match factors {
                            Some(_) => source.write::<V, true, false>(cpu, Mixing::None, blocks),
                            None => source.write::<V, false, false>(cpu, Mixing::None, blocks),
                        }
                        activate(cpu, *activation, blocks.as_flattened_mut());
                        for block in blocks {
                            mixing.of_inputs(cpu, Floats::load_all(cpu, block), block);
                        }
                    }
                },
            );
        }
    }
}

/// One block of channels at some points, with its part of the norm.
#[derive(Clone, Copy)]
struct Source<'a> {
    groups: [&'a [Lanes<f32>]; BLOCK],
    factors: Option<&'a [f32]>,
    scale: &'a Block,
    bias: &'a Block,
}

impl Source<'_> {
    #[inline(always)]
    fn write<V: Vocabulary, const RMS: bool, const RELU: bool>(
        self,
        cpu: V,
        mixing: Mixing,
        blocks: &mut [Block],
    ) {
        let (scale, bias, len) =
            (Floats::load_all(cpu, self.scale), Floats::load_all(cpu, self.bias), blocks.len());
        let [a, b, c, d] = self.groups;
        let groups = [&a[..len], &b[..len], &c[..len], &d[..len]];
        for (point, block) in blocks.iter_mut().enumerate() {
            let mut values = bias;
            for (group, value) in values.iter_mut().enumerate() {
                // The next call reads the points that follow these.
                cpu.prefetch(groups[group].as_ptr().wrapping_add(point + len).cast());
                let mut x = Floats::load(cpu, &groups[group][point]);
                if let (true, Some(factors)) = (RMS, self.factors) {
                    x = x * factors[point];
                }
                x = x.mul_add(scale[group], *value);
                *value = if RELU { x.max(x.all(0.0)) } else { x };
            }
            mixing.of_inputs(cpu, values, block);
        }
    }
}

#[inline(always)]
fn activate<V: Vocabulary>(cpu: V, activation: Activation, groups: &mut [Lanes<f32>]) {
    match activation {
        Activation::Identity => {}
        Activation::Relu => {
            for lanes in groups {
                *lanes = Floats::load(cpu, lanes).max(Floats::splat(cpu, 0.0)).lanes();
            }
        }
        Activation::Silu => {
            for lanes in groups {
                *lanes = silu(Floats::load(cpu, lanes)).lanes();
            }
        }
        Activation::Mish => {
            for lanes in groups {
                *lanes = mish(Floats::load(cpu, lanes)).lanes();
            }
        }
    }
}

/// With `u = 1 + eˣ`, `tanh(ln(u))` is `1 - 2 / (u² + 1)`.
#[inline(always)]
fn mish<V: Vocabulary>(x: Floats<V>) -> Floats<V> {
    let u = (x * LOG2_E).clamp(30.0).exp2() + 1.0;
    x - (x + x) / u.mul_add(u, x.all(1.0))
}

#[inline(always)]
pub fn silu<V: Vocabulary>(x: Floats<V>) -> Floats<V> {
    x / ((x * -LOG2_E).clamp(30.0).exp2() + 1.0)
}
