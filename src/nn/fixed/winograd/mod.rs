//! The 3x3 convolution with about a third of the multiplications, by Winograd's method. They take 16 bits
//! instead of 8, and the sums are exactly those of the definition.
//!
//! The board is cut into patches of three or four points each way. A patch's inputs are transformed into
//! frequencies, each frequency is multiplied as in a 1x1 convolution, and the products are transformed back.

mod patches;
mod transforms;
mod words;

use self::patches::{FREQUENCIES, Line, Patches, SLOTS, Spectrum};
use self::words::{Ahead, Words};
use super::layout::{Filters, Grid, Sums};
use crate::nn::simd::{Aligned, LANES, Lanes};

/// Whether this method can do a convolution, on a grid with at least the area of a square of `lines` lines.
pub fn suits(filters: &Filters, input: &Grid, lines: usize) -> bool {
    // Five lines cannot be cut into patches.
    filters.side == 3
        && input.extent.width.min(input.extent.height) >= 6
        && input.extent.area() >= lines * lines
}

/// A layer's weights, by frequency, bundle of groups and sheet.
struct Transformed {
    numbers: Vec<i16>,
    /// The first number that starts a cache line.
    start: usize,
}

/// One thread's working memory.
struct Memory {
    patches: Patches,
    /// For each sheet.
    inputs: Vec<Spectrum<Line>>,
    /// For each group of outputs.
    products: Vec<Spectrum<Lanes<i32>>>,
}

/// The order in which frequencies are multiplied. Those that some sizes never need come last.
const ORDER: [usize; FREQUENCIES] = [
    0, 1, 2, 3, 4, 6, 7, 8, 9, 10, 12, 13, 14, 15, 16, 18, 19, 20, 21, 22, 24, 25, 26, 27, 28, 5, 11, 17, 23,
    29, 30, 31, 32, 33, 34, 35,
];

/// Convolves with tiles of `GROUPS` groups by `A` or `B` patches.
pub(super) fn convolve<V: Words, const GROUPS: usize, const A: usize, const B: usize>(
    cpu: V,
    filters: &Filters,
    input: &Grid,
    sums: &mut Sums,
) {
    let mut memory = sums.kept.take().and_then(|kept| kept.downcast().ok()).unwrap_or_else(|| {
        Box::new(Memory { patches: Patches::new(input.extent), inputs: Vec::new(), products: Vec::new() })
    });
    let inputs = at_least(&mut memory.inputs, input.sheets());
    let products = at_least(&mut memory.products, filters.outputs / LANES);
    let (patches, weights) =
        (&memory.patches, filters.transformed.get_or(|| arrange::<V>(filters, GROUPS, input.run)));
    for (sheet, spectrum) in inputs.iter_mut().enumerate() {
        let transform = if input.run == 32 { Patches::transform::<32> } else { Patches::transform::<24> };
        transform(patches, cpu, input, sheet, spectrum);
    }
    let multiply =
        if input.run == 32 { multiply::<V, GROUPS, A, B, 32> } else { multiply::<V, GROUPS, A, B, 24> };
    multiply(cpu, patches, inputs, &weights.numbers[weights.start..], products);
    for (group, products) in products.iter().enumerate() {
        let [sums] = sums.row(group, 0);
        patches.restore(cpu, products, sums);
    }
    sums.kept = Some(memory);
}

fn at_least<T: Copy + Default, const N: usize>(
    spectra: &mut Vec<Spectrum<Aligned<[T; N]>>>,
    len: usize,
) -> &mut [Spectrum<Aligned<[T; N]>>] {
    if spectra.len() < len {
        spectra.resize_with(len, || [[Aligned([T::default(); N]); SLOTS]; FREQUENCIES]);
    }
    &mut spectra[..len]
}

