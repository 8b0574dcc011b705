//! The flags of `tengen analysis`.

use std::io;

use super::network::NetworkOptions;
use super::{engine, katago};
use crate::protocol::analysis::{self, Settings};
use crate::system::Outcome;

#[derive(Debug, clap::Args)]
pub struct Analysis {
    /// Search threads, at most 256 [default: the cores]
    #[arg(long, value_name = "N", value_parser = engine::threads)]
    threads: Option<usize>,
    /// With one search thread in all, the same seed and queries give the same replies [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The most memory for all searches and their cache; pages are touched only as they are used
    #[arg(long, value_name = "MB", default_value_t = 512, value_parser = clap::value_parser!(u32).range(1..=32_768))]
    memory: u32,
    #[command(flatten)]
    network: NetworkOptions,
    #[command(flatten)]
    katago: katago::Flags,
    /// The most searches at a time, as numAnalysisThreads [default: the threads and 6]
    #[arg(long, value_name = "N", value_parser = analysis::searches)]
    analysis_threads: Option<usize>,
}

impl Analysis {
    pub fn run(&self) -> Outcome {
        let settings = Settings {
            config: self.katago.read(&self.network)?,
            threads: self.threads,
            searches: self.analysis_threads,
            memory_mb: self.memory as usize,
            seed: self.seed,
            quits_without_waiting: self.katago.quit_without_waiting,
        };
        let networks = self.network.load()?;
        analysis::serve(settings, networks, io::BufReader::new(io::stdin()), &mut io::stdout())
    }
}
