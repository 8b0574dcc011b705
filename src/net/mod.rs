//! The networks that judge a position: their files, their inputs and their heads. `nn` runs them.
//!
//! tengen's own networks are built in or come from `--weights`. KataGo's are in [`katago`].

mod by_size;
pub mod encode;
mod groups;
pub mod katago;
mod network;
#[cfg(test)]
mod tests;
mod weights;

pub use by_size::BySize;
pub use network::{Network, Output, Scratch};
pub use weights::Weights;