fn arrange<V: Words>(filters: &Filters, groups: usize, run: usize) -> Transformed {
    let (bundle, sheets, room) = (groups * LANES, filters.inputs / run, V::room(run));
    let per_frequency = sheets * room * filters.outputs / 32;
    // The taps are arranged first, so that whole lines can be transformed.
    let mut taps = vec![[[[0; 32]; 3]; 3]; per_frequency];
    for output in 0..filters.outputs {
        for (row, column) in (0..9).map(|tap| (tap / 3, tap % 3)) {
            for (sheet, weights) in filters.tap(output, row, column).chunks(run).enumerate() {
                let (start, output) = ((output / bundle * sheets + sheet) * room * bundle, output % bundle);
                for (input, &weight) in weights.iter().enumerate() {
                    let at = start + V::place(output, input, groups);
                    taps[at / 32][row][column][at % 32] = weight;
                }
            }
        }
    }
    let mut numbers = vec![0; 32 * (FREQUENCIES * per_frequency + 1)];
    let start = numbers.as_ptr().align_offset(align_of::<Line>()) % 32;
    let lines = numbers[start..].as_chunks_mut().0;
    for (at, taps) in taps.iter().enumerate() {
        let frequencies = transforms::of_filters(taps);
        for (index, frequency) in ORDER.into_iter().enumerate() {
            lines[index * per_frequency + at] = frequencies[frequency / 6][frequency % 6];
        }
    }
    Transformed { numbers, start }
}

fn multiply<V: Words, const GROUPS: usize, const A: usize, const B: usize, const RUN: usize>(
    cpu: V,
    patches: &Patches,
    inputs: &[Spectrum<Line>],
    weights: &[i16],
    products: &mut [Spectrum<Lanes<i32>>],
) {
    cpu.vectorize_on(
        inputs,
        products,
        #[inline(always)]
        |inputs, products| {
            let mut bundles = weights.chunks_exact(inputs.len() * GROUPS * LANES * V::room(RUN));
            for frequency in ORDER {
                let slots = patches.needing(frequency);
                if slots.is_empty() || frequency >= FREQUENCIES {
                    return;
                }
                // As few tiles as will do, and as many of them narrow as can be.
                let spare = slots.len().next_multiple_of(B) - slots.len();
                let split = slots.start + B * slots.len().div_ceil(B).saturating_sub(spare / (B - A).max(1));
                let step = ((4 * size_of::<Line>()) as u32).div_ceil(slots.len() as u32) as usize;
                for (products, bundle) in products.as_chunks_mut().0.iter_mut().zip(&mut bundles) {
                    let ahead = &mut Ahead { next: bundle.as_ptr_range().end.cast(), step };
                    // A tile that reaches past its patches works on numbers that nobody needs.
                    let mut slot = slots.start;
                    while A != B && slot < split {
                        tile::<V, GROUPS, B, RUN>(cpu, inputs, bundle, products, [frequency, slot], ahead);
                        slot += B;
                    }
                    while slot < slots.end {
                        tile::<V, GROUPS, A, RUN>(cpu, inputs, bundle, products, [frequency, slot], ahead);
                        slot += A;
                    }
                }
            }
        },
    );
}

#[inline(always)]
fn tile<V: Words, const GROUPS: usize, const PATCHES: usize, const RUN: usize>(
    cpu: V,
    inputs: &[Spectrum<Line>],
    bundle: &[i16],
    products: &mut [Spectrum<Lanes<i32>>; GROUPS],
    [frequency, slot]: [usize; 2],
    ahead: &mut Ahead,
) {
    assert!(slot <= SLOTS - PATCHES);
    let inputs = inputs.iter().map(|spectrum| &spectrum[frequency][slot..slot + PATCHES]);
    let totals = cpu.multiply::<GROUPS, PATCHES, RUN>(inputs, bundle, ahead);
    for group in 0..GROUPS {
        for patch in 0..PATCHES {
            products[group][frequency][slot + patch].0 = cpu.store(totals[patch][group]);
        }
    }
}
