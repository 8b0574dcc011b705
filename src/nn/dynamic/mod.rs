//! Runs networks that were trained in floats on integer instructions, with no calibration.
//!
//! Tensors stay in floats. Weights are rounded once, when they are loaded, and activations are rounded in each pass,
//! each row by its own range. A convolution has two phases: it prepares panels of rounded rows, and then multiplies
//! them with one bundle of weights after another. Threads share the panels of the first and the bundles of the second.

mod attention;
mod convolution;
mod crew;
mod embedding;
mod feedback;
mod mixing;
mod norm;
mod panel;
mod patches;
mod pooling;
mod product;
mod rounding;
mod transforms;
mod weights;

pub use attention::Attention;
pub use convolution::{Convolution, Memory};
pub use embedding::Embedding;
pub use pooling::{Pooling, shift};
