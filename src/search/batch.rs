//! The simulations of one thread when evaluations are few and costly, as with KataGo's networks.
//!
//! A leaf that is chosen while others still wait for their values is chosen less well. So the number of leaves
//! in flight grows with the visits. A young search has one, and all threads share its evaluation. Later each
//! thread has a leaf of its own, and then a batch of them, which streams the network's weights only once.

use std::time::{Duration, Instant};

use super::progress::Shared;
use super::worker::{Leaf, Line, Worker};

/// The visits that a search needs for each further thread with a leaf of its own.
const VISITS_PER_THREAD: u64 = 4;
/// The visits that a thread needs for each further leaf in its batch. Against the clock a batch pays for itself
/// in more visits. Where their number is fixed, it only saves time.
const VISITS_PER_LEAF_ON_THE_CLOCK: u64 = 8;
const VISITS_PER_LEAF: u64 = 64;
/// How many descents may yield no leaf to evaluate before a batch is run as it is.
const SPARE_DESCENTS: usize = 8;
/// How long a thread with nothing to do waits for the others.
const NAP: Duration = Duration::from_micros(200);

impl<'a> Worker<'a, '_> {
    /// Works as the thread with this `number`, from 0, until the search is over or needs room.
    pub fn work_in_batches(mut self, shared: &Shared<'a, '_>, number: usize) {
        if number == 0 {
            self.survey_kept_moves(shared);
        }
        // Whether this thread has counted a simulation that it has yet to find a leaf for.
        let mut owes_a_visit = false;
        while !shared.is_stopped()
            && (owes_a_visit || !shared.is_over(shared.progress.started()) && !shared.needs_room())
        {
            let visits = shared.tree.root().visits();
            let active = shared.job.threads.min(1 + (visits / VISITS_PER_THREAD) as usize);
            if number >= active {
                std::thread::sleep(NAP);
                continue;
            }
            let width = self.batch_width(shared, visits / active as u64);
            if width == 0 {
                return shared.progress.stop();
            }
            let (new, taken) = self.gather(shared, width, &mut owes_a_visit);
            let is_blocked = new.is_empty() && !taken.is_empty();
            self.evaluate_batch(shared, new, shared.job.threads / active);
            taken.iter().for_each(Line::abandon);
            if is_blocked {
                std::thread::sleep(NAP);
            }
        }
    }

    /// It is 0 if not even one evaluation would end in time.
    fn batch_width(&self, shared: &Shared, visits: u64) -> usize {
        let limits = shared.job.limits;
        let per_leaf =
            if limits.simulations.is_some() { VISITS_PER_LEAF } else { VISITS_PER_LEAF_ON_THE_CLOCK };
        let in_time = limits.pace.map_or(usize::MAX, |pace| {
            pace.deadline().saturating_duration_since(Instant::now()).div_duration_f32(self.evaluator.cost())
                as usize
        });
        self.evaluator.best_batch().min(1 + (visits / per_leaf) as usize).min(in_time)
    }

    /// Descends until it has `width` new leaves. It also returns the lines that ran into a taken leaf. These
    /// keep their virtual losses for now, which turns the next descent elsewhere.
    fn gather(
        &mut self,
        shared: &Shared,
        width: usize,
        owes_a_visit: &mut bool,
    ) -> (Vec<Line<'a>>, Vec<Line<'a>>) {
        let (mut new, mut taken) = (Vec::new(), Vec::new());
        for _ in 0..width + SPARE_DESCENTS {
            if new.len() == width || !*owes_a_visit && shared.is_over(shared.progress.start_one()) {
                break;
            }
            let leaf = self.find_leaf(shared);
            *owes_a_visit = matches!(leaf, Leaf::Taken);
            match leaf {
                Leaf::Known(forecast) => self.back_up(forecast),
                Leaf::New => new.push(self.line.clone()),
                Leaf::Taken => taken.push(self.line.clone()),
            }
        }
        (new, taken)
    }

    fn evaluate_batch(&mut self, shared: &Shared, lines: Vec<Line<'a>>, threads: usize) {
        let positions: Vec<_> = lines.iter().map(|line| &line.position).collect();
        self.evaluator.prepare(&positions, threads, &mut self.random);
        for line in lines {
            self.line = line;
            // A model gives the ownership with each evaluation, so every leaf is a sample.
            let forecast = self.evaluate_leaf(shared, true);
            self.back_up(forecast);
        }
    }
}
