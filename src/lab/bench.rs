//! `tengen bench`: measures how fast the board, the network and the search are on this machine.

use std::hint::black_box;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

use super::model_bench;
use crate::engine::{Analyser, Method, Networks, Query};
use crate::eval::{Evaluator, PlayoutEvaluator, Random, Request};
use crate::net::Scratch;
use crate::nn::Isa;
use crate::rules::{Color, Game, Komi, Position, Size, Symmetry, mix};
use crate::search::{Limits, Pace, Report};
use crate::system::Outcome;

const MEMORY_MB: usize = 256;
const SIGNATURE_SIMULATIONS: u64 = 2000;

/// What to measure, and for how long.
pub struct Benchmark<'a> {
    /// How long each measurement runs.
    pub time: Duration,
    pub most_threads: usize,
    pub signature_only: bool,
    /// Weights to use in place of the built-in ones.
    pub weights: Option<&'a Path>,
    /// The network is timed on each of these. The searches use the first, which must exist.
    pub kernels: Vec<Isa>,
}

fn sizes() -> impl Iterator<Item = Size> {
    [9, 13, 19].into_iter().filter_map(Size::new)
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
    /// Returns `None` if `lines` is not from 2 to 19, or the system refuses a thread or memory.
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
        let mut analyser = Analyser::new(Networks::built_in().into(), 1, MEMORY_MB).ok()?;
        let limits = Limits::of(1000);
        Some(Box::new(move || search(&mut analyser, &position, method, limits).best().value.win))
    }
}

fn search(analyser: &mut Analyser, position: &Position, method: Method, limits: Limits) -> Report {
    analyser.forget();
    analyser.search(Query::new(position, method, limits, 1), &mut ())
}

/// Hashes the visits of each move after two seeded searches. A change that alters play changes this number.
fn signature(networks: Arc<Networks>, simulations: u64) -> Outcome<u64> {
    let mut analyser = Analyser::new(networks, 1, MEMORY_MB)?;
    let limits = Limits::of(simulations);
    let reports = [Method::Playouts, Method::Network]
        .map(|method| search(&mut analyser, &empty_board(Size::NINE), method, limits));
    let candidates = reports.iter().flat_map(|report| &report.candidates);
    Ok(candidates
        .fold(0, |hash, candidate| mix(hash ^ candidate.visits << 16 ^ u64::from(candidate.mv.to_bits()))))
}

fn networks_on(isa: Isa, weights: Option<&Path>) -> Outcome<Arc<Networks>> {
    let mut networks = Networks::load(weights)?;
    networks.own = networks.own.with_isa(isa);
    Ok(networks.into())
}

