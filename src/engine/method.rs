//! The ways to evaluate a leaf, and the networks behind them.

use std::path::Path;

use super::{Profile, ratings};
use crate::eval::{Cache, Evaluator, NetEvaluator, PlayoutEvaluator};
use crate::net::{BySize, Network};
use crate::rules::Size;
use crate::search::{Guide, tuning};

pub struct Networks {
    pub strongest: BySize,
    /// Built in, quick and never replaced, so that ratings and verdicts stay as they are.
    pub small: Network,
    /// Whether the strongest comes from a file.
    is_loaded: bool,
}

impl Networks {
    pub fn built_in() -> Self {
        Self { strongest: BySize::built_in(), small: ratings::network(), is_loaded: false }
    }

    /// A file plays at every level.
    pub fn load(path: Option<&Path>) -> Result<Self, String> {
        Ok(Self { strongest: BySize::load(path)?, small: ratings::network(), is_loaded: path.is_some() })
    }

    /// How many passes through the small network cost as much as one through the strongest.
    pub fn cost_of_strongest(&self, size: Size) -> f32 {
        self.strongest.on(size).macs(size) as f32 / self.small.macs(size) as f32
    }

    /// What the rated levels play with.
    pub fn rated(&self, size: Size) -> &Network {
        if self.is_loaded { self.strongest.on(size) } else { &self.small }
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

    /// For glances and second opinions. Only a level that plays with the strongest network checks with
    /// it, so the others keep their games and their speed when it is replaced.
    pub(super) fn checking(profile: Profile, size: Size) -> Self {
        match Self::of(profile, size) {
            Self::Playouts if Self::strongest(size) == Self::Network => Self::RatedNetwork,
            own => own,
        }
    }

    pub(super) fn guide(self) -> Guide {
        match self {
            Self::Playouts => Guide::Rave,
            Self::RatedNetwork => Guide::Puct,
            Self::Network => Guide::Graph,
        }
    }

    pub(super) fn evaluator<'a>(
        self,
        networks: &'a Networks,
        cache: Option<&'a Cache>,
        size: Size,
    ) -> Box<dyn Evaluator + 'a> {
        let network = match self {
            Self::Playouts => return Box::new(PlayoutEvaluator::new(size)),
            Self::RatedNetwork => networks.rated(size),
            Self::Network => networks.strongest.on(size),
        };
        let mut evaluator = NetEvaluator::new(network, cache, size);
        if self.guide() == Guide::Graph {
            evaluator.temperature = tuning().temperature;
        }
        Box::new(evaluator)
    }
}
