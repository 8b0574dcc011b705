//! The flags that choose a network, shared by every subcommand that can run one of KataGo's.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::engine::Networks;
use crate::eval::{BadModel, ModelFile};
use crate::system::{Outcome, printable};

/// The value of `--model` and `TENGEN_MODEL` that stands for no file.
const BUILT_IN: &str = "built-in";

#[derive(Debug, clap::Args)]
pub struct NetworkOptions {
    /// Run this network of KataGo's (.bin.gz or .txt.gz), or `built-in` for tengen's own [default: TENGEN_MODEL, or built-in]
    #[arg(long, value_name = "FILE", conflicts_with = "weights")]
    pub model: Option<PathBuf>,
    /// Use these weights, in tengen's own format, instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
}

/// When the files of KataGo's networks are read, which can take seconds.
#[derive(Clone, Copy)]
pub enum Loading {
    First,
    /// While the program already answers. A bad file then ends it from another thread, so this is not for a
    /// program that has to restore the terminal.
    InTheBackground,
}

impl Loading {
    fn load(self, path: &Path) -> Result<ModelFile, BadModel> {
        match self {
            Self::First => ModelFile::load(path),
            Self::InTheBackground => Ok(ModelFile::load_in_background(path, |cause| {
                _ = writeln!(io::stderr(), "error: {}", printable(cause));
                std::process::exit(1)
            })),
        }
    }
}

impl NetworkOptions {
    /// The file of the model that is to run, if any. Either flag overrules the variable.
    pub fn model_file(&self) -> Option<PathBuf> {
        let variable =
            std::env::var_os("TENGEN_MODEL").filter(|value| !value.is_empty() && self.weights.is_none());
        self.model.clone().or(variable.map(PathBuf::from)).filter(|path| path.as_os_str() != BUILT_IN)
    }

    /// `human` is the file of KataGo's human model.
    pub fn load(&self, human: Option<&Path>, loading: Loading) -> Outcome<Networks> {
        let model = self.model_file().map(|path| loading.load(&path)).transpose()?;
        let human = human.map(|path| loading.load(path)).transpose()?;
        let mut networks = Networks::load(self.weights.as_deref())?;
        (networks.model, networks.human) = (model, human);
        Ok(networks)
    }
}
