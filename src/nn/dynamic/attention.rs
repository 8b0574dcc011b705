//! Attention as two matrix products in 16 bits, with the keys and then the values in the place of weights. A panel
//! of queries goes through both before the next one starts, so that its scores stay in the nearest cache.

use std::f32::consts::LOG2_E;

use super::crew::{Crew, Scratch};
use super::product::{MAX_ROWS, Target, Tile, bundle_len, multiply, panels};
use super::rounding::{Line, Precision, TINY, measure, word_levels, words};
use crate::nn::layer::{self, Extent};
use crate::nn::simd::{Aligned, Floats, LANES, Lanes, Vocabulary};
use crate::nn::slots::{Channels, Slots, channels};

pub struct Attention {
    plain: layer::Attention,
    /// For a step right and a step down, the cosines and the sines of `rotation`.
    turns: [[Channels; 2]; 2],
}

/// One head of one sample in a tensor.
#[derive(Clone, Copy)]
struct Head<'a> {
    lanes: &'a [Lanes<f32>],
    /// From one group to the next.
    stride: usize,
}

/// Turns each pair `[x, y]` of lanes by the angle whose cosine and sine are given.
#[inline(always)]
fn turned<V: Vocabulary>([x, y]: [Floats<V>; 2], [cos, sin]: [Floats<V>; 2]) -> [Floats<V>; 2] {
    [x * cos - y * sin, x.mul_add(sin, y * cos)]
}

impl Attention {
    /// A key must have a multiple of 32 channels, and a value a multiple of 16.
    pub fn new(plain: layer::Attention) -> Self {
        let of = |axis: usize, function: fn(f32) -> f32| {
            let numbers: Vec<f32> = plain.rotation.iter().map(|angles| function(angles[axis])).collect();
            channels(&numbers)
        };
        Self { turns: [0, 1].map(|axis| [of(axis, f32::cos), of(axis, f32::sin)]), plain }
    }

    pub fn run<V: Vocabulary>(&self, cpu: V, crew: &mut Crew, slots: &mut Slots) {
        let layer::Attention {
            queries,
            keys,
            values,
            to,
            heads,
            key_heads,
            key_channels,
            value_channels,
            ..
        } = self.plain;
        let (mut output, extent, stride) =
            (std::mem::take(&mut slots.tensors[to.0]), slots.extent, slots.points());
        let head_len = value_channels / LANES * stride;
        crew.share(
            output.resized(heads * head_len).chunks_mut(head_len).enumerate(),
            |(head, output), scratch| {
                let shared = *head / (heads / key_heads);
                for first in (0..stride).step_by(extent.area()) {
                    let of = |tensor: layer::Tensor, channel: usize| Head {
                        lanes: &slots.tensors[tensor.0][channel / LANES * stride + first..],
                        stride,
                    };
                    let inputs = [
                        of(queries, *head * key_channels),
                        of(keys, shared * key_channels),
                        of(values, shared * value_channels),
                    ];
                    cpu.vectorize(
                        #[inline(always)]
                        || self.attend(cpu, extent, shared, inputs, &mut output[first..], scratch),
                    );
                }
            },
        );
        slots.tensors[to.0] = output;
    }

