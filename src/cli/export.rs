//! The flags of `tengen export`.

use std::io;
use std::path::PathBuf;

use crate::lab::export::{self, Part};
use crate::net::BySize;
use crate::system::Outcome;

#[derive(Debug, clap::Args)]
pub struct Export {
    /// What to write to stdout for each marked position of the games on stdin, one after the other
    #[arg(required = true)]
    content: Vec<Content>,
    /// Evaluate with these weights instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Content {
    /// The network's input: 48 bytes for each point
    GroupPlanes,
    /// What the game says of the position: a byte for each point, then 4 f32
    Notes,
    /// The features behind the playout search's priors: 10 u16 for each point
    Features,
    /// The network's answer as f32, laid out as a label
    Evaluations,
    /// The input of KataGo's networks: a u32 of planes for each point, then 19 f32
    Katago,
}

impl Export {
    pub fn run(&self) -> Outcome {
        let parts = self.content.iter().map(|content| -> Part {
            match content {
                Content::GroupPlanes => export::planes,
                Content::Notes => export::notes,
                Content::Features => export::move_features,
                Content::Evaluations => export::evaluation,
                Content::Katago => export::katago_input,
            }
        });
        let networks = BySize::load(self.weights.as_deref())?;
        export::write(&Vec::from_iter(parts), &networks, io::stdin().lock(), io::stdout().lock())
    }
}
