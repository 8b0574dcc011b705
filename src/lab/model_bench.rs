//! `tengen bench --model`: how fast one of KataGo's networks is on this machine.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::{Analyser, Method, ModelOptions, Networks, Query};
use crate::eval::{Evaluator, ModelEvaluator, Random, Request};
use crate::rules::Position;
use crate::search::{Limits, Pace};
use crate::system::Outcome;

const MEMORY_MB: usize = 256;

/// Prints evaluations and visits for each second of the clock. Each measurement runs for `time`, and for one
/// evaluation at least.
pub fn run(
    networks: Arc<Networks>,
    positions: &[Position],
    threads: &[usize],
    time: Duration,
    out: &mut dyn Write,
) -> Outcome {
    let file = networks.model.as_ref().ok_or("there is no model to measure")?;
    writeln!(out, "model {}\n", networks.name())?;
    writeln!(out, "{:<24} {:>5} {:>8} {:>12}", "from the empty board", "size", "threads", "per second")?;
    for (position, &threads) in
        positions.iter().flat_map(|position| threads.iter().map(move |threads| (position, threads)))
    {
        let mut row = |name: &str, count: u64, started: Instant| {
            let rate = count as f64 / started.elapsed().as_secs_f64();
            writeln!(out, "{name:<24} {:>5} {threads:>8} {rate:>12.1}", position.board.size())
        };
        let mut analyser = Analyser::new(networks.clone(), threads, MEMORY_MB)?;
        let pool = analyser.resources().pool.clone();
        let mut evaluator =
            ModelEvaluator::new(file, None, ModelOptions::default(), position, (&pool, threads));
        let (mut batches, mut random) = (vec![1, evaluator.best_batch()], Random::new(1, 0));
        batches.dedup();
        for batch in batches {
            let mut evaluate = || {
                evaluator.prepare(&vec![position; batch], threads, &mut random);
                (0..batch).for_each(|_| _ = evaluator.evaluate(position, Request::default(), &mut random));
                batch as u64
            };
            // The first pass allocates its memory.
            evaluate();
            let started = Instant::now();
            let mut count = evaluate();
            while started.elapsed() < time {
                count += evaluate();
            }
            row(&format!("evaluations, batch of {batch}"), count, started)?;
        }
        let started = Instant::now();
        let limits = Limits { simulations: None, pace: Some(Pace::exactly(started, time)) };
        let report = analyser.search(Query::new(position, Method::Model, limits, 1), &mut ());
        // As in KataGo, the evaluation of the root is a visit too.
        row("search, visits", 1 + report.simulations, started)?;
    }
    Ok(())
}
