//! The instruction sets. Each supplies the same small `Vocabulary`, and the choice among them is made at run time.

#[cfg(target_arch = "aarch64")]
mod arm;
mod floats;
mod portable;
mod vocabulary;
#[cfg(target_arch = "x86_64")]
pub mod x86;

use std::sync::OnceLock;

pub use floats::Floats;
pub use portable::Portable;
pub use vocabulary::{Aligned, ByteInputs, LANES, Lanes, Vocabulary};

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
    /// Networks of floats run by the definitions of their layers, without rounding. Others run as on `Portable`.
    Float,
}

static CHOSEN: OnceLock<Isa> = OnceLock::new();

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
            Isa::Portable | Isa::Float => {
                let $cpu = $crate::nn::simd::Portable;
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
        match self {
            Self::Float => "float",
            _ => with_vocabulary!(self, cpu => name_of(cpu)),
        }
    }

    /// Finds a name among `all`, which this CPU must have. The error lists their names.
    pub fn named(name: &str, all: &[Self]) -> Result<Self, String> {
        all.iter().copied().find(|isa| isa.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            format!("this CPU has {}", all.iter().map(|isa| isa.name()).collect::<Vec<_>>().join(", "))
        })
    }

    /// Makes this the instruction set of all networks. It must be called before any is loaded.
    pub fn choose(self) {
        CHOSEN.get_or_init(|| self);
    }

    /// The one that was chosen, or else the fastest.
    pub fn chosen() -> Self {
        *CHOSEN.get_or_init(|| Self::available()[0])
    }

    /// Runs the bare multiply instruction on registers, where a kernel is built on one. Returns the number of
    /// multiply-adds.
    pub fn spin(self) -> Option<u64> {
        with_vocabulary!(self, cpu => cpu.spin(100_000))
    }
}

fn name_of<V: Vocabulary>(_: V) -> &'static str {
    V::NAME
}
