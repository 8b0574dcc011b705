//! The parts of KataGo's interface that GTP and the JSON analysis have in common: its configuration files,
//! its settings, its way to spell out rules, and the names of the figures that it reports.

mod config;
pub mod figures;
mod models;
mod params;
mod rules;
#[cfg(test)]
mod tests;
mod text;

pub use config::Config;
pub use models::describe_networks;
pub use params::{Params, Unfit};
pub use rules::{parse_rules, rules_from_object, rules_to_json, set_rule};
pub use text::{boolean, excerpt, unquoted};

/// The release of KataGo whose protocols tengen speaks.
pub const VERSION: &str = "1.17.2";
