//! Float 3x3 convolutions and their gradients, for training on a CPU. `winograd.py` builds and calls this.
//!
//! The method is Winograd's F(5x5, 3x3), at the points 0, ±1, ±2 and ±1/2: a tile of 5x5 outputs takes 49
//! multiplications for each pair of channels, where the definition takes 225.
//!
//! Images are indexed by position, row, column and channel. Filters and their gradients are indexed by
//! a group of 16 outputs, the input, the 9 taps and the output within its group.

#![allow(clippy::needless_range_loop, reason = "loops over constant ranges are the ones that get unrolled")]

use std::array::from_fn;
use std::cell::Cell;
use std::ops::Range;
use std::slice;

const GROUP: usize = 16;
const LANES: usize = if cfg!(target_feature = "avx512f") { 16 } else { 8 };
/// How many rows and groups of a matrix product are kept in registers at a time.
const ROWS: usize = if cfg!(target_feature = "avx512f") { 8 } else { 6 };
const WIDE: usize = if cfg!(target_feature = "avx512f") { 3 } else { 1 };
/// How many tiles are transformed and multiplied as one chunk.
const CHUNK: usize = 48;
const POINTS: usize = 49;

/// A row for each of the points 0, 1, 2 and 1/2. That of a point's negative has its odd columns negated.
type Table<const N: usize> = [[f32; N]; 4];
const POWERS: Table<5> =
    [[1.0, 0.0, 0.0, 0.0, 0.0], [1.0; 5], [1.0, 2.0, 4.0, 8.0, 16.0], [1.0, 0.5, 0.25, 0.125, 0.0625]];
/// The polynomials that vanish at all other points. The filters are divided by their values at their own.
const LAGRANGE: Table<7> = [
    [-1.0, 0.0, 5.25, 0.0, -5.25, 0.0, 1.0],
    [0.0, 1.0, 1.0, -4.25, -4.25, 1.0, 1.0],
    [0.0, 0.5, 0.25, -2.5, -1.25, 2.0, 1.0],
    [0.0, 2.0, 4.0, -2.5, -5.0, 0.5, 1.0],
];

/// The powers of each point, over that value.
const TAPS: Table<3> = [
    [-1.0, 0.0, 0.0],
    [-2.0 / 9.0; 3],
    [1.0 / 90.0, 2.0 / 90.0, 4.0 / 90.0],
    [32.0 / 45.0, 16.0 / 45.0, 8.0 / 45.0],
];

thread_local! {
    /// This memory is kept from call to call, so that it stays in the cache.
    static SCRATCH: Cell<[Vec<f32>; 4]> = Cell::default();
}

type Lanes = [f32; LANES];
type Group = [f32; GROUP];

#[inline(always)]
fn add_scaled<const N: usize>(sum: [f32; N], factor: f32, x: [f32; N]) -> [f32; N] {
    from_fn(|lane| x[lane].mul_add(factor, sum[lane]))
}

/// Zeros among the factors cost nothing, since the tables are known when this is compiled.
#[inline(always)]
fn combine<const N: usize>(factor: impl Fn(usize) -> f32, term: impl Fn(usize) -> Lanes) -> Lanes {
    let mut sum = [-0.0; LANES];
    for index in 0..N {
        if factor(index) != 0.0 {
            sum = add_scaled(sum, factor(index), term(index));
        }
    }
    sum
}

/// Transforms one line of a tile to its values at the seven points.
#[inline(always)]
fn spread<const N: usize>(table: Table<N>, line: [Lanes; N]) -> [Lanes; 7] {
    let mut at = [combine::<N>(|k| table[0][k], |k| line[k]); 7];
    for pair in 0..3 {
        let row = table[pair + 1];
        let even = combine::<N>(|k| if k % 2 == 0 { row[k] } else { 0.0 }, |k| line[k]);
        let odd = combine::<N>(|k| if k % 2 == 1 { row[k] } else { 0.0 }, |k| line[k]);
        (at[2 * pair + 1], at[2 * pair + 2]) = (add_scaled(even, 1.0, odd), add_scaled(even, -1.0, odd));
    }
    at
}

/// The transpose of `spread`.
#[inline(always)]
fn gather<const N: usize>(table: Table<N>, at: [Lanes; 7]) -> [Lanes; N] {
    let with = |sign| {
        [
            at[0],
            add_scaled(at[1], sign, at[2]),
            add_scaled(at[3], sign, at[4]),
            add_scaled(at[5], sign, at[6]),
        ]
    };
    let by_parity = [with(1.0), with(-1.0)];
    let mut line = [[0.0; LANES]; N];
    for k in 0..N {
        line[k] = combine::<4>(|row| table[row][k], |row| by_parity[k % 2][row]);
    }
    line
}

