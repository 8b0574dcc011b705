//! The int8 convolution. Its two methods, `direct` and `winograd`, are written once over a small `vocabulary`,
//! and each instruction set supplies its words. All give the same sums exactly, as long as activations stay
//! within 0..=127: above that, 16-bit sums can overflow.

#[cfg(target_arch = "aarch64")]
mod arm;
mod direct;
mod layout;
mod portable;
mod vocabulary;
mod winograd;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use layout::{Aligned, Filters, Grid, LANES, Lanes, Sums, is_width};

pub use self::portable::Portable;
pub use self::vocabulary::Vocabulary;

/// An instruction set, with the proof that this CPU has it.
#[derive(Clone, Copy, Debug)]
pub enum Isa {
    #[cfg(target_arch = "x86_64")]
    Avx512Vnni(x86::Avx512Vnni),
    #[cfg(target_arch = "x86_64")]
    Avx512Bw(x86::Avx512Bw),
    #[cfg(target_arch = "x86_64")]
    AvxVnni(x86::AvxVnni),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "aarch64")]
    NeonDot(arm::NeonDot),
    #[cfg(target_arch = "aarch64")]
    Neon(arm::Neon),
    Portable,
}

/// Evaluates `$work` with `$cpu` as the vocabulary of `$isa`.
macro_rules! with_vocabulary {
    ($isa:expr, $cpu:ident => $work:expr) => {
        match $isa {
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512Vnni($cpu) => $work,
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512Bw($cpu) => $work,
            #[cfg(target_arch = "x86_64")]
            Isa::AvxVnni($cpu) => $work,
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2($cpu) => $work,
            #[cfg(target_arch = "aarch64")]
            Isa::NeonDot($cpu) => $work,
            #[cfg(target_arch = "aarch64")]
            Isa::Neon($cpu) => $work,
            Isa::Portable => {
                let $cpu = $crate::net::simd::Portable;
                $work
            }
        }
    };
}
pub(super) use with_vocabulary;

impl Isa {
    /// What this CPU can run, fastest first.
    pub fn available() -> Vec<Self> {
        let mut found = Vec::new();
        #[cfg(target_arch = "x86_64")]
        {
            found.extend(x86::Avx512Vnni::detect().map(Self::Avx512Vnni));
            found.extend(x86::Avx512Bw::detect().map(Self::Avx512Bw));
            found.extend(x86::AvxVnni::detect().map(Self::AvxVnni));
            found.extend(x86::Avx2::detect().map(Self::Avx2));
        }
        #[cfg(target_arch = "aarch64")]
        {
            found.extend(arm::NeonDot::detect().map(Self::NeonDot));
            found.extend(arm::Neon::detect().map(Self::Neon));
        }
        found.push(Self::Portable);
        found
    }

    pub fn name(self) -> &'static str {
        with_vocabulary!(self, cpu => name_of(cpu))
    }

    /// Runs the bare multiply instruction on registers, where a kernel is built on one. Returns the number of
    /// multiply-adds.
    pub fn spin(self) -> Option<u64> {
        with_vocabulary!(self, cpu => cpu.spin(100_000))
    }

    #[inline(never)]
    pub(super) fn convolve(self, filters: &Filters, input: &Grid, sums: &mut Sums) {
        with_vocabulary!(self, cpu => cpu.convolve(filters, input, sums));
    }
}

fn name_of<V: Vocabulary>(_: V) -> &'static str {
    V::NAME
}

#[cfg(test)]
mod tests;
