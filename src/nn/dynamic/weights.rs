//! Rounds a convolution's filters into bundles, when a network is loaded.

use bytemuck::cast;

use super::feedback::{self, Shares, Spectrum, nearest};
use super::mixing::Mixing;
use super::product::bundle_len;
use super::rounding::{Line, Precision, SHORT_LOAD, TINY, bytes, words};
use super::transforms::{self, FREQUENCIES, SIDE};
use crate::nn::layer::Filters;
use crate::nn::simd::{Aligned, ByteInputs, Floats, LANES, Lanes, Vocabulary};

/// The fewest inputs of a layer that is multiplied in bytes. Narrower ones have too few channels to even out the
/// rounding, and too little work to gain much by it. Short sums leave bytes coarser, and gain less.
fn fewest_for(bytes: ByteInputs) -> usize {
    if bytes == ByteInputs::Short { 192 } else { 128 }
}

/// How a convolution's inputs are rounded, which its weights must match.
#[derive(Clone, Copy)]
pub struct Format {
    pub precision: Precision,
    pub mixing: Mixing,
    /// The groups of a row, with the zeros that fill its last line.
    pub groups: usize,
    /// The largest integers that inputs and weights are rounded to.
    pub input_levels: f32,
    weight_levels: f32,
    /// 1 for a 1x1 convolution.
    pub frequencies: usize,
}

impl Format {
    pub fn new<V: Vocabulary>(inputs: usize, side: usize, is_sensitive: bool) -> Self {
        let (precision, mixing) = match V::BYTE_DOT {
            Some(bytes) if !is_sensitive && inputs >= fewest_for(bytes) => {
                (Precision::Byte, if side == 1 { Mixing::Groups } else { Mixing::All })
            }
            _ => (Precision::Word, Mixing::None),
        };
        let groups = inputs.div_ceil(LANES).next_multiple_of(precision.groups());
        let frequencies = if side == 1 { 1 } else { FREQUENCIES };
        let [input_levels, weight_levels] = precision.levels::<V>(groups);
        Self { precision, mixing, groups, input_levels, weight_levels, frequencies }
    }

    /// The lines of a row.
    #[inline(always)]
    pub fn lines(self) -> usize {
        self.groups / self.precision.groups()
    }
}

/// The order in which frequencies are stored and multiplied. Those that some grids never need come last.
pub const ORDER: [usize; FREQUENCIES] = [
    0, 1, 2, 3, 4, 6, 7, 8, 9, 10, 12, 13, 14, 15, 16, 18, 19, 20, 21, 22, 24, 25, 26, 27, 28, 5, 11, 17, 23,
    29, 30, 31, 32, 33, 34, 35,
];

/// For each `TILE_GROUPS` groups of outputs, a bundle for each frequency in `ORDER`.
pub fn bundles<V: Vocabulary>(cpu: V, filters: &Filters, format: Format) -> Vec<Line> {
    let (groups, inputs) = (filters.outputs.div_ceil(LANES), format.groups * LANES);
    let len = format.frequencies * bundle_len::<V>(format.lines());
    let mut lines = vec![Line::default(); groups.div_ceil(V::TILE_GROUPS) * len];
    let mut taps = vec![Lanes::default(); filters.side * filters.side * inputs];
    let mut values = vec![Lanes::default(); format.frequencies * inputs];
    for group in 0..groups {
        taps.fill(Lanes::default());
        for (tap, rows) in
            taps.chunks_mut(inputs).zip(filters.weights.chunks(filters.inputs * filters.outputs))
        {
            for (lanes, row) in tap.iter_mut().zip(rows.chunks(filters.outputs)) {
                match row[group * LANES..].first_chunk() {
                    Some(&whole) => lanes.0 = whole,
                    None => lanes.0[..row.len() % LANES].copy_from_slice(&row[group * LANES..]),
                }
            }
        }
        let bundles = &mut lines[group / V::TILE_GROUPS * len..][..len];
        cpu.vectorize(
            #[inline(always)]
            || {
                format.mixing.of_weights(cpu, &mut taps);
                transform(cpu, &taps, format.frequencies, &mut values);
                let steps = round(cpu, format, &mut values);
                for (bundle, frequency) in bundles.chunks_mut(len / format.frequencies).zip(ORDER) {
                    pack(
                        cpu,
                        format,
                        &values[frequency..],
                        steps[frequency],
                        &mut bundle[group % V::TILE_GROUPS..],
                    );
                }
            },
        );
    }
    lines
}

/// From weights by tap and input, to weights by input and frequency.
#[inline(always)]
fn transform<V: Vocabulary>(cpu: V, taps: &[Lanes<f32>], frequencies: usize, values: &mut [Lanes<f32>]) {
    if frequencies == 1 {
        return values.copy_from_slice(taps);
    }
    let inputs = taps.len() / 9;
    for (input, values) in values.chunks_mut(FREQUENCIES).enumerate() {
        let mut rows = [[Floats::splat(cpu, 0.0); SIDE]; 3];
        for (row, across) in rows.iter_mut().enumerate() {
            let taps = &taps[3 * row * inputs + input..];
            *across = transforms::of_weights([
                Floats::load(cpu, &taps[0]),
                Floats::load(cpu, &taps[inputs]),
                Floats::load(cpu, &taps[2 * inputs]),
            ]);
        }
        for column in 0..SIDE {
            let down = transforms::of_weights([rows[0][column], rows[1][column], rows[2][column]]);
            for row in 0..SIDE {
                values[row * SIDE + column] = down[row].lanes();
            }
        }
    }
}

