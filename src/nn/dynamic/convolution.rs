//! 1x1 convolutions as matrix products, and 3x3 convolutions by Winograd's method, which makes 36 such products of
//! them with a little over a quarter of the multiplications.

use std::ops::Range;

use super::crew::{Crew, Scratch};
use super::norm::{Norm, Normed, silu};
use super::patches::Patches;
use super::product::{Ahead, MAX_ROWS, Rows, Target, bundle_len, multiply, panels};
use super::rounding::{Line, round_row};
use super::transforms::FREQUENCIES;
use super::weights::{Format, ORDER, bundles};
use crate::nn::layer::{self, Branch, Merge, Tensor};
use crate::nn::simd::{Floats, Lanes, Vocabulary};
use crate::nn::slots::{Buffer, Slots};

pub struct Convolution {
    from: Tensor,
    norm: Norm,
    format: Format,
    branches: Vec<Branch<Vec<Line>>>,
}

/// What convolutions and attention work in.
#[derive(Default)]
pub struct Memory {
    pub crew: Crew,
    patches: Patches,
    /// The normed input of a 3x3 convolution, by sample, row of the bordered grid, column and group.
    bordered: Buffer,
    panels: Vec<Panel>,
}

/// The rounded inputs of some points, or of some patches.
#[derive(Default)]
struct Panel {
    /// The points or patches, counted through all samples.
    rows: Range<usize>,
    /// By frequency, line and row.
    lines: Buffer,
    /// By frequency and row.
    steps: Vec<[f32; MAX_ROWS]>,
}

impl Panel {
    /// Those of its rows that are among `rows`, and the number of the first.
    #[inline(always)]
    fn among<V: Vocabulary>(&self, rows: Range<usize>, frequency: usize, lines: usize) -> (Rows<'_>, usize) {
        let start = rows.start.clamp(self.rows.start, self.rows.end);
        let own = start - self.rows.start..rows.end.clamp(start, self.rows.end) - self.rows.start;
        let lines = &self.lines[frequency * lines * V::TILE_ROWS + own.start..];
        (Rows { lines, steps: &self.steps[frequency][own] }, start)
    }

    #[inline(always)]
    fn put<V: Vocabulary>(
        &mut self,
        cpu: V,
        format: Format,
        [frequency, row]: [usize; 2],
        values: &[Lanes<f32>],
    ) {
        let lines = &mut self.lines[frequency * format.lines() * V::TILE_ROWS + row..];
        let rounding = (format.precision, format.levels);
        self.steps[frequency][row] = round_row(cpu, &values[..format.groups], rounding, lines, V::TILE_ROWS);
    }
}

/// Gives a panel to each range of rows.
fn assign<V: Vocabulary>(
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
        panels[count].lines.resized(format.frequencies * format.lines() * V::TILE_ROWS);
        count += 1;
    }
    &mut panels[..count]
}

impl Convolution {
    pub fn new<V: Vocabulary>(cpu: V, plain: layer::Convolution) -> Self {
        let format =
            Format::new::<V>(plain.norm.channels(), plain.branches[0].filters.side, plain.is_sensitive);
        let rounded = |Branch { filters, merge, to }: &Branch<layer::Filters>| Branch {
            filters: bundles(cpu, filters, format),
            merge: match merge {
                Merge::Replace => Merge::Replace,
                Merge::Add => Merge::Add,
                Merge::Gate(gate) => Merge::Gate(bundles(cpu, gate, format)),
            },
            to: *to,
        };
        Self {
            from: plain.from,
            norm: Norm::new(&plain.norm),
            format,
            branches: plain.branches.iter().map(rounded).collect(),
        }
    }

    pub fn run<V: Vocabulary>(&self, cpu: V, memory: &mut Memory, slots: &mut Slots) {
        let Memory { crew, patches, bordered, panels: all } = memory;
        let (format, input, points) = (self.format, self.norm.of(cpu, slots, self.from), slots.points());
        let panels = if format.frequencies == 1 {
            let panels = assign::<V>(all, format, panels::<V>(points));
            crew.share(panels.iter_mut(), |panel, scratch| self.prepare_points(cpu, &input, panel, scratch));
            panels
        } else {
            if patches.extent != slots.extent {
                *patches = Patches::new(slots.extent);
            }
            let (count, bordered) =
                (patches.list.len(), self.surround(cpu, &input, slots.samples, patches, bordered, crew));
            let of_sample = |first| panels::<V>(count).map(move |rows| first + rows.start..first + rows.end);
            let panels =
                assign::<V>(all, format, (0..slots.samples).flat_map(|sample| of_sample(sample * count)));
            crew.share(panels.iter_mut(), |panel, scratch| {
                self.prepare_patches(cpu, bordered, patches, panel, scratch)
            });
            panels
        };
        let len = format.frequencies * bundle_len::<V>(format.lines());
        for Branch { filters, merge, to } in &self.branches {
            let tensor = slots.tensors[to.0].resized(filters.len() / len * V::TILE_GROUPS * points);
            crew.share(tensor.chunks_mut(V::TILE_GROUPS * points).enumerate(), |(index, output), scratch| {
                let (weights, adds) = (&filters[*index * len..][..len], matches!(merge, Merge::Add));
                match merge {
                    Merge::Gate(gate) => {
                        self.gate(cpu, panels, [weights, &gate[*index * len..][..len]], output, scratch)
                    }
                    _ if format.frequencies == 1 => self.multiply_points(cpu, panels, weights, output, adds),
                    _ => self.multiply_patches(cpu, (panels, patches), weights, (output, adds), scratch),
                }
            });
        }
    }

