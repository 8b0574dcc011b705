//! Neural networks on a CPU: tensors, layers and kernels. It knows nothing of Go.

pub mod layer;
mod program;
mod twin;

pub use program::{Program, Workspace};