impl Benchmark<'_> {
    /// Measures the network of KataGo's that `networks` holds.
    pub fn run_model(&self, networks: Networks, out: &mut dyn Write) -> Outcome {
        let positions = Vec::from_iter(sizes().map(empty_board));
        model_bench::run(networks.into(), &positions, &self.thread_counts(), self.time, out)
    }

    /// Measures the playouts and tengen's own networks, and prints the signature.
    pub fn run(&self, out: &mut dyn Write) -> Outcome {
        let networks = networks_on(self.kernels[0], self.weights)?;
        if !self.signature_only {
            writeln!(out, "kernel in use: {}\n", self.kernels[0].name())?;
            self.playouts_and_searches(&networks, out)?;
            self.kernels(out)?;
        }
        Ok(writeln!(out, "signature {:016x}", signature(networks, SIGNATURE_SIMULATIONS)?)?)
    }

    /// Returns the calls per second of CPU time, which other programs disturb less than the wall clock.
    fn rate<T>(&self, mut work: impl FnMut() -> T) -> f64 {
        black_box(work());
        let (started, cpu, mut calls) = (Instant::now(), ProcessTime::now(), 0);
        while calls == 0 || started.elapsed() < self.time {
            black_box(work());
            calls += 1;
        }
        per_second(calls, cpu.elapsed())
    }

    /// Returns the simulations per second: of CPU time on one thread, and of the wall clock on several.
    fn search_rate(
        &self,
        networks: &Arc<Networks>,
        method: Method,
        size: Size,
        threads: usize,
    ) -> Outcome<f64> {
        let (mut analyser, position) =
            (Analyser::new(networks.clone(), threads, MEMORY_MB)?, empty_board(size));
        // The first evaluation on a board size rearranges the weights, so it is left out of the timing.
        search(&mut analyser, &position, method, Limits::of(1));
        let (started, cpu) = (Instant::now(), ProcessTime::now());
        let limits = Limits { simulations: None, pace: Some(Pace::exactly(started, self.time)) };
        let simulations = search(&mut analyser, &position, method, limits).simulations;
        Ok(per_second(simulations, if threads == 1 { cpu.elapsed() } else { started.elapsed() }))
    }

    /// The powers of two below the most threads, and then that number itself.
    fn thread_counts(&self) -> Vec<usize> {
        let most = self.most_threads;
        std::iter::successors(Some(1), |&threads| (threads < most).then(|| most.min(2 * threads))).collect()
    }

    fn playouts_and_searches(&self, networks: &Arc<Networks>, out: &mut dyn Write) -> Outcome {
        writeln!(out, "{:<24} {:>5} {:>8} {:>12}", "from the empty board", "size", "threads", "per second")?;
        for size in sizes() {
            let mut row = |name: &str, threads: usize, rate: f64| {
                writeln!(out, "{name:<24} {:>5} {threads:>8} {rate:>12.0}", size)
            };
            for (name, workload) in
                [("uniform playouts", Workload::UniformPlayout), ("playouts", Workload::Playout)]
            {
                let work = workload.prepare(size.columns()).ok_or("cannot prepare the playouts")?;
                row(name, 1, self.rate(work))?;
            }
            for (name, method) in
                [("search, playouts", Method::Playouts), ("search, network visits", Method::Network)]
            {
                for threads in self.thread_counts() {
                    row(name, threads, self.search_rate(networks, method, size, threads)?)?;
                }
            }
        }
        Ok(())
    }

    /// Times the network on each kernel, and the whole search on the first.
    fn kernels(&self, out: &mut dyn Write) -> Outcome {
        writeln!(
            out,
            "\n{:<24} {:>5} {:>8} {:>12} {:>13}",
            "on one core", "size", "GMAC/s", "per second", "of int8 peak"
        )?;
        for (index, &isa) in self.kernels.iter().enumerate() {
            let networks = networks_on(isa, self.weights)?;
            let peak = isa.spin().map(|macs| macs as f64 * self.rate(|| isa.spin()));
            for size in sizes() {
                let mut row = |work: &str, rate: f64| {
                    let (name, macs) =
                        (format!("{work}, {}", isa.name()), rate * networks.own.on(size).macs(size) as f64);
                    let share =
                        peak.map(|peak| format!(" {:>12.0}%", 100.0 * macs / peak)).unwrap_or_default();
                    writeln!(out, "{name:<24} {:>5} {:>8.1} {rate:>12.0}{share}", size, macs / 1e9)
                };
                let (position, mut scratch) = (empty_board(size), Scratch::new(size));
                row(
                    "network",
                    self.rate(|| networks.own.on(size).run(&position, Symmetry::IDENTITY, &mut scratch).win),
                )?;
                if index == 0 {
                    row("search", self.search_rate(&networks, Method::Network, size, 1)?)?;
                }
            }
        }
        Ok(writeln!(out)?)
    }
}

/// Windows counts CPU time in steps of 16 ms, so a short measurement can come to nothing.
fn per_second(count: u64, time: Duration) -> f64 {
    count as f64 / time.max(Duration::from_millis(1)).as_secs_f64()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// This uses a short search and the small network, so that it can also run on an emulated CPU.
    #[test]
    fn every_kernel_gives_a_short_search_the_same_signature() {
        for isa in Isa::available() {
            let networks = networks_on(isa, Some(Path::new("src/engine/rated.weights"))).unwrap();
            assert_eq!(signature(networks, 40).unwrap(), 0x82a8_134e_f0bc_ba57, "{}", isa.name());
        }
    }
}