/// The shape of a convolution.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Shape {
    positions: usize,
    size: usize,
    inputs: usize,
    outputs: usize,
}

impl Shape {
    fn len(self, channels: usize) -> usize {
        self.positions * self.size * self.size * channels
    }

    fn chunks(self) -> impl Iterator<Item = Vec<Tile>> {
        let (size, across) = (self.size, self.size.div_ceil(5));
        let (each, all) = (across * across, self.positions * across * across);
        let tile =
            move |n| Tile { size, position: n / each, row: n % each / across * 5, column: n % across * 5 };
        (0..all).step_by(CHUNK).map(move |first| (first..all.min(first + CHUNK)).map(tile).collect())
    }
}

#[derive(Clone, Copy)]
struct Tile {
    size: usize,
    position: usize,
    row: usize,
    column: usize,
}

impl Tile {
    /// The index of a point of the `N` by `N` square around the tile, unless that is off the board.
    #[inline(always)]
    fn point<const N: usize>(self, row: usize, column: usize) -> Option<usize> {
        let [row, column] = [self.row + row, self.column + column].map(|at| at.wrapping_sub((N - 5) / 2));
        (row < self.size && column < self.size)
            .then(|| (self.position * self.size + row) * self.size + column)
    }
}

/// A matrix at each of the 49 points, with a row for each tile of a chunk or for each filter's group.
#[repr(C, align(64))]
struct Spectrum<'a> {
    /// A square that is transformed along its rows only.
    halfway: [[Lanes; 7]; 7],
    floats: &'a mut [f32],
    channels: usize,
    stride: usize,
}

impl<'a> Spectrum<'a> {
    /// The matrices are not cleared: they start with whatever was in `memory`.
    fn new(memory: &'a mut Vec<f32>, rows: usize, channels: usize) -> Self {
        // The gap keeps the matrices of different points from competing for the same sets of the cache.
        let stride = rows * channels + GROUP;
        memory.resize(memory.len().max(POINTS * stride + GROUP), 0.0);
        let skip = memory.as_ptr().align_offset(size_of::<Group>());
        Self {
            floats: &mut memory[skip..][..POINTS * stride],
            channels,
            stride,
            halfway: [[[0.0; LANES]; 7]; 7],
        }
    }

    fn matrices(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.floats.chunks_exact_mut(self.stride)
    }

    /// Sets the lanes with this index in each matrix, from a square of values by row and column.
    #[inline(always)]
    fn put<const N: usize>(&mut self, table: Table<N>, index: usize, square: impl Fn(usize, usize) -> Lanes) {
        let (spectrum, stride) = (self.floats.as_chunks_mut::<LANES>().0, self.stride / LANES);
        let rows = &mut self.halfway;
        for (row, spread_row) in rows[..N].iter_mut().enumerate() {
            let mut line = [[0.0; LANES]; N];
            line.iter_mut().enumerate().for_each(|(column, value)| *value = square(row, column));
            *spread_row = spread(table, line);
        }
        for column in 0..7 {
            for (row, &value) in spread(table, from_fn(|row| rows[row][column])).iter().enumerate() {
                spectrum[(7 * row + column) * stride + index] = value;
            }
        }
    }

    /// The transpose of `put`.
    #[inline(always)]
    fn take<const N: usize>(
        &mut self,
        table: Table<N>,
        index: usize,
        mut square: impl FnMut(usize, usize, Lanes),
    ) {
        let (spectrum, stride) = (self.floats.as_chunks::<LANES>().0, self.stride / LANES);
        let rows = &mut self.halfway;
        for (row, gathered) in rows.iter_mut().enumerate() {
            let at = |column| spectrum[(7 * row + column) * stride + index];
            gathered[..N].copy_from_slice(&gather(table, [at(0), at(1), at(2), at(3), at(4), at(5), at(6)]));
        }
        for column in 0..N {
            for (row, &value) in gather(table, from_fn(|row| rows[row][column])).iter().enumerate() {
                square(row, column, value);
            }
        }
    }

    fn of_filters(memory: &'a mut Vec<f32>, filters: &[f32]) -> Self {
        let mut spectrum = Self::new(memory, filters.len() / (9 * GROUP), GROUP);
        let filters = filters.as_chunks::<LANES>().0;
        for index in 0..filters.len() / 9 {
            spectrum.put(TAPS, index, |row, column| filters[tap(index, row, column)]);
        }
        spectrum
    }

    #[inline(always)]
    fn read<const N: usize>(&mut self, table: Table<N>, tiles: &[Tile], image: &[f32]) {
        let (image, width) = (image.as_chunks::<LANES>().0, self.channels / LANES);
        // Known zeros would be written in pieces, and stall the load that follows.
        let off_board = std::hint::black_box(&[0.0; LANES]);
        for (number, tile) in tiles.iter().enumerate() {
            for part in 0..width {
                self.put(table, number * width + part, |row, column| {
                    *tile.point::<N>(row, column).map_or(off_board, |at| &image[at * width + part])
                });
            }
        }
    }