/// Makes each value a whole number of steps, and returns the steps of each frequency.
#[inline(always)]
fn round<V: Vocabulary>(cpu: V, format: Format, values: &mut [Lanes<f32>]) -> [Floats<V>; FREQUENCIES] {
    let mut steps = [Floats::splat(cpu, TINY); FREQUENCIES];
    for values in values.chunks(format.frequencies) {
        for (top, value) in steps.iter_mut().zip(values) {
            *top = top.reach(Floats::load(cpu, value));
        }
    }
    let is_short = V::BYTE_DOT == Some(ByteInputs::Short) && format.precision == Precision::Byte;
    let runs = short_runs(if is_short { format.groups } else { 0 }, format.frequencies);
    for run in runs.clone() {
        for (frequency, top) in steps.iter_mut().enumerate().take(format.frequencies) {
            *top = top.max(load(cpu, &values[frequency..], run) * (format.weight_levels / SHORT_LOAD));
        }
    }
    let mut scales = steps;
    for (step, scale) in steps.iter_mut().zip(&mut scales) {
        (*step, *scale) = (*step / format.weight_levels, step.all(format.weight_levels) / *step);
    }
    for values in values.chunks_mut(format.frequencies) {
        match values {
            [value] => *value = nearest(Floats::load(cpu, value), scales[0]).lanes(),
            _ => feedback::round(
                cpu,
                &mut OneInput { cpu, values, steps: &steps, scales: &scales },
                format.weight_levels,
                [true; 2],
            ),
        }
    }
    // Rounding may have taken a run over its limit. It then shrinks by enough for a second rounding too.
    for run in runs {
        for frequency in 0..format.frequencies {
            let load = load(cpu, &values[frequency..], run);
            let excess = (load - SHORT_LOAD).max(load.all(0.0));
            let factor = load.all(SHORT_LOAD) / (excess + excess.min(load.all(1.0)) * 2.5 + SHORT_LOAD);
            for at in run {
                values[frequency + at] = nearest(Floats::load(cpu, &values[frequency + at]), factor).lanes();
            }
        }
    }
    steps
}

/// The places of each four weights whose products share a 16-bit sum, if inputs are `stride` apart.
fn short_runs(groups: usize, stride: usize) -> impl Iterator<Item = [usize; 4]> + Clone {
    let first = |run: usize| run / (LANES / 2) * 2 * LANES + run % (LANES / 2) * 2;
    (0..groups * LANES / 4).map(move |run| [0, 1, LANES, LANES + 1].map(|next| (first(run) + next) * stride))
}

/// The sum of a run's positive weights or of its negative ones, whichever is larger in magnitude.
#[inline(always)]
fn load<V: Vocabulary>(cpu: V, values: &[Lanes<f32>], run: [usize; 4]) -> Floats<V> {
    let zero = Floats::splat(cpu, 0.0);
    let (mut above, mut below) = (zero, zero);
    for at in run {
        (above, below) = (
            above + Floats::load(cpu, &values[at]).max(zero),
            below + Floats::load(cpu, &values[at]).min(zero),
        );
    }
    above.reach(below)
}

/// The weights of one input for a group of outputs, each of which has its own steps.
struct OneInput<'a, V: Vocabulary> {
    cpu: V,
    values: &'a mut [Lanes<f32>],
    steps: &'a [Floats<V>; FREQUENCIES],
    scales: &'a [Floats<V>; FREQUENCIES],
}

impl<V: Vocabulary> Spectrum<V> for OneInput<'_, V> {
    const SHARES: Shares = feedback::OF_WEIGHTS;

    #[inline(always)]
    fn get(&self, frequency: usize) -> [Floats<V>; 3] {
        [Floats::load(self.cpu, &self.values[frequency]), self.steps[frequency], self.scales[frequency]]
    }

    #[inline(always)]
    fn set(&mut self, frequency: usize, steps: Floats<V>) {
        self.values[frequency] = steps.lanes();
    }
}

/// Writes one group's share of a bundle. `values` are whole numbers, `format.frequencies` apart.
#[inline(always)]
fn pack<V: Vocabulary>(cpu: V, format: Format, values: &[Lanes<f32>], step: Floats<V>, bundle: &mut [Line]) {
    let (one, mut total) = (step.all(1.0), step.all(0.0));
    for index in 0..format.lines() * LANES {
        let first = index / LANES * format.precision.groups() * LANES + index % LANES;
        let mut terms = [step.all(0.0); 4];
        for (group, term) in terms.iter_mut().enumerate().take(format.precision.groups()) {
            *term = Floats::load(cpu, &values[(first + group * LANES) * format.frequencies]);
            total = total + *term;
        }
        bundle[(2 + index) * V::TILE_GROUPS] = match format.precision {
            Precision::Byte => bytes(terms, one, 0.0).lanes(),
            Precision::Word => words([terms[0], terms[1]], one).lanes(),
        };
    }
    // The sums start below zero by what the offset of unsigned inputs will add.
    bundle[0] = Aligned(cast((total * -format.precision.offset::<V>()).lanes().0.map(|start| start as i32)));
    bundle[V::TILE_GROUPS] = step.lanes();
}
