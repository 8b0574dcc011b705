//! A model that has been loaded from a file, with what an evaluation of it costs on this machine.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::net::katago::{Model, ModelError};
use crate::rules::Size;

#[derive(Debug, thiserror::Error)]
#[error("cannot use the model {path:?}: {cause}")]
pub struct BadModel {
    pub path: PathBuf,
    pub cause: ModelError,
}

pub struct ModelFile {
    /// The file's name as the user gave it.
    pub path: PathBuf,
    model: Model,
    /// What recent evaluations took for each point of the board. It is 0 before the first.
    nanoseconds_per_point: AtomicU64,
}

impl ModelFile {
    pub fn load(path: &Path) -> Result<Self, BadModel> {
        let model = Model::load(path).map_err(|cause| BadModel { path: path.into(), cause })?;
        Ok(Self::new(path, model))
    }

    pub fn new(path: &Path, model: Model) -> Self {
        Self { path: path.into(), model, nanoseconds_per_point: 0.into() }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// How long one position is expected to take.
    pub(super) fn cost(&self, size: Size) -> Duration {
        Duration::from_nanos(self.nanoseconds_per_point.load(Relaxed) * size.area() as u64)
    }

    /// The estimate falls at once and rises slowly. A single delay, as from another program or from the first
    /// pass on a new board, must not make searches believe that no evaluation fits into their time.
    pub(super) fn note_cost(&self, time: Duration, points: usize) {
        let (old, new) = (self.nanoseconds_per_point.load(Relaxed), time.as_nanos() as u64 / points as u64);
        self.nanoseconds_per_point.store(if old == 0 { new } else { new.min((3 * old + new) / 4) }, Relaxed);
    }
}
