//! What the engine answers to `name` and `version`.

use crate::protocol::katago;

#[derive(Clone)]
pub struct Identity {
    pub(super) name: String,
    pub(super) version: String,
}

impl Identity {
    /// Hosts choose KataGo's features by its version. So a host that has started tengen as KataGo, or that will take it
    /// for KataGo by its name, gets the version whose protocol tengen speaks. tengen's own follows after a plus, where
    /// KataGo names its network.
    pub fn new(name: &str, is_started_as_katago: bool) -> Self {
        let own = env!("CARGO_PKG_VERSION");
        // This is LizzieYzy's test, which is the widest.
        let passes_for_katago = is_started_as_katago || name.to_ascii_lowercase().starts_with("kata");
        let version =
            if passes_for_katago { format!("{}+tengen-{own}", katago::VERSION) } else { own.into() };
        Self { name: name.into(), version }
    }
}
