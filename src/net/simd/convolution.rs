//! The convolution, for any instruction set. A tile is some points of one row of the board by some groups
//! of output channels, and its sums stay in registers.

use std::ops::Range;

use super::layout::{Filters, Grid, LANES, Quads, Sums};

/// What the convolution needs from an instruction set. Each word works on one group of output channels.
pub trait Vocabulary: Copy {
    /// A 32-bit sum for each channel.
    type Totals: Copy;
    /// The sums within one run of inputs.
    type Partial: Copy;
    type Inputs: Copy;
    type Weights: Copy;

    fn name(self) -> &'static str;
    /// Compiles `work`, and all that is inlined into it, for this instruction set.
    fn vectorize(self, work: impl FnOnce());
    /// Calls [`by_tiles`] with tiles that suit the registers.
    fn convolve(self, filters: &Filters, input: &Grid, sums: &mut Sums);
    /// Runs independent byte multiplies and returns the number of multiply-adds.
    fn spin(self, rounds: u64) -> Option<u64>;

    fn zero(self) -> Self::Totals;
    fn open(self, totals: Self::Totals) -> Self::Partial;
    fn splat(self, inputs: [u8; 4]) -> Self::Inputs;
    fn load(self, quads: &Quads) -> Self::Weights;
    fn dot(self, partial: Self::Partial, inputs: Self::Inputs, weights: Self::Weights) -> Self::Partial;
    fn close(self, totals: Self::Totals, partial: Self::Partial) -> Self::Totals;
    fn store(self, totals: Self::Totals) -> [i32; LANES];
    /// Rounds into 0..=127, with ties to even. Compilers do not vectorise this well.
    fn narrow(self, values: [f32; LANES]) -> [u8; LANES];
}

/// Where a tile starts.
#[derive(Clone, Copy)]
struct Corner {
    group: usize,
    row: usize,
    column: usize,
}

/// Convolves with tiles of `GROUPS` groups by `NARROW`, `MIDDLE` or `WIDE` points.
pub(super) fn by_tiles<
    V: Vocabulary,
    const GROUPS: usize,
    const NARROW: usize,
    const MIDDLE: usize,
    const WIDE: usize,
>(
    cpu: V,
    filters: &Filters,
    input: &Grid,
    sums: &mut Sums,
) {
    let tiles = [tile_for::<V, GROUPS, NARROW>, tile_for::<V, GROUPS, MIDDLE>, tile_for::<V, GROUPS, WIDE>];
    let [narrow, middle, wide] = tiles.map(|tile_for| tile_for(input.run, filters.side));
    for group in (0..filters.outputs / LANES).step_by(GROUPS) {
        for row in 0..input.lines {
            // A tile that reaches past its row writes rubbish, which the next row overwrites.
            let mut column = 0;
            while column < input.lines {
                let left = input.lines - column;
                let tiles_left = left.div_ceil(WIDE);
                let (tile, points) = if left <= tiles_left * NARROW {
                    (narrow, NARROW)
                } else if left <= tiles_left * MIDDLE {
                    (middle, MIDDLE)
                } else {
                    (wide, WIDE)
                };
                tile(cpu, filters, input, sums, Corner { group, row, column });
                column += points;
            }
        }
    }
}

type Tile<V> = fn(V, &Filters, &Grid, &mut Sums, Corner);

fn tile_for<V: Vocabulary, const GROUPS: usize, const POINTS: usize>(run: usize, side: usize) -> Tile<V> {
    match (run, side) {
        (32, 3) => tile::<V, GROUPS, POINTS, 32, 3>,
        (32, _) => tile::<V, GROUPS, POINTS, 32, 1>,
        (_, 3) => tile::<V, GROUPS, POINTS, 24, 3>,
        _ => tile::<V, GROUPS, POINTS, 24, 1>,
    }
}

fn tile<V: Vocabulary, const GROUPS: usize, const POINTS: usize, const RUN: usize, const SIDE: usize>(
    cpu: V,
    filters: &Filters,
    input: &Grid,
    sums: &mut Sums,
    Corner { group, row, column }: Corner,
) {
    cpu.vectorize(
        #[inline(always)]
        || {
            // The zeros around the board are skipped.
            let (is_first, is_last) = (column == 0, column + POINTS == input.lines);
            let rows =
                if SIDE == 1 { 0..1 } else { usize::from(row == 0)..3 - usize::from(row + 1 == input.lines) };
            let inset = usize::from(SIDE == 1);
            let mut totals = [[cpu.zero(); GROUPS]; POINTS];
            for sheet in 0..filters.inputs / RUN {
                for filter_row in rows.clone() {
                    let points = input.points::<RUN>(
                        sheet,
                        [row + filter_row + inset, column + inset],
                        POINTS + SIDE - 1,
                    );
                    let mut weights: [&[Quads]; GROUPS] = [&[]; GROUPS];
                    for (offset, weights) in weights.iter_mut().enumerate() {
                        *weights = filters.row::<RUN, SIDE>(group + offset, sheet, filter_row);
                    }
                    // Each range is a constant, so that its loop is unrolled.
                    if SIDE == 3 && is_first {
                        add_run(cpu, &mut totals, points, weights, 0, 1..POINTS);
                    } else {
                        add_run(cpu, &mut totals, points, weights, 0, 0..POINTS);
                    }
                    if SIDE == 3 {
                        add_run(cpu, &mut totals, points, weights, 1, 0..POINTS);
                        if is_last {
                            add_run(cpu, &mut totals, points, weights, 2, 0..POINTS - 1);
                        } else {
                            add_run(cpu, &mut totals, points, weights, 2, 0..POINTS);
                        }
                    }
                }
            }
            for offset in 0..GROUPS {
                let sums = sums.tile(group + offset, row * input.lines + column, POINTS);
                for (sums, totals) in sums.iter_mut().zip(&totals) {
                    sums.0 = cpu.store(totals[offset]);
                }
            }
        },
    );
}

/// Adds what one column of the filters makes of one run of inputs, for the points in `reach`.
#[inline(always)]
fn add_run<V: Vocabulary, const GROUPS: usize, const POINTS: usize, const RUN: usize>(
    cpu: V,
    totals: &mut [[V::Totals; GROUPS]; POINTS],
    points: &[[u8; RUN]],
    filters: [&[Quads]; GROUPS],
    column: usize,
    reach: Range<usize>,
) {
    let mut partials = [[cpu.open(cpu.zero()); GROUPS]; POINTS];
    for point in reach.clone() {
        for group in 0..GROUPS {
            partials[point][group] = cpu.open(totals[point][group]);
        }
    }
    for quad in 0..RUN / 4 {
        let at = column * RUN / 4 + quad;
        let mut weights = [cpu.load(&filters[0][at]); GROUPS];
        for group in 1..GROUPS {
            weights[group] = cpu.load(&filters[group][at]);
        }
        for point in reach.clone() {
            let inputs = cpu.splat(points[point + column].as_chunks().0[quad]);
            for (partial, weights) in partials[point].iter_mut().zip(weights) {
                *partial = cpu.dot(*partial, inputs, weights);
            }
        }
    }
    for point in reach {
        for group in 0..GROUPS {
            totals[point][group] = cpu.close(totals[point][group], partials[point][group]);
        }
    }
}
