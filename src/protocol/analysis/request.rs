//! Reads the input, and does what each line asks or says why not.

use std::collections::BTreeSet;
use std::io::{self, BufRead, Write};
use std::sync::Arc;

use serde_json::{Value, json};

use super::fields::{Complaint, Fields, integer, list, text};
use super::query::{Query, Remarks, Turn};
use super::{Service, reply};
use crate::protocol::katago::Params;
use crate::system::lines::Lines;

const MAX_LINE_BYTES: usize = 1 << 20;
/// Each warning repeats the id, which may be long.
const MOST_WARNINGS: usize = 64;

pub struct Desk {
    pub service: Arc<Service>,
    /// What a query starts from.
    params: Params,
    warns_of_fields: bool,
    quits_at_once: bool,
    /// The ignored settings that stderr has been told of.
    told: BTreeSet<String>,
}

/// For a line that is no query and no known action. Like KataGo's, it has no id.
fn refusal(text: String) -> Value {
    json!({"error": text})
}

impl Desk {
    pub fn new(service: Arc<Service>, params: Params, warns_of_fields: bool, quits_at_once: bool) -> Self {
        Self { service, params, warns_of_fields, quits_at_once, told: BTreeSet::new() }
    }

    pub fn read(mut self, input: impl BufRead) {
        if let Err(cause) = self.read_lines(input) {
            log::error!("cannot read queries: {cause}");
        }
        if self.quits_at_once {
            self.service.outbox.close();
        } else {
            self.service.queue.end_input();
        }
    }

    fn read_lines(&mut self, input: impl BufRead) -> io::Result<()> {
        for line in Lines::new(input, MAX_LINE_BYTES) {
            let line = line?;
            let outcome = if line.too_long {
                Err(refusal(format!("The line is too long: the limit is {} MiB", MAX_LINE_BYTES >> 20)))
            } else {
                self.handle(line.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line.bytes))
            };
            outcome.unwrap_or_else(|refusal| self.service.outbox.answer(&refusal));
        }
        Ok(())
    }

    /// The error is the reply that refuses the line.
    fn handle(&mut self, line: &[u8]) -> Result<(), Value> {
        if line.trim_ascii().is_empty() {
            return Ok(());
        }
        let request = serde_json::from_slice(line)
            .map_err(|cause| refusal(format!("The line is not JSON: {cause}")))?;
        let Value::Object(request) = request else {
            return Err(refusal("The line is not a JSON object".into()));
        };
        let Some(Value::String(id)) = request.get("id").cloned() else {
            return Err(refusal("A request must have a string \"id\" field".into()));
        };
        let outcome = match request.get("action").and_then(Value::as_str) {
            Some("terminate") => self.terminate(&request.into(), false),
            Some("terminate_all") => self.terminate(&request.into(), true),
            Some(action) => return self.act(action, request.clone().into()),
            None => self.enqueue(&id, Fields(request)),
        };
        outcome.map_err(|complaint| complaint.to_json("error", &id))
    }

    fn act(&self, action: &str, mut echo: Value) -> Result<(), Value> {
        const VERSION: &str = env!("CARGO_PKG_VERSION");
        match action {
            "query_version" => (echo["version"], echo["git_hash"]) = (VERSION.into(), "<omitted>".into()),
            "query_models" => {
                let name = format!("tengen-{:08x}", self.service.resources.networks.own.checksum());
                echo["models"] = json!([{
                    "name": name,
                    "internalName": name,
                    "maxBatchSize": 1,
                    "usesHumanSLProfile": false,
                    "usingFP16": "false",
                    // The newest set of input planes, which includes all older ones.
                    "version": crate::net::encode::VERSIONS.len(),
                }]);
            }
            "clear_cache" => self.service.resources.cache.clear(),
            _ => {
                let actions = "query_version, query_models, clear_cache, terminate or terminate_all";
                return Err(refusal(format!("The \"action\" field must be {actions}")));
            }
        }
        self.service.outbox.answer(&echo);
        Ok(())
    }

    /// Turns that had not begun are answered before the echo, and running ones after it.
    fn terminate(&self, request: &Value, is_for_all: bool) -> Result<(), Complaint> {
        let Service { queue, outbox, .. } = &*self.service;
        let mut fields = Fields(request.as_object().cloned().unwrap_or_default());
        let id = if is_for_all { None } else { Some(fields.required("terminateId", text)?) };
        let turns =
            fields.optional("turnNumbers", list(integer(i64::MIN..=i64::MAX)))?.map(BTreeSet::from_iter);
        let matches = &|query: &Query, turn: Turn| {
            id.as_ref().is_none_or(|id| *id == query.id)
                && turns.as_ref().is_none_or(|turns| turns.contains(&(turn.number as i64)))
        };
        for (query, turn) in queue.withdraw(matches) {
            outbox.answer(&reply::no_results(&query, turn.number));
        }
        outbox.answer(request);
        queue.stop_running(matches);
        Ok(())
    }

    fn enqueue(&mut self, id: &str, mut fields: Fields) -> Result<(), Complaint> {
        let mut remarks = Remarks::default();
        let (query, turns) = Query::read(id, &mut fields, self.params.clone(), &mut remarks)?;
        let unknown = fields.0.keys().filter(|name| self.warns_of_fields && *name != "id");
        let unknown = unknown.map(|name| Complaint::new(name, "Unknown field, which is ignored"));
        for warning in remarks.warnings.into_iter().chain(unknown).take(MOST_WARNINGS) {
            self.service.outbox.answer(&warning.to_json("warning", id));
        }
        remarks.tuning.retain(|name| self.told.insert(name.clone()));
        if !remarks.tuning.is_empty() {
            _ = writeln!(io::stderr(), "tengen ignores: {}", remarks.tuning.join(", "));
        }
        self.service.queue.add(query, turns).map_err(|text| Complaint::new("analyzeTurns", text))
    }
}
