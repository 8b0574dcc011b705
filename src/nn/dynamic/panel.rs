//! The first phase of a convolution: its inputs, rounded into the panels that the matrix product reads.

use std::ops::Range;

use super::feedback::{self, Shares, Spectrum};
use super::mixing::{BLOCK, Block};
use super::patches::Patches;
use super::product::{MAX_ROWS, Tile};
use super::rounding::{Line, Precision, bytes, measure, words};
use super::transforms::FREQUENCIES;
use super::weights::Format;
use crate::nn::simd::{Floats, Vocabulary};
use crate::nn::slots::Buffer;

/// The rounded inputs of some points, or of some patches.
#[derive(Default)]
pub struct Panel {
    /// The points or patches, counted through all samples.
    pub rows: Range<usize>,
    /// By frequency, line and row.
    lines: Buffer,
    /// By frequency and row.
    steps: Vec<[f32; MAX_ROWS]>,
}

/// The lines from one frequency to the next. Rows are rounded in whole blocks, so the last line may be spare.
#[inline(always)]
fn stride<V: Vocabulary>(format: Format) -> usize {
    format.groups.next_multiple_of(BLOCK) / format.precision.groups() * V::TILE_ROWS
}

/// Gives a panel to each range of rows.
pub fn assign<V: Vocabulary>(
    panels: &mut Vec<Panel>,
    format: Format,
    ranges: impl Iterator<Item = Range<usize>>,
) -> &mut [Panel] {
    let mut count = 0;
    for rows in ranges {
        if panels.len() == count {
            panels.push(Panel { steps: vec![[0.0; MAX_ROWS]; FREQUENCIES], ..Panel::default() });
        }
        panels[count].rows = rows;
        panels[count].lines.resized(format.frequencies * stride::<V>(format));
        count += 1;
    }
    &mut panels[..count]
}

impl Panel {
    /// Those of its rows that are among `rows`, if any. The result of row 0 would go to `origin`.
    pub fn tile<V: Vocabulary>(
        &self,
        rows: Range<usize>,
        format: Format,
        frequency: usize,
        origin: usize,
    ) -> Option<Tile<'_>> {
        let (start, end) = (rows.start.max(self.rows.start), rows.end.min(self.rows.end));
        (start < end).then(|| Tile {
            lines: &self.lines[frequency * stride::<V>(format) + start - self.rows.start..],
            steps: &self.steps[frequency][start - self.rows.start..end - self.rows.start],
            place: origin + start,
        })
    }

    /// `blocks` go by block of channels, and then by point.
    pub fn put_points<V: Vocabulary>(&mut self, cpu: V, format: Format, blocks: &[Block]) {
        let steps = &mut self.steps[0][..self.rows.len()];
        cpu.vectorize_on(
            blocks,
            &mut self.lines[..],
            #[inline(always)]
            |blocks, lines| {
                measure(cpu, blocks, format.input_levels, steps);
                pack(cpu, format, blocks, &inverses::<MAX_ROWS>(steps)[..steps.len()], lines, 1);
            },
        );
    }

    /// `bordered` goes by sample, row, block of channels and column. `scratch` is working memory.
    pub fn put_patches<V: Vocabulary>(
        &mut self,
        cpu: V,
        format: Format,
        bordered: &[Block],
        patches: &Patches,
        scratch: &mut Buffer,
    ) {
        let (outer, blocks) = (patches.bordered(), format.groups.div_ceil(BLOCK));
        let (sample, first) = (self.rows.start / patches.list.len(), self.rows.start % patches.list.len());
        cpu.vectorize_on(
            &bordered[sample * outer.area() * blocks..],
            scratch.blocks(blocks * FREQUENCIES),
            #[inline(always)]
            |grid, spectra| {
                for (row, patch) in patches.list[first..][..self.rows.len()].iter().enumerate() {
                    for (block, spectrum) in spectra.as_chunks_mut().0.iter_mut().enumerate() {
                        patch.transform(cpu, &grid[block * outer.width..], blocks * outer.width, spectrum);
                    }
                    let mut steps = [0.0; FREQUENCIES];
                    measure(cpu, spectra, format.input_levels, &mut steps);
                    let mut scales = inverses(&steps);
                    if V::BYTE_DOT.is_some() && format.precision == Precision::Byte {
                        for values in spectra.as_chunks_mut().0 {
                            for group in 0..BLOCK {
                                let spectrum =
                                    &mut OneGroup { cpu, values, group, steps: &steps, scales: &scales };
                                feedback::round(
                                    cpu,
                                    spectrum,
                                    format.input_levels,
                                    [patch.is_tall, patch.is_wide],
                                );
                            }
                        }
                        scales = [1.0; FREQUENCIES];
                    }
                    pack(cpu, format, spectra, &scales, &mut self.lines[row..], stride::<V>(format));
                    self.steps.iter_mut().zip(&steps).for_each(|(steps, &step)| steps[row] = step);
                }
            },
        );
    }
}

#[inline(always)]
fn inverses<const N: usize>(steps: &[f32]) -> [f32; N] {
    let mut scales = [0.0; N];
    scales.iter_mut().zip(steps).for_each(|(scale, step)| *scale = step.recip());
    scales
}

/// Rounds each row of `blocks`, times its scale. The rows start `stride` lines apart.
#[inline(always)]
fn pack<V: Vocabulary>(
    cpu: V,
    format: Format,
    blocks: &[Block],
    scales: &[f32],
    lines: &mut [Line],
    stride: usize,
) {
    for (index, rows) in blocks.chunks_exact(scales.len()).enumerate() {
        for (row, (block, &scale)) in rows.iter().zip(scales).enumerate() {
            let [a, b, c, d] = Floats::load_all(cpu, block);
            if V::BYTE_DOT.is_some() && format.precision == Precision::Byte {
                lines[row * stride + index * V::TILE_ROWS] =
                    bytes([a, b, c, d], a.all(scale), Precision::Byte.offset::<V>()).lanes();
            } else {
                let at = row * stride + 2 * index * V::TILE_ROWS;
                lines[at + V::TILE_ROWS] = words([c, d], a.all(scale)).lanes();
                lines[at] = words([a, b], a.all(scale)).lanes();
            }
        }
    }
}

/// A patch's inputs in one group of a block. All channels share the steps.
struct OneGroup<'a, V> {
    cpu: V,
    values: &'a mut [Block; FREQUENCIES],
    group: usize,
    steps: &'a [f32; FREQUENCIES],
    scales: &'a [f32; FREQUENCIES],
}

impl<V: Vocabulary> Spectrum<V> for OneGroup<'_, V> {
    const SHARES: Shares = feedback::OF_INPUTS;

    #[inline(always)]
    fn get(&self, frequency: usize) -> [Floats<V>; 3] {
        let value = Floats::load(self.cpu, &self.values[frequency][self.group]);
        [value, value.all(self.steps[frequency]), value.all(self.scales[frequency])]
    }

    #[inline(always)]
    fn set(&mut self, frequency: usize, steps: Floats<V>) {
        self.values[frequency][self.group] = steps.lanes();
    }
}
