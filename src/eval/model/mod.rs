//! KataGo's networks as evaluators. They are called models, as on KataGo's command line.

mod evaluator;
mod file;
mod memory;
mod options;

pub use evaluator::ModelEvaluator;
pub use file::{BadModel, ModelFile};
pub use options::ModelOptions;
