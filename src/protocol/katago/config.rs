//! KataGo's flags and configuration files, which hosts pass on whether or not an engine needs them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{Params, Unfit, excerpt};
use crate::system::printable;

const MAX_FILE_BYTES: u64 = 1 << 20;
/// With all that they include. It also ends a file that includes itself.
const MAX_FILES: usize = 32;
const SINGLE_DASHED: [&str; 7] = [
    "-config",
    "-model",
    "-human-model",
    "-override-config",
    "-quit-without-waiting",
    "-analysis-threads",
    "-help",
];

/// KataGo's long flags have one dash. Gives them the second, after the subcommands that take them.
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
    /// Ignored, as tengen has its own network
    #[arg(long, value_name = "FILE")]
    model: Option<OsString>,
    /// Ignored
    #[arg(long, value_name = "FILE")]
    human_model: Option<OsString>,
    /// At the end of the input, leave the open analysis queries unanswered
    #[arg(long)]
    pub quit_without_waiting: bool,
}

/// The settings that nobody has taken yet.
#[derive(Debug, Default)]
pub struct Config {
    settings: BTreeMap<String, String>,
    ignored_flags: Vec<String>,
    files: usize,
    /// Whether the host has named files that only KataGo needs.
    pub expects_katago: bool,
}

impl Flags {
    pub fn read(&self) -> Result<Config, String> {
        let expects_katago = self.model.is_some() || !self.config.is_empty();
        let mut config = Config { expects_katago, ..Config::default() };
        config.ignored_flags.extend(self.model.as_ref().map(|_| "-model".into()));
        config.ignored_flags.extend(self.human_model.as_ref().map(|_| "-human-model".into()));
        for path in &self.config {
            if path.exists() {
                config.load(path)?;
            } else {
                // Hosts name KataGo's files by default, and nobody should have to make one.
                config.ignored_flags.push("-config (no such file)".into());
            }
        }
        for pair in self.override_config.iter().flat_map(|pairs| pairs.split(',')) {
            config.add(pair).map_err(|cause| format!("cannot use -override-config: {cause}"))?;
        }
        Ok(config)
    }
}

impl Config {
    fn load(&mut self, path: &Path) -> Result<(), String> {
        let refused = |cause: String| format!("cannot use the configuration {path:?}: {cause}");
        self.files += 1;
        if self.files > MAX_FILES {
            return Err(refused(format!("the limit is {MAX_FILES} files, with those included")));
        }
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|cause| refused(cause.to_string()))? as u64 > MAX_FILE_BYTES {
            return Err(refused(format!("the limit is {} MiB", MAX_FILE_BYTES >> 20)));
        }
        for (index, line) in encoding_rs::UTF_8.decode(&bytes).0.lines().enumerate() {
            let line = line.split('#').next().unwrap_or_default().trim();
            match line.strip_prefix("@include") {
                Some(name) => {
                    self.load(&path.with_file_name(name.trim_matches([' ', '\t', '=', '"', '\''])))?
                }
                None => self.add(line).map_err(|cause| refused(format!("line {}: {cause}", index + 1)))?,
            }
        }
        Ok(())
    }

    /// A later setting replaces an earlier one, and an empty value removes it.
    pub(super) fn add(&mut self, pair: &str) -> Result<(), String> {
        if pair.trim().is_empty() {
            return Ok(());
        }
        let (name, value) =
            pair.split_once('=').ok_or_else(|| format!("{} is not NAME=VALUE", excerpt(pair)))?;
        let name = match name.trim() {
            "numSearchThreadsPerAnalysisThread" => "numSearchThreads",
            name => name,
        };
        match value.trim().trim_matches('"') {
            "" => self.settings.remove(name),
            value => self.settings.insert(name.into(), value.into()),
        };
        Ok(())
    }

    pub fn take<T, E: ToString>(
        &mut self,
        name: &str,
        read: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, String> {
        let value = self.settings.remove(name);
        value
            .map(|value| read(&value).map_err(|cause| unusable(name, &value, &cause.to_string())))
            .transpose()
    }

    /// Takes those that `params` has.
    pub fn take_params(&mut self, params: &mut Params) -> Result<(), String> {
        for (name, value) in std::mem::take(&mut self.settings) {
            match params.set(&name, &value) {
                Ok(()) => {}
                Err(Unfit::Invalid(cause)) => return Err(unusable(&name, &value, &cause)),
                Err(_) => _ = self.settings.insert(name, value),
            }
        }
        Ok(())
    }

    /// What is left, in one line. Hosts raise an alarm at some words, so names with them are only counted.
    pub(super) fn ignored(&self) -> Option<String> {
        let alarms =
            |name: &&String| ["error", "exception"].iter().any(|word| name.to_lowercase().contains(word));
        let (unnamed, named): (Vec<_>, Vec<_>) = self.settings.keys().partition(alarms);
        let mut items: Vec<String> = self.ignored_flags.iter().chain(named).map(printable).collect();
        items.extend((!unnamed.is_empty()).then(|| format!("{} not named here", unnamed.len())));
        (!items.is_empty()).then(|| format!("tengen ignores: {}", items.join(", ")))
    }

    pub fn tell_what_is_ignored(self) {
        // A closed stderr is no reason to stop.
        self.ignored().inspect(|line| _ = writeln!(io::stderr(), "{line}"));
    }
}

fn unusable(name: &str, value: &str, cause: &str) -> String {
    format!("cannot use the setting {name} = {}: {cause}", excerpt(value))
}
