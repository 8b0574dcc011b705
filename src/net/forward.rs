//! One forward pass. Only the convolutions are written for each instruction set; the float steps
//! between them are plain loops in a fixed order, compiled once for each, so that all agree exactly.

use super::Weights;
use super::encode::{self, PLANES, Planes};
use super::math::{exp, relu, sigmoid};
use super::simd::{Aligned, Filters, Grid, Isa, LANES, Lanes, Sums, Vocabulary, with_vocabulary};
use super::trunk::Trunk;
use super::weights::{Block, Dense, MAX_WIDTH, Shape};
use crate::rules::{MAX_AREA, PointMap, Position, Size, Symmetry};

/// π/√3, the standard deviation of the distribution whose tail is the sigmoid.
const LOGISTIC_DEVIATION: f32 = 1.813_799_4;

/// From the mover's side. Points are in reading order, as seen through the symmetry.
pub struct Output {
    /// Logits, with the pass after the last point.
    pub policy: [f32; MAX_AREA + 1],
    pub ownership: [f32; MAX_AREA],
    pub win: f32,
    pub lead: f32,
    /// The standard deviation of the final score, by how fast the win rate rises with the lead.
    pub spread: f32,
}

/// One thread's working memory.
pub struct Scratch {
    size: Size,
    planes: PointMap<Planes>,
    /// Made on the first pass, for that network's shape.
    layers: Option<Layers>,
    output: Output,
}

impl Scratch {
    pub fn new(size: Size) -> Box<Self> {
        Box::new(Self {
            size,
            planes: PointMap::new([0; PLANES]),
            layers: None,
            output: Output {
                policy: [0.0; MAX_AREA + 1],
                ownership: [0.0; MAX_AREA],
                win: 0.0,
                lead: 0.0,
                spread: 0.0,
            },
        })
    }
}

/// What passes between the layers.
struct Layers {
    shape: Shape,
    input: Grid,
    trunk: Trunk,
    outer: Grid,
    inner_trunk: Trunk,
    inner: Grid,
    sums: Sums,
}

impl Layers {
    fn fit(slot: &mut Option<Self>, size: Size, shape: Shape) -> &mut Self {
        slot.take_if(|layers| layers.shape != shape);
        slot.get_or_insert_with(|| Self {
            shape,
            input: Grid::new(size, shape.planes),
            trunk: Trunk::new(size, shape.channels),
            outer: Grid::new(size, shape.channels),
            inner_trunk: Trunk::new(size, shape.inner_channels),
            inner: Grid::new(size, shape.inner_channels),
            sums: Sums::new(size, shape.channels.max(shape.inner_channels)),
        })
    }
}

pub struct Network {
    pub weights: Weights,
    /// The filters are arranged for this one.
    isa: Isa,
}

impl Network {
    pub fn new(weights: Weights) -> Self {
        Self::with_isa(weights, Isa::available()[0])
    }

    pub fn with_isa(weights: Weights, isa: Isa) -> Self {
        Self { weights, isa }
    }

    /// Multiply-adds in the convolutions of one pass, without those of the zeros around the board.
    pub fn macs(&self, size: Size) -> usize {
        let of = |filters: &Filters| {
            let taps_on_a_line = filters.side * size.lines() - (filters.side - 1);
            taps_on_a_line.pow(2) * filters.inputs * filters.outputs
        };
        self.weights.filters().chain([&self.weights.stem.filters]).map(of).sum()
    }

