//! How activations, filters and sums lie in memory, the same for every instruction set.

use crate::rules::Size;

/// Output channels are worked on in groups of this many.
pub const LANES: usize = 16;
/// The most points that any kernel works on at a time. A tile may reach this far past its row.
const WIDEST_TILE: usize = 13;

/// On a cache line of its own, so that no vector load straddles two.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);

pub type Lanes<T> = Aligned<[T; LANES]>;
/// The weights of four consecutive inputs, for a group of output channels.
pub type Quads = Lanes<[i8; 4]>;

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

/// Activations: for each run of channels a sheet of the board, with a border of zeros.
pub struct Grid {
    bytes: Vec<u8>,
    pub(super) lines: usize,
    pub(super) run: usize,
    /// Where each point starts within a sheet, in reading order.
    places: Vec<usize>,
    sheet_len: usize,
}

impl Grid {
    pub fn new(size: Size, channels: usize) -> Self {
        let (lines, run) = (size.lines(), run_of(channels));
        // One column of zeros is the border on both sides.
        let sheet_len = ((lines + 2) * (lines + 1) + 1 + WIDEST_TILE) * run;
        let place = |at: usize| ((at / lines + 1) * (lines + 1) + at % lines + 1) * run;
        let places = (0..size.area()).map(place).collect();
        Self { bytes: vec![0; sheet_len * (channels / run)], lines, run, places, sheet_len }
    }

    /// Sets the channels of the point with this place in reading order. Spare ones are left out.
    #[inline(always)]
    pub fn put(&mut self, ordinal: usize, channels: &[u8]) {
        for (sheet, run) in self.bytes.chunks_exact_mut(self.sheet_len).zip(channels.chunks(self.run)) {
            sheet[self.places[ordinal]..][..run.len()].copy_from_slice(run);
        }
    }

    /// Sets one group of channels on every point, in reading order.
    #[inline(always)]
    pub fn put_group<T>(&mut self, group: usize, values: &[T], to_bytes: impl Fn(&T) -> [u8; LANES]) {
        // In halves, because a run of 24 ends in the middle of a group.
        let start = |channel: usize| channel / self.run * self.sheet_len + channel % self.run;
        let (low, high) = (start(LANES * group), start(LANES * group + 8));
        let target = &mut self.bytes[..];
        for (&place, value) in self.places.iter().zip(values) {
            let bytes = to_bytes(value);
            target[low + place..low + place + 8].copy_from_slice(&bytes[..8]);
            target[high + place..high + place + 8].copy_from_slice(&bytes[8..]);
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
        let start = sheet * self.sheet_len + (row * (self.lines + 1) + column) * RUN;
        self.bytes[start..start + count * RUN].as_chunks().0
    }
}

/// The results of a convolution: for each group of channels, every point in reading order.
pub struct Sums {
    lanes: Vec<Lanes<i32>>,
    area: usize,
}

impl Sums {
    pub fn new(size: Size, channels: usize) -> Self {
        let area = size.area();
        Self { lanes: vec![Aligned([0; LANES]); channels / LANES * (area + WIDEST_TILE)], area }
    }

    #[inline(always)]
    pub fn group(&self, group: usize) -> &[Lanes<i32>] {
        &self.lanes[group * (self.area + WIDEST_TILE)..][..self.area]
    }

    #[inline(always)]
    pub(super) fn tile(&mut self, group: usize, first: usize, points: usize) -> &mut [Lanes<i32>] {
        &mut self.lanes[group * (self.area + WIDEST_TILE) + first..][..points]
    }
}

/// The weights of a 3x3 or 1x1 convolution.
pub struct Filters {
    /// By group of outputs, sheet, row, column and quad within the run.
    quads: Vec<Quads>,
    pub side: usize,
    pub inputs: usize,
    pub outputs: usize,
}

impl Filters {
    /// `plain` runs by output channel, row, column and input channel. `None` if some activations could
    /// overflow a 16-bit sum.
    pub fn new(plain: &[i8], side: usize, inputs: usize) -> Option<Self> {
        let (run, filter_len) = (run_of(inputs), side * side * inputs);
        let fits = |run: &[i8]| {
            let mut sums = [[0; 2]; 2];
            for (index, &weight) in run.iter().enumerate() {
                sums[index / 2 % 2][usize::from(weight < 0)] += i32::from(weight).abs();
            }
            sums.as_flattened().iter().all(|sum| 127 * sum <= i16::MAX.into())
        };
        if !plain.chunks(run).all(fits) {
            return None;
        }
        let mut quads = Vec::with_capacity(plain.len() / (4 * LANES));
        for group in plain.chunks(LANES * filter_len) {
            let group = group.as_chunks::<4>().0;
            for sheet in (0..inputs).step_by(run) {
                for tap in (0..filter_len).step_by(inputs) {
                    quads.extend((0..run / 4).map(|quad| {
                        Aligned(std::array::from_fn(|c| group[(c * filter_len + tap + sheet) / 4 + quad]))
                    }));
                }
            }
        }
        Some(Self { quads, side, inputs, outputs: plain.len() / filter_len })
    }

    /// The quads of one row of a filter, column after column.
    #[inline(always)]
    pub(super) fn row<const RUN: usize, const SIDE: usize>(
        &self,
        group: usize,
        sheet: usize,
        row: usize,
    ) -> &[Quads] {
        let len = SIDE * RUN / 4;
        &self.quads[((group * (self.inputs / RUN) + sheet) * SIDE + row) * len..][..len]
    }
}
