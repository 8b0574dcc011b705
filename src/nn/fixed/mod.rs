//! Convolutions whose bytes and scales were fixed by training, as those of tengen's own networks are.
//!
//! Their activations lie within 0..=127, since 16-bit sums could overflow above that. Within that range both
//! methods, `direct` and `winograd`, give exactly the same sums on every instruction set. There is one sample at
//! a time.

mod direct;
mod layers;
mod layout;
mod method;
#[cfg(test)]
mod tests;
mod winograd;

pub use layers::{Bias, Bytes, Convolution, Memory, Projection, Stream};
pub use layout::{Filters, is_width};
