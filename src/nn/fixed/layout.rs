//! How activations, filters and sums lie in memory, the same for every instruction set.

use std::any::Any;
use std::sync::OnceLock;

use crate::nn::layer::Extent;
use crate::nn::simd::{Aligned, LANES, Lanes};

/// The most points that any kernel works on at a time. A tile may reach this far past its row.
const WIDEST_TILE: usize = 13;

/// Whether the kernels have tiles for a layer with this many channels.
pub fn is_width(channels: usize) -> bool {
    channels > 0 && (channels.is_multiple_of(32) || channels.is_multiple_of(48))
}

/// A point's channels are stored, and multiplied, in runs. Without a dot-product instruction, widening a
/// product to 32 bits costs as much as making it, so a run's products are first added up in two 16-bit
/// sums. [`Filters::new`] checks that they fit.
fn run_of(channels: usize) -> usize {
    if channels.is_multiple_of(32) { 32 } else { 24 }
}

/// Activations: for each run of channels a sheet of the grid, with a border of zeros.
pub struct Grid {
    bytes: Vec<u8>,
    sheets: usize,
    pub(super) extent: Extent,
    pub(super) run: usize,
    /// Each point's place within a sheet, in reading order.
    places: Vec<usize>,
    sheet_len: usize,
}

impl Grid {
    pub fn new(extent: Extent, channels: usize) -> Self {
        let (Extent { width, height }, run) = (extent, run_of(channels));
        // One column of zeros is the border on both sides.
        let sheet_len = ((height + 3) * (width + 1) + 1 + WIDEST_TILE) * run;
        let place = |at: usize| (at / width + 1) * (width + 1) + at % width + 1;
        let places = (0..extent.area()).map(place).collect();
        let sheets = channels / run;
        Self { bytes: vec![0; sheet_len * sheets], sheets, extent, run, places, sheet_len }
    }

    #[inline(always)]
    pub(super) fn sheets(&self) -> usize {
        self.sheets
    }

    /// Sets the channels of the point with this place in reading order. Spare ones are left out.
    #[inline(always)]
    pub fn put(&mut self, ordinal: usize, channels: &[u8]) {
        let place = self.places[ordinal] * self.run;
        for sheet in 0..self.sheets {
            let (target, source) =
                (&mut self.bytes[sheet * self.sheet_len + place..], &channels[sheet * self.run..]);
            // Copies of a known length need no call.
            target[..24].copy_from_slice(&source[..24]);
            if self.run == 32 {
                target[24..32].copy_from_slice(&source[24..32]);
            }
        }
    }

    /// Sets one group of channels on every point, in reading order.
    #[inline(always)]
    pub fn put_group<T>(
        &mut self,
        group: usize,
        values: impl Iterator<Item = T>,
        mut to_bytes: impl FnMut(T) -> [u8; LANES],
    ) {
        if self.run == 32 {
            let halves = self.bytes[group / 2 * self.sheet_len + group % 2 * LANES..].as_chunks_mut().0;
            for (&place, value) in self.places.iter().zip(values) {
                halves[2 * place] = to_bytes(value);
            }
        } else {
            // A run of 24 ends in the middle of a group.
            let [low, high] =
                [2 * group, 2 * group + 1].map(|third| third / 3 * self.sheet_len / 8 + third % 3);
            let thirds = self.bytes.as_chunks_mut::<8>().0;
            for (&place, value) in self.places.iter().zip(values) {
                [thirds[3 * place + low], thirds[3 * place + high]] = bytemuck::cast(to_bytes(value));
            }
        }
    }

    /// `count` points of a sheet, side by side. Rows and columns count from the border.
    #[inline(always)]
    pub(super) fn points<const RUN: usize>(
        &self,
        sheet: usize,
        [row, column]: [usize; 2],
        count: usize,
    ) -> &[[u8; RUN]] {
        let start = sheet * self.sheet_len + (row * (self.extent.width + 1) + column) * RUN;
        self.bytes[start..start + count * RUN].as_chunks().0
    }
}

/// The results of a convolution: for each group of channels, every point in reading order.
pub struct Sums {
    lanes: Vec<Lanes<i32>>,
    area: usize,
    /// The working memory that a method keeps from one convolution to the next.
    pub(super) kept: Option<Box<dyn Any + Send + Sync>>,
}

impl Sums {
    pub fn new(area: usize, channels: usize) -> Self {
        Self { lanes: vec![Aligned([0; LANES]); channels / LANES * (area + WIDEST_TILE)], area, kept: None }
    }

    #[inline(always)]
    pub fn group(&self, group: usize) -> &[Lanes<i32>] {
        &self.lanes[group * (self.area + WIDEST_TILE)..][..self.area]
    }

    /// Some groups from the point `first` on, with room for a tile after the last.
    #[inline(always)]
    pub(super) fn row<const GROUPS: usize>(
        &mut self,
        group: usize,
        first: usize,
    ) -> [&mut [Lanes<i32>]; GROUPS] {
        let len = self.area + WIDEST_TILE;
        let mut rest = &mut self.lanes[group * len..];
        std::array::from_fn(|_| {
            let group;
            (group, rest) = std::mem::take(&mut rest).split_at_mut(len);
            &mut group[first..]
        })
    }
}

/// The weights of a 3x3 or 1x1 convolution. They serve one instruction set.
pub struct Filters {
    /// By output channel, row, column and input channel.
    plain: Vec<i8>,
    /// For the direct method, and for Winograd's.
    pub(super) arranged: Arranged,
    pub(super) transformed: Arranged,
    pub side: usize,
    pub inputs: usize,
    pub outputs: usize,
}

impl Filters {
    /// `None` if some activations could overflow a 16-bit sum.
    pub fn new(plain: &[i8], side: usize, inputs: usize) -> Option<Self> {
        let fits = |run: &[i8]| {
            let (mut above, mut below) = ([0; 4], [0; 4]);
            for quad in run.as_chunks::<4>().0 {
                for (index, &weight) in quad.iter().enumerate() {
                    above[index] += i32::from(weight).max(0);
                    below[index] -= i32::from(weight).min(0);
                }
            }
            [above, below].iter().all(|[a, b, c, d]| 127 * (a + b).max(c + d) <= i16::MAX.into())
        };
        plain.chunks(run_of(inputs)).all(fits).then(|| Self {
            plain: plain.to_vec(),
            arranged: Arranged::default(),
            transformed: Arranged::default(),
            side,
            inputs,
            outputs: plain.len() / (side * side * inputs),
        })
    }

    /// The weights of all inputs at one place of one filter.
    pub(super) fn tap(&self, output: usize, row: usize, column: usize) -> &[i8] {
        &self.plain[((output * self.side + row) * self.side + column) * self.inputs..][..self.inputs]
    }
}

/// Weights in the form that one method and instruction set want, made on first use to keep the start quick.
#[derive(Default)]
pub(super) struct Arranged(OnceLock<Box<dyn Any + Send + Sync>>);

impl Arranged {
    pub fn get_or<T: Any + Send + Sync>(&self, arrange: impl FnOnce() -> T) -> &T {
        let arranged = self.0.get_or_init(|| Box::new(arrange()));
        arranged.downcast_ref().expect("a network keeps to its instruction set")
    }
}
