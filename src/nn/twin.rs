//! The layers by their definitions, in plain floats. This is slow, and is what the kernels are held to.

use super::layer::{Activation, Dense};
use super::layer::{Attention, Convolution, Extent, Filters, Layer, Merge, Norm, Sample, Statistic};

/// The channels of each point.
type Points = Vec<Vec<f32>>;

/// The slots after a pass.
#[derive(Default)]
pub struct Slots {
    pub tensors: Vec<Points>,
    pub vectors: Vec<Vec<f32>>,
}

pub fn run(layers: &[Layer], slots: usize, extent: Extent, sample: &Sample) -> Slots {
    let mut vectors: Vec<_> = sample.vectors.iter().map(|vector| vector.to_vec()).collect();
    vectors.resize(slots, Vec::new());
    let mut tensors = vec![Points::new(); slots];
    for layer in layers {
        match layer {
            Layer::Embed { filters, to } => {
                let planes =
                    |bits: &u32| (0..filters.inputs).map(|plane| (bits >> plane & 1) as f32).collect();
                tensors[to.0] = convolve(filters, extent, &sample.planes.iter().map(planes).collect());
            }
            Layer::Convolve(convolution) => convolve_branches(convolution, extent, &mut tensors),
            Layer::Attend(attention) => tensors[attention.to.0] = attend(attention, extent, &tensors),
            Layer::Pool { from, norm, statistics, to } => {
                let points = normalize(norm, &tensors[from.0]);
                vectors[to.0] = statistics.iter().flat_map(|&statistic| pool(statistic, &points)).collect();
            }
            Layer::Dense { from, dense, to } => vectors[to.0] = apply(dense, &vectors[from.0]),
            Layer::Shift { tensor, by } => {
                tensors[tensor.0].iter_mut().for_each(|point| add(point, 1.0, &vectors[by.0]));
            }
        }
    }
    Slots { tensors, vectors }
}

fn add(sums: &mut [f32], factor: f32, terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}

fn add_product(sums: &mut [f32], weights: &[f32], inputs: &[f32]) {
    for (row, &input) in weights.chunks(sums.len()).zip(inputs) {
        add(sums, input, row);
    }
}

fn apply(dense: &Dense, inputs: &[f32]) -> Vec<f32> {
    let mut sums = dense.bias.clone();
    add_product(&mut sums, &dense.weights, inputs);
    sums.into_iter().map(|sum| dense.activation.of(sum)).collect()
}

fn normalize(norm: &Norm, points: &Points) -> Points {
    let mean_square = |point: &Vec<f32>| point.iter().map(|x| x * x).sum::<f32>() / point.len() as f32;
    let global = points.iter().map(mean_square).sum::<f32>() / points.len() as f32;
    let of_point = |point: &Vec<f32>| {
        let rms = (norm.rms).map_or(1.0, |rms| {
            (if rms.is_global { global } else { mean_square(point) } + rms.epsilon).sqrt()
        });
        (0..point.len()).map(|c| norm.activation.of(point[c] / rms * norm.scale[c] + norm.bias[c])).collect()
    };
    points.iter().map(of_point).collect()
}

fn convolve(filters: &Filters, extent: Extent, points: &Points) -> Points {
    let side = filters.side;
    let within =
        |line: usize, offset: usize, len| (line + offset).checked_sub(side / 2).filter(|&at| at < len);
    let of_point = |point: usize| {
        let mut sums = vec![0.0; filters.outputs];
        for (tap, weights) in filters.weights.chunks(filters.inputs * filters.outputs).enumerate() {
            let row = within(point / extent.width, tap / side, extent.height);
            if let Some((row, column)) = row.zip(within(point % extent.width, tap % side, extent.width)) {
                add_product(&mut sums, weights, &points[row * extent.width + column]);
            }
        }
        sums
    };
    (0..extent.area()).map(of_point).collect()
}

fn convolve_branches(convolution: &Convolution, extent: Extent, tensors: &mut [Points]) {
    let inputs = normalize(&convolution.norm, &tensors[convolution.from.0]);
    for branch in &convolution.branches {
        let mut results = convolve(&branch.filters, extent, &inputs);
        let each = results.iter_mut().flatten();
        match &branch.merge {
            Merge::Replace => {}
            Merge::Add => each.zip(tensors[branch.to.0].iter().flatten()).for_each(|(x, old)| *x += old),
            Merge::Gate(gate) => each
                .zip(convolve(gate, extent, &inputs).concat())
                .for_each(|(x, gate)| *x = Activation::Silu.of(*x) * gate),
        }
        tensors[branch.to.0] = results;
    }
}

fn pool(statistic: Statistic, points: &Points) -> impl Iterator<Item = f32> {
    (0..points[0].len()).map(move |channel| {
        let values = points.iter().map(|point| point[channel]);
        match statistic {
            Statistic::Mean(factor) => values.sum::<f32>() / points.len() as f32 * factor(points.len()),
            Statistic::Maximum => values.fold(f32::MIN, f32::max),
        }
    })
}

fn attend(attention: &Attention, extent: Extent, tensors: &[Points]) -> Points {
    let &Attention { heads, key_heads, key_channels, value_channels, .. } = attention;
    let mut results = vec![Vec::new(); extent.area()];
    for head in 0..heads {
        let (shared, half) = (head / (heads / key_heads), key_channels / 2);
        let turned = |points: &Points, head: usize| -> Points {
            let of_point = |(at, point): (usize, &Vec<f32>)| {
                let mut channels = point[head * key_channels..][..key_channels].to_vec();
                for (c, [right, down]) in attention.rotation.iter().skip(shared * half).take(half).enumerate()
                {
                    let angle = right * (at % extent.width) as f32 + down * (at / extent.width) as f32;
                    let ((sin, cos), a, b) = (angle.sin_cos(), channels[c], channels[c + half]);
                    (channels[c], channels[c + half]) = (a * cos - b * sin, a * sin + b * cos);
                }
                channels
            };
            points.iter().enumerate().map(of_point).collect()
        };
        let keys = turned(&tensors[attention.keys.0], shared);
        for (query, result) in turned(&tensors[attention.queries.0], head).iter().zip(&mut results) {
            let dot = |key: &Vec<f32>| key.iter().zip(query).map(|(a, b)| a * b).sum::<f32>();
            let scores: Vec<f32> = keys.iter().map(|key| dot(key) / (key_channels as f32).sqrt()).collect();
            let top = scores.iter().copied().fold(f32::MIN, f32::max);
            let total: f32 = scores.iter().map(|score| (score - top).exp()).sum();
            let mut sums = vec![0.0; value_channels];
            for (score, values) in scores.iter().zip(&tensors[attention.values.0]) {
                add(&mut sums, (score - top).exp() / total, &values[shared * value_channels..]);
            }
            result.extend(sums);
        }
    }
    results
}
