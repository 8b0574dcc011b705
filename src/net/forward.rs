//! One forward pass. Only the convolutions are written for each instruction set; the float steps
//! between them are plain loops in a fixed order, compiled once for each, so that all agree exactly.

use super::encode::{self, PLANES, Planes};
use super::math::{ROUNDER, exp, relu, sigmoid};
use super::simd::{Aligned, Grid, Isa, Sums, TILE};
use super::weights::{Block, Conv, Dense, Lane};
use super::{CHANNELS, Weights};
use crate::rules::{MAX_AREA, PointMap, Position, Size, Symmetry};

/// From the mover's side. Points are in reading order, as seen through the symmetry.
pub struct Output {
    /// Logits, with the pass after the last point.
    pub policy: [f32; MAX_AREA + 1],
    pub ownership: [f32; MAX_AREA],
    pub win: f32,
    pub lead: f32,
}

/// One thread's working memory.
pub struct Scratch {
    size: Size,
    planes: PointMap<Planes>,
    input: Grid<PLANES>,
    activations: Grid<CHANNELS>,
    sums: Vec<Sums>,
    trunk: Vec<Aligned<Lane>>,
    output: Output,
}

impl Scratch {
    pub fn new(size: Size) -> Box<Self> {
        Box::new(Self {
            size,
            planes: PointMap::new([0; PLANES]),
            input: Grid::new(size),
            activations: Grid::new(size),
            sums: vec![Aligned([0; CHANNELS]); size.area().next_multiple_of(TILE)],
            trunk: vec![Aligned([0.0; CHANNELS]); size.area()],
            output: Output { policy: [0.0; MAX_AREA + 1], ownership: [0.0; MAX_AREA], win: 0.0, lead: 0.0 },
        })
    }
}

pub struct Network {
    pub weights: Weights,
    pub isa: Isa,
}

impl Network {
    pub fn new(weights: Weights) -> Self {
        Self { weights, isa: Isa::available()[0] }
    }

    /// With the weights of a file, or else the built-in ones.
    pub fn load(path: Option<&std::path::Path>) -> Result<Self, String> {
        let load =
            |path| Weights::load(path).map_err(|cause| format!("cannot use the weights {path:?}: {cause}"));
        path.map_or_else(|| Ok(Weights::embedded()), load).map(Self::new)
    }

    /// Multiply-adds in the convolutions of one pass, without those of the zeros around the board.
    pub fn macs(&self, size: Size) -> usize {
        (3 * size.lines() - 2).pow(2) * CHANNELS * (PLANES + 2 * self.weights.blocks.len() * CHANNELS)
    }

