//! The executor: a network as a list of steps that are ready for one instruction set, and one pass through them.

use std::time::Instant;

use rayon::prelude::*;

use super::layer::{Dense, Extent, Layer, Sample, Tensor, Vector};
use super::sharing::Sharing;
use super::simd::{Isa, LANES, Vocabulary, with_vocabulary};
use super::slots::{SLOTS, Slots, channels};
use super::{dense, dynamic, fixed, twin};

enum Step {
    Embed(dynamic::Embedding),
    Convolve(dynamic::Convolution),
    Attend(dynamic::Attention),
    Pool(dynamic::Pooling),
    Shift { tensor: Tensor, by: Vector },
    Dense { from: Vector, dense: Dense, to: Vector },
    ConvolveFixed(fixed::Convolution),
    Project(fixed::Projection),
}

pub struct Program {
    /// Rounded weights are tied to it at once, and those with fixed scales from their first pass on.
    pub isa: Isa,
    steps: Vec<Step>,
    /// The layers as they were given, where the float twin is to run them instead.
    plain: Option<Vec<Layer>>,
    /// The channels of each byte slot.
    widths: Vec<usize>,
    sharing: Sharing,
    /// The multiply-adds of the layers of floats: for each point, and for each pair of points.
    macs: [u64; 2],
}

/// The memory that one caller's passes work in, which also holds the results of the last one.
#[derive(Default)]
pub struct Workspace {
    /// One for each share of a batch. All but the last have the same number of samples.
    passes: Vec<Pass>,
}

#[derive(Default)]
struct Pass {
    slots: Slots,
    dynamic: dynamic::Memory,
    /// With the grid and the widths that it was made for.
    fixed: Option<(Extent, Vec<usize>, fixed::Memory)>,
    spare: Vec<f32>,
}

impl Program {
    /// For a network of floats, whose input is bits.
    pub fn of_floats(isa: Isa) -> Self {
        Self { plain: matches!(isa, Isa::Float).then(Vec::new), ..Self::of_bytes(isa, Vec::new()) }
    }

    /// For a network with fixed scales. `widths` has the channels of each byte slot.
    pub fn of_bytes(isa: Isa, widths: Vec<usize>) -> Self {
        Self { isa, steps: Vec::new(), plain: None, widths, sharing: Sharing::default(), macs: [0; 2] }
    }

    /// Appends a layer, and rounds its weights at once so that the floats can be dropped.
    pub fn push(&mut self, layer: Layer) {
        self.macs = std::array::from_fn(|power| self.macs[power] + layer.macs()[power] as u64);
        if let Some(plain) = &mut self.plain {
            return plain.push(layer);
        }
        self.steps.push(match layer {
            Layer::Embed { filters, to } => Step::Embed(dynamic::Embedding::new(filters, to)),
            Layer::Convolve(plain) => {
                Step::Convolve(with_vocabulary!(self.isa, cpu => dynamic::Convolution::new(cpu, plain)))
            }
            Layer::Attend(plain) => Step::Attend(dynamic::Attention::new(plain)),
            Layer::Pool { from, norm, statistics, to } => {
                Step::Pool(dynamic::Pooling::new(from, &norm, statistics, to))
            }
            Layer::Dense { from, dense, to } => Step::Dense { from, dense, to },
            Layer::Shift { tensor, by } => Step::Shift { tensor, by },
        });
    }

    /// The work of a network of floats on so many points, in the multiply-adds of a convolution. One of
    /// attention takes about eight times as long, with the softmax around it.
    pub fn macs(&self, points: usize) -> u64 {
        (self.macs[0] + 8 * self.macs[1] * points as u64) * points as u64
    }

    /// The bytes of rounded weights that each pass reads.
    pub fn weight_bytes(&self) -> usize {
        self.steps
            .iter()
            .map(|step| if let Step::Convolve(layer) = step { layer.weight_bytes() } else { 0 })
            .sum()
    }

    pub fn push_fixed(&mut self, convolution: fixed::Convolution) {
        self.steps.push(Step::ConvolveFixed(convolution));
    }

    pub fn push_projection(&mut self, projection: fixed::Projection) {
        self.steps.push(Step::Project(projection));
    }

    /// Runs a network of floats. With `threads` above 1, the current rayon pool shares the work: each thread takes
    /// samples of its own where there are enough, since that needs no waiting between layers.
    pub fn run(&self, extent: Extent, samples: &[Sample], workspace: &mut Workspace, threads: usize) {
        let share = samples.len().div_ceil(threads.max(1)).max(1);
        let shares = samples.len().div_ceil(share);
        let (kind, has_spare_threads) =
            ([extent.area(), samples.len(), threads], threads >= 2 * shares.max(1));
        let (is_shared, started) = (has_spare_threads && self.sharing.is_next(kind), Instant::now());
        let work = |(pass, samples): (&mut Pass, &[Sample])| {
            pass.slots.begin(extent, samples.len());
            pass.dynamic.crew.resize(if is_shared { threads / shares } else { 1 });
            for (index, sample) in samples.iter().enumerate() {
                for (slot, &numbers) in pass.slots.vectors.iter_mut().zip(&sample.vectors) {
                    numbers.clone_into(&mut slot[index]);
                }
            }
            match &self.plain {
                Some(layers) => run_twin(layers, samples, &mut pass.slots),
                None => with_vocabulary!(self.isa, cpu => self.pass(cpu, samples, pass)),
            }
        };
        match workspace.at_least(shares) {
            [pass] => work((pass, samples)),
            passes => passes.par_iter_mut().zip(samples.par_chunks(share)).for_each(work),
        }
        if has_spare_threads {
            self.sharing.note(kind, is_shared, started.elapsed());
        }
    }

