//! Which network plays on which board.

use std::path::Path;

use super::{Network, Weights};
use crate::nn::Isa;
use crate::rules::Size;

pub(super) const GENERAL: &[u8] = include_bytes!("tengen.weights");
/// For 9x9 and the boards that fit into it.
const HOME: &[u8] = include_bytes!("home.weights");

pub struct BySize {
    general: Network,
    home: Option<Network>,
}

impl From<Network> for BySize {
    fn from(network: Network) -> Self {
        Self { general: network, home: None }
    }
}

impl BySize {
    pub fn built_in() -> Self {
        let network = |bytes| Network::new(Weights::parse(bytes).expect("a test loads the built-in weights"));
        Self { general: network(GENERAL), home: Some(network(HOME)) }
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
        Self { general: moved(self.general), home: self.home.map(moved) }
    }

    pub fn on(&self, size: Size) -> &Network {
        self.home.as_ref().filter(|_| size.longer_side() <= 9).unwrap_or(&self.general)
    }

    /// Changes when any of the networks does.
    pub fn checksum(&self) -> u32 {
        self.general.weights.checksum ^ self.home.as_ref().map_or(0, |home| home.weights.checksum)
    }
}
