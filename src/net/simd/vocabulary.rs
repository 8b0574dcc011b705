//! What the convolutions need from an instruction set.

use super::layout::{Filters, Grid, LANES, Sums};

/// The weights of four consecutive inputs, for a group of output channels.
pub type Quads = [[i8; 4]; LANES];

/// Each word works on one group of output channels.
pub trait Vocabulary: Copy {
    const NAME: &str;

    /// A 32-bit sum for each channel.
    type Totals: Copy;
    /// The sums within one run of inputs.
    type Partial: Copy;
    type Inputs: Copy;
    type Weights: Copy + Send + Sync + 'static;

    /// Compiles `work`, and all that is inlined into it, for this instruction set.
    /// As an argument, `output` is known to overlap nothing else, so that loops over it can be vectorised.
    fn vectorize_on<I, O: ?Sized>(self, input: I, output: &mut O, work: impl FnOnce(I, &mut O));

    #[inline(always)]
    fn vectorize(self, work: impl FnOnce()) {
        self.vectorize_on(
            (),
            &mut (),
            #[inline(always)]
            |(), ()| work(),
        );
    }

    /// Chooses a method, and tiles that suit the registers.
    fn convolve(self, filters: &Filters, input: &Grid, sums: &mut Sums);
    /// Runs independent byte multiplies and returns the number of multiply-adds, if there is one
    /// instruction for them.
    fn spin(self, rounds: u64) -> Option<u64>;

    fn zero(self) -> Self::Totals;
    fn open(self, totals: Self::Totals) -> Self::Partial;
    /// The first or the second quad of eight inputs.
    fn splat(self, inputs: &[u8; 8], quad: usize) -> Self::Inputs;
    fn weights(self, quads: Quads) -> Self::Weights;
    fn dot(self, partial: Self::Partial, inputs: Self::Inputs, weights: Self::Weights) -> Self::Partial;
    fn close(self, totals: Self::Totals, partial: Self::Partial) -> Self::Totals;
    fn store(self, totals: Self::Totals) -> [i32; LANES];
    /// Rounds into 0..=127, with ties to even. Compilers do not vectorise this well.
    fn narrow(self, values: [f32; LANES]) -> [u8; LANES];
}

/// Applies `multiply` to many registers in turn, and returns how often.
#[inline(always)]
pub(super) fn spin<R: Copy>(
    cpu: impl Vocabulary,
    rounds: u64,
    start: R,
    multiply: impl Fn(R, R) -> R,
) -> u64 {
    const REGISTERS: usize = 12;
    cpu.vectorize(
        #[inline(always)]
        || {
            let (mut values, other) = std::hint::black_box(([start; REGISTERS], start));
            for _ in 0..rounds {
                for value in &mut values {
                    *value = multiply(*value, other);
                }
            }
            std::hint::black_box(values);
        },
    );
    rounds * REGISTERS as u64
}

/// Declares the proof that this CPU has some features, and the way into code that is compiled for them.
macro_rules! token {
    ($name:ident, $is_detected:ident, $($feature:tt),+) => {
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $name {
            pub fn detect() -> Option<Self> {
                ($(std::arch::$is_detected!($feature))&&+).then_some(Self(()))
            }

            #[inline(always)]
            fn enter<I, O: ?Sized>(self, input: I, output: &mut O, work: impl FnOnce(I, &mut O)) {
                $(#[target_feature(enable = $feature)])+
                fn with_features<I, O: ?Sized>(input: I, output: &mut O, work: impl FnOnce(I, &mut O)) {
                    work(input, output);
                }
                // SAFETY: only `detect` makes a token.
                unsafe { with_features(input, output, work) }
            }
        }
    };
}
pub(super) use token;
