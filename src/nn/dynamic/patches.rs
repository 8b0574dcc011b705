//! How a grid is cut into patches for Winograd's method, and the way of their numbers into frequencies and back.

use std::ops::Range;

use super::mixing::{BLOCK, Block};
use super::transforms::{self, FREQUENCIES, SIDE, six_times};
use crate::nn::layer::Extent;
use crate::nn::simd::{Floats, Lanes, Vocabulary};

/// Three points each way, or four where it is tall or wide. On the smallest grids it may reach past the edge.
#[derive(Clone, Copy)]
pub struct Patch {
    row: usize,
    column: usize,
    pub is_tall: bool,
    pub is_wide: bool,
}

#[derive(Default)]
pub struct Patches {
    pub extent: Extent,
    /// The tall ones are together, and so are the wide ones, as only they need the last frequencies.
    pub list: Vec<Patch>,
    tall: Range<usize>,
    wide: Range<usize>,
}

impl Patches {
    pub fn new(extent: Extent) -> Self {
        let spans = |len: usize| {
            let long = len.saturating_sub(3 * len.div_ceil(4));
            (0..len.div_ceil(4)).map(move |index| (3 * index + index.min(long), index < long))
        };
        let mut list = Vec::new();
        for (row, is_tall) in spans(extent.height) {
            list.extend(spans(extent.width).map(|(column, is_wide)| Patch { row, column, is_tall, is_wide }));
        }
        list.sort_by_key(|patch| (!patch.is_tall, patch.is_tall == patch.is_wide));
        let count = |counts: fn(&Patch) -> bool| list.iter().filter(|patch| counts(patch)).count();
        let first_wide = count(|patch| patch.is_tall && !patch.is_wide);
        let (tall, wide) =
            (0..count(|patch| patch.is_tall), first_wide..first_wide + count(|patch| patch.is_wide));
        Self { extent, list, tall, wide }
    }

    /// The places in `list` of the patches that need a frequency.
    #[inline(always)]
    pub fn needing(&self, frequency: usize) -> Range<usize> {
        match (frequency / SIDE, frequency % SIDE) {
            (5, 5) => self.wide.start..self.tall.end,
            (5, _) => self.tall.clone(),
            (_, 5) => self.wide.clone(),
            _ => 0..self.list.len(),
        }
    }

    /// The size of the grid with the border of zeros that its patches read.
    pub fn bordered(&self) -> Extent {
        let with_border = |len: usize| len.max(3 * len.div_ceil(4)) + 2;
        Extent { width: with_border(self.extent.width), height: with_border(self.extent.height) }
    }

    /// Turns `products`, by group, frequency (`stride` apart), sample and patch, into some groups of a tensor.
    pub fn restore<V: Vocabulary>(
        &self,
        cpu: V,
        products: &[Lanes<f32>],
        stride: usize,
        groups: &mut [Lanes<f32>],
        adds: bool,
    ) {
        cpu.vectorize_on(
            products,
            groups,
            #[inline(always)]
            |products, groups| {
                let points = groups.len() / V::TILE_GROUPS;
                for (products, group) in products.chunks(FREQUENCIES * stride).zip(groups.chunks_mut(points))
                {
                    for (sample, grid) in group.chunks_mut(self.extent.area()).enumerate() {
                        for (slot, patch) in (sample * self.list.len()..).zip(&self.list) {
                            patch.restore(cpu, (&products[slot..], stride), (grid, self.extent), adds);
                        }
                    }
                }
            },
        );
    }
}

impl Patch {
    /// Transforms one block of channels. `grid` starts at the corner of the bordered grid, and its rows are `stride`
    /// apart. Frequencies that the patch does not need keep their old numbers.
    #[inline(always)]
    pub fn transform<V: Vocabulary>(
        self,
        cpu: V,
        grid: &[Block],
        stride: usize,
        spectrum: &mut [Block; FREQUENCIES],
    ) {
        // A patch with five points each way reads its fifth again as the sixth, which only the last frequency sees.
        let (last_row, last_column) = (4 + usize::from(self.is_tall), 4 + usize::from(self.is_wide));
        let mut lines = [&grid[..0]; SIDE];
        six_times!(row => lines[row] = &grid[(self.row + row.min(last_row)) * stride + self.column..][..=last_column]);
        for group in 0..BLOCK {
            let mut rows = [[Floats::splat(cpu, 0.0); SIDE]; SIDE];
            six_times!(row => {
                six_times!(column => rows[row][column] = Floats::load(cpu, &lines[row][column.min(last_column)][group]));
                rows[row] = transforms::of_inputs(rows[row]);
            });
            let [a, b, c, d, e, f] = rows;
            six_times!(column => if column <= last_column {
                let results = transforms::of_inputs([a[column], b[column], c[column], d[column], e[column], f[column]]);
                six_times!(row => spectrum[row * SIDE + column][group] = results[row].lanes());
            });
        }
    }

    /// Turns one group's products, which are `stride` apart, into the patch's points of `grid`. Products that the patch
    /// does not need hold old numbers, which reach only the outputs that it drops.
    #[inline(always)]
    fn restore<V: Vocabulary>(
        self,
        cpu: V,
        (products, stride): (&[Lanes<f32>], usize),
        (grid, extent): (&mut [Lanes<f32>], Extent),
        adds: bool,
    ) {
        let mut columns = [[Floats::splat(cpu, 0.0); 4]; SIDE];
        six_times!(column => if column < SIDE - 1 || self.is_wide {
            let mut values = [Floats::splat(cpu, 0.0); SIDE];
            six_times!(row => values[row] = Floats::load(cpu, &products[(row * SIDE + column) * stride]));
            columns[column] = transforms::of_products(values);
        });
        let [a, b, c, d, e, f] = columns;
        let height = (3 + usize::from(self.is_tall)).min(extent.height - self.row);
        let width = (3 + usize::from(self.is_wide)).min(extent.width - self.column);
        for row in 0..4 {
            if row < height {
                let values = transforms::of_products([a[row], b[row], c[row], d[row], e[row], f[row]]);
                let points = &mut grid[(self.row + row) * extent.width + self.column..][..width];
                for (column, &value) in values.iter().enumerate() {
                    if let Some(point) = points.get_mut(column) {
                        *point = if adds { value + Floats::load(cpu, point) } else { value }.lanes();
                    }
                }
            }
        }
    }
}