    #[inline(always)]
    fn attend<V: Vocabulary>(
        &self,
        cpu: V,
        extent: Extent,
        key_head: usize,
        [queries, keys, values]: [Head; 3],
        output: &mut [Lanes<f32>],
        [rows, key_bundles, value_bundles, scores, panel, results]: &mut Scratch,
    ) {
        let (area, key_groups, value_groups) =
            (extent.area(), self.plain.key_channels / LANES, self.plain.value_channels / LANES);
        // The scores of a query fill whole lines of words.
        let score_groups = area.div_ceil(LANES).next_multiple_of(2);
        let (key_len, value_len) = (bundle_len::<V>(key_groups / 2), bundle_len::<V>(score_groups / 2));
        let key_bundles = key_bundles.resized(score_groups / V::TILE_GROUPS * key_len);
        let value_bundles = value_bundles.resized(value_groups.div_ceil(V::TILE_GROUPS) * value_len);
        let (rows, scores) =
            (rows.blocks(area * key_groups / 2), scores.resized(score_groups * V::TILE_ROWS));
        let panel = panel.resized(key_groups.max(score_groups) / 2 * V::TILE_ROWS);
        let results = results.resized(value_groups.next_multiple_of(V::TILE_GROUPS) * V::TILE_ROWS);
        let (key_levels, mut point_steps) = (word_levels(key_groups), vec![0.0; area]);
        // The shares of attention need finer steps than the values, as many small ones add up.
        let levels = (word_levels(score_groups) / 2.0).floor();

        self.rotate(cpu, extent, key_head, keys, rows);
        measure(cpu, rows, key_levels, &mut point_steps);
        key_bundles.fill(Line::default());
        for (key, &step) in point_steps.iter().enumerate() {
            let (group, lane) = (key / LANES, key % LANES);
            let bundle = &mut key_bundles[group / V::TILE_GROUPS * key_len + group % V::TILE_GROUPS..];
            bundle[V::TILE_GROUPS].0[lane] = step;
            for line in 0..key_groups / 2 {
                let bundle =
                    &mut bundle[(2 + line * LANES) * V::TILE_GROUPS..][..=(LANES - 1) * V::TILE_GROUPS];
                for (index, &pair) in round_line(cpu, &rows[line * area + key], step).0.iter().enumerate() {
                    bundle[index * V::TILE_GROUPS].0[lane] = pair;
                }
            }
        }
        for group in 0..value_groups {
            let bundle = &mut value_bundles[group / V::TILE_GROUPS * value_len + group % V::TILE_GROUPS..];
            round_values(
                cpu,
                &values.lanes[group * values.stride..][..area],
                levels,
                score_groups / 2,
                bundle,
            );
        }

        self.rotate(cpu, extent, key_head, queries, rows);
        measure(cpu, rows, key_levels, &mut point_steps);
        let sharpness = LOG2_E / (self.plain.key_channels as f32).sqrt();
        for points in panels::<V>(area) {
            let steps = &mut [0.0; MAX_ROWS][..points.len()];
            for (row, point) in points.clone().enumerate() {
                steps[row] = sharpness * point_steps[point];
                for line in 0..key_groups / 2 {
                    panel[line * V::TILE_ROWS + row] =
                        round_line(cpu, &rows[line * area + point], point_steps[point]);
                }
            }
            let target = Target { lanes: scores, stride: V::TILE_ROWS, adds: false };
            multiply(
                cpu,
                Precision::Word,
                &[Tile { lines: panel, steps, place: 0 }],
                key_bundles,
                key_len,
                target,
            );
            softmax(cpu, scores, area, 4.0 * levels - 8.0, panel, steps);
            let target = Target { lanes: results, stride: V::TILE_ROWS, adds: false };
            multiply(
                cpu,
                Precision::Word,
                &[Tile { lines: panel, steps, place: 0 }],
                value_bundles,
                value_len,
                target,
            );
            for (group, results) in results.chunks(V::TILE_ROWS).enumerate().take(value_groups) {
                output[group * queries.stride..][points.clone()].copy_from_slice(&results[..points.len()]);
            }
        }
    }

