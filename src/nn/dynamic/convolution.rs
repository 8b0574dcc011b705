//! 1x1 convolutions as matrix products, and 3x3 convolutions by Winograd's method, which makes 36 such products of
//! them with a little over a quarter of the multiplications.

use super::crew::{Crew, Scratch};
use super::mixing::Block;
use super::norm::{Norm, Normed, silu};
use super::panel::{Panel, assign};
use super::patches::Patches;
use super::product::{Ahead, Target, bundle_len, multiply, panels};
use super::rounding::Line;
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
    /// The normed input of a 3x3 convolution, by sample, row of the bordered grid, block of channels and column.
    bordered: Buffer,
    panels: Vec<Panel>,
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
            crew.share(panels.iter_mut(), |panel, [scratch, ..]| {
                let blocks = scratch.blocks(self.norm.blocks() * panel.rows.len());
                input.write(cpu, panel.rows.clone(), format.mixing, blocks, panel.rows.len());
                panel.put_points(cpu, format, blocks);
            });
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
            crew.share(panels.iter_mut(), |panel, [scratch, ..]| {
                panel.put_patches(cpu, format, bordered, patches, scratch)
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
            let (rows, first) = panel.among::<V>(panel.rows.clone(), self.format, 0);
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
    ) -> &'a [Block] {
        let (extent, outer, blocks) = (patches.extent, patches.bordered(), self.norm.blocks());
        let bordered = bordered.blocks(samples * outer.area() * blocks);
        crew.share(bordered.chunks_mut(outer.width * blocks).enumerate(), |(number, line), _| {
            let (sample, row) = (*number / outer.height, (*number % outer.height).wrapping_sub(1));
            if row >= extent.height {
                return line.fill(Block::default());
            }
            for points in line.chunks_mut(outer.width) {
                points[0] = Block::default();
                points[1 + extent.width..].fill(Block::default());
            }
            let first = sample * extent.area() + row * extent.width;
            input.write(cpu, first..first + extent.width, self.format.mixing, &mut line[1..], outer.width);
        });
        bordered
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
                    let (rows, first) = panel.among::<V>(wanted, self.format, frequency);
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
