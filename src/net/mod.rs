//! The int8 network: what it reads, its weights, and one forward pass.

mod by_size;
pub mod encode;
mod forward;
mod groups;
pub mod katago;
pub mod math;
mod simd;
#[cfg(test)]
mod tests;
mod trunk;
mod weights;

pub use by_size::BySize;
pub use forward::{Network, Scratch};
pub use simd::Isa;
pub use weights::Weights;
