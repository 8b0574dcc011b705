//! The int8 convolution, once for each instruction set. All give the same sums exactly, as long as
//! activations stay within 0..=127: above that, 16-bit sums can overflow.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod avx512bw;
mod portable;

use super::CHANNELS;
use crate::rules::Size;

/// Kernels work on this many points at a time, or on a divisor of it.
pub const TILE: usize = 9;

/// Without VNNI, widening a product to 32 bits costs as much as making it, so the products of this many
/// consecutive inputs are first added up in two 16-bit sums. [`Filters::new`] checks that they fit.
const RUN: usize = 24;

/// On a cache line of its own, so that no vector load straddles two.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);

pub type Sums = Aligned<[i32; CHANNELS]>;

/// Activations with the channels innermost and a border of zeros.
pub struct Grid<const IN: usize> {
    cells: Vec<[u8; IN]>,
    stride: usize,
    /// For each point, where its 3x3 window starts. Repeats the last to fill whole tiles.
    windows: Vec<usize>,
}

impl<const IN: usize> Grid<IN> {
    pub fn new(size: Size) -> Self {
        let stride = size.lines() + 1;
        let mut windows: Vec<_> = size.points().map(|point| point.row() * stride + point.column()).collect();
        windows.resize(size.area().next_multiple_of(TILE), windows[size.area() - 1]);
        Self { cells: vec![[0; IN]; (size.lines() + 2) * stride + 1], stride, windows }
    }

    /// The point with this place in reading order.
    #[inline(always)]
    pub fn at(&mut self, ordinal: usize) -> &mut [u8; IN] {
        &mut self.cells[self.windows[ordinal] + self.stride + 1]
    }

    /// The rows of a run of windows in which at least one of them touches the board.
    #[inline(always)]
    fn rows(&self, windows: &[usize]) -> std::ops::Range<usize> {
        let (first, last) = (windows[0], windows[windows.len() - 1]);
        usize::from(last < self.stride)..3 - usize::from(first >= (self.stride - 2) * self.stride)
    }

    /// One row of a window: three points side by side.
    #[inline(always)]
    fn window_row(&self, window: usize, row: usize) -> &[u8] {
        self.cells[window + row * self.stride..][..3].as_flattened()
    }

    /// The same with its length in the type, which spares the checks on each use.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn window_cells(&self, window: usize, row: usize) -> &[[u8; IN]; 3] {
        &self.cells[window + row * self.stride..][..3].as_chunks().0[0]
    }
}

pub struct Filters<const IN: usize> {
    /// For each input of a window, its weight in every output channel.
    by_input: Vec<[i16; CHANNELS]>,
    /// For each four consecutive inputs of a window, their weights in every output channel.
    #[cfg(target_arch = "x86_64")]
    interleaved: Vec<Aligned<[[i8; 4]; CHANNELS]>>,
}

impl<const IN: usize> Filters<IN> {
    /// `plain` runs by output channel, row, column and input channel. `None` if some activations could
    /// overflow a 16-bit sum.
    pub fn new(plain: &[i8]) -> Option<Self> {
        let fits = |run: &[i8], half: usize, sign: i32| {
            let weights = run.chunks(2).skip(half).step_by(2).flatten();
            127 * weights.map(|&weight| (sign * i32::from(weight)).max(0)).sum::<i32>() <= i16::MAX.into()
        };
        let sound = plain.chunks(RUN).all(|run| (0..2).all(|half| fits(run, half, 1) && fits(run, half, -1)));
        sound.then(|| Self {
            by_input: (0..9 * IN)
                .map(|input| std::array::from_fn(|c| plain[c * 9 * IN + input].into()))
                .collect(),
            #[cfg(target_arch = "x86_64")]
            interleaved: {
                let (quads, per_channel) = (plain.as_chunks::<4>().0, 9 * IN / 4);
                (0..per_channel)
                    .map(|step| Aligned(std::array::from_fn(|c| quads[c * per_channel + step])))
                    .collect()
            },
        })
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn interleaved_row(&self, row: usize) -> &[Aligned<[[i8; 4]; CHANNELS]>] {
        &self.interleaved[row * 3 * IN / 4..][..3 * IN / 4]
    }
}

/// An instruction set, with the proof that this CPU has it.
#[derive(Clone, Copy, Debug)]
pub enum Isa {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx512Bw(avx512bw::Avx512Bw),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    Portable,
}

impl Isa {
    /// What this CPU can run, fastest first.
    pub fn available() -> Vec<Self> {
        let mut found = Vec::new();
        #[cfg(target_arch = "x86_64")]
        {
            let level = fearless_simd::Level::new();
            found.extend(level.as_avx512().map(Self::Avx512));
            found.extend(avx512bw::Avx512Bw::detect().map(Self::Avx512Bw));
            found.extend(level.as_avx2().map(Self::Avx2));
        }
        found.push(Self::Portable);
        found
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "AVX-512 VNNI",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Bw(_) => "AVX-512 BW",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "AVX2",
            Self::Portable => "portable",
        }
    }

    /// Compiles `work`, and all that is inlined into it, for this instruction set.
    #[inline(always)]
    pub(super) fn vectorize(self, work: impl FnOnce()) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => fearless_simd::Simd::vectorize(cpu, work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Bw(cpu) => cpu.vectorize(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => fearless_simd::Simd::vectorize(cpu, work),
            Self::Portable => work(),
        }
    }

    #[inline(never)]
    pub(super) fn convolve<const IN: usize>(
        self,
        filters: &Filters<IN>,
        input: &Grid<IN>,
        sums: &mut [Sums],
    ) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) if input.stride == TILE + 1 => {
                avx512::convolve::<IN, 1>(cpu, filters, input, sums)
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => avx512::convolve::<IN, 0>(cpu, filters, input, sums),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Bw(cpu) if input.stride == TILE + 1 => cpu.convolve::<IN, 1>(filters, input, sums),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Bw(cpu) => cpu.convolve::<IN, 0>(filters, input, sums),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) if input.stride == TILE + 1 => avx2::convolve::<IN, 1>(cpu, filters, input, sums),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => avx2::convolve::<IN, 0>(cpu, filters, input, sums),
            Self::Portable => portable::convolve(filters, input, sums),
        }
    }
}

/// Times the bare multiply instruction on registers, where a kernel is built on one.
pub fn peak_macs_per_second(isa: Isa) -> Option<f64> {
    let started = std::time::Instant::now();
    let macs: Option<u64> = match isa {
        #[cfg(target_arch = "x86_64")]
        Isa::Avx512(cpu) => Some(avx512::spin(cpu, 50_000_000)),
        #[cfg(target_arch = "x86_64")]
        Isa::Avx512Bw(cpu) => Some(cpu.spin(50_000_000)),
        #[cfg(target_arch = "x86_64")]
        Isa::Avx2(cpu) => Some(avx2::spin(cpu, 50_000_000)),
        Isa::Portable => None,
    };
    macs.map(|macs| macs as f64 / started.elapsed().as_secs_f64())
}

#[cfg(test)]
mod tests;
