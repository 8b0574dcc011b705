//! The int8 network: what it reads, its weights, and one forward pass.

pub mod encode;
mod forward;
pub mod math;
mod simd;
#[cfg(test)]
mod tests;
mod weights;

pub use forward::{Network, Scratch};
pub use simd::{Isa, peak_macs_per_second};
pub use weights::Weights;

/// The width of the trunk. The kernels are unrolled for it, so it is fixed at compile time.
const CHANNELS: usize = 48;
/// The width of the layer between the pooled trunk and the outputs for the whole board.
const HIDDEN: usize = 64;
