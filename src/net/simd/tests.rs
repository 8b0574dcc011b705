use proptest::prelude::*;

use super::*;
use crate::rules::diagram;

/// Twelve weights of this size are as heavy as a 16-bit sum allows.
const HEAVIEST: i8 = 21;

/// Compares every instruction set with the definition. Both lists repeat as often as needed.
fn check(lines: usize, weights: &[i8], activations: &[u8]) {
    let size = Size::new(lines).unwrap();
    let plain: Vec<i8> = weights.iter().copied().cycle().take(9 * CHANNELS * CHANNELS).collect();
    let activation =
        |point: usize, channel: usize| activations[(point * CHANNELS + channel) % activations.len()];
    let mut grid = Grid::<CHANNELS>::new(size);
    (0..size.area()).for_each(|point| *grid.at(point) = std::array::from_fn(|c| activation(point, c)));
    let by_definition = |point: usize, filter: &[i8]| -> i32 {
        let inside = |line: usize, offset: usize| (line + offset).checked_sub(1).filter(|&line| line < lines);
        let products = filter.iter().enumerate().filter_map(|(index, &weight)| {
            let (tap, channel) = (index / CHANNELS, index % CHANNELS);
            let neighbour = inside(point / lines, tap / 3)? * lines + inside(point % lines, tap % 3)?;
            Some(i32::from(weight) * i32::from(activation(neighbour, channel)))
        });
        products.sum()
    };
    let expected: Vec<i32> = (0..size.area())
        .flat_map(|point| plain.chunks(9 * CHANNELS).map(move |filter| by_definition(point, filter)))
        .collect();
    for isa in Isa::available() {
        let mut sums = vec![Aligned([-1; CHANNELS]); size.area().next_multiple_of(TILE)];
        isa.convolve(&Filters::new(&plain).unwrap(), &grid, &mut sums);
        let actual = sums[..size.area()].iter().flat_map(|sums| sums.0);
        assert!(actual.eq(expected.iter().copied()), "{} on {lines} lines", isa.name());
    }
}

proptest! {
    #![proptest_config(diagram::seeded(12))]

    #[test]
    fn every_kernel_computes_the_convolution(
        lines in 2..=19_usize,
        weights in prop::collection::vec(-HEAVIEST..=HEAVIEST, 1009),
        activations in prop::collection::vec(0..=127_u8, 503),
    ) {
        check(lines, &weights, &activations);
    }
}

#[test]
fn the_heaviest_filters_do_not_overflow() {
    for weight in [HEAVIEST, -HEAVIEST] {
        check(9, &[weight], &[127]);
    }
    assert!(Filters::<CHANNELS>::new(&[HEAVIEST + 1; 9 * CHANNELS * CHANNELS]).is_none());
}
