//! Chooses the method of a convolution, and tiles that suit the registers.
//!
//! Winograd's method saves the more the larger the grid is and the slower the multiplies are. Each instruction set
//! uses it from the size that docs/kernels.md gives.

use super::layout::{Filters, Grid, Sums};
use super::{direct, winograd};
use crate::nn::simd::{Isa, Portable};

#[inline(never)]
pub fn convolve(isa: Isa, filters: &Filters, input: &Grid, sums: &mut Sums) {
    let winograd_from = |lines| winograd::suits(filters, input, lines);
    #[cfg(target_arch = "x86_64")]
    let groups_by = |count| (filters.outputs / crate::nn::simd::LANES).is_multiple_of(count);
    match isa {
        #[cfg(target_arch = "x86_64")]
        Isa::Avx512Vnni(cpu) => (match winograd_from(16) {
            true if groups_by(4) => winograd::convolve::<_, 4, 4, 5>,
            true if !groups_by(2) => winograd::convolve::<_, 3, 4, 5>,
            _ if groups_by(2) => direct::convolve::<_, 2, 9, 10, 13>,
            _ => direct::convolve::<_, 3, 6, 7, 9>,
        })(cpu, filters, input, sums),
        #[cfg(target_arch = "x86_64")]
        Isa::Avx512Bw(cpu) => (match winograd_from(11) {
            true if groups_by(4) => winograd::convolve::<_, 4, 3, 4>,
            true if !groups_by(2) => winograd::convolve::<_, 3, 3, 4>,
            _ if groups_by(2) => direct::convolve::<_, 2, 4, 5, 5>,
            _ => direct::convolve::<_, 3, 2, 3, 3>,
        })(cpu, filters, input, sums),
        #[cfg(target_arch = "x86_64")]
        Isa::AvxVnni(cpu) if winograd_from(12) => winograd::convolve::<_, 1, 4, 5>(cpu, filters, input, sums),
        #[cfg(target_arch = "x86_64")]
        Isa::AvxVnni(cpu) => direct::convolve::<_, 1, 4, 5, 5>(cpu, filters, input, sums),
        #[cfg(target_arch = "x86_64")]
        Isa::Avx2(cpu) if winograd_from(9) => winograd::convolve::<_, 1, 4, 5>(cpu, filters, input, sums),
        #[cfg(target_arch = "x86_64")]
        Isa::Avx2(cpu) => direct::convolve::<_, 1, 2, 3, 3>(cpu, filters, input, sums),
        #[cfg(target_arch = "aarch64")]
        Isa::NeonDot(cpu) => direct::convolve::<_, 1, 4, 5, 5>(cpu, filters, input, sums),
        #[cfg(target_arch = "aarch64")]
        Isa::Neon(cpu) => direct::convolve::<_, 1, 1, 2, 2>(cpu, filters, input, sums),
        _ if winograd_from(6) => winograd::convolve::<_, 1, 1, 1>(Portable, filters, input, sums),
        _ => direct::convolve::<_, 1, 1, 1, 1>(Portable, filters, input, sums),
    }
}
