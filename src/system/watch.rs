//! Keeps a thread responsive while it waits for work on other threads.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

/// Short enough that a clock or a new command is noticed at once.
const INTERVAL: Duration = Duration::from_millis(4);

/// Lets `start` hand senders to other threads, and collects their results until all senders are dropped.
/// Meanwhile it calls `tick` after each result, and every few milliseconds.
pub fn watch<T>(start: impl FnOnce(Sender<T>), mut tick: impl FnMut()) -> Vec<T> {
    let (sender, receiver) = mpsc::channel();
    start(sender);
    let mut results = Vec::new();
    loop {
        match receiver.recv_timeout(INTERVAL) {
            Ok(result) => results.push(result),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return results,
        }
        tick();
    }
}
