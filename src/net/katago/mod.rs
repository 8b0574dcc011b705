//! KataGo's networks, which are called models here: their files, inputs and outputs.

mod blocks;
mod heads;
mod model;
mod parts;
#[cfg(test)]
pub mod random;
#[cfg(test)]
mod tests;
mod tokens;

pub use heads::{Output, Uncertainty};
pub use model::{Input, METADATA, Model};
pub use tokens::ModelError;

pub use crate::nn::Workspace;
