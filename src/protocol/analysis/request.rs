//! Reads the host's requests. It queues each query, carries out each action at once, and refuses bad lines.

use std::collections::BTreeSet;
use std::io::{self, BufRead, Write};
use std::sync::Arc;

use serde_json::{Value, json};

use super::fields::{Complaint, Fields, integer, list, text};
use super::query::{Query, Remarks, Turn};
use super::reply;
use super::service::Service;
use crate::protocol::katago::{VERSION, describe_networks};
use crate::system::lines::Lines;

const MAX_LINE_BYTES: usize = 1 << 20;
/// The warnings on one query are limited, because each repeats the query's id, which may be long.
const MOST_WARNINGS: usize = 64;

pub struct Reader {
    service: Arc<Service>,
    /// The ignored settings that have been reported on stderr, so that each is reported once.
    told: BTreeSet<String>,
}

/// The reply to a line that is neither a query nor a known action. Like KataGo's, it has no id.
fn refusal(text: String) -> Value {
    json!({"error": text})
}

impl Reader {
    pub fn new(service: Arc<Service>) -> Self {
        Self { service, told: BTreeSet::new() }
    }

    pub fn read(mut self, input: impl BufRead) {
        if let Err(cause) = self.read_lines(input) {
            log::error!("cannot read queries: {cause}");
        }
        if self.service.quits_without_waiting {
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

    /// Handles one line. If the line is refused, the error is the reply to send.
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
        match action {
            "query_version" => (echo["version"], echo["git_hash"]) = (VERSION.into(), "<omitted>".into()),
            "query_models" => echo["models"] = describe_networks(&self.service.resources.networks),
            "clear_cache" => self.service.resources.cache.clear(),
            _ => {
                let actions = "query_version, query_models, clear_cache, terminate or terminate_all";
                return Err(refusal(format!("The \"action\" field must be {actions}")));
            }
        }
        self.service.outbox.answer(&echo);
        Ok(())
    }

    /// Ends the turns that a request names. As in KataGo, the turns that had not begun are answered first, then the
    /// request is echoed, and then the running turns give their results.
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
        let (query, turns) = Query::read(id, &mut fields, self.service.params.clone(), &mut remarks)?;
        let unknown = fields.0.keys().filter(|name| self.service.warns_of_unknown_fields && *name != "id");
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