    /// `put` gets the position, the lanes' index in a point and in the image, and their values.
    #[inline(always)]
    fn write<const N: usize>(
        &mut self,
        table: Table<N>,
        tiles: &[Tile],
        mut put: impl FnMut(usize, usize, usize, Lanes),
    ) {
        let width = self.channels / LANES;
        for (number, tile) in tiles.iter().enumerate() {
            for part in 0..width {
                self.take(table, number * width + part, |row, column, value| {
                    if let Some(at) = tile.point::<N>(row, column) {
                        put(tile.position, part, at * width + part, value);
                    }
                });
            }
        }
    }
}

/// Where a tap is among the filters' lanes, for those with this index in a matrix.
fn tap(index: usize, row: usize, column: usize) -> usize {
    const PARTS: usize = GROUP / LANES;
    (index / PARTS * 9 + 3 * row + column) * PARTS + index % PARTS
}

/// Adds the product of a column and a row.
#[inline(always)]
fn add_product<const R: usize, const W: usize>(
    sums: &mut [[Group; W]; R],
    column: impl Fn(usize) -> f32,
    row: [Group; W],
) {
    for at in 0..R {
        for group in 0..W {
            sums[at][group] = add_scaled(sums[at][group], column(at), row[group]);
        }
    }
}

/// Multiplies `from` by the filters, at each point.
#[inline(never)]
fn multiply(from: &mut Spectrum, filters: &mut Spectrum, to: &mut Spectrum, tiles: usize) {
    let (inputs, groups) = (from.channels, to.channels / GROUP);
    let wide = groups / WIDE * WIDE;
    for ((from, to), filters) in from.matrices().zip(to.matrices()).zip(filters.matrices()) {
        let (to, filters) = (to.as_chunks_mut().0, filters.as_chunks().0);
        for first in (0..tiles).step_by(ROWS) {
            let (rows, to) =
                (from_fn(|row| &from[(first + row) * inputs..][..inputs]), &mut to[first * groups..]);
            for group in (0..wide).step_by(WIDE) {
                multiply_rows::<WIDE>(rows, &filters[group * inputs..], &mut to[group..], groups);
            }
            for group in wide..groups {
                multiply_rows::<1>(rows, &filters[group * inputs..], &mut to[group..], groups);
            }
        }
    }
}

/// Does that for the first `W` groups.
#[inline(always)]
fn multiply_rows<const W: usize>(rows: [&[f32]; ROWS], filters: &[Group], to: &mut [Group], groups: usize) {
    let inputs = rows[0].len();
    let panels: [_; W] = from_fn(|group| &filters[group * inputs..][..inputs]);
    let mut sums = [[[0.0; GROUP]; W]; ROWS];
    for input in 0..inputs {
        add_product(&mut sums, |row| rows[row][input], from_fn(|group| panels[group][input]));
    }
    for row in 0..ROWS {
        to[row * groups..][..W].copy_from_slice(&sums[row]);
    }
}

/// At each point, adds the transpose of `input` times `output` to the filters' gradient.
#[inline(never)]
fn correlate(input: &mut Spectrum, output: &mut Spectrum, gradient: &mut Spectrum, tiles: usize) {
    let (inputs, groups) = (input.channels, output.channels / GROUP);
    let wide = groups / WIDE * WIDE;
    for ((input, output), gradient) in input.matrices().zip(output.matrices()).zip(gradient.matrices()) {
        let (outputs, gradient) = (output.as_chunks().0.chunks_exact(groups), gradient.as_chunks_mut().0);
        let pairs = input.chunks_exact(inputs).zip(outputs).take(tiles);
        for group in (0..wide).step_by(WIDE) {
            let done = add_products::<ROWS, WIDE>(gradient, group, 0..inputs, pairs.clone());
            add_products::<2, WIDE>(gradient, group, done..inputs, pairs.clone());
        }
        for group in wide..groups {
            let done = add_products::<ROWS, 1>(gradient, group, 0..inputs, pairs.clone());
            add_products::<2, 1>(gradient, group, done..inputs, pairs.clone());
        }
    }
}