    fn prepare_points<V: Vocabulary>(
        &self,
        cpu: V,
        input: &Normed,
        panel: &mut Panel,
        [rows, ..]: &mut Scratch,
    ) {
        let rows = rows.resized(panel.rows.len() * self.norm.groups());
        input.write(cpu, panel.rows.start, self.format.mixing, rows);
        cpu.vectorize(
            #[inline(always)]
            || {
                for (row, values) in rows.chunks_exact(self.norm.groups()).enumerate() {
                    panel.put(cpu, self.format, [0, row], values);
                }
            },
        );
    }

    fn multiply_points<V: Vocabulary>(
        &self,
        cpu: V,
        panels: &[Panel],
        bundle: &[Line],
        output: &mut [Lanes<f32>],
        adds: bool,
    ) {
        let (stride, ahead) = (output.len() / V::TILE_GROUPS, &mut Ahead::after(bundle, panels.len()));
        for panel in panels {
            let (rows, first) = panel.among::<V>(panel.rows.clone(), 0, 0);
            multiply(
                cpu,
                self.format.precision,
                rows,
                bundle,
                Target { lanes: &mut output[first..], stride, adds },
                ahead,
            );
        }
    }

    fn gate<V: Vocabulary>(
        &self,
        cpu: V,
        panels: &[Panel],
        [linear, gate]: [&[Line]; 2],
        output: &mut [Lanes<f32>],
        [gates, ..]: &mut Scratch,
    ) {
        let gates = gates.resized(output.len());
        self.multiply_points(cpu, panels, linear, output, false);
        self.multiply_points(cpu, panels, gate, gates, false);
        cpu.vectorize(
            #[inline(always)]
            || {
                for (value, gate) in output.iter_mut().zip(gates) {
                    *value = (silu(Floats::load(cpu, value)) * Floats::load(cpu, gate)).lanes();
                }
            },
        );
    }

    /// Writes the normed input with a border of zeros.
    fn surround<'a, V: Vocabulary>(
        &self,
        cpu: V,
        input: &Normed,
        samples: usize,
        patches: &Patches,
        bordered: &'a mut Buffer,
        crew: &mut Crew,
    ) -> &'a [Lanes<f32>] {
        let (extent, outer, groups) = (patches.extent, patches.bordered(), self.norm.groups());
        let bordered = bordered.resized(samples * outer.area() * groups);
        crew.share(bordered.chunks_mut(outer.width * groups).enumerate(), |(line, lanes), _| {
            let (sample, row) = (*line / outer.height, (*line % outer.height).wrapping_sub(1));
            if row >= extent.height {
                return lanes.fill(Lanes::default());
            }
            let (left, rest) = lanes.split_at_mut(groups);
            let (inside, right) = rest.split_at_mut(extent.width * groups);
            left.fill(Lanes::default());
            input.write(cpu, sample * extent.area() + row * extent.width, self.format.mixing, inside);
            right.fill(Lanes::default());
        });
        bordered
    }

    fn prepare_patches<V: Vocabulary>(
        &self,
        cpu: V,
        bordered: &[Lanes<f32>],
        patches: &Patches,
        panel: &mut Panel,
        [spectrum, ..]: &mut Scratch,
    ) {
        let (format, outer, stride) = (self.format, patches.bordered(), self.norm.groups());
        let (sample, first) = (panel.rows.start / patches.list.len(), panel.rows.start % patches.list.len());
        cpu.vectorize_on(
            &bordered[sample * outer.area() * stride..],
            spectrum.resized(FREQUENCIES * format.groups),
            #[inline(always)]
            |grid, spectrum| {
                for (row, patch) in patches.list[first..][..panel.rows.len()].iter().enumerate() {
                    patch.transform(cpu, grid, [outer.width, stride, format.groups], spectrum);
                    for (frequency, values) in spectrum.chunks_exact(format.groups).enumerate() {
                        if patch.needs(frequency) {
                            panel.put(cpu, format, [frequency, row], values);
                        }
                    }
                }
            },
        );
    }

    fn multiply_patches<V: Vocabulary>(
        &self,
        cpu: V,
        (panels, patches): (&[Panel], &Patches),
        weights: &[Line],
        (output, adds): (&mut [Lanes<f32>], bool),
        [products, ..]: &mut Scratch,
    ) {
        let (count, area) = (patches.list.len(), patches.extent.area());
        let samples = output.len() / V::TILE_GROUPS / area;
        // By group, frequency and patch. An odd stride spreads the frequencies over the sets of a cache.
        let stride = (samples * count) | 1;
        let products = products.resized(V::TILE_GROUPS * FREQUENCIES * stride);
        for (frequency, bundle) in ORDER.into_iter().zip(weights.chunks_exact(weights.len() / FREQUENCIES)) {
            let (needing, ahead) = (patches.needing(frequency), &mut Ahead::after(bundle, panels.len()));
            for (sample, panels) in panels.chunks(panels.len() / samples).enumerate() {
                for panel in panels {
                    let wanted = sample * count + needing.start..sample * count + needing.end;
                    let (rows, first) = panel.among::<V>(wanted, frequency, self.format.lines());
                    let target = Target {
                        lanes: &mut products[frequency * stride + first..],
                        stride: FREQUENCIES * stride,
                        adds: false,
                    };
                    multiply(cpu, self.format.precision, rows, bundle, target, ahead);
                }
            }
        }
        cpu.vectorize_on(
            &*products,
            output,
            #[inline(always)]
            |products, output| {
                for (index, grid) in output.chunks_exact_mut(area).enumerate() {
                    let products =
                        &products[index / samples * FREQUENCIES * stride + index % samples * count..];
                    for (slot, patch) in patches.list.iter().enumerate() {
                        patch.restore(cpu, (&products[slot..], stride), (grid, patches.extent), adds);
                    }
                }
            },
        );
    }
}
