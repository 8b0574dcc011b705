//! Collects the ownership for a report, by sampling it at the leaves under each of the root's moves.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::eval::Ownership;
use crate::rules::{PointMap, Size, Symmetry};

/// A sample costs time, and with playouts or the small network an evaluation. So only one visit in this many takes one.
const SAMPLE_EVERY: u64 = 8;

/// Weighted samples of who owns each point.
#[derive(Clone, Debug)]
pub struct Territory {
    sums: Ownership,
    squares: PointMap<f32>,
    weight: f32,
}

impl Territory {
    fn new() -> Self {
        Self { sums: PointMap::new(0.0), squares: PointMap::new(0.0), weight: 0.0 }
    }

    fn add(&mut self, size: Size, sample: &Ownership) {
        // A larger sum would round a new sample away, so the older ones are halved.
        if self.weight >= 65_536.0 {
            let old = std::mem::replace(self, Self::new());
            self.blend(size, &old, 0.5 * old.weight);
        }
        for point in size.points() {
            self.sums[point] += sample[point];
            self.squares[point] += sample[point] * sample[point];
        }
        self.weight += 1.0;
    }

    /// Takes in all of `other`, as if it were `weight` samples.
    pub(super) fn blend(&mut self, size: Size, other: &Self, weight: f32) {
        let scale = weight / other.weight;
        for point in size.points() {
            self.sums[point] += scale * other.sums[point];
            self.squares[point] += scale * other.squares[point];
        }
        self.weight += weight;
    }

    pub(super) fn mirrored(&self, size: Size, symmetry: Symmetry) -> Self {
        let mut image = self.clone();
        for point in size.points() {
            let place = symmetry.apply(size, point);
            (image.sums[place], image.squares[place]) = (self.sums[point], self.squares[point]);
        }
        image
    }

    /// In reading order, from 1 for Black to -1 for White.
    pub fn means(&self, size: Size) -> impl Iterator<Item = f32> {
        size.points().map(|point| (self.sums[point] / self.weight).clamp(-1.0, 1.0))
    }

    /// In reading order, how much the samples differ on each point.
    pub fn deviations(&self, size: Size) -> impl Iterator<Item = f32> {
        let mean_squares = size.points().map(|point| self.squares[point] / self.weight);
        mean_squares.zip(self.means(size)).map(|(square, mean)| (square - mean * mean).clamp(0.0, 1.0).sqrt())
    }
}

#[derive(Default)]
struct Branch {
    /// The visits of this search alone.
    visits: AtomicU64,
    territory: Mutex<Option<Box<Territory>>>,
}

/// The samples of one search.
pub(super) struct Survey {
    size: Size,
    root: Territory,
    /// One for each of the root's edges.
    branches: Vec<Branch>,
    next_kept: AtomicUsize,
}

impl Survey {
    pub fn new(size: Size, at_root: &Ownership, edges: usize) -> Self {
        let mut root = Territory::new();
        root.add(size, at_root);
        Self { size, root, branches: (0..edges).map(|_| Branch::default()).collect(), next_kept: 0.into() }
    }

    /// Hands out the index of each of the root's edges once, to whichever thread asks first.
    pub fn next_edge(&self) -> Option<usize> {
        Some(self.next_kept.fetch_add(1, Relaxed)).filter(|&edge| edge < self.branches.len())
    }

    /// Counts a visit, and says whether it should take a sample. The first always does.
    pub fn is_due(&self, edge: usize) -> bool {
        self.branches[edge].visits.fetch_add(1, Relaxed).is_multiple_of(SAMPLE_EVERY)
    }

    pub fn add(&self, edge: usize, sample: &Ownership) {
        let mut territory = self.branches[edge].territory.lock().expect("no thread panics");
        territory.get_or_insert_with(|| Territory::new().into()).add(self.size, sample);
    }

    /// The root's own evaluation, as one sample.
    pub fn at_root(&self) -> &Territory {
        &self.root
    }

    pub fn under(&self, edge: usize) -> Option<Box<Territory>> {
        self.branches[edge].territory.lock().expect("no thread panics").clone()
    }
}
