//! The convolution by its definition, in bytes. A tile is some points of one row of the board by some
//! groups of output channels, and its sums stay in registers.

use std::ops::Range;

use super::layout::{Filters, Grid, Sums};
use crate::nn::layer::Extent;
use crate::nn::simd::{Aligned, LANES, Vocabulary};

/// By row, sheet, column and quad: the weights for the output channels of a tile.
type Bundle<V, const GROUPS: usize> = [Aligned<[<V as Vocabulary>::Weights; GROUPS]>];

/// Tiles side by side.
struct Stretch {
    side: usize,
    group: usize,
    row: usize,
    columns: Range<usize>,
}

/// Convolves with tiles of `GROUPS` groups by `A`, `B` or `C` points, in rising order.
pub(super) fn convolve<V: Vocabulary, const GROUPS: usize, const A: usize, const B: usize, const C: usize>(
    cpu: V,
    filters: &Filters,
    input: &Grid,
    sums: &mut Sums,
) {
    let kernel = |points: usize| match input.run {
        32 if points == A => tiles::<V, GROUPS, A, 32>,
        32 if points == B => tiles::<V, GROUPS, B, 32>,
        32 => tiles::<V, GROUPS, C, 32>,
        _ if points == A => tiles::<V, GROUPS, A, 24>,
        _ if points == B => tiles::<V, GROUPS, B, 24>,
        _ => tiles::<V, GROUPS, C, 24>,
    };
    let (broad, split, slim) = cover(input.extent.width, [A, B, C]);
    let (broad, slim, side) = (kernel(broad), kernel(slim), filters.side);
    let weights = filters.arranged.get_or(|| arrange::<V, GROUPS>(cpu, filters, input.run));
    for (bundle, group) in weights.chunks(side * side * filters.inputs / 4).zip((0..).step_by(GROUPS)) {
        // A tile that reaches past its row writes rubbish, which the next row overwrites.
        for row in 0..input.extent.height {
            if split > 0 {
                broad(cpu, bundle, input, sums, Stretch { side, group, row, columns: 0..split });
            }
            slim(cpu, bundle, input, sums, Stretch { side, group, row, columns: split..input.extent.width });
        }
    }
}

/// Covers a row with as few tiles as it can, as even as they can be. Returns the width of the first ones,
/// where they end, and the width of the others. The last may reach past the end.
#[inline(always)]
fn cover(len: usize, widths @ [.., widest]: [usize; 3]) -> (usize, usize, usize) {
    let count = len.div_ceil(widest);
    let at_least = |points| widths.into_iter().find(|&width| width >= points).unwrap_or(widest);
    let (broad, slim) = (at_least(len.div_ceil(count)), at_least(len / count));
    (broad, len.saturating_sub(count * slim).div_ceil((broad - slim).max(1)) * broad, slim)
}

fn arrange<V: Vocabulary, const GROUPS: usize>(
    cpu: V,
    filters: &Filters,
    run: usize,
) -> Vec<Aligned<[V::Weights; GROUPS]>> {
    let mut arranged = Vec::new();
    for output in (0..filters.outputs).step_by(GROUPS * LANES) {
        for row in 0..filters.side {
            for sheet in (0..filters.inputs).step_by(run) {
                for column in 0..filters.side {
                    arranged.extend((sheet / 4..(sheet + run) / 4).map(|quad| {
                        let of = |output| filters.tap(output, row, column).as_chunks().0[quad];
                        Aligned(std::array::from_fn(|group| {
                            cpu.weights(std::array::from_fn(|lane| of(output + group * LANES + lane)))
                        }))
                    }));
                }
            }
        }
    }
    arranged
}

fn tiles<V: Vocabulary, const GROUPS: usize, const POINTS: usize, const RUN: usize>(
    cpu: V,
    bundle: &Bundle<V, GROUPS>,
    input: &Grid,
    sums: &mut Sums,
    Stretch { side, group, row, columns }: Stretch,
) {
    cpu.vectorize(
        #[inline(always)]
        move || {
            let (Extent { width, height }, sheets) = (input.extent, input.sheets());
            let sums = sums.row::<GROUPS>(group, row * width);
            let mut column = columns.start;
            while column < columns.end {
                let mut totals = [[cpu.zero(); GROUPS]; POINTS];
                if side == 1 {
                    for (sheet, weights) in bundle.chunks_exact(RUN / 4).enumerate() {
                        let points = input.points::<RUN>(sheet, [row + 1, column + 1], POINTS);
                        add_run(cpu, &mut totals, points, weights, 0..POINTS);
                    }
                } else {
                    // The zeros around the board are skipped.
                    let (is_first, is_last) = (column == 0, column + POINTS == width);
                    for filter_row in usize::from(row == 0)..3 - usize::from(row + 1 == height) {
                        for sheet in 0..sheets {
                            let points = input.points::<RUN>(sheet, [row + filter_row, column], POINTS + 2);
                            let weights =
                                &bundle[(filter_row * sheets + sheet) * 3 * (RUN / 4)..][..3 * RUN / 4];
                            for tap in 0..3 {
                                let (points, weights) = (&points[tap..], &weights[tap * (RUN / 4)..]);
                                // Each reach is a constant, so that its loop is unrolled.
                                if tap == 0 && is_first {
                                    add_run(cpu, &mut totals, points, weights, 1..POINTS);
                                } else if tap == 2 && is_last {
                                    add_run(cpu, &mut totals, points, weights, 0..POINTS - 1);
                                } else {
                                    add_run(cpu, &mut totals, points, weights, 0..POINTS);
                                }
                            }
                        }
                    }
                }
                for group in 0..GROUPS {
                    let sums = &mut sums[group][column..column + POINTS];
                    for point in 0..POINTS {
                        sums[point].0 = cpu.store(totals[point][group]);
                    }
                }
                column += POINTS;
            }
        },
    );
}

/// Adds what the filters make of one run of inputs, for the points in `reach`.
#[inline(always)]
fn add_run<V: Vocabulary, const GROUPS: usize, const POINTS: usize, const RUN: usize>(
    cpu: V,
    totals: &mut [[V::Totals; GROUPS]; POINTS],
    points: &[[u8; RUN]],
    weights: &Bundle<V, GROUPS>,
    reach: Range<usize>,
) {
    let (points, weights) = (&points[..POINTS], &weights[..RUN / 4]);
    let mut partials = [[cpu.open(cpu.zero()); GROUPS]; POINTS];
    for point in reach.clone() {
        for group in 0..GROUPS {
            partials[point][group] = cpu.open(totals[point][group]);
        }
    }
    for eight in 0..RUN / 8 {
        add_quad(cpu, &mut partials, points, &weights[2 * eight].0, [eight, 0], reach.clone());
        add_quad(cpu, &mut partials, points, &weights[2 * eight + 1].0, [eight, 1], reach.clone());
    }
    for point in reach {
        for group in 0..GROUPS {
            totals[point][group] = cpu.close(totals[point][group], partials[point][group]);
        }
    }
}

#[inline(always)]
fn add_quad<V: Vocabulary, const GROUPS: usize, const POINTS: usize, const RUN: usize>(
    cpu: V,
    partials: &mut [[V::Partial; GROUPS]; POINTS],
    points: &[[u8; RUN]],
    weights: &[V::Weights; GROUPS],
    [eight, quad]: [usize; 2],
    reach: Range<usize>,
) {
    for point in reach {
        let inputs = cpu.splat(&points[point].as_chunks().0[eight], quad);
        for group in 0..GROUPS {
            partials[point][group] = cpu.dot(partials[point][group], inputs, weights[group]);
        }
    }
}
