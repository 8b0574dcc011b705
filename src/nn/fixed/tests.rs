use proptest::prelude::*;
use proptest::sample::select;

use super::layout::{Filters, Grid, Sums};
use super::method::convolve;
use crate::nn::layer::Extent;
use crate::nn::simd::{Isa, LANES};
use crate::rules::{diagram, mix};

/// The 16 weights in half a run of 32 are as heavy as a 16-bit sum allows at this size, and 12 at the other.
const HEAVIEST: [(usize, i8); 2] = [(32, 16), (48, 21)];

/// Compares every instruction set with the definition. Both lists repeat as often as needed.
fn check(
    [width, height]: [usize; 2],
    side: usize,
    [inputs, outputs]: [usize; 2],
    weights: &[i8],
    activations: &[u8],
) {
    let plain: Vec<i8> = weights.iter().copied().cycle().take(side * side * inputs * outputs).collect();
    let activations: Vec<u8> = activations.iter().copied().cycle().take(width * height * inputs).collect();
    let mut grid = Grid::new(Extent { width, height }, inputs);
    activations.chunks(inputs).enumerate().for_each(|(point, channels)| grid.put(point, channels));
    let by_definition = |point: usize, filter: &[i8]| -> i32 {
        let inside = |line: usize, offset: usize, lines: usize| {
            (line + offset).checked_sub(side / 2).filter(|&line| line < lines)
        };
        let taps = filter.chunks(inputs).enumerate().filter_map(|(tap, weights)| {
            let neighbour = inside(point / width, tap / side, height)? * width
                + inside(point % width, tap % side, width)?;
            let products = weights.iter().zip(&activations[neighbour * inputs..]);
            Some(products.map(|(&weight, &input)| i32::from(weight) * i32::from(input)).sum::<i32>())
        });
        taps.sum()
    };
    let expected: Vec<Vec<i32>> = (plain.chunks(side * side * inputs))
        .map(|filter| (0..width * height).map(|point| by_definition(point, filter)).collect())
        .collect();
    for isa in Isa::available() {
        let mut sums = Sums::new(width * height, outputs);
        convolve(isa, &Filters::new(&plain, side, inputs).unwrap(), &grid, &mut sums);
        for (channel, expected) in expected.iter().enumerate() {
            let actual = sums.group(channel / LANES).iter().map(|sums| &sums.0[channel % LANES]);
            assert!(actual.eq(expected), "{} on {width}x{height}", isa.name());
        }
    }
}

proptest! {
    #![proptest_config(diagram::seeded(32))]

    #[test]
    fn every_kernel_computes_the_convolution(
        sides in [2..=19_usize, 2..=19],
        side in select(&[1, 3][..]),
        inputs in select(&[24, 32, 48, 64][..]),
        outputs in select(&[32, 48, 64, 96][..]),
        weights in prop::collection::vec(-16..=16_i8, 1009),
        activations in prop::collection::vec(0..=127_u8, 503),
    ) {
        check(sides, side, [inputs, outputs], &weights, &activations);
    }
}

#[test]
fn every_size_is_covered_by_its_tiles_and_patches() {
    let weights: Vec<i8> = (0..1009).map(|at| (mix(at) % 33) as i8 - 16).collect();
    let activations: Vec<u8> = (0..503).map(|at| (mix(at) % 128) as u8).collect();
    for lines in 2..=19 {
        check([lines; 2], 3, [32, 64], &weights, &activations);
        // Nine lines have only short patches, and sixteen only long ones.
        for sides in [[lines; 2], [lines, 9], [9, lines], [lines, 16], [21 - lines, lines]] {
            check(sides, 3, [24, 48], &weights, &activations);
        }
    }
}

/// These patterns drive Winograd's transforms to the ends of their range.
#[test]
fn extreme_weights_and_inputs_stay_exact() {
    let mut run = [0; 32];
    run[..4].copy_from_slice(&[127, -128, -128, 127]);
    let stripes = [[127; 32], [0; 32]].concat();
    let broad_stripes = [[127; 32], [127; 32], [0; 32], [0; 32]].concat();
    for activations in [&[127][..], &stripes, &broad_stripes] {
        check([19; 2], 3, [32, 64], &run, activations);
    }
    check([16; 2], 3, [384, 48], &[-16], &[127]);
}

#[test]
fn the_heaviest_filters_do_not_overflow() {
    for (width, heaviest) in HEAVIEST {
        for sign in [1, -1] {
            check([9; 2], 3, [width; 2], &[sign * heaviest], &[127]);
            assert!(Filters::new(&vec![sign * (heaviest + 1); 9 * width * width], 3, width).is_none());
        }
    }
}
