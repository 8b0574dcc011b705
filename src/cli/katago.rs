//! KataGo's flags, which `tengen gtp` and `tengen analysis` take so that hosts can start them in its place.

use std::ffi::OsString;
use std::path::PathBuf;

use super::network::NetworkOptions;
use crate::protocol::katago::Config;

const SINGLE_DASHED: [&str; 7] = [
    "-config",
    "-model",
    "-human-model",
    "-override-config",
    "-quit-without-waiting",
    "-analysis-threads",
    "-help",
];

/// KataGo's long flags have one dash, and clap wants two. This adds the second in the subcommands that take them.
pub fn with_double_dashes(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<OsString> = arguments.collect();
    if arguments.get(1).is_some_and(|command| command == "gtp" || command == "analysis") {
        for argument in &mut arguments {
            if let Some(flag) = SINGLE_DASHED.iter().find(|&flag| argument == flag) {
                *argument = format!("-{flag}").into();
            }
        }
    }
    arguments
}

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "KataGo's flags, with one dash or two")]
pub struct Flags {
    /// Take the settings that tengen has from this KataGo configuration
    #[arg(long, value_name = "FILE")]
    config: Vec<PathBuf>,
    /// Settings in place of the file's
    #[arg(long, value_name = "NAME=VALUE,...")]
    override_config: Vec<String>,
    /// At the end of the input, leave the open analysis queries unanswered
    #[arg(long)]
    pub quit_without_waiting: bool,
}

impl Flags {
    /// `network` holds KataGo's `-model`, which all subcommands share.
    pub fn read(&self, network: &NetworkOptions) -> Result<Config, String> {
        let mut config = Config::read(&self.config, &self.override_config)?;
        config.expects_katago |= network.model.is_some();
        Ok(config)
    }
}
