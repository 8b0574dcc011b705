//! How a board is cut into patches, and the way of their numbers into frequencies and back.

use std::num::Wrapping;
use std::ops::Range;

use super::transforms;
use crate::nn::fixed::layout::Grid;
use crate::nn::layer::Extent;
use crate::nn::simd::{Aligned, LANES, Lanes, Vocabulary};

pub const FREQUENCIES: usize = 36;
/// The 25 patches of the largest board, and room for a tile that reaches past them. An odd number spreads
/// the frequencies over the sets of a cache.
pub const SLOTS: usize = 29;

/// A run of transformed inputs.
pub type Line = Aligned<[i16; 32]>;
pub type Spectrum<T> = [[T; SLOTS]; FREQUENCIES];

#[derive(Clone, Copy)]
struct Patch {
    row: usize,
    column: usize,
    is_tall: bool,
    is_wide: bool,
}

/// Patches have three points each way, or four where they are tall or wide.
pub struct Patches {
    width: usize,
    /// The tall ones are together, and so are the wide ones, as only they need the last frequencies.
    list: Vec<Patch>,
    tall: Range<usize>,
    wide: Range<usize>,
}

/// Repeats an expression for the numbers below 6, where a loop might not be unrolled in time for the
/// loop around it to be vectorised.
macro_rules! each {
    ($index:ident => $value:expr) => {
        each!($index => $value; 0 1 2 3 4 5)
    };
    ($index:ident => $value:expr; $($number:literal)+) => {
        [$({
            let $index: usize = $number;
            $value
        }),+]
    };
}

impl Patches {
    pub fn new(Extent { width, height }: Extent) -> Self {
        let cut = |lines: usize| {
            let count = lines.div_ceil(4);
            let long = lines - 3 * count;
            (0..count).map(move |index| (3 * index + index.min(long), index < long))
        };
        let mut list = Vec::new();
        for (row, is_tall) in cut(height) {
            list.extend(cut(width).map(|(column, is_wide)| Patch { row, column, is_tall, is_wide }));
        }
        list.sort_by_key(|patch| (!patch.is_tall, patch.is_tall == patch.is_wide));
        let tall = 0..list.iter().filter(|patch| patch.is_tall).count();
        let wide = match list.iter().position(|patch| patch.is_wide) {
            Some(first) => first..first + list.iter().filter(|patch| patch.is_wide).count(),
            // Multiplying stops at the first frequency that no patch needs, and those of wide patches come before
            // those of tall ones. So one tall patch gets products that nobody reads.
            None => tall.end.saturating_sub(1)..tall.end,
        };
        Self { width, list, tall, wide }
    }

    /// The slots of the patches that need a frequency.
    #[inline]
    pub fn needing(&self, frequency: usize) -> Range<usize> {
        match (frequency / 6, frequency % 6) {
            (5, 5) => self.wide.start..self.tall.end,
            (5, _) => self.tall.clone(),
            (_, 5) => self.wide.clone(),
            _ => 0..self.list.len(),
        }
    }

    /// Lanes beyond a run take the next point's inputs, and meet no weight but zero.
    pub fn transform<const RUN: usize>(
        &self,
        cpu: impl Vocabulary,
        input: &Grid,
        sheet: usize,
        spectrum: &mut Spectrum<Line>,
    ) {
        cpu.vectorize_on(
            input,
            spectrum,
            #[inline(always)]
            |input, spectrum| {
                for (slot, patch) in self.list.iter().enumerate().take(SLOTS) {
                    let rows = each!(row => input.points::<RUN>(sheet, [patch.row + row, patch.column], 7).as_flattened());
                    if patch.is_tall || patch.is_wide {
                        transform_patch::<RUN, 6>(rows, spectrum, slot);
                    } else {
                        transform_patch::<RUN, 5>(rows, spectrum, slot);
                    }
                }
            },
        );
    }

    /// Turns the products for one group of outputs into their sums, in reading order.
    pub fn restore(&self, cpu: impl Vocabulary, products: &Spectrum<Lanes<i32>>, sums: &mut [Lanes<i32>]) {
        cpu.vectorize_on(
            products,
            sums,
            #[inline(always)]
            |products, sums| {
                // Filling it with zeros for each patch would cost a call.
                let square = &mut [[Aligned([0; LANES]); 4]; 4];
                for (slot, patch) in self.list.iter().enumerate().take(SLOTS) {
                    let sums = &mut sums[patch.row * self.width + patch.column..];
                    match (patch.is_tall, patch.is_wide) {
                        (false, false) => restore_patch::<3, 3>(products, slot, square, sums, self.width),
                        (false, true) => restore_patch::<3, 4>(products, slot, square, sums, self.width),
                        (true, false) => restore_patch::<4, 3>(products, slot, square, sums, self.width),
                        (true, true) => restore_patch::<4, 4>(products, slot, square, sums, self.width),
                    }
                }
            },
        );
    }
}

/// Makes `SIDE` by `SIDE` frequencies.
#[inline(always)]
fn transform_patch<const RUN: usize, const SIDE: usize>(
    rows: [&[u8]; 6],
    spectrum: &mut Spectrum<Line>,
    slot: usize,
) {
    for lane in 0..32 {
        let across = each!(row => {
            transforms::of_inputs(each!(column => Wrapping(rows[row][column * RUN + lane].into())))
        });
        each!(column => {
            let down = transforms::of_inputs(each!(row => across[row][column]));
            each!(row => if row < SIDE && column < SIDE {
                spectrum[6 * row + column][slot].0[lane] = down[row].0;
            })
        });
    }
}

/// `patch` is working memory, and `sums` starts at the patch's corner.
#[inline(always)]
fn restore_patch<const ROWS: usize, const COLUMNS: usize>(
    products: &Spectrum<Lanes<i32>>,
    slot: usize,
    patch: &mut [[Lanes<i32>; 4]; 4],
    sums: &mut [Lanes<i32>],
    width: usize,
) {
    for lane in 0..LANES {
        let across = each!(row => {
            transforms::of_products(each!(column => Wrapping(products[6 * row + column][slot].0[lane])))
        });
        each!(column => if column < COLUMNS {
            let down = transforms::of_products(each!(row => across[row][column]));
            each!(row => if row < ROWS {
                patch[row][column].0[lane] = transforms::unscale(down[row]);
            }; 0 1 2 3);
        }; 0 1 2 3);
    }
    for (row, points) in patch[..ROWS].iter().enumerate() {
        sums[row * width..][..COLUMNS].copy_from_slice(&points[..COLUMNS]);
    }
}
