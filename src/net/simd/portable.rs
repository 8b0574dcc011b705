//! The convolution in plain Rust, shaped as signed dot products over contiguous bytes: compilers
//! turn those into `sdot` or widening multiplies on ARM, and into `pmaddwd` with SSE2.

use super::{Filters, Grid, Sums};
use crate::net::CHANNELS;

pub fn convolve<const IN: usize>(filters: &Filters<IN>, input: &Grid<IN>, sums: &mut [Sums]) {
    let mut window = [0; 9 * CHANNELS];
    let window = &mut window[..9 * IN];
    for (&start, sums) in input.windows.iter().zip(sums) {
        for (row, copy) in window.chunks_exact_mut(3 * IN).enumerate() {
            copy.copy_from_slice(bytemuck::cast_slice::<u8, i8>(input.window_row(start, row)));
        }
        for (sum, filter) in sums.0.iter_mut().zip(filters.plain.chunks_exact(9 * IN)) {
            *sum = window.iter().zip(filter).fold(0, |sum: i32, (&x, &w)| sum.wrapping_add(i32::from(x) * i32::from(w)));
        }
    }
}
