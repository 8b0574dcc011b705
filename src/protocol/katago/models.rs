//! Describes the loaded networks, for `query_models` and `kata-get-models`.

use serde_json::{Value, json};

use crate::engine::Networks;
use crate::eval::ModelFile;
use crate::rules::Size;

fn describe(name: &str, internal_name: &str, version: usize, batch: usize, is_human: bool) -> Value {
    json!({
        "name": name,
        "internalName": internal_name,
        "version": version,
        "maxBatchSize": batch,
        "usesHumanSLProfile": is_human,
        "usingFP16": "false",
    })
}

/// A list with the main network, and then the human model if there is one.
pub fn describe_networks(networks: &Networks) -> Value {
    let of_katago = |file: &ModelFile| {
        let (model, path) = (file.model(), file.path.to_string_lossy());
        describe(&path, &model.name, model.version, model.best_batch(Size::NINE), model.is_human)
    };
    // The version of tengen's own networks is that of their newest set of input planes.
    let own = || describe(&networks.name(), &networks.name(), crate::net::encode::VERSIONS.len(), 1, false);
    let main = networks.model.as_ref().map_or_else(own, of_katago);
    [main].into_iter().chain(networks.human.as_ref().map(of_katago)).collect()
}
