//! The convolution in plain Rust. Each input is multiplied into all output channels at once, in 16
//! bits, which compilers turn into `mla` on ARM and `pmullw` with SSE2. As with AVX2, the sums are
//! widened after each half of a run, before they can overflow.

use std::hint::black_box;

use super::{Filters, Grid, RUN, Sums};
use crate::net::CHANNELS;

pub fn convolve<const IN: usize>(filters: &Filters<IN>, input: &Grid<IN>, sums: &mut [Sums]) {
    // Hidden from the compiler, which would otherwise vectorise along the inputs.
    let quads = black_box(RUN / 4);
    for (&window, sums) in input.windows.iter().zip(sums) {
        sums.0 = [0; CHANNELS];
        for row in input.rows(&[window]) {
            let weights = filters.by_input[row * 3 * IN..][..3 * IN].as_chunks::<RUN>().0;
            for (run, weights) in input.window_row(window, row).as_chunks::<RUN>().0.iter().zip(weights) {
                for half in [0, 2] {
                    let mut parts = [0_i16; CHANNELS];
                    for quad in 0..quads {
                        for index in [4 * quad + half, 4 * quad + half + 1] {
                            let activation = i16::from(run[index]);
                            for (part, weight) in parts.iter_mut().zip(&weights[index]) {
                                *part = part.wrapping_add(weight.wrapping_mul(activation));
                            }
                        }
                    }
                    for (sum, part) in sums.0.iter_mut().zip(parts) {
                        *sum = sum.wrapping_add(part.into());
                    }
                }
            }
        }
    }
}
