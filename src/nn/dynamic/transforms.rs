//! Winograd's F(4, 3) in floats: four outputs of a filter with three taps from six products instead of twelve.
//!
//! The six are the values of a polynomial at 0, ±`NEAR`, ±`FAR` and infinity, and are called frequencies here. Only
//! the fourth output needs the last, so five products give three outputs. A square takes each step along both axes.

use crate::nn::simd::{Floats, Vocabulary};

/// These magnify rounding errors a fifth as much, in variance, as the usual 1 and 2.
const NEAR: f32 = 0.625;
const FAR: f32 = 1.5;
const NEAR_2: f32 = NEAR * NEAR;
const FAR_2: f32 = FAR * FAR;

pub const SIDE: usize = 6;
pub const FREQUENCIES: usize = SIDE * SIDE;

#[inline(always)]
pub fn of_inputs<V: Vocabulary>([a, b, c, d, e, f]: [Floats<V>; SIDE]) -> [Floats<V>; SIDE] {
    let (near_even, near_odd) = (e.plus(-FAR_2, c), d.plus(-FAR_2, b));
    let (far_even, far_odd) = (e.plus(-NEAR_2, c), d.plus(-NEAR_2, b));
    [
        near_even.plus(-NEAR_2, c.plus(-FAR_2, a)),
        near_even.plus(NEAR, near_odd),
        near_even.plus(-NEAR, near_odd),
        far_even.plus(FAR, far_odd),
        far_even.plus(-FAR, far_odd),
        f.plus(-FAR_2, d).plus(-NEAR_2, near_odd),
    ]
}

#[inline(always)]
pub fn of_weights<V: Vocabulary>([a, b, c]: [Floats<V>; 3]) -> [Floats<V>; SIDE] {
    let (near, far) = (0.5 / (NEAR_2 * (NEAR_2 - FAR_2)), 0.5 / (FAR_2 * (FAR_2 - NEAR_2)));
    let (near_even, far_even) = (a.plus(NEAR_2, c) * near, a.plus(FAR_2, c) * far);
    [
        a * (NEAR_2 * FAR_2).recip(),
        near_even.plus(NEAR * near, b),
        near_even.plus(-NEAR * near, b),
        far_even.plus(FAR * far, b),
        far_even.plus(-FAR * far, b),
        c,
    ]
}

#[inline(always)]
pub fn of_products<V: Vocabulary>([a, b, c, d, e, f]: [Floats<V>; SIDE]) -> [Floats<V>; 4] {
    let (near_even, near_odd, far_even, far_odd) = (b + c, b - c, d + e, d - e);
    [
        a + near_even + far_even,
        (near_odd * NEAR).plus(FAR, far_odd),
        (near_even * NEAR_2).plus(FAR_2, far_even),
        f.plus(NEAR * NEAR_2, near_odd).plus(FAR * FAR_2, far_odd),
    ]
}

/// Repeats a statement for the numbers below `SIDE`, where the compiler would find a loop too long to unroll.
macro_rules! six_times {
    ($index:ident => $statement:expr) => {
        six_times!($index => $statement; 0 1 2 3 4 5)
    };
    ($index:ident => $statement:expr; $($number:literal)+) => {$({
        let $index: usize = $number;
        $statement;
    })+};
}
pub(super) use six_times;
