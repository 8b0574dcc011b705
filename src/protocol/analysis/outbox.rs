//! Holds the replies until the host reads them. A host may send all its queries before it reads any reply. If the
//! thread that reads the queries also wrote the replies, both programs would then wait for each other forever.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

use serde_json::Value;

use crate::protocol::host;

/// Searches wait for the host once this many bytes are unwritten.
const RESULT_BYTES: usize = 4 << 20;
/// The thread that reads the input waits too once this many are.
const ANSWER_BYTES: usize = 32 << 20;
/// The bytes that a waiting line costs beside its text.
const OVERHEAD: usize = 64;
/// How long the output may stay silent before we check that the host is still there.
const PROBE_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Default)]
struct State {
    lines: VecDeque<Box<str>>,
    bytes: usize,
    closed: bool,
}

#[derive(Default)]
pub struct Outbox {
    state: Mutex<State>,
    changed: Condvar,
}

impl Outbox {
    fn wait_until(&self, is_ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let state = self.state.lock().expect("no thread panics");
        self.changed.wait_while(state, |state| !state.closed && !is_ready(state)).expect("no thread panics")
    }

    fn send(&self, line: String, room: usize) {
        let line = (line + "\n").into_boxed_str();
        let mut state = self.wait_until(|state| state.bytes < room);
        if !state.closed {
            state.bytes += line.len() + OVERHEAD;
            state.lines.push_back(line);
            self.changed.notify_all();
        }
    }

    /// Sends the immediate answer to a line of input: an error, a warning or the echo of an action.
    pub fn answer(&self, message: &Value) {
        self.send(message.to_string(), ANSWER_BYTES);
    }

    /// Sends a search's reply.
    pub fn result(&self, line: String) {
        self.send(line, RESULT_BYTES);
    }

    /// Whether the host is keeping up. If it is not, a report from a running search would be stale on arrival.
    pub fn has_room(&self) -> bool {
        self.wait_until(|_| true).bytes < RESULT_BYTES / 4
    }

    /// Closes the outbox. The lines in it are still written, but later ones are dropped.
    pub fn close(&self) {
        self.wait_until(|_| true).closed = true;
        self.changed.notify_all();
    }

    /// Writes the lines as they come, until the outbox is closed and empty, or nobody reads `output`.
    pub fn deliver(&self, output: &mut dyn Write, has_input_ended: impl Fn() -> bool) -> io::Result<()> {
        loop {
            let is_idle = |state: &mut State| !state.closed && state.lines.is_empty();
            let waited = self.changed.wait_timeout_while(self.wait_until(|_| true), PROBE_INTERVAL, is_idle);
            let (mut state, wait) = waited.expect("no thread panics");
            let line = state.lines.pop_front();
            drop(state);
            if wait.timed_out() {
                // A host that has died has closed the input as well.
                if has_input_ended() {
                    host::probe(output)?;
                }
                continue;
            }
            let Some(line) = line else { return Ok(()) };
            output.write_all(line.as_bytes())?;
            output.flush()?;
            self.wait_until(|_| true).bytes -= line.len() + OVERHEAD;
            self.changed.notify_all();
        }
    }
}
