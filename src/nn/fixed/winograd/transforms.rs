//! Winograd's F(4, 3) in whole numbers: four outputs of a filter with three taps from six products. These are
//! the values of a polynomial at 0, 1, -1, 2, -2 and infinity, and are called frequencies here. Only the
//! fourth output needs the last, so five products give three outputs. A square takes each step along both axes.
//!
//! Sums wrap. The results are exact all the same, because those that are wanted fit.

use std::num::Wrapping;

/// In a square, no result is beyond 100 times the largest input.
#[inline(always)]
pub fn of_inputs([a, b, c, d, e, f]: [Wrapping<i16>; 6]) -> [Wrapping<i16>; 6] {
    let (even, odd) = (e - (c << 2), d - (b << 2));
    let (near, far) = (e - c, (d - b) << 1);
    [((a - c) << 2) + near, even + odd, even - odd, near + far, near - far, f - d - (far << 1)]
}

/// Times 24, and the last times 12, which clears the fractions. In a square, no result is beyond 144 times
/// the largest weight.
#[inline(always)]
fn of_weights([a, b, c]: [i16; 3]) -> [i16; 6] {
    [6 * a, -4 * (a + b + c), -4 * (a - b + c), a + 2 * b + 4 * c, a - 2 * b + 4 * c, 12 * c]
}

/// Transforms many square filters side by side.
pub fn of_filters(taps: &[[[i8; 32]; 3]; 3]) -> [[[i16; 32]; 6]; 6] {
    let side_by_side = |[a, b, c]: [[i16; 32]; 3]| {
        let mut results = [[0; 32]; 6];
        for lane in 0..32 {
            for (results, result) in results.iter_mut().zip(of_weights([a[lane], b[lane], c[lane]])) {
                results[lane] = result;
            }
        }
        results
    };
    let down: [_; 3] = std::array::from_fn(|column| side_by_side(taps.map(|row| row[column].map(i16::from))));
    std::array::from_fn(|row| side_by_side([down[0][row], down[1][row], down[2][row]]))
}

/// The outputs times 24.
#[inline(always)]
pub fn of_products([a, b, c, d, e, f]: [Wrapping<i32>; 6]) -> [Wrapping<i32>; 4] {
    let (even, odd, far_even, far_odd) = (b + c, b - c, d + e, d - e);
    [a + even + far_even, odd + (far_odd << 1), even + (far_even << 2), odd + (far_odd << 3) + (f << 1)]
}

/// Divides by 24 x 24 = 9 x 64, exactly if the result is within 2^25. A run of inputs adds 2^16 at most for
/// each of the nine taps, and the widest layer has 14 runs.
#[inline(always)]
pub fn unscale(value: Wrapping<i32>) -> i32 {
    const INVERSE_OF_NINE: i32 = 954_437_177;
    value.0.wrapping_mul(INVERSE_OF_NINE) >> 6
}
