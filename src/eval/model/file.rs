//! A model that may still be loading, with what an evaluation of it costs on this machine.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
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
    model: Arc<LazyLock<Model, Box<dyn FnOnce() -> Model + Send>>>,
    /// What recent evaluations took for each point of the board. It is 0 before the first.
    nanoseconds_per_point: AtomicU64,
}

fn read(path: &Path) -> Result<Model, BadModel> {
    Model::load(path).map_err(|cause| BadModel { path: path.into(), cause })
}

impl ModelFile {
    pub fn load(path: &Path) -> Result<Self, BadModel> {
        read(path).map(|model| Self::new(|| model))
    }

    /// Returns at once. If the file turns out to be bad, `fail` is called and must end the program.
    pub fn load_in_background(path: &Path, fail: fn(BadModel) -> !) -> Self {
        let source = path.to_owned();
        let file = Self::new(move || read(&source).unwrap_or_else(|cause| fail(cause)));
        let model = file.model.clone();
        // Without a thread, whoever first needs the model loads it.
        _ = std::thread::Builder::new().name("model".into()).spawn(move || _ = LazyLock::force(&model));
        file
    }

    pub fn new(make: impl FnOnce() -> Model + Send + 'static) -> Self {
        Self { model: Arc::new(LazyLock::new(Box::new(make))), nanoseconds_per_point: 0.into() }
    }

    /// Waits until the model is loaded.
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

/// A bad file is reported even if the program ends before anything has needed the model.
impl Drop for ModelFile {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.model();
        }
    }
}
