//! The memory that layers read and write during a pass.

use std::ops::{Deref, DerefMut};

use super::layer::Extent;
use super::simd::{Aligned, LANES, Lanes};

/// How many slots of each kind a network may use.
pub const SLOTS: usize = 12;

/// A number for each channel, in groups.
pub type Channels = Vec<Lanes<f32>>;

/// Puts numbers into this many groups, with zeros after them.
pub fn in_groups(numbers: &[f32], groups: usize) -> Channels {
    let mut lanes = vec![Aligned([0.0; LANES]); groups];
    for (lanes, numbers) in lanes.iter_mut().zip(numbers.chunks(LANES)) {
        lanes.0[..numbers.len()].copy_from_slice(numbers);
    }
    lanes
}

/// Puts numbers into as few groups as will do.
pub fn channels(numbers: &[f32]) -> Channels {
    in_groups(numbers, numbers.len().div_ceil(LANES))
}

/// Memory that grows to the largest size asked of it. It is not cleared between uses.
#[derive(Default)]
pub struct Buffer {
    lanes: Vec<Lanes<f32>>,
    len: usize,
}

impl Buffer {
    pub fn resized(&mut self, len: usize) -> &mut [Lanes<f32>] {
        if self.lanes.len() < len {
            self.lanes.resize(len, Aligned([0.0; LANES]));
        }
        self.len = len;
        self
    }

    /// Like `resized`, for `len` blocks of several groups each.
    pub fn blocks<const GROUPS: usize>(&mut self, len: usize) -> &mut [[Lanes<f32>; GROUPS]] {
        self.resized(len * GROUPS).as_chunks_mut().0
    }
}

impl Deref for Buffer {
    type Target = [Lanes<f32>];

    fn deref(&self) -> &Self::Target {
        &self.lanes[..self.len]
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.lanes[..self.len]
    }
}

#[derive(Default)]
pub struct Slots {
    pub extent: Extent,
    pub samples: usize,
    /// By group of channels, sample and point. Spare lanes of the last group are zero.
    pub tensors: [Buffer; SLOTS],
    /// By sample.
    pub vectors: [Vec<Vec<f32>>; SLOTS],
}

impl Slots {
    pub fn begin(&mut self, extent: Extent, samples: usize) {
        (self.extent, self.samples) = (extent, samples);
        for vectors in self.vectors.iter_mut().filter(|vectors| vectors.len() < samples) {
            vectors.resize(samples, Vec::new());
        }
    }

    /// The points of all samples together, which is how far one group of a tensor is from the next.
    pub fn points(&self) -> usize {
        self.samples * self.extent.area()
    }
}
