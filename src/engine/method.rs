//! The ways to evaluate a leaf, and the networks behind them.

use std::path::Path;

use super::{Profile, ratings};
use crate::eval::{Cache, Evaluator, NetEvaluator, PlayoutEvaluator};
use crate::net::{Network, Weights};
use crate::rules::Size;

pub struct Networks {
    pub strongest: Network,
    /// Without it, rated levels use the strongest.
    rated: Option<Network>,
}

impl Networks {
    pub fn built_in() -> Self {
        Self { strongest: Network::new(Weights::embedded()), rated: Some(ratings::network()) }
    }

    pub fn rated(&self) -> &Network {
        self.rated.as_ref().unwrap_or(&self.strongest)
    }

    /// A file takes the place of both.
    pub fn load(path: Option<&Path>) -> Result<Self, String> {
        if path.is_none() {
            return Ok(Self::built_in());
        }
        Ok(Self { strongest: Network::load(path)?, rated: None })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Playouts,
    Network,
    /// The network that the ratings are fitted to.
    RatedNetwork,
}

impl Method {
    /// docs/measurements.md has the matches behind this.
    pub fn strongest(size: Size) -> Self {
        if size.lines() >= 6 { Self::Network } else { Self::Playouts }
    }

    pub(super) fn of(profile: Profile, size: Size) -> Self {
        match Self::strongest(size) {
            Self::Network if profile.is_rated() => Self::RatedNetwork,
            Self::Network if profile.network => Self::Network,
            _ => Self::Playouts,
        }
    }

    pub(super) fn evaluator<'a>(
        self,
        networks: &'a Networks,
        cache: Option<&'a Cache>,
        size: Size,
    ) -> Box<dyn Evaluator + 'a> {
        let network = match (self, &networks.rated) {
            (Self::Playouts, _) => return Box::new(PlayoutEvaluator::new(size)),
            (Self::RatedNetwork, Some(network)) => network,
            _ => &networks.strongest,
        };
        Box::new(NetEvaluator::new(network, cache, size))
    }
}
