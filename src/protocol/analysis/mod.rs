//! KataGo's analysis protocol: queries and replies as lines of JSON.
//!
//! One thread reads `request`s into the `queue`, each running search has a thread that `runner` drives,
//! and the calling thread writes out what they all leave in the `outbox`.

mod fields;
mod outbox;
mod query;
mod queue;
mod reply;
mod request;
mod runner;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, Write};
use std::path::PathBuf;
use std::sync::Arc;

use self::outbox::Outbox;
use self::queue::{Capacity, Queue};
use self::request::Desk;
use crate::cli::engine::{self as options};
use crate::engine::{Analyser, Networks, Resources};
use crate::protocol::katago::{self, Params, boolean};
use crate::system::{Outcome, cores};

/// For a query that sets no limit, under a configuration that sets none.
const USUAL_VISITS: u64 = 500;
/// Beside one search for each thread, there is room for this many endless or urgent ones.
const SPARE_SEARCHES: usize = 6;
const MOST_SEARCHES: usize = 512;

#[derive(Debug, clap::Args)]
pub struct Analysis {
    /// Search threads, at most 256 [default: the cores]
    #[arg(long, value_name = "N", value_parser = options::threads)]
    threads: Option<usize>,
    /// With one search thread in all, the same seed and queries give the same replies [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The most memory for all searches and their cache; pages are touched only as they are used
    #[arg(long, value_name = "MB", default_value_t = 512, value_parser = clap::value_parser!(u32).range(1..=32_768))]
    memory: u32,
    /// Use these network weights instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    katago: katago::Flags,
    /// The most searches at a time, as numAnalysisThreads [default: the threads and 6]
    #[arg(long, value_name = "N", value_parser = searches)]
    analysis_threads: Option<usize>,
}

fn searches(text: &str) -> Result<usize, &'static str> {
    let searches = text.parse().ok().filter(|&searches: &usize| searches > 0);
    searches.map(|searches| searches.min(MOST_SEARCHES)).ok_or("give a whole number, 1 or more")
}

/// What all threads share.
struct Service {
    queue: Queue,
    outbox: Outbox,
    resources: Resources,
    seed: u64,
}

impl Analysis {
    pub fn run(&self) -> Outcome {
        let desk = self.start()?;
        // KaTrain shows the engine as starting until a line has the word "ready".
        _ = writeln!(
            io::stderr(),
            "tengen {} is ready to begin handling requests",
            env!("CARGO_PKG_VERSION")
        );
        Ok(serve(desk, io::BufReader::new(io::stdin()), &mut io::stdout())?)
    }

    fn start(&self) -> Outcome<Desk> {
        let (mut config, mut params) = (self.katago.read()?, Params::default());
        config.take_params(&mut params)?;
        if params.most_visits().is_none() && params.max_time.is_none() {
            params.max_visits = Some(USUAL_VISITS);
        }
        let searches = self.analysis_threads.or(config.take("numAnalysisThreads", searches)?);
        let configured = searches.zip(params.threads).map_or(usize::MAX, |(searches, each)| searches * each);
        let threads = self.threads.unwrap_or(configured.min(cores()));
        // Whoever asks for several at a time gets two even on one core.
        let short_searches = threads.max(searches.unwrap_or(1).min(2));
        let searches = searches.unwrap_or(threads + SPARE_SEARCHES);
        let warns_of_fields = config.take("warnUnusedFields", boolean)?.unwrap_or(true);

        // In 16ths. The one that is left covers the list of live nodes that compacting a tree needs.
        let share = |parts: usize| (self.memory as usize).saturating_mul(parts << 16);
        let capacity = Capacity { searches, short_searches, threads };
        let networks = Arc::new(Networks::load(self.weights.as_deref())?);
        let resources = Resources::new(networks, capacity.pool_threads(), share(2))?;
        // One tree is far larger than the others, for pondering.
        let small = share(6) / (searches - 1).max(1);
        let sizes = std::iter::repeat_n(small, searches - 1).chain([share(13) - small * (searches - 1)]);
        let trees = sizes.map(|bytes| Analyser::sharing(resources.clone(), bytes).map(|tree| (bytes, tree)));
        let queue = Queue::new(capacity, trees.collect::<Result<_, _>>()?);
        let seed = self.seed.unwrap_or_else(rand::random);
        let service = Arc::new(Service { queue, outbox: Outbox::default(), resources, seed });
        config.tell_what_is_ignored();
        Ok(Desk::new(service, params, warns_of_fields, self.katago.quit_without_waiting))
    }
}

/// Answers until the input has ended and its queries are done, or until the output is closed.
fn serve(desk: Desk, input: impl BufRead + Send + 'static, output: &mut dyn Write) -> io::Result<()> {
    let service = &*desk.service.clone();
    std::thread::scope(|scope| {
        let outcome = (|| {
            let start = |name: &str| std::thread::Builder::new().name(name.into());
            let runners: io::Result<Vec<_>> = (0..service.queue.capacity.searches)
                .map(|_| {
                    start("analysis")
                        .stack_size(runner::STACK_BYTES)
                        .spawn_scoped(scope, || runner::work(service))
                })
                .collect();
            let runners = runners?;
            start("analysis-end").spawn_scoped(scope, || {
                runners.into_iter().for_each(|runner| _ = runner.join());
                service.outbox.close();
            })?;
            // Not scoped, as nothing can wake it while it waits for input.
            start("analysis-input").spawn(move || desk.read(input))?;
            service.outbox.deliver(output, || service.queue.has_input_ended())
        })();
        service.queue.abandon();
        service.outbox.close();
        outcome
    })
}