    /// `scratch` must have been made for the position's size.
    pub fn run<'s>(&self, position: &Position, symmetry: Symmetry, scratch: &'s mut Scratch) -> &'s Output {
        let size = scratch.size;
        debug_assert_eq!(size, position.board.size());
        encode::encode(position, &mut scratch.planes);
        for point in size.points() {
            *scratch.input.at(size.ordinal(symmetry.apply(size, point).into())) = scratch.planes[point];
        }
        self.isa.vectorize(
            #[inline(always)]
            || self.layers(scratch, encode::komi_for_mover(position)),
        );
        &scratch.output
    }

    /// The convolutions of one pass alone, on whatever `scratch` holds, for the benchmark.
    pub fn convolve_only(&self, scratch: &mut Scratch) {
        self.isa.convolve(&self.weights.stem.filters, &scratch.input, &mut scratch.sums);
        for conv in self.weights.blocks.iter().flat_map(|block| [&block.first, &block.second]) {
            self.isa.convolve(&conv.filters, &scratch.activations, &mut scratch.sums);
        }
    }

    #[inline(always)]
    fn layers(&self, scratch: &mut Scratch, komi: f32) {
        scratch.trunk.fill(Aligned([0.0; CHANNELS]));
        self.isa.convolve(&self.weights.stem.filters, &scratch.input, &mut scratch.sums);
        let mut mean = add_to_trunk(&self.weights.stem, &scratch.sums, &mut scratch.trunk);
        for block in &self.weights.blocks {
            mean = self.block(block, &mean, scratch);
        }
        self.heads(&mean, komi, scratch);
    }

    #[inline(always)]
    fn block(&self, block: &Block, mean: &Lane, scratch: &mut Scratch) -> Lane {
        let Scratch { activations, sums, trunk, .. } = scratch;
        for (at, trunk) in trunk.iter().enumerate() {
            *activations.at(at) = quantize(|c| trunk.0[c] * block.input_scale[c]);
        }
        self.isa.convolve(&block.first.filters, activations, sums);
        let bias = affine(&block.pool, block.first.bias, mean);
        for (at, sums) in sums[..trunk.len()].iter().enumerate() {
            *activations.at(at) = quantize(|c| sums.0[c] as f32 * block.first.scale[c] + bias[c]);
        }
        self.isa.convolve(&block.second.filters, activations, sums);
        add_to_trunk(&block.second, sums, trunk)
    }

    #[inline(always)]
    fn heads(&self, mean: &Lane, komi: f32, scratch: &mut Scratch) {
        let Weights { point_heads, point_bias, hidden, board_heads, .. } = &self.weights;
        let (output, area) = (&mut scratch.output, scratch.trunk.len());
        for (at, trunk) in scratch.trunk.iter().enumerate() {
            output.policy[at] = dot(&point_heads[0], &trunk.0) + point_bias[0];
            output.ownership[at] = dot(&point_heads[1], &trunk.0) + point_bias[1];
        }
        for ownership in &mut output.ownership[..area] {
            *ownership = 2.0 * sigmoid(*ownership) - 1.0;
        }
        let [pass, correction, slope, offset] = dense(board_heads, &dense(hidden, mean).map(relu));
        output.policy[area] = pass;
        // Built on the count and the true komi, so that both carry over to sizes and komi that the
        // training data lacks.
        let count: f32 = output.ownership[..area].iter().sum();
        output.lead = count + komi + correction * scratch.size.lines() as f32 / 3.0;
        output.win = sigmoid(output.lead * (0.05 + 0.3 * exp(slope.clamp(-4.0, 3.0))) + offset);
    }
}

#[inline(always)]
fn quantize(value: impl Fn(usize) -> f32) -> [u8; CHANNELS] {
    let mut bytes = [0; CHANNELS];
    for (c, byte) in bytes.iter_mut().enumerate() {
        let positive = relu(value(c));
        *byte = ((if positive < 127.0 { positive } else { 127.0 }) + ROUNDER).to_bits() as u8;
    }
    bytes
}

/// Returns the new trunk's mean over the board.
#[inline(always)]
fn add_to_trunk<const IN: usize>(conv: &Conv<IN>, sums: &[Sums], trunk: &mut [Aligned<Lane>]) -> Lane {
    let (scale, bias) = (conv.scale, conv.bias);
    let mut total = [0.0; CHANNELS];
    for (trunk, sums) in trunk.iter_mut().zip(sums) {
        let (mut lane, sums) = (trunk.0, sums.0);
        for c in 0..CHANNELS {
            lane[c] = relu(lane[c] + (sums[c] as f32 * scale[c] + bias[c]));
            total[c] += lane[c];
        }
        trunk.0 = lane;
    }
    total.map(|sum| sum / trunk.len() as f32)
}

#[inline(always)]
fn affine<const IN: usize, const OUT: usize>(
    weights: &[[f32; OUT]; IN],
    mut sum: [f32; OUT],
    input: &[f32; IN],
) -> [f32; OUT] {
    for (row, x) in weights.iter().zip(input) {
        for (sum, weight) in sum.iter_mut().zip(row) {
            *sum += weight * x;
        }
    }
    sum
}

#[inline(always)]
fn dense<const IN: usize, const OUT: usize>(layer: &Dense<IN, OUT>, input: &[f32; IN]) -> [f32; OUT] {
    affine(&layer.weights, layer.bias, input)
}

#[inline(always)]
fn dot(a: &Lane, b: &Lane) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    let half: [f32; 4] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 4]);
    (half[0] + half[2]) + (half[1] + half[3])
}