    /// Writes each two groups of a head that turn together, point by point, turned by the angle of their place.
    #[inline(always)]
    fn rotate<V: Vocabulary>(
        &self,
        cpu: V,
        extent: Extent,
        key_head: usize,
        head: Head,
        rows: &mut [[Lanes<f32>; 2]],
    ) {
        let half = self.plain.key_channels / LANES / 2;
        for group in 0..half {
            let [[right_cos, right_sin], [down_cos, down_sin]] = &self.turns;
            let at = key_head * half + group;
            let right = [Floats::load(cpu, &right_cos[at]), Floats::load(cpu, &right_sin[at])];
            let down = [Floats::load(cpu, &down_cos[at]), Floats::load(cpu, &down_sin[at])];
            let mut start = [Floats::splat(cpu, 1.0), Floats::splat(cpu, 0.0)];
            for line in 0..extent.height {
                let mut angle = start;
                for point in line * extent.width..(line + 1) * extent.width {
                    let x = Floats::load(cpu, &head.lanes[group * head.stride + point]);
                    let y = Floats::load(cpu, &head.lanes[(half + group) * head.stride + point]);
                    let [x, y] = turned([x, y], angle);
                    rows[group * extent.area() + point] = [x.lanes(), y.lanes()];
                    angle = turned(angle, right);
                }
                start = turned(start, down);
            }
        }
    }
}

#[inline(always)]
fn round_line(cpu: impl Vocabulary, groups: &[Lanes<f32>; 2], step: f32) -> Line {
    words(Floats::load_all(cpu, groups), Floats::splat(cpu, step.recip())).lanes()
}

/// Writes one group of values, a point for each input, as its share of a bundle of this many lines.
#[inline(always)]
fn round_values<V: Vocabulary>(
    cpu: V,
    values: &[Lanes<f32>],
    levels: f32,
    lines: usize,
    bundle: &mut [Line],
) {
    let mut top = Floats::splat(cpu, TINY);
    for value in values {
        top = top.reach(Floats::load(cpu, value));
    }
    (bundle[0], bundle[V::TILE_GROUPS]) = (Line::default(), (top / levels).lanes());
    let (scale, zero) = (top.all(levels) / top, Lanes::default());
    for index in 0..lines * LANES {
        let first = index / LANES * 2 * LANES + index % LANES;
        let [a, b] = [values.get(first).unwrap_or(&zero), values.get(first + LANES).unwrap_or(&zero)];
        bundle[(2 + index) * V::TILE_GROUPS] =
            words([Floats::load(cpu, a), Floats::load(cpu, b)], scale).lanes();
    }
}

/// Turns scores, which are powers of two by group and row, into a panel of shares of which the largest is `levels`.
#[inline(always)]
fn softmax<V: Vocabulary>(
    cpu: V,
    scores: &mut [Lanes<f32>],
    keys: usize,
    levels: f32,
    panel: &mut [Line],
    steps: &mut [f32],
) {
    // The lanes after the last key get no share.
    for (group, scores) in scores.chunks_mut(V::TILE_ROWS).enumerate().skip(keys / LANES) {
        let limits =
            Aligned(std::array::from_fn(|lane| if group * LANES + lane < keys { f32::MAX } else { -1e30 }));
        for score in scores {
            *score = Floats::load(cpu, score).min(Floats::load(cpu, &limits)).lanes();
        }
    }
    let (floor, scale) = (Floats::splat(cpu, -40.0), Floats::splat(cpu, levels));
    for (row, step) in steps.iter_mut().enumerate().take(V::TILE_ROWS) {
        let mut tops = [Floats::splat(cpu, f32::MIN); 2];
        for pair in scores.chunks_exact(2 * V::TILE_ROWS) {
            tops = [
                tops[0].max(Floats::load(cpu, &pair[row])),
                tops[1].max(Floats::load(cpu, &pair[V::TILE_ROWS + row])),
            ];
        }
        let (top, mut total) = (tops[0].max(tops[1]).max_of_lanes(), Floats::splat(cpu, 0.0));
        for (pair, lines) in scores.chunks_exact(2 * V::TILE_ROWS).zip(panel.chunks_exact_mut(V::TILE_ROWS)) {
            let a = (Floats::load(cpu, &pair[row]) - top).max(floor).exp2();
            let b = (Floats::load(cpu, &pair[V::TILE_ROWS + row]) - top).max(floor).exp2();
            (lines[row], total) = (words([a, b], scale).lanes(), total + (a + b));
        }
        *step = (total.sum_of_lanes().first() * levels).recip();
    }
}
