//! Which network plays on which board.

use std::path::Path;

use super::{Isa, Network, Weights};
use crate::rules::Size;

pub(super) const HOME: &[u8] = include_bytes!("tengen.weights");
const LARGE: &[u8] = include_bytes!("large.weights");
/// The lines of the smallest board that counts as large.
const LARGE_FROM: usize = 11;

pub struct BySize {
    home: Network,
    large: Option<Network>,
}

impl From<Network> for BySize {
    fn from(network: Network) -> Self {
        Self { home: network, large: None }
    }
}

impl BySize {
    pub fn built_in() -> Self {
        let network = |bytes| Network::new(Weights::parse(bytes).expect("a test loads the built-in weights"));
        Self { home: network(HOME), large: Some(network(LARGE)) }
    }

    /// With the weights of a file on every board, or else the built-in ones.
    pub fn load(path: Option<&Path>) -> Result<Self, String> {
        let Some(path) = path else { return Ok(Self::built_in()) };
        let weights =
            Weights::load(path).map_err(|cause| format!("cannot use the weights {path:?}: {cause}"))?;
        Ok(Network::new(weights).into())
    }

    /// Before any pass, which would arrange the filters for its own kernel.
    pub fn with_isa(self, isa: Isa) -> Self {
        let moved = |network: Network| Network::with_isa(network.weights, isa);
        Self { home: moved(self.home), large: self.large.map(moved) }
    }

    pub fn on(&self, size: Size) -> &Network {
        self.large.as_ref().filter(|_| size.lines() >= LARGE_FROM).unwrap_or(&self.home)
    }
}
