//! The flags of `tengen bench`.

use std::time::Duration;

use super::engine;
use super::network::{NetworkOptions, kernel_of_variable};
use crate::lab::bench::Benchmark;
use crate::nn::Isa;
use crate::system::{Outcome, cores};

#[derive(Debug, clap::Args)]
pub struct Bench {
    /// How long each measurement runs
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = engine::seconds)]
    time: Duration,
    /// The most threads to measure [default: the cores]
    #[arg(long, value_parser = engine::threads)]
    threads: Option<usize>,
    /// Print only the signature, which no model takes part in
    #[arg(long)]
    signature: bool,
    #[command(flatten)]
    network: NetworkOptions,
    /// Run the network on this kernel alone, such as avx2 or portable [default: the fastest]
    #[arg(long, value_name = "NAME", value_parser = kernel)]
    kernel: Option<Isa>,
}

fn kernel(name: &str) -> Result<Isa, String> {
    Isa::named(name, &Isa::available())
}

impl Bench {
    pub fn run(&self) -> Outcome {
        let benchmark = Benchmark {
            time: self.time,
            most_threads: self.threads.unwrap_or_else(cores),
            signature_only: self.signature,
            weights: self.network.weights.as_deref(),
            kernels: self.kernel.or(kernel_of_variable()?).map_or_else(Isa::available, |isa| vec![isa]),
        };
        let out = &mut std::io::stdout();
        if self.signature || self.network.model_file().is_none() {
            return benchmark.run(out);
        }
        if self.kernel.is_some() {
            return Err(
                "--kernel is for the built-in networks; set TENGEN_KERNEL to choose a model's kernel".into(),
            );
        }
        benchmark.run_model(self.network.load()?, out)
    }
}
