//! The networks that an engine has at hand, and the evaluator that each [`Method`] stands for.

use std::path::Path;

use super::ratings;
use crate::eval::{Cache, Evaluator, Method, NetEvaluator, PlayoutEvaluator};
use crate::net::{BySize, Network};
use crate::rules::Size;
use crate::search::tuning;

/// On smaller boards, playouts beat tengen's networks. docs/measurements.md has the matches.
const FEWEST_LINES: usize = 6;

pub struct Networks {
    /// tengen's strongest networks, or the weights that the user has given in their place.
    pub own: BySize,
    /// It is built in and never replaced, so that ratings and the judge's verdicts stay as they are.
    pub small: Network,
    /// Whether `own` comes from a file.
    is_loaded: bool,
}

impl Networks {
    pub fn built_in() -> Self {
        Self { own: BySize::built_in(), small: ratings::network(), is_loaded: false }
    }

    /// Weights from a file play at every level.
    pub fn load(path: Option<&Path>) -> Result<Self, String> {
        Ok(Self { own: BySize::load(path)?, small: ratings::network(), is_loaded: path.is_some() })
    }

    /// The method that runs on this board for a level that asks for `wanted`.
    pub fn available(&self, wanted: Method, size: Size) -> Method {
        if size.lines() < FEWEST_LINES { Method::Playouts } else { wanted }
    }

    pub fn strongest(&self, size: Size) -> Method {
        self.available(Method::Network, size)
    }

    /// The method for glances and second opinions. Playouts are checked by the small network. No weaker
    /// level checks with the strongest one, so they keep their games and their speed when it is replaced.
    pub(super) fn checking(&self, wanted: Method, size: Size) -> Method {
        self.available(if wanted == Method::Playouts { Method::RatedNetwork } else { wanted }, size)
    }

    /// How many passes through the small network cost as much as one through tengen's strongest.
    pub fn cost_of_own(&self, size: Size) -> f32 {
        self.own.on(size).macs(size) as f32 / self.small.macs(size) as f32
    }

    pub(super) fn evaluator<'a>(
        &'a self,
        method: Method,
        cache: Option<&'a Cache>,
        size: Size,
    ) -> Box<dyn Evaluator + 'a> {
        match method {
            Method::Playouts => Box::new(PlayoutEvaluator::new(size)),
            Method::RatedNetwork => {
                let network = if self.is_loaded { self.own.on(size) } else { &self.small };
                Box::new(NetEvaluator::new(network, cache, size))
            }
            Method::Network => {
                let mut evaluator = NetEvaluator::new(self.own.on(size), cache, size);
                evaluator.temperature = tuning().temperature;
                Box::new(evaluator)
            }
        }
    }
}
