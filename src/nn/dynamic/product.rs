//! The matrix product, which is where the time goes. Convolutions and attention all come down to it.
//!
//! A *panel* is up to `TILE_ROWS` rounded rows of inputs, by line and then by row. A *bundle* is the weights for
//! `TILE_GROUPS` groups of outputs. It opens with a line of starting sums for each group and a line of scales for each,
//! and goes on by line of the inputs, lane of that line, and group.

use bytemuck::{cast, cast_ref};

use super::rounding::{Line, Precision};
use crate::nn::simd::{Floats, LANES, Lanes, Vocabulary};

/// The most rows and groups that any instruction set has in a tile.
pub const MAX_ROWS: usize = 13;
const MAX_GROUPS: usize = 2;

/// The lines of a bundle for inputs of this many lines.
pub fn bundle_len<V: Vocabulary>(lines: usize) -> usize {
    (2 + lines * LANES) * V::TILE_GROUPS
}

/// Some rows of a panel.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    /// From the first line of the first row on.
    pub lines: &'a [Line],
    /// The value of one step in each row.
    pub steps: &'a [f32],
}

/// Where results go: by group, `stride` apart, and then by row.
pub struct Target<'a> {
    pub lanes: &'a mut [Lanes<f32>],
    pub stride: usize,
    pub adds: bool,
}

/// The weights outgrow the caches, so each bundle is fetched bit by bit while the one before it is used.
pub struct Ahead {
    /// This may point anywhere.
    next: *const u8,
    /// In bytes, for each line of weights that a tile reads.
    step: usize,
}

impl Ahead {
    /// Fetches what follows `bundle` while this many tiles use it.
    pub fn after(bundle: &[Line], tiles: usize) -> Self {
        Self { next: bundle.as_ptr_range().end.cast(), step: (size_of::<Line>() + 4).div_ceil(tiles) }
    }

    /// For weights that are in the cache already.
    pub fn nowhere(bundle: &[Line]) -> Self {
        Self { next: bundle.as_ptr().cast(), step: 0 }
    }
}

#[inline(always)]
pub fn multiply<V: Vocabulary>(
    cpu: V,
    precision: Precision,
    rows: Rows,
    bundle: &[Line],
    target: Target,
    ahead: &mut Ahead,
) {
    macro_rules! by_rows {
        ($($count:literal)+) => {
            match rows.steps.len() {
                $($count if const { $count <= V::TILE_ROWS } => match precision {
                    Precision::Byte if const { V::BYTE_DOT.is_some() } => {
                        tile::<V, true, $count>(cpu, rows, bundle, target, ahead);
                    }
                    _ => tile::<V, false, $count>(cpu, rows, bundle, target, ahead),
                },)+
                count => debug_assert_eq!(count, 0),
            }
        };
    }
    by_rows!(1 2 3 4 5 6 7 8 9 10 11 12 13);
}

#[inline(never)]
fn tile<V: Vocabulary, const BYTES: bool, const ROWS: usize>(
    cpu: V,
    rows: Rows,
    bundle: &[Line],
    Target { lanes, stride, adds }: Target,
    ahead: &mut Ahead,
) {
    cpu.vectorize_on(
        (rows, bundle),
        lanes,
        #[inline(always)]
        move |(rows, bundle), lanes| {
            let groups = V::TILE_GROUPS;
            let (header, weights) = bundle.split_at(2 * groups);
            let (mut next, step) = (ahead.next, ahead.step);
            let mut totals = [[cast(header[0].0), cast(header[groups - 1].0)]; ROWS];
            for (line, weights) in weights.chunks_exact(LANES * groups).enumerate() {
                let inputs = &rows.lines[line * V::TILE_ROWS..][..ROWS];
                for eight in 0..LANES / 2 {
                    for _ in 0..2 * groups {
                        cpu.prefetch(next);
                        next = next.wrapping_add(step);
                    }
                    add_lane::<V, BYTES, ROWS>(cpu, &mut totals, inputs, weights, eight, 0);
                    add_lane::<V, BYTES, ROWS>(cpu, &mut totals, inputs, weights, eight, 1);
                }
            }
            ahead.next = next;
            let steps = &rows.steps[..ROWS];
            for group in 0..groups {
                let (scale, lanes) =
                    (Floats::load(cpu, &header[groups + group]), &mut lanes[group * stride..][..ROWS]);
                if adds {
                    for row in 0..ROWS {
                        let product = Floats::of_totals(cpu, totals[row][group]) * scale;
                        lanes[row] = Floats::load(cpu, &lanes[row]).plus(steps[row], product).lanes();
                    }
                } else {
                    for row in 0..ROWS {
                        lanes[row] =
                            (Floats::of_totals(cpu, totals[row][group]) * scale * steps[row]).lanes();
                    }
                }
            }
        },
    );
}

/// Adds the products of one lane of each row's line, which is one `half` of eight bytes.
#[inline(always)]
fn add_lane<V: Vocabulary, const BYTES: bool, const ROWS: usize>(
    cpu: V,
    totals: &mut [[V::Totals; MAX_GROUPS]; ROWS],
    inputs: &[Line],
    weights: &[Line],
    eight: usize,
    half: usize,
) {
    let weights = &weights[(2 * eight + half) * V::TILE_GROUPS..][..V::TILE_GROUPS];
    for row in 0..ROWS {
        let inputs = &cast_ref::<_, [[u8; 8]; 8]>(&inputs[row].0)[eight];
        for (total, weights) in totals[row].iter_mut().zip(weights) {
            *total = if BYTES {
                cpu.close(
                    *total,
                    cpu.dot(cpu.open(*total), cpu.splat(inputs, half), cpu.weights(cast(weights.0))),
                )
            } else {
                cpu.dot_pairs(*total, cpu.splat_pair(inputs, half), cpu.pair_weights(cast(weights.0)))
            };
        }
    }
}

/// Cuts `0..len` into as few panels as will do, as even as they can be.
pub fn panels<V: Vocabulary>(len: usize) -> impl ExactSizeIterator<Item = std::ops::Range<usize>> + Clone {
    let count = len.div_ceil(V::TILE_ROWS);
    (0..count).map(move |panel| (panel * len).div_ceil(count)..((panel + 1) * len).div_ceil(count))
}
