//! The matrix product, which is where the time goes. Convolutions and attention all come down to it.
//!
//! A *panel* is up to `TILE_ROWS` rounded rows of inputs, by line and then by row. A *bundle* is the weights for
//! `TILE_GROUPS` groups of outputs. It opens with a line of starting sums for each group and a line of scales for each,
//! and goes on by line of the inputs, lane of that line, and group.

use std::ops::Range;

use bytemuck::{cast, cast_ref};

use super::rounding::{Line, Precision};
use crate::nn::simd::{ByteInputs, Floats, LANES, Lanes, Vocabulary};

/// The most rows and groups that any instruction set has in a tile.
pub const MAX_ROWS: usize = 13;
const MAX_GROUPS: usize = 2;

/// The lines of a bundle for inputs of this many lines.
pub fn bundle_len<V: Vocabulary>(lines: usize) -> usize {
    (2 + lines * LANES) * V::TILE_GROUPS
}

/// Some rows of a panel.
pub struct Tile<'a> {
    /// From the first line of the first row on.
    pub lines: &'a [Line],
    /// The value of one step in each row.
    pub steps: &'a [f32],
    /// Where the first row's result for the first group goes.
    pub place: usize,
}

/// Where results go: by group, `stride` apart, and then by row.
pub struct Target<'a> {
    pub lanes: &'a mut [Lanes<f32>],
    pub stride: usize,
    pub adds: bool,
}

/// Multiplies each tile with each bundle of `bundle_len` lines. The results of a bundle follow those of the one before.
#[inline(always)]
pub fn multiply<V: Vocabulary>(
    cpu: V,
    precision: Precision,
    tiles: &[Tile],
    bundles: &[Line],
    bundle_len: usize,
    target: Target,
) {
    match precision {
        Precision::Byte if const { V::BYTE_DOT.is_some() } => {
            multiply_in::<V, true>(cpu, tiles, bundles, bundle_len, target)
        }
        _ => multiply_in::<V, false>(cpu, tiles, bundles, bundle_len, target),
    }
}

#[inline(never)]
fn multiply_in<V: Vocabulary, const BYTES: bool>(
    cpu: V,
    tiles: &[Tile],
    bundles: &[Line],
    bundle_len: usize,
    Target { lanes, stride, adds }: Target,
) {
    // The weights outgrow the caches, so the tiles fetch the next bundle bit by bit while they use this one. A little
    // more than a line for each line read makes up for the header.
    let step = (size_of::<Line>() + 4).div_ceil(tiles.len().max(1));
    cpu.vectorize_on(
        (tiles, bundles),
        lanes,
        #[inline(always)]
        move |(tiles, bundles), lanes| {
            for (index, bundle) in bundles.chunks_exact(bundle_len).enumerate() {
                let mut ahead = Ahead { next: bundle.as_ptr_range().end.cast(), step };
                for tile in tiles {
                    let target = Target {
                        lanes: &mut lanes[index * V::TILE_GROUPS * stride + tile.place..],
                        stride,
                        adds,
                    };
                    macro_rules! by_rows {
                        ($($rows:literal)+) => {
                            match tile.steps.len() {
                                $($rows if const { $rows <= V::TILE_ROWS } => {
                                    multiply_tile::<V, BYTES, $rows>(cpu, tile, bundle, target, &mut ahead);
                                })+
                                rows => unreachable!("a tile of {rows} rows"),
                            }
                        };
                    }
                    by_rows!(1 2 3 4 5 6 7 8 9 10 11 12 13);
                }
            }
        },
    );
}

struct Ahead {
    /// This may point anywhere.
    next: *const u8,
    /// In bytes, for each line of weights that a tile reads.
    step: usize,
}

