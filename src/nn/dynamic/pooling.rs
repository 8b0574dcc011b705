//! The ways between tensors and vectors: summing up the grid, and adding a vector to each of its points.

use super::crew::Crew;
use super::mixing::{BLOCK, Mixing};
use super::norm::Norm;
use crate::nn::layer::{self, Statistic, Tensor, Vector};
use crate::nn::simd::{Floats, Vocabulary};
use crate::nn::slots::{Slots, channels};

pub struct Pooling {
    from: Tensor,
    norm: Norm,
    statistics: [Statistic; 3],
    to: Vector,
}

impl Pooling {
    pub fn new(from: Tensor, norm: &layer::Norm, statistics: [Statistic; 3], to: Vector) -> Self {
        Self { from, norm: Norm::new(norm), statistics, to }
    }

    pub fn run(&self, cpu: impl Vocabulary, crew: &mut Crew, slots: &mut Slots) {
        let mut vectors = std::mem::take(&mut slots.vectors[self.to.0]);
        let (input, area) = (self.norm.of(cpu, slots, self.from), slots.extent.area());
        let blocks = crew.first()[0].blocks(self.norm.blocks() * area);
        for (sample, vector) in vectors[..slots.samples].iter_mut().enumerate() {
            input.write(cpu, sample * area..(sample + 1) * area, Mixing::None, blocks, area);
            let mut summary = Vec::new();
            cpu.vectorize(
                #[inline(always)]
                || {
                    for points in blocks.chunks(area) {
                        let mut groups = [[Floats::splat(cpu, 0.0), Floats::splat(cpu, f32::MIN)]; BLOCK];
                        for point in points {
                            for ([total, top], lanes) in groups.iter_mut().zip(point) {
                                (*total, *top) =
                                    (*total + Floats::load(cpu, lanes), top.max(Floats::load(cpu, lanes)));
                            }
                        }
                        summary.extend(groups);
                    }
                },
            );
            vector.clear();
            for statistic in self.statistics {
                let (part, factor) = match statistic {
                    Statistic::Mean(factor) => (0, factor(area) / area as f32),
                    Statistic::Maximum => (1, 1.0),
                };
                let channels = summary.iter().flat_map(|group| group[part].lanes().0);
                vector.extend(channels.take(self.norm.channels).map(|value| value * factor));
            }
        }
        slots.vectors[self.to.0] = vectors;
    }
}

pub fn shift(cpu: impl Vocabulary, tensor: Tensor, by: Vector, slots: &mut Slots) {
    let (area, points) = (slots.extent.area(), slots.points());
    for (sample, vector) in slots.vectors[by.0][..slots.samples].iter().enumerate() {
        let terms = channels(vector);
        cpu.vectorize_on(
            &terms[..],
            &mut slots.tensors[tensor.0][..],
            #[inline(always)]
            |terms, tensor| {
                for (term, group) in terms.iter().zip(tensor.chunks_mut(points)) {
                    for lanes in &mut group[sample * area..][..area] {
                        *lanes = (Floats::load(cpu, lanes) + Floats::load(cpu, term)).lanes();
                    }
                }
            },
        );
    }
}
