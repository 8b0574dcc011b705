//! The networks of KataGo's that the user has put into the data folder.

use std::path::{Path, PathBuf};

use super::Store;
use crate::app::text::say;
use crate::engine::Networks;
use crate::eval::ModelFile;
use crate::net::katago::Model;
use crate::nn::Isa;
use crate::system::files;

const NETWORKS: &str = "networks";
const EXTENSION: &str = "network";

impl Store {
    fn network_files(&self) -> impl Iterator<Item = (String, PathBuf)> {
        let entries = self.folder().and_then(|folder| folder.join(NETWORKS).read_dir().ok());
        let paths = entries.into_iter().flatten().flatten().map(|entry| entry.path());
        paths
            .filter(|path| path.extension() == Some(EXTENSION.as_ref()))
            .filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path)))
    }

    pub fn network_names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.network_files().map(|(name, _)| name).collect();
        names.sort();
        names
    }

    /// Checks a network's file and stores it. Returns its name, which comes from its content, so the same
    /// network is stored only once.
    pub fn add_network(&mut self, file: &[u8]) -> Result<String, String> {
        let model = Model::read(file, Isa::chosen());
        let name = model
            .map_err(|cause| say!(self.language, "network-unfit", cause = cause.to_string()))?
            .full_name();
        let saved = self.save(&Path::new(NETWORKS).join(format!("{name}.{EXTENSION}")), |path| {
            files::replace(path, file)
        });
        saved.map(|()| name).ok_or_else(|| self.take_warnings().join(" "))
    }

    /// The name is only compared with those of the stored networks, and never made into a path.
    pub fn load_network(&self, name: &str) -> Result<Networks, String> {
        let found = self.network_files().find(|(stored, _)| stored == name);
        let (_, path) = found.ok_or_else(|| say!(self.language, "network-missing"))?;
        let mut networks = Networks::built_in();
        networks.model = Some(ModelFile::load(&path).map_err(|error| self.language.network_error(&error))?);
        Ok(networks)
    }
}
