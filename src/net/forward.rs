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
        with_vocabulary!(self.isa, cpu => cpu.vectorize(
            #[inline(always)]
            || {
                let stem = &self.weights.stem;
                self.isa.convolve(&stem.filters, &layers.input, &mut layers.sums);
                layers.trunk.start(&layers.sums, &stem.scale, &stem.bias);
                for block in &self.weights.blocks {
                    self.block(cpu, block, layers);
                }
                self.heads(&layers.trunk, size, encode::komi_for_mover(position), output);
            },
        ));
        output
    }

    /// The convolutions of one pass alone, on whatever `scratch` holds, for the benchmark.
    pub fn convolve_only(&self, scratch: &mut Scratch) {
        let shape = self.weights.shape;
        let Layers { input, outer, inner, sums, .. } = Layers::fit(&mut scratch.layers, scratch.size, shape);
        self.isa.convolve(&self.weights.stem.filters, input, sums);
        for filters in self.weights.filters() {
            self.isa.convolve(filters, if filters.inputs == shape.channels { outer } else { inner }, sums);
        }
    }

    #[inline(always)]
    fn block(&self, cpu: impl Vocabulary, block: &Block, layers: &mut Layers) {
        let Layers { trunk, outer, inner_trunk, inner, sums, .. } = layers;
        trunk.quantize(cpu, &block.input_scale, outer);
        self.isa.convolve(&block.first.filters, outer, sums);
        let mut bias = [0.0; MAX_WIDTH];
        let bias = &mut bias[..block.first.filters.outputs];
        bias.as_chunks_mut().0.iter_mut().zip(&block.first.bias).for_each(|(to, from)| *to = from.0);
        add_product(bias, &block.pool, trunk.summary());
        let mut pooled = [Aligned([0.0; LANES]); MAX_WIDTH / LANES];
        pooled.iter_mut().zip(bias.as_chunks().0).for_each(|(to, from)| to.0 = *from);
        if block.inner.is_empty() {
            requantize(cpu, sums, &block.first.scale, &pooled, inner);
        } else {
            inner_trunk.start(sums, &block.first.scale, &pooled);
            for Block { input_scale, first, second, .. } in &block.inner {
                inner_trunk.quantize(cpu, input_scale, inner);
                self.isa.convolve(&first.filters, inner, sums);
                requantize(cpu, sums, &first.scale, &first.bias, inner);
                self.isa.convolve(&second.filters, inner, sums);
                inner_trunk.add(sums, &second.scale, &second.bias);
            }
            inner_trunk.quantize(cpu, &block.inner_scale, inner);
        }
        self.isa.convolve(&block.second.filters, inner, sums);
        trunk.add(sums, &block.second.scale, &block.second.bias);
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
#[inline(always)]
fn requantize(cpu: impl Vocabulary, sums: &Sums, scale: &[Lanes<f32>], bias: &[Lanes<f32>], grid: &mut Grid) {
    for (group, (&Aligned(scale), &Aligned(bias))) in scale.iter().zip(bias).enumerate() {
        grid.put_group(
            group,
            sums.group(group),
            #[inline(always)]
            |sums| cpu.narrow(std::array::from_fn(|c| sums.0[c] as f32 * scale[c] + bias[c])),
        );
    }
}

/// `weights` has a row for each input that it reads.
#[inline(always)]
fn add_product(sums: &mut [f32], weights: &[f32], input: &[f32]) {
    let width = sums.len();
    // A few at a time, so that they stay in registers.
    let (chunks, rest) = sums.as_chunks_mut::<64>();
    for (index, chunk) in chunks.iter_mut().enumerate() {
        let mut totals = *chunk;
        add_columns(&mut totals, 64 * index, weights.chunks_exact(width), input);
        *chunk = totals;
    }
    add_columns(rest, width - rest.len(), weights.chunks_exact(width), input);
}

#[inline(always)]
fn add_columns(sums: &mut [f32], first: usize, rows: std::slice::ChunksExact<f32>, input: &[f32]) {
    for (row, x) in rows.zip(input) {
        let row = &row[first..first + sums.len()];
        for (sum, weight) in sums.iter_mut().zip(row) {
            *sum += weight * x;
        }
    }
}

#[inline(always)]
fn dense(layer: &Dense, input: &[f32]) -> [f32; MAX_WIDTH] {
    let mut output = [0.0; MAX_WIDTH];
    let sums = &mut output[..layer.bias.len()];
    sums.copy_from_slice(&layer.bias);
    add_product(sums, &layer.weights, input);
    output
}