    /// `scratch` must have been made for the position's size.
    pub fn run<'s>(&self, position: &Position, symmetry: Symmetry, scratch: &'s mut Scratch) -> &'s Output {
        let Scratch { size, planes, layers, output } = scratch;
        let (size, shape) = (*size, self.weights.shape);
        debug_assert_eq!(size, position.board.size());
        let layers = Layers::fit(layers, size, shape);
        encode::encode(position, shape.planes, planes);
        for point in size.points() {
            layers.input.put(size.ordinal(symmetry.apply(size, point).into()), &planes[point]);
        }
        with_vocabulary!(self.isa, cpu => {
            self.trunk(cpu, layers);
            cpu.vectorize(
                #[inline(always)]
                || self.heads(&layers.trunk, size, encode::komi_for_mover(position), output),
            );
        });
        output
    }

    fn trunk(&self, cpu: impl Vocabulary, layers: &mut Layers) {
        let Layers { input, trunk, outer, inner_trunk, inner, sums, .. } = layers;
        let Weights { stem, blocks, .. } = &self.weights;
        // Nothing reads the grid after the last block, so any scale does there.
        let scale_for = |index: usize| blocks.get(index).map_or(&stem.scale, |block| &block.input_scale);
        self.isa.convolve(&stem.filters, input, sums);
        trunk.update::<false, true>(cpu, sums, [&stem.scale, &stem.bias, scale_for(0)], outer);
        for (index, block) in blocks.iter().enumerate() {
            self.isa.convolve(&block.first.filters, outer, sums);
            let bias = &pooled_bias(cpu, block, trunk.summary())[..block.first.bias.len()];
            let inner_scale_for =
                |index: usize| block.inner.get(index).map_or(&block.inner_scale, |block| &block.input_scale);
            if block.inner.is_empty() {
                requantize(cpu, sums, &block.first.scale, bias, inner);
            } else {
                inner_trunk.update::<false, false>(
                    cpu,
                    sums,
                    [&block.first.scale, bias, inner_scale_for(0)],
                    inner,
                );
            }
            for (index, Block { first, second, .. }) in block.inner.iter().enumerate() {
                self.isa.convolve(&first.filters, inner, sums);
                requantize(cpu, sums, &first.scale, &first.bias, inner);
                self.isa.convolve(&second.filters, inner, sums);
                inner_trunk.update::<true, false>(
                    cpu,
                    sums,
                    [&second.scale, &second.bias, inner_scale_for(index + 1)],
                    inner,
                );
            }
            self.isa.convolve(&block.second.filters, inner, sums);
            trunk.update::<true, true>(
                cpu,
                sums,
                [&block.second.scale, &block.second.bias, scale_for(index + 1)],
                outer,
            );
        }
    }

    #[inline(always)]
    fn heads(&self, trunk: &Trunk, size: Size, komi: f32, output: &mut Output) {
        let Weights { point_heads, point_bias, hidden, board_heads, .. } = &self.weights;
        let area = size.area();
        for at in 0..area {
            output.policy[at] = trunk.dot(at, &point_heads[0]) + point_bias[0];
            output.ownership[at] = trunk.dot(at, &point_heads[1]) + point_bias[1];
        }
        for ownership in &mut output.ownership[..area] {
            *ownership = 2.0 * sigmoid(*ownership) - 1.0;
        }
        let units = dense(hidden, trunk.summary()).map(relu);
        let [pass, correction, slope, offset, ..] = dense(board_heads, &units);
        output.policy[area] = pass;
        // Built on the count and the true komi, so that both carry over to sizes and komi that the
        // training data lacks.
        let count: f32 = output.ownership[..area].iter().sum();
        output.lead = count + komi + correction * size.lines() as f32 / 3.0;
        let steepness = 0.05 + 0.3 * exp(slope.clamp(-4.0, 3.0));
        output.win = sigmoid(output.lead * steepness + offset);
        output.spread = LOGISTIC_DEVIATION / steepness;
    }
}

/// Makes one convolution's sums the input of the next.
fn requantize(cpu: impl Vocabulary, sums: &Sums, scale: &[Lanes<f32>], bias: &[Lanes<f32>], grid: &mut Grid) {
    cpu.vectorize(
        #[inline(always)]
        || {
            for (group, (&Aligned(scale), &Aligned(bias))) in scale.iter().zip(bias).enumerate() {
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

/// The bias of a block's first convolution, with what the block makes of the trunk's summary.
fn pooled_bias(cpu: impl Vocabulary, block: &Block, summary: &[f32]) -> [Lanes<f32>; MAX_WIDTH / LANES] {
    let mut bias = [[0.0; LANES]; MAX_WIDTH / LANES];
    bias.iter_mut().zip(&block.first.bias).for_each(|(to, from)| *to = from.0);
    cpu.vectorize_on(
        summary,
        bias[..block.first.bias.len()].as_flattened_mut(),
        #[inline(always)]
        |summary, bias| add_product(bias, &block.pool, summary),
    );
    bias.map(Aligned)
}

/// `weights` has a row for each input that it reads.
#[inline(always)]
fn add_product(sums: &mut [f32], weights: &[f32], input: &[f32]) {
    let mut done = add_columns::<64>(sums, 0, weights, input);
    done = add_columns::<48>(sums, done, weights, input);
    done = add_columns::<32>(sums, done, weights, input);
    add_columns::<1>(sums, done, weights, input);
}

/// Works on `N` sums at a time, so that they stay in registers, from `first` on. Returns where it stopped.
#[inline(always)]
fn add_columns<const N: usize>(sums: &mut [f32], mut first: usize, weights: &[f32], input: &[f32]) -> usize {
    let width = sums.len();
    for chunk in sums[first..].as_chunks_mut::<N>().0 {
        let mut totals = *chunk;
        for (row, x) in weights.chunks_exact(width).zip(input) {
            for (total, weight) in totals.iter_mut().zip(&row[first..first + N]) {
                *total += weight * x;
            }
        }
        (*chunk, first) = (totals, first + N);
    }
    first
}

#[inline(always)]
fn dense(layer: &Dense, input: &[f32]) -> [f32; MAX_WIDTH] {
    let mut output = [0.0; MAX_WIDTH];
    let sums = &mut output[..layer.bias.len()];
    sums.copy_from_slice(&layer.bias);
    add_product(sums, &layer.weights, input);
    output
}
