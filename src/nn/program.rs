//! A network that is ready to run.

use super::layer::{Extent, Layer, Sample, Tensor, Vector};
use super::twin;

/// How many slots of each kind a network may use.
pub const SLOTS: usize = 16;

#[derive(Default)]
pub struct Program(Vec<Layer>);

/// The memory that one caller's passes work in, which also holds the results of the last one.
#[derive(Default)]
pub struct Workspace(Vec<twin::Slots>);

impl Program {
    pub fn push(&mut self, layer: Layer) {
        self.0.push(layer);
    }

    pub fn run(&self, extent: Extent, samples: &[Sample], workspace: &mut Workspace, _threads: usize) {
        workspace.0 = samples.iter().map(|sample| twin::run(&self.0, SLOTS, extent, sample)).collect();
    }
}

impl Workspace {
    pub fn vector(&self, vector: Vector, sample: usize) -> &[f32] {
        &self.0[sample].vectors[vector.0]
    }

    /// One channel of a tensor, for each point.
    pub fn plane(&self, tensor: Tensor, channel: usize, sample: usize) -> Vec<f32> {
        self.0[sample].tensors[tensor.0].iter().map(|point| point[channel]).collect()
    }
}
