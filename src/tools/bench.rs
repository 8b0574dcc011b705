//! `tengen bench`: how fast the board, the network and the search are on this machine.

use std::hint::black_box;
use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::{Analyser, Method, Networks, Query};
use crate::eval::{Evaluator, PlayoutEvaluator, Random, Request};
use crate::net::{Isa, Network, Scratch, Weights, peak_macs_per_second};
use crate::options::Outcome;
use crate::rules::{Color, Game, Komi, Position, Size, Symmetry, mix};
use crate::search::{Limits, Pace, Report};

const MEMORY_MB: usize = 256;
const SIGNATURE_SIMULATIONS: u64 = 2000;

#[derive(Debug, clap::Args)]
pub struct Bench {
    /// How long each measurement runs
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = crate::options::seconds)]
    time: Duration,
    /// The most threads to measure [default: the cores]
    #[arg(long, value_parser = crate::options::threads)]
    threads: Option<usize>,
    /// Print only the signature
    #[arg(long)]
    signature: bool,
}

fn empty_board(size: Size) -> Position {
    Game::new(size, Komi::STANDARD).position(Color::Black)
}

/// A piece of the engine's work, from an empty board, as `benches/` and `tengen bench` time it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Workload {
    /// One game of uniformly random moves, which is all board updates.
    UniformPlayout,
    /// One playout as the search plays them.
    Playout,
    /// A new search of 1,000 playouts on one thread.
    PlayoutSearch,
    /// A new search of 1,000 visits with the network on one thread.
    NetworkSearch,
}

impl Workload {
    /// Returns a function that does the work once a call, and returns Black's win rate.
    /// `None` if `lines` is not from 2 to 19, or the system refuses a thread or memory.
    pub fn prepare(self, lines: usize) -> Option<Box<dyn FnMut() -> f32>> {
        let position = empty_board(Size::new(lines)?);
        let (mut playouts, mut random) = (PlayoutEvaluator::new(position.board.size()), Random::new(1, 0));
        let method = match self {
            Self::UniformPlayout => {
                return Some(Box::new(move || playouts.uniform_playout(&position, &mut random).win));
            }
            Self::Playout => {
                return Some(Box::new(move || {
                    playouts.evaluate(&position, Request::default(), &mut random).win
                }));
            }
            Self::PlayoutSearch => Method::Playouts,
            Self::NetworkSearch => Method::Network,
        };
        let mut analyser = analyser(1).ok()?;
        let limits = Limits { simulations: Some(1000), pace: None };
        Some(Box::new(move || search(&mut analyser, &position, method, limits).best().value.win))
    }
}

fn analyser(threads: usize) -> Result<Analyser, crate::engine::StartError> {
    Analyser::new(Arc::new(Networks::built_in()), threads, MEMORY_MB)
}

fn search(analyser: &mut Analyser, position: &Position, method: Method, limits: Limits) -> Report {
    analyser.forget();
    analyser.search(Query::new(position, method, limits, 1), &mut ())
}

impl Bench {
    pub fn run(&self) -> Outcome {
        let out = &mut std::io::stdout();
        if !self.signature {
            self.playouts_and_searches(out)?;
            self.network(out)?;
        }
        // The total is fixed, so the way that the visits are spread tells whether play has changed.
        let (mut analyser, limits) =
            (analyser(1)?, Limits { simulations: Some(SIGNATURE_SIMULATIONS), pace: None });
        let reports = [Method::Playouts, Method::Network]
            .map(|method| search(&mut analyser, &empty_board(Size::NINE), method, limits));
        let candidates = reports.iter().flat_map(|report| &report.candidates);
        let signature = candidates.fold(0, |hash, candidate| {
            mix(hash ^ candidate.visits << 16 ^ u64::from(candidate.mv.to_bits()))
        });
        Ok(writeln!(out, "signature {signature:016x}")?)
    }

    /// Calls a second.
    fn rate<T>(&self, mut work: impl FnMut() -> T) -> f64 {
        black_box(work());
        let (started, mut calls) = (Instant::now(), 0.0);
        while started.elapsed() < self.time {
            black_box(work());
            calls += 1.0;
        }
        calls / started.elapsed().as_secs_f64()
    }

    fn playouts_and_searches(&self, out: &mut dyn Write) -> Outcome {
        let most = self.threads.unwrap_or_else(crate::options::cores);
        let thread_counts =
            std::iter::successors(Some(1), |&threads| (threads < most).then(|| most.min(2 * threads)));
        writeln!(out, "{:<24} {:>5} {:>8} {:>12}", "from the empty board", "size", "threads", "per second")?;
        for size in [9, 13, 19].into_iter().filter_map(Size::new) {
            let mut row = |name: &str, threads: usize, rate: f64| {
                writeln!(out, "{name:<24} {:>5} {threads:>8} {rate:>12.0}", size.lines())
            };
            for (name, workload) in
                [("uniform playouts", Workload::UniformPlayout), ("playouts", Workload::Playout)]
            {
                row(
                    name,
                    1,
                    self.rate(workload.prepare(size.lines()).ok_or("cannot prepare the playouts")?),
                )?;
            }
            for (name, method) in
                [("search, playouts", Method::Playouts), ("search, network visits", Method::Network)]
            {
                for threads in thread_counts.clone() {
                    let (mut analyser, started) = (analyser(threads)?, Instant::now());
                    let limits = Limits { simulations: None, pace: Some(Pace::exactly(started, self.time)) };
                    let simulations = search(&mut analyser, &empty_board(size), method, limits).simulations;
                    row(name, threads, simulations as f64 / started.elapsed().as_secs_f64())?;
                }
            }
        }
        Ok(())
    }

    fn network(&self, out: &mut dyn Write) -> Outcome {
        let (position, mut scratch) = (empty_board(Size::NINE), Scratch::new(Size::NINE));
        for isa in Isa::available() {
            let network = Network::with_isa(Weights::embedded(), isa);
            let evaluations = self.rate(|| network.run(&position, Symmetry::IDENTITY, &mut scratch).win);
            let macs = self.rate(|| network.convolve_only(&mut scratch)) * network.macs(Size::NINE) as f64;
            let of_peak = peak_macs_per_second(isa)
                .map(|peak| format!(", {:.0}% of the core's peak", 100.0 * macs / peak));
            let (name, giga, of_peak) = (isa.name(), macs / 1e9, of_peak.unwrap_or_default());
            writeln!(
                out,
                "network, 9x9, {name}: {evaluations:.0} evaluations a second; convolutions {giga:.0} GMAC/s{of_peak}"
            )?;
        }
        Ok(())
    }
}
