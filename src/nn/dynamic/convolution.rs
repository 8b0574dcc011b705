//! 1x1 convolutions as matrix products, and 3x3 convolutions by Winograd's method, which makes 36 such products of
//! them with a little over a quarter of the multiplications.

use std::ops::Range;

use super::crew::Crew;
use super::mixing::Block;
use super::norm::{Norm, Normed, silu};
use super::panel::{Panel, assign};
use super::patches::Patches;
use super::product::{Target, Tile, bundle_len, multiply, panels};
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

    pub fn weight_bytes(&self) -> usize {
        let copies = |branch: &Branch<_>| 1 + usize::from(matches!(branch.merge, Merge::Gate(_)));
        self.branches.iter().map(|branch| copies(branch) * size_of_val(&branch.filters[..])).sum()
    }

    pub fn run<V: Vocabulary>(&self, cpu: V, memory: &mut Memory, slots: &mut Slots) {
        match self.format.frequencies {
            1 => self.by_points(cpu, memory, slots),
            _ => self.by_patches(cpu, memory, slots),
        }
    }

    /// The second phase's tasks: the number of each `TILE_GROUPS` groups of a branch's outputs, with their weights and
    /// their part of the tensor.
    fn tasks<'a, V: Vocabulary>(
        &self,
        branch: &'a Branch<Vec<Line>>,
        slots: &'a mut Slots,
    ) -> impl Iterator<Item = (usize, (&'a [Line], &'a mut [Lanes<f32>]))> {
        let weights = branch.filters.chunks(self.format.frequencies * bundle_len::<V>(self.format.lines()));
        let len = V::TILE_GROUPS * slots.points();
        let tensor = slots.tensors[branch.to.0].resized(weights.len() * len);
        weights.zip(tensor.chunks_mut(len)).enumerate()
    }

    fn by_points<V: Vocabulary>(
        &self,
        cpu: V,
        Memory { crew, panels: all, .. }: &mut Memory,
        slots: &mut Slots,
    ) {
        let (format, input, points) = (self.format, self.norm.of(cpu, slots, self.from), slots.points());
        let panels = assign::<V>(all, format, panels::<V>(points));
        crew.share(panels.iter_mut(), |panel, [scratch, ..]| {
            let blocks = scratch.blocks(self.norm.blocks() * panel.rows.len());
            input.write(cpu, panel.rows.clone(), format.mixing, blocks, panel.rows.len());
            panel.put_points(cpu, format, blocks);
        });
        let tiles: Vec<_> =
            panels.iter().filter_map(|panel| panel.tile::<V>(0..points, format, 0, 0)).collect();
        let product = |bundle: &[Line], lanes: &mut [Lanes<f32>], adds| {
            multiply(
                cpu,
                format.precision,
                &tiles,
                bundle,
                bundle.len(),
                Target { lanes, stride: points, adds },
            );
        };
        for branch in &self.branches {
            crew.share(self.tasks::<V>(branch, slots), |(index, (bundle, output)), [gates, ..]| {
                product(bundle, output, matches!(branch.merge, Merge::Add));
                let Merge::Gate(gate) = &branch.merge else { return };
                product(&gate[*index * bundle.len()..][..bundle.len()], gates.resized(output.len()), false);
                cpu.vectorize(
                    #[inline(always)]
                    || {
                        for (value, gate) in output.iter_mut().zip(gates.iter()) {
                            *value = (silu(Floats::load(cpu, value)) * Floats::load(cpu, gate)).lanes();
                        }
                    },
                );
            });
        }
    }

    fn by_patches<V: Vocabulary>(
        &self,
        cpu: V,
        Memory { crew, patches, bordered, panels: all }: &mut Memory,
        slots: &mut Slots,
    ) {
        if patches.extent != slots.extent {
            *patches = Patches::new(slots.extent);
        }
        let (format, samples, count) = (self.format, slots.samples, patches.list.len());
        let bordered =
            self.surround(cpu, &self.norm.of(cpu, slots, self.from), samples, patches, bordered, crew);
        let shifted =
            |rows: Range<usize>, sample: usize| sample * count + rows.start..sample * count + rows.end;
        let ranges =
            (0..samples).flat_map(|sample| panels::<V>(count).map(move |rows| shifted(rows, sample)));
        let panels = assign::<V>(all, format, ranges);
        crew.share(panels.iter_mut(), |panel, [scratch, ..]| {
            panel.put_patches(cpu, format, bordered, patches, scratch)
        });

        // Products go by group, frequency and patch. An odd stride spreads the frequencies over the sets of a cache.
        let stride = (samples * count) | 1;
        let (mut tiles, mut starts) =
            (Vec::<Tile>::with_capacity(FREQUENCIES * panels.len()), [0; FREQUENCIES + 1]);
        for (index, frequency) in ORDER.into_iter().enumerate() {
            for (sample, panels) in panels.chunks(panels.len() / samples).enumerate() {
                let rows = shifted(patches.needing(frequency), sample);
                tiles.extend(panels.iter().filter_map(|panel| {
                    panel.tile::<V>(rows.clone(), format, frequency, frequency * stride)
                }));
            }
            starts[index + 1] = tiles.len();
        }
        for branch in &self.branches {
            crew.share(self.tasks::<V>(branch, slots), |(_, (weights, output)), [products, ..]| {
                let products = products.resized(V::TILE_GROUPS * FREQUENCIES * stride);
                for (bundle, ends) in weights.chunks_exact(weights.len() / FREQUENCIES).zip(starts.windows(2))
                {
                    let target = Target { lanes: products, stride: FREQUENCIES * stride, adds: false };
                    multiply(cpu, format.precision, &tiles[ends[0]..ends[1]], bundle, bundle.len(), target);
                }
                patches.restore(cpu, products, stride, output, matches!(branch.merge, Merge::Add));
            });
        }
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
}
