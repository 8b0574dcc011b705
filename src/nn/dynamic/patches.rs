//! How a grid is cut into patches for Winograd's method, and the way of their numbers into frequencies and back.

use std::ops::Range;

use super::transforms::{self, SIDE};
use crate::nn::layer::Extent;
use crate::nn::simd::{Floats, Lanes, Vocabulary};

/// Three points each way, or four where it is tall or wide. On the smallest grids it may reach past the edge.
#[derive(Clone, Copy)]
pub struct Patch {
    row: usize,
    column: usize,
    is_tall: bool,
    is_wide: bool,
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

    /// The size of the grid with a border of zeros, wide enough for every patch to read six points each way.
    pub fn bordered(&self) -> Extent {
        Extent { width: self.extent.width + 5, height: self.extent.height + 5 }
    }
}

impl Patch {
    #[inline(always)]
    pub fn needs(self, frequency: usize) -> bool {
        (self.is_tall || frequency / SIDE < 5) && (self.is_wide || frequency % SIDE < 5)
    }

    /// Transforms the first `groups` of each point in a bordered grid, whose points are `stride` groups and whose rows
    /// are `width` points apart. `spectrum` gets those groups for each frequency.
    #[inline(always)]
    pub fn transform<V: Vocabulary>(
        self,
        cpu: V,
        grid: &[Lanes<f32>],
        [width, stride, groups]: [usize; 3],
        spectrum: &mut [Lanes<f32>],
    ) {
        let grid = &grid[(self.row * width + self.column) * stride..];
        for group in 0..groups {
            let (from, to) = ((&grid[group..], [width * stride, stride]), &mut spectrum[group..]);
            match self.is_tall || self.is_wide {
                true => transform_square::<V, 6>(cpu, from, to, groups),
                false => transform_square::<V, 5>(cpu, from, to, groups),
            }
        }
    }

    /// Turns one group's products, which are `stride` apart, into the patch's points of `grid`.
    #[inline(always)]
    pub fn restore<V: Vocabulary>(
        self,
        cpu: V,
        (products, stride): (&[Lanes<f32>], usize),
        (grid, extent): (&mut [Lanes<f32>], Extent),
        adds: bool,
    ) {
        let square = match self.is_tall || self.is_wide {
            true => restore_square::<V, 6>(cpu, products, stride),
            false => restore_square::<V, 5>(cpu, products, stride),
        };
        let rows = (3 + usize::from(self.is_tall)).min(extent.height - self.row);
        let columns = (3 + usize::from(self.is_wide)).min(extent.width - self.column);
        for (row, values) in square.iter().enumerate() {
            if row < rows {
                let points = &mut grid[(self.row + row) * extent.width + self.column..][..columns];
                for (column, &value) in values.iter().enumerate() {
                    if let Some(point) = points.get_mut(column) {
                        *point = if adds { value + Floats::load(cpu, point) } else { value }.lanes();
                    }
                }
            }
        }
    }
}

/// Loads `N` rows of `N` groups, with zeros for the rest of the square.
#[inline(always)]
fn load_row<V: Vocabulary, const N: usize>(cpu: V, lanes: &[Lanes<f32>], stride: usize) -> [Floats<V>; SIDE] {
    let mut row = [Floats::splat(cpu, 0.0); SIDE];
    for column in 0..N {
        row[column] = Floats::load(cpu, &lanes[column * stride]);
    }
    row
}

#[inline(always)]
fn transform_square<V: Vocabulary, const N: usize>(
    cpu: V,
    (points, [down, right]): (&[Lanes<f32>], [usize; 2]),
    spectrum: &mut [Lanes<f32>],
    stride: usize,
) {
    let mut rows = [[Floats::splat(cpu, 0.0); SIDE]; SIDE];
    for row in 0..N {
        rows[row] = transforms::of_inputs(load_row::<V, N>(cpu, &points[row * down..], right));
    }
    let [a, b, c, d, e, f] = rows;
    for column in 0..N {
        let results =
            transforms::of_inputs([a[column], b[column], c[column], d[column], e[column], f[column]]);
        for row in 0..N {
            spectrum[(row * SIDE + column) * stride] = results[row].lanes();
        }
    }
}

/// Products that the patch does not need hold old numbers, which reach only the outputs that it drops.
#[inline(always)]
fn restore_square<V: Vocabulary, const N: usize>(
    cpu: V,
    products: &[Lanes<f32>],
    stride: usize,
) -> [[Floats<V>; 4]; 4] {
    let mut columns = [[Floats::splat(cpu, 0.0); 4]; SIDE];
    for column in 0..N {
        columns[column] =
            transforms::of_products(load_row::<V, N>(cpu, &products[column * stride..], SIDE * stride));
    }
    let ([a, b, c, d, e, f], mut square) = (columns, [[Floats::splat(cpu, 0.0); 4]; 4]);
    for row in 0..4 {
        square[row] = transforms::of_products([a[row], b[row], c[row], d[row], e[row], f[row]]);
    }
    square
}
