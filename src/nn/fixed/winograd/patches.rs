//! How a board is cut into patches, and the way of their numbers into frequencies and back.

use std::num::Wrapping;
use std::ops::Range;

use super::transforms;
use crate::nn::fixed::layout::Grid;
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
    lines: usize,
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
    pub fn new(lines: usize) -> Self {
        let count = lines.div_ceil(4);
        let long = lines - 3 * count;
        let spans = (0..count).map(|index| (3 * index + index.min(long), index < long));
        let mut list = Vec::new();
        for (row, is_tall) in spans.clone() {
            list.extend(spans.clone().map(|(column, is_wide)| Patch { row, column, is_tall, is_wide }));
        }
        list.sort_by_key(|patch| (!patch.is_tall, patch.is_tall == patch.is_wide));
        Self { lines, list, tall: 0..long * count, wide: long * (count - long)..long * (2 * count - long) }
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
                    let sums = &mut sums[patch.row * self.lines + patch.column..];
                    match (patch.is_tall, patch.is_wide) {
                        (false, false) => restore_patch::<3, 3>(products, slot, square, sums, self.lines),
                        (false, true) => restore_patch::<3, 4>(products, slot, square, sums, self.lines),
                        (true, false) => restore_patch::<4, 3>(products, slot, square, sums, self.lines),
                        (true, true) => restore_patch::<4, 4>(products, slot, square, sums, self.lines),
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
    lines: usize,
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
        sums[row * lines..][..COLUMNS].copy_from_slice(&points[..COLUMNS]);
    }
}