/// Works on `W` groups from `group` on, and on `R` of the inputs at a time. Returns where it stopped.
#[inline(always)]
fn add_products<'a, const R: usize, const W: usize>(
    gradient: &mut [Group],
    group: usize,
    Range { start: mut first, end: inputs }: Range<usize>,
    pairs: impl Iterator<Item = (&'a [f32], &'a [Group])> + Clone,
) -> usize {
    while first + R <= inputs {
        let at = |row: usize, next: usize| (group + next) * inputs + first + row;
        let mut sums = [[[0.0; GROUP]; W]; R];
        for (input, output) in pairs.clone() {
            let (input, output) = (&input[first..first + R], &output[group..group + W]);
            add_product(&mut sums, |row| input[row], from_fn(|next| output[next]));
        }
        for row in 0..R {
            for next in 0..W {
                gradient[at(row, next)] = add_scaled(gradient[at(row, next)], 1.0, sums[row][next]);
            }
        }
        first += R;
    }
    first
}

/// Sets `y` to the convolution of `x`, plus each position's `bias` and `residual`, and to `floor` at least.
///
/// # Safety
///
/// Each pointer has as many floats behind it as `shape` needs, and `y` overlaps no other. `residual` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forward(
    shape: Shape,
    x: *const f32,
    filters: *const f32,
    bias: *const f32,
    residual: *const f32,
    y: *mut f32,
    floor: f32,
) {
    let Shape { positions, inputs, outputs, .. } = shape;
    // SAFETY: the caller vouches for the lengths.
    let (x, filters, bias, residual, y) = unsafe {
        (
            slice::from_raw_parts(x, shape.len(inputs)),
            slice::from_raw_parts(filters, 9 * inputs * outputs),
            slice::from_raw_parts(bias, positions * outputs).as_chunks().0,
            (!residual.is_null()).then(|| slice::from_raw_parts(residual, shape.len(outputs)).as_chunks().0),
            slice::from_raw_parts_mut(y, shape.len(outputs)).as_chunks_mut::<LANES>().0,
        )
    };
    let mut scratch = SCRATCH.take();
    let [a, b, c, _] = &mut scratch;
    let (mut before, mut after) = (Spectrum::new(a, CHUNK, inputs), Spectrum::new(b, CHUNK, outputs));
    let mut filters = Spectrum::of_filters(c, filters);
    for tiles in shape.chunks() {
        before.read(LAGRANGE, &tiles, x);
        multiply(&mut before, &mut filters, &mut after, tiles.len());
        after.write(POWERS, &tiles, |position, part, at, value| {
            let value = add_scaled(value, 1.0, bias[position * (outputs / LANES) + part]);
            let value = residual.map_or(value, |residual| add_scaled(value, 1.0, residual[at]));
            y[at] = from_fn(|lane| if value[lane] > floor { value[lane] } else { floor });
        });
    }
    SCRATCH.set(scratch);
}

/// Adds to the gradient of `x`, and sets that of the filters. `reversed` are the filters with inputs and outputs swapped.
///
/// # Safety
///
/// Each pointer has as many floats behind it as `shape` needs, and those that are written overlap no other.
/// `x_gradient` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn backward(
    shape: Shape,
    x: *const f32,
    reversed: *const f32,
    y_gradient: *const f32,
    x_gradient: *mut f32,
    filter_gradient: *mut f32,
) {
    let Shape { inputs, outputs, .. } = shape;
    // SAFETY: the caller vouches for the lengths.
    let (x, reversed, y_gradient, mut x_gradient, filter_gradient) = unsafe {
        (
            slice::from_raw_parts(x, shape.len(inputs)),
            slice::from_raw_parts(reversed, 9 * inputs * outputs),
            slice::from_raw_parts(y_gradient, shape.len(outputs)),
            (!x_gradient.is_null())
                .then(|| slice::from_raw_parts_mut(x_gradient, shape.len(inputs)).as_chunks_mut::<LANES>().0),
            slice::from_raw_parts_mut(filter_gradient, 9 * inputs * outputs).as_chunks_mut::<LANES>().0,
        )
    };
    let mut scratch = SCRATCH.take();
    let [a, b, c, d] = &mut scratch;
    let (mut before, mut after) = (Spectrum::new(a, CHUNK, inputs), Spectrum::new(b, CHUNK, outputs));
    let (mut reversed, mut sums) = (Spectrum::of_filters(c, reversed), Spectrum::new(d, inputs, outputs));
    sums.floats.fill(0.0);
    for tiles in shape.chunks() {
        before.read(LAGRANGE, &tiles, x);
        after.read(POWERS, &tiles, y_gradient);
        correlate(&mut before, &mut after, &mut sums, tiles.len());
        if let Some(sums) = &mut x_gradient {
            multiply(&mut after, &mut reversed, &mut before, tiles.len());
            before.write(LAGRANGE, &tiles, |_, _, at, value| sums[at] = add_scaled(sums[at], 1.0, value));
        }
    }
    for index in 0..inputs * outputs / LANES {
        sums.take(TAPS, index, |row, column, value| filter_gradient[tap(index, row, column)] = value);
    }
    SCRATCH.set(scratch);
}