#[inline(always)]
fn multiply_tile<V: Vocabulary, const BYTES: bool, const ROWS: usize>(
    cpu: V,
    tile: &Tile,
    bundle: &[Line],
    Target { lanes, stride, adds }: Target,
    ahead: &mut Ahead,
) {
    let groups = V::TILE_GROUPS;
    let (header, weights) = bundle.split_at(2 * groups);
    let mut totals = [[cast(header[0].0), cast(header[groups - 1].0)]; ROWS];
    for (line, weights) in weights.chunks_exact(LANES * groups).enumerate() {
        let inputs = &tile.lines[line * V::TILE_ROWS..][..ROWS];
        for eight in 0..LANES / 2 {
            for _ in 0..2 * groups {
                cpu.prefetch(ahead.next);
                ahead.next = ahead.next.wrapping_add(ahead.step);
            }
            let weights = &weights[2 * eight * groups..][..2 * groups];
            if BYTES && V::BYTE_DOT == Some(ByteInputs::Short) {
                add_lanes::<V, BYTES, ROWS>(cpu, &mut totals, inputs, weights, eight, 0..2);
            } else {
                add_lanes::<V, BYTES, ROWS>(cpu, &mut totals, inputs, weights, eight, 0..1);
                add_lanes::<V, BYTES, ROWS>(cpu, &mut totals, inputs, weights, eight, 1..2);
            }
        }
    }
    let (first, second) = lanes.split_at_mut(if groups == 2 { stride } else { ROWS });
    store::<V, ROWS, 0>(cpu, &totals, (&header[groups], tile.steps), first, adds);
    if groups == 2 {
        store::<V, ROWS, 1>(cpu, &totals, (&header[3], tile.steps), second, adds);
    }
}

/// Scales one group's sums and stores them. The loops are kept short and without branches: unless the compiler unrolls
/// them, it keeps the sums in memory all along, at half the speed.
#[inline(always)]
fn store<V: Vocabulary, const ROWS: usize, const GROUP: usize>(
    cpu: V,
    totals: &[[V::Totals; MAX_GROUPS]; ROWS],
    (scale, steps): (&Lanes<f32>, &[f32]),
    lanes: &mut [Lanes<f32>],
    adds: bool,
) {
    let (scale, steps, lanes) = (Floats::load(cpu, scale), &steps[..ROWS], &mut lanes[..ROWS]);
    if adds {
        for row in 0..ROWS {
            let product = Floats::of_totals(cpu, totals[row][GROUP]) * scale;
            lanes[row] = Floats::load(cpu, &lanes[row]).plus(steps[row], product).lanes();
        }
    } else {
        for row in 0..ROWS {
            lanes[row] = (Floats::of_totals(cpu, totals[row][GROUP]) * scale * steps[row]).lanes();
        }
    }
}

/// Adds the products of one or both `halves` of eight bytes in each row's line.
#[inline(always)]
fn add_lanes<V: Vocabulary, const BYTES: bool, const ROWS: usize>(
    cpu: V,
    totals: &mut [[V::Totals; MAX_GROUPS]; ROWS],
    inputs: &[Line],
    weights: &[Line],
    eight: usize,
    halves: Range<usize>,
) {
    for row in 0..ROWS {
        let inputs = &cast_ref::<_, [[u8; 8]; 8]>(&inputs[row].0)[eight];
        for group in 0..V::TILE_GROUPS {
            let (total, half) = (&mut totals[row][group], halves.start);
            let first = weights[half * V::TILE_GROUPS + group].0;
            if BYTES {
                let mut partial =
                    cpu.dot(cpu.open(*total), cpu.splat(inputs, half), cpu.weights(cast(first)));
                if halves.len() == 2 {
                    let second = cpu.weights(cast(weights[V::TILE_GROUPS + group].0));
                    partial = cpu.dot(partial, cpu.splat(inputs, 1), second);
                }
                *total = cpu.close(*total, partial);
            } else {
                *total = cpu.dot_pairs(*total, cpu.splat_pair(inputs, half), cpu.pair_weights(cast(first)));
            }
        }
    }
}

/// Cuts `0..len` into as few panels as will do, as even as they can be.
pub fn panels<V: Vocabulary>(len: usize) -> impl ExactSizeIterator<Item = Range<usize>> + Clone {
    let count = len.div_ceil(V::TILE_ROWS);
    (0..count).map(move |panel| (panel * len).div_ceil(count)..((panel + 1) * len).div_ceil(count))
}
