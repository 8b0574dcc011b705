//! KataGo's networks, which are called models here: their files, inputs and outputs.

mod blocks;
mod heads;
mod input;
mod model;
mod parts;
mod profile;
#[cfg(test)]
pub mod random;
#[cfg(test)]
mod tests;
mod tokens;

pub use heads::{Output, Uncertainty};
pub use input::InputOptions;
pub use model::{Input, Model};
pub use profile::HumanProfile;
pub use tokens::ModelError;

pub use crate::nn::Workspace;
