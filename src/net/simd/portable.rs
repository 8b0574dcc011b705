//! The convolution in plain Rust, shaped as dot products over contiguous 16-bit values: compilers
//! turn those into widening multiply-adds, `smlal` on ARM and `pmaddwd` with SSE2.

use super::{Filters, Grid, Sums};
use crate::net::CHANNELS;

pub fn convolve<const IN: usize>(filters: &Filters<IN>, input: &Grid<IN>, sums: &mut [Sums]) {
    let mut window = [0; 9 * CHANNELS];
    let window = &mut window[..9 * IN];
    for (&start, sums) in input.windows.iter().zip(sums) {
        for (row, copy) in window.chunks_exact_mut(3 * IN).enumerate() {
            copy.iter_mut()
                .zip(input.window_row(start, row))
                .for_each(|(wide, &byte)| *wide = i16::from(byte));
        }
        for (sum, filter) in sums.0.iter_mut().zip(filters.plain.chunks_exact(9 * IN)) {
            *sum = dot(window, filter);
        }
    }
}

/// Inlined, the compiler unrolls this for its fixed length and then misses the multiply-add.
#[inline(never)]
fn dot(a: &[i16], b: &[i16]) -> i32 {
    a.iter().zip(b).fold(0, |sum, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
}
