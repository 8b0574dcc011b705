//! Reads KataGo's configuration files, which hosts pass to whatever engine they start.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::params::{Params, Unfit};
use super::text::excerpt;
use crate::system::{files, printable};

const MAX_FILE_BYTES: usize = 1 << 20;
/// The limit counts included files too, which stops a file that includes itself.
const MAX_FILES: usize = 32;

/// The settings that the host has given, by name. Each part of the program takes out those that it knows, so
/// what is left at the end is what tengen ignores.
#[derive(Debug, Default)]
pub struct Config {
    settings: BTreeMap<String, String>,
    is_a_file_missing: bool,
    files_read: usize,
    /// Whether the host has passed KataGo's files, and so believes that it is talking to KataGo.
    pub expects_katago: bool,
}

impl Config {
    /// Reads the files of `-config` in order, and then the lists of `-override-config`.
    pub fn read(files: &[PathBuf], overrides: &[String]) -> Result<Self, String> {
        let mut config = Self { expects_katago: !files.is_empty(), ..Self::default() };
        for path in files {
            if path.exists() {
                config.load(path)?;
            } else {
                // Hosts name a configuration by default, and tengen needs none, so nobody should have to make one.
                config.is_a_file_missing = true;
            }
        }
        for pair in overrides.iter().flat_map(|pairs| pairs.split(',')) {
            config.add(pair).map_err(|cause| format!("cannot use -override-config: {cause}"))?;
        }
        Ok(config)
    }

    fn load(&mut self, path: &Path) -> Result<(), String> {
        let refused = |cause: String| format!("cannot use the configuration {path:?}: {cause}");
        self.files_read += 1;
        if self.files_read > MAX_FILES {
            return Err(refused(format!("the limit is {MAX_FILES} files, with those included")));
        }
        let bytes = files::read_at_most(path, MAX_FILE_BYTES).map_err(|cause| refused(cause.to_string()))?;
        let bytes = bytes.ok_or_else(|| refused(format!("the limit is {} MiB", MAX_FILE_BYTES >> 20)))?;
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

    /// Removes a setting and parses its value. The error names the setting.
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

    /// Takes out all the settings of the search, and returns `params` with those changes.
    pub fn take_params(&mut self, mut params: Params) -> Result<Params, String> {
        for (name, value) in std::mem::take(&mut self.settings) {
            match params.set(&name, &value) {
                Ok(()) => {}
                // If the human model's settings were ignored, a bot that is meant for beginners would play at
                // full strength.
                Err(cause @ (Unfit::Invalid(_) | Unfit::NoHumanModel)) => {
                    return Err(unusable(&name, &value, &cause.to_string()));
                }
                Err(_) => _ = self.settings.insert(name, value),
            }
        }
        Ok(params)
    }

    /// A line that lists the settings that are left. KaTrain and Ogatak show an alert when stderr has the word
    /// "error" or "exception", so names that contain one are only counted.
    pub(super) fn ignored(&self) -> Option<String> {
        let alarms =
            |name: &&String| ["error", "exception"].iter().any(|word| name.to_lowercase().contains(word));
        let (unnamed, named): (Vec<_>, Vec<_>) = self.settings.keys().partition(alarms);
        let mut items = Vec::from_iter(self.is_a_file_missing.then(|| "-config (no such file)".into()));
        items.extend(named.into_iter().map(printable));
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
