//! What the kernels need from an instruction set. Each layer is written once in these words.

use bytemuck::Pod;

/// Channels are worked on in groups of this many.
pub const LANES: usize = 16;

/// On a cache line of its own, so that no vector load straddles two.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);

pub type Lanes<T> = Aligned<[T; LANES]>;

/// The weights of four consecutive inputs, for a group of output channels.
pub type Quads = [[i8; 4]; LANES];

/// How `dot` reads the bytes of its inputs. It always reads the weights as signed.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(dead_code, reason = "each architecture has only some of them")]
pub enum ByteInputs {
    Unsigned,
    Signed,
    /// Unsigned, and each four products are first added up in 16 bits, which they must not overflow.
    Short,
}

/// The operations on two groups of floats. The last three work on their bits.
#[derive(Clone, Copy)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    /// Within 1 part in 16,000.
    Divide,
    Minimum,
    Maximum,
    /// The larger of the first, which is not negative, and the magnitude of the second.
    Reach,
    Xor,
    AddBits,
    ShiftLeft,
}

/// Each word works on one group of channels.
pub trait Vocabulary: Copy + Send + Sync {
    const NAME: &str;
    /// Set where products of bytes are faster than products of 16-bit numbers.
    const BYTE_DOT: Option<ByteInputs>;
    /// The rows and the groups of a matrix product whose sums fit into the registers together.
    const TILE_ROWS: usize;
    const TILE_GROUPS: usize;

    type Floats: Pod;
    /// A 32-bit sum for each channel.
    type Totals: Pod;
    /// The sums within one run of inputs, which may be narrower than `Totals`.
    type Partial: Copy;
    type Inputs: Copy;
    type Weights: Copy + Send + Sync + 'static;
    type Pair: Copy;
    type PairWeights: Copy;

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

    /// Runs independent byte multiplies and returns the number of multiply-adds, if there is one
    /// instruction for them.
    fn spin(self, rounds: u64) -> Option<u64>;
    /// Asks for a line of memory that will be needed soon. The address need not be valid.
    #[inline(always)]
    fn prefetch(self, _: *const u8) {}

    #[inline(always)]
    fn zero(self) -> Self::Totals {
        bytemuck::Zeroable::zeroed()
    }
    #[inline(always)]
    fn store(self, totals: Self::Totals) -> [i32; LANES] {
        bytemuck::cast(totals)
    }

    /// Starts a run of byte products, which `close` adds to the totals.
    fn open(self, totals: Self::Totals) -> Self::Partial;
    /// The first or the second quad of eight inputs.
    fn splat(self, inputs: &[u8; 8], quad: usize) -> Self::Inputs;
    fn weights(self, quads: Quads) -> Self::Weights;
    fn dot(self, partial: Self::Partial, inputs: Self::Inputs, weights: Self::Weights) -> Self::Partial;
    fn close(self, totals: Self::Totals, partial: Self::Partial) -> Self::Totals;

    /// Like `splat`, `weights` and `dot`, with each four bytes read as two 16-bit numbers.
    fn splat_pair(self, inputs: &[u8; 8], pair: usize) -> Self::Pair;
    fn pair_weights(self, pairs: [[i16; 2]; LANES]) -> Self::PairWeights;
    fn dot_pairs(self, totals: Self::Totals, inputs: Self::Pair, weights: Self::PairWeights) -> Self::Totals;

    /// `operation` is always a constant, so that one instruction is left of this.
    fn apply(self, operation: Operation, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    /// `a * b + c`, which may be rounded once or twice.
    fn multiply_add(self, a: Self::Floats, b: Self::Floats, c: Self::Floats) -> Self::Floats;
    fn to_floats(self, totals: Self::Totals) -> Self::Floats;
    /// Exchanges each lane with the one `DISTANCE` away, which is 1, 2, 4 or 8.
    fn exchange<const DISTANCE: usize>(self, floats: Self::Floats) -> Self::Floats;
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

/// Sets each register of `$sums` to an expression of it and its counterpart in `$others`.
macro_rules! each {
    ($sums:expr, $others:expr, |$sum:ident, $other:ident| $value:expr) => {{
        let (mut sums, others) = ($sums, $others);
        for index in 0..sums.len() {
            let ($sum, $other) = (sums[index], others[index]);
            sums[index] = unsafe { $value };
        }
        sums
    }};
}
pub(super) use each;