    /// Runs a network with fixed scales on one grid, whose input `fill` sets.
    pub fn run_on_bytes(
        &self,
        extent: Extent,
        workspace: &mut Workspace,
        fill: impl FnOnce(&mut fixed::Memory),
    ) {
        let pass = &mut workspace.at_least(1)[0];
        pass.slots.begin(extent, 1);
        pass.fixed.take_if(|(old_extent, widths, _)| *old_extent != extent || *widths != self.widths);
        let new = || (extent, self.widths.clone(), fixed::Memory::new(extent, &self.widths));
        let (.., memory) = pass.fixed.get_or_insert_with(new);
        fill(memory);
        with_vocabulary!(self.isa, cpu => self.pass(cpu, &[], pass));
    }

    /// Compiles a plain loop over floats for this program's instruction set.
    pub fn vectorize_on(&self, input: &[f32], output: &mut [f32], work: impl FnOnce(&[f32], &mut [f32])) {
        with_vocabulary!(self.isa, cpu => cpu.vectorize_on(input, output, work));
    }

    fn pass(
        &self,
        cpu: impl Vocabulary,
        samples: &[Sample],
        Pass { slots, dynamic, fixed, spare }: &mut Pass,
    ) {
        for step in &self.steps {
            match step {
                Step::Embed(embedding) => embedding.run(cpu, samples, &mut dynamic.crew, slots),
                Step::Convolve(convolution) => convolution.run(cpu, dynamic, slots),
                Step::Attend(attention) => attention.run(cpu, &mut dynamic.crew, slots),
                Step::Pool(pooling) => pooling.run(cpu, &mut dynamic.crew, slots),
                Step::Shift { tensor, by } => dynamic::shift(cpu, *tensor, *by, slots),
                Step::Dense { from, dense, to } => {
                    for sample in 0..slots.samples {
                        dense::apply(cpu, dense, &slots.vectors[from.0][sample], spare);
                        std::mem::swap(&mut slots.vectors[to.0][sample], spare);
                    }
                }
                Step::ConvolveFixed(convolution) => {
                    let (.., memory) = fixed.as_mut().expect("a network with fixed scales is run on bytes");
                    convolution.run(self.isa, cpu, memory, slots);
                }
                Step::Project(projection) => projection.run(cpu, slots),
            }
        }
    }
}

/// Leaves the twin's results where those of the kernels would be.
fn run_twin(layers: &[Layer], samples: &[Sample], slots: &mut Slots) {
    let (area, points) = (slots.extent.area(), slots.points());
    for (index, sample) in samples.iter().enumerate() {
        let results = twin::run(layers, SLOTS, slots.extent, sample);
        for (slot, vector) in slots.vectors.iter_mut().zip(results.vectors) {
            slot[index] = vector;
        }
        for (slot, tensor) in slots.tensors.iter_mut().zip(results.tensors) {
            for (point, numbers) in tensor.iter().enumerate() {
                let groups = channels(numbers);
                for (lanes, group) in slot.resized(groups.len() * points).chunks_mut(points).zip(groups) {
                    lanes[index * area + point] = group;
                }
            }
        }
    }
}

impl Workspace {
    fn at_least(&mut self, passes: usize) -> &mut [Pass] {
        if self.passes.len() < passes {
            self.passes.resize_with(passes, Pass::default);
        }
        &mut self.passes[..passes]
    }

    /// The slots that hold a sample, and its place in them.
    fn find(&self, sample: usize) -> (&Slots, usize) {
        let share = self.passes[0].slots.samples;
        (&self.passes[sample / share].slots, sample % share)
    }

    pub fn vector(&self, vector: Vector, sample: usize) -> &[f32] {
        let (slots, index) = self.find(sample);
        &slots.vectors[vector.0][index]
    }

    /// One channel of a tensor, for each point.
    pub fn plane(&self, tensor: Tensor, channel: usize, sample: usize) -> Vec<f32> {
        let (slots, index) = self.find(sample);
        let (area, group) =
            (slots.extent.area(), &slots.tensors[tensor.0][channel / LANES * slots.points()..]);
        group[index * area..][..area].iter().map(|lanes| lanes.0[channel % LANES]).collect()
    }
}
