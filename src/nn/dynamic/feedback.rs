//! Rounds the 36 frequencies of one channel together, with error feedback.
//!
//! Winograd's method magnifies rounding errors. But the frequencies act on the outputs in overlapping ways, so one
//! that is rounded later can make up for the error of an earlier one. That leaves a little over a third of the variance.

use super::transforms::{SIDE, six_times};
use crate::nn::math::ROUNDER;
use crate::nn::simd::{Floats, Vocabulary};

/// The order in which the frequencies along an axis are rounded. Of all orders, this leaves the least error.
const TURNS: [usize; SIDE] = [3, 1, 0, 2, 5, 4];

/// For each turn, the share of its error that each later turn adds to its own value. The shares are those that leave
/// the least squared error in the four outputs.
pub type Shares = [[f32; SIDE]; SIDE];

/// Fitted for neighbouring inputs with a correlation of 0.4.
pub const OF_WEIGHTS: Shares = [
    [0.0, -1.11, 1.414, -0.996, 2.766, 0.604],
    [0.0, 0.0, -1.307, 0.595, -0.015, -0.074],
    [0.0, 0.0, 0.0, -0.74, 0.17, 0.152],
    [0.0, 0.0, 0.0, 0.0, -0.376, -0.295],
    [0.0, 0.0, 0.0, 0.0, 0.0, 0.236],
    [0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
];

/// Fitted for neighbouring weights with a slight correlation. Inputs are rounded in every pass, so they keep only the
/// seven shares that matter most.
pub const OF_INPUTS: Shares = [
    [0.0, 1.05, 0.57, 0.0, -0.92, 0.0],
    [0.0, 0.0, 0.67, 0.0, 0.0, 0.0],
    [0.0, 0.0, 0.0, 0.73, 0.0, 0.0],
    [0.0, 0.0, 0.0, 0.0, 0.0, 0.35],
    [0.0, 0.0, 0.0, 0.0, 0.0, 0.43],
    [0.0; SIDE],
];

/// The frequencies of one group of channels, by row and column, and the steps in which they are measured.
pub trait Spectrum<V: Vocabulary> {
    const SHARES: Shares;

    /// The value, the size of a step and the inverse of that.
    fn get(&self, frequency: usize) -> [Floats<V>; 3];
    fn set(&mut self, frequency: usize, steps: Floats<V>);
}

#[inline(always)]
pub fn nearest<V: Vocabulary>(value: Floats<V>, scale: Floats<V>) -> Floats<V> {
    value.mul_add(scale, value.all(ROUNDER)) - ROUNDER
}

/// Makes each value a whole number of steps, of at most `levels`. The last row and column are left out unless asked for.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "plain counters fold away once the turns are unrolled")]
#[expect(unused_assignments, reason = "nothing comes after the last turn")]
pub fn round<V: Vocabulary, S: Spectrum<V>>(
    cpu: V,
    spectrum: &mut S,
    levels: f32,
    [last_row, last_column]: [bool; 2],
) {
    // By turn of the row and turn of the column: how far each result is from what its row aimed for.
    let mut misses = [[Floats::splat(cpu, 0.0); SIDE]; SIDE];
    six_times!(row => if TURNS[row] < SIDE - 1 || last_row {
        let mut errors = [Floats::splat(cpu, 0.0); SIDE];
        six_times!(column => if TURNS[column] < SIDE - 1 || last_column {
            let frequency = TURNS[row] * SIDE + TURNS[column];
            let [mut aim, step, scale] = spectrum.get(frequency);
            for earlier in 0..row {
                aim = with_share(aim, S::SHARES[earlier][row], misses[earlier][column]);
            }
            let mut corrected = aim;
            for earlier in 0..column {
                corrected = with_share(corrected, S::SHARES[earlier][column], errors[earlier]);
            }
            let whole = nearest(corrected, scale);
            (misses[row][column], errors[column]) = (whole.mul_sub(step, aim), whole.mul_sub(step, corrected));
            // A correction seldom takes a value out of range, so later turns need not wait to hear of it.
            spectrum.set(frequency, whole.clamp(levels));
        });
    });
}

#[inline(always)]
fn with_share<V: Vocabulary>(value: Floats<V>, share: f32, error: Floats<V>) -> Floats<V> {
    if share == 0.0 { value } else { value.plus(share, error) }
}
