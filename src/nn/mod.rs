//! Neural networks on a CPU: tensors, layers and kernels. It knows nothing of Go, and holds all of the crate's
//! `unsafe` code, in `simd`.
//!
//! A network is built into a [`Program`], one [`layer`] after another. Its convolutions are `dynamic` if it was
//! trained in floats, and [`fixed`] if training already chose its bytes.

mod dense;
mod dynamic;
pub mod fixed;
pub mod layer;
pub mod math;
mod program;
mod sharing;
mod simd;
mod slots;
mod twin;

pub use program::{Program, Workspace};
pub use simd::Isa;
pub use slots::{Channels, channels};
