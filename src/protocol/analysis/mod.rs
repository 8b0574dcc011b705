//! KataGo's analysis protocol, in which queries and replies are lines of JSON.
//!
//! Three kinds of thread work together. One reads the input and puts the queries into a queue (`request`).
//! Several take positions from that queue and search them (`runner`). All of them leave their replies in an
//! outbox, which the calling thread writes out.

mod fields;
mod outbox;
mod query;
mod queue;
mod reply;
mod request;
mod runner;
mod service;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, Write};

use self::request::Reader;
use self::service::Service;
pub use self::service::{Settings, searches};
use crate::engine::Networks;
use crate::system::Outcome;

/// Answers queries until the input has ended and the last of them is done, or until nobody reads the output.
pub fn serve(
    settings: Settings,
    networks: Networks,
    input: impl BufRead + Send + 'static,
    output: &mut dyn Write,
) -> Outcome {
    let shared = std::sync::Arc::new(Service::new(settings, networks)?);
    // KaTrain shows the engine as starting until a line has the word "ready".
    _ = writeln!(io::stderr(), "tengen {} is ready to begin handling requests", env!("CARGO_PKG_VERSION"));
    let (service, reader) = (&*shared, Reader::new(shared.clone()));
    std::thread::scope(|scope| {
        let outcome = (|| {
            let start = |name: &str| std::thread::Builder::new().name(name.into());
            let runners: io::Result<Vec<_>> = (0..service.queue.capacity.searches)
                .map(|_| start("analysis").spawn_scoped(scope, || runner::work(service)))
                .collect();
            let runners = runners?;
            start("analysis-end").spawn_scoped(scope, || {
                runners.into_iter().for_each(|runner| _ = runner.join());
                service.outbox.close();
            })?;
            // This thread is never joined, because nothing can wake it while it waits for input.
            start("analysis-input").spawn(move || reader.read(input))?;
            service.outbox.deliver(output, || service.queue.has_input_ended())
        })();
        service.queue.abandon();
        service.outbox.close();
        Ok(outcome?)
    })
}
