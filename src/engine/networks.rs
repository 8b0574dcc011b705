//! The networks that an engine has at hand, and which [`Method`] a level gets with them.

use std::path::Path;

use super::ratings;
use crate::eval::{Method, ModelFile};
use crate::net::{BySize, Network};
use crate::rules::Size;

/// Playouts beat tengen's networks on boards of up to 30 points, and on strips of two or three lines.
pub(super) fn is_tiny(size: Size) -> bool {
    size.area() <= 30 || size.shorter_side() < 4
}

pub struct Networks {
    /// tengen's strongest networks, or the weights that the user has given in their place.
    pub own: BySize,
    /// It is built in and never replaced, so that ratings and the judge's verdicts stay as they are.
    pub small: Network,
    /// Whether `own` comes from a file.
    is_loaded: bool,
    /// One of KataGo's networks, which then runs wherever the strongest is asked for.
    pub model: Option<ModelFile>,
    /// KataGo's network that imitates people.
    pub human: Option<ModelFile>,
}

impl Networks {
    pub fn built_in() -> Self {
        Self::with(BySize::built_in(), false)
    }

    /// Weights from a file play at every level.
    pub fn load(path: Option<&Path>) -> Result<Self, String> {
        Ok(Self::with(BySize::load(path)?, path.is_some()))
    }

    fn with(own: BySize, is_loaded: bool) -> Self {
        Self { own, small: ratings::network(), is_loaded, model: None, human: None }
    }

    /// The method that runs on this board for a level that asks for `wanted`.
    pub fn available(&self, wanted: Method, size: Size) -> Method {
        match wanted {
            Method::Model if self.model.is_some() => Method::Model,
            _ if is_tiny(size) => Method::Playouts,
            Method::Model => Method::Network,
            _ => wanted,
        }
    }

    pub fn strongest(&self, size: Size) -> Method {
        self.available(Method::Model, size)
    }

    /// The method for glances and second opinions. Playouts are checked by the small network. No weaker
    /// level checks with the strongest one, so they keep their games and their speed when it is replaced.
    pub(super) fn checking(&self, wanted: Method, size: Size) -> Method {
        self.available(if wanted == Method::Playouts { Method::RatedNetwork } else { wanted }, size)
    }

    /// The network that the rated levels play with.
    pub(super) fn rated(&self, size: Size) -> &Network {
        if self.is_loaded { self.own.on(size) } else { &self.small }
    }

    /// Tells the strongest network from any other: a model's own name, or `tengen`, and then a checksum.
    pub fn name(&self) -> String {
        match self.model.as_ref().map(ModelFile::model) {
            Some(model) => model.full_name(),
            None => format!("tengen-{:08x}", self.own.checksum()),
        }
    }

    /// Whether the strongest network is the built-in one.
    pub fn is_built_in(&self) -> bool {
        self.model.is_none() && !self.is_loaded
    }

    /// The multiply-adds of one evaluation: by the model if that is the method, and else by tengen's strongest.
    pub fn macs(&self, method: Method, size: Size) -> u64 {
        match self.model.as_ref().filter(|_| method == Method::Model) {
            Some(file) => file.model().macs(size),
            None => self.own.on(size).macs(size) as u64,
        }
    }
}
