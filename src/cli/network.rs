//! The flags that choose a network, shared by every subcommand that can run one of KataGo's.

use std::path::PathBuf;

use crate::engine::Networks;
use crate::eval::ModelFile;
use crate::nn::Isa;
use crate::system::Outcome;

/// The value of `--model` and `TENGEN_MODEL` that stands for no file. It may have a folder before it, because
/// some hosts pass only the full path of a file that exists.
const BUILT_IN: &str = "built-in";

#[derive(Debug, clap::Args)]
pub struct NetworkOptions {
    /// Run this network of KataGo's (.bin.gz or .txt.gz), or `built-in` for tengen's own [default: TENGEN_MODEL, or built-in]
    #[arg(long, value_name = "FILE", conflicts_with = "weights")]
    pub model: Option<PathBuf>,
    /// Use these weights, in tengen's own format, instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// KataGo's network that imitates people, for --rank or the profile that humanSLProfile names
    #[arg(long, value_name = "FILE")]
    human_model: Option<PathBuf>,
}

impl NetworkOptions {
    /// The file of the model that is to run, if any. Either flag overrules the variable.
    pub fn model_file(&self) -> Option<PathBuf> {
        let variable =
            std::env::var_os("TENGEN_MODEL").filter(|value| !value.is_empty() && self.weights.is_none());
        self.model.clone().or(variable.map(PathBuf::from)).filter(|path| !path.ends_with(BUILT_IN))
    }

    pub fn load(&self) -> Outcome<Networks> {
        let model = self.model_file().map(|path| ModelFile::load(&path)).transpose()?;
        let human = self.human_model.as_deref().map(ModelFile::load).transpose()?;
        if let Some(file) = human.as_ref().filter(|file| !file.model().is_human) {
            return Err(
                format!("cannot use {:?} as the human model: it is an ordinary network", file.path).into()
            );
        }
        let mut networks = Networks::load(self.weights.as_deref())?;
        (networks.model, networks.human) = (model, human);
        Ok(networks)
    }
}

/// The kernel that `TENGEN_KERNEL` names, if it is set.
pub fn kernel_of_variable() -> Outcome<Option<Isa>> {
    let Some(name) = std::env::var_os("TENGEN_KERNEL").filter(|name| !name.is_empty()) else {
        return Ok(None);
    };
    let isa = Isa::named(&name.to_string_lossy(), &[Isa::available(), vec![Isa::Float]].concat());
    Ok(Some(isa.map_err(|names| format!("TENGEN_KERNEL is {name:?}, but {names}"))?))
}
