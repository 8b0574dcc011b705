//! Norms and activations, which are applied as a layer reads its input.

use std::f32::consts::LOG2_E;

use super::mixing::{BLOCK, Mixing};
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
    area: usize,
    /// For each sample, what a global RMS norm multiplies by.
    factors: Vec<f32>,
}

impl Norm {
    pub fn new(norm: &layer::Norm) -> Self {
        let groups = norm.channels().div_ceil(LANES).next_multiple_of(BLOCK);
        let (scale, bias) = (in_groups(&norm.scale, groups), in_groups(&norm.bias, groups));
        Self { channels: norm.channels(), rms: norm.rms, scale, bias, activation: norm.activation }
    }

    /// The groups in a row of results.
    pub fn groups(&self) -> usize {
        self.scale.len()
    }

    pub fn of<'a>(&'a self, cpu: impl Vocabulary, slots: &'a Slots, tensor: layer::Tensor) -> Normed<'a> {
        let (tensor, area) = (&slots.tensors[tensor.0][..], slots.extent.area());
        let mut normed = Normed { norm: self, tensor, points: slots.points(), area, factors: Vec::new() };
        if let Some(Rms { epsilon, is_global: true }) = self.rms {
            cpu.vectorize(
                #[inline(always)]
                || {
                    for sample in 0..slots.samples {
                        let mut total = 0.0;
                        for point in sample * area..(sample + 1) * area {
                            total += normed.mean_square(cpu, point);
                        }
                        normed.factors.push((total / area as f32 + epsilon).sqrt().recip());
                    }
                },
            );
        }
        normed
    }
}

impl Normed<'_> {
    #[inline(always)]
    fn mean_square(&self, cpu: impl Vocabulary, point: usize) -> f32 {
        let mut total = Floats::splat(cpu, 0.0);
        for group in 0..self.norm.channels.div_ceil(LANES) {
            let x = Floats::load(cpu, &self.tensor[group * self.points + point]);
            total = x.mul_add(x, total);
        }
        total.sum_of_lanes().first() / self.norm.channels as f32
    }

    /// Writes the rows of consecutive points, from `first` on, until `rows` is full. Points count through all samples.
    pub fn write<V: Vocabulary>(&self, cpu: V, first: usize, mixing: Mixing, rows: &mut [Lanes<f32>]) {
        cpu.vectorize_on(
            self,
            rows,
            #[inline(always)]
            move |this, rows| {
                let Norm { scale, bias, activation, channels, rms } = this.norm;
                let last = channels.div_ceil(LANES) - 1;
                for (point, row) in (first..).zip(rows.chunks_exact_mut(scale.len())) {
                    let factor = match rms {
                        None => 1.0,
                        Some(Rms { is_global: true, .. }) => this.factors[point / this.area],
                        Some(Rms { epsilon, .. }) => (this.mean_square(cpu, point) + epsilon).sqrt().recip(),
                    };
                    let factors = scale.as_chunks::<BLOCK>().0.iter().zip(bias.as_chunks::<BLOCK>().0);
                    for (index, (row, (scale, bias))) in
                        row.as_chunks_mut::<BLOCK>().0.iter_mut().zip(factors).enumerate()
                    {
                        let mut block = [Floats::splat(cpu, 0.0); BLOCK];
                        for group in 0..BLOCK {
                            let lanes = &this.tensor[(index * BLOCK + group).min(last) * this.points + point];
                            cpu.prefetch(std::ptr::from_ref(lanes).wrapping_add(6).cast());
                            let x = Floats::load(cpu, lanes) * factor;
                            block[group] =
                                x.mul_add(Floats::load(cpu, &scale[group]), Floats::load(cpu, &bias[group]));
                        }
                        let [a, b, c, d] = block;
                        let block = match activation {
                            Activation::Identity => block,
                            Activation::Relu => [relu(a), relu(b), relu(c), relu(d)],
                            Activation::Mish => [mish(a), mish(b), mish(c), mish(d)],
                            Activation::Silu => [silu(a), silu(b), silu(c), silu(d)],
                        };
                        for (lanes, group) in row.iter_mut().zip(mixing.of_inputs(cpu, block)) {
                            *lanes = group.lanes();
                        }
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn relu<V: Vocabulary>(x: Floats<V>) -> Floats<V> {
    x.max(x.all(0.0))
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
