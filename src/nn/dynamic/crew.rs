//! Shares the tasks of one phase among threads.

use rayon::prelude::*;

use crate::nn::slots::Buffer;

/// One thread's working memory.
pub type Scratch = [Buffer; 6];

#[derive(Default)]
pub struct Crew {
    /// It never shrinks, so that a pass on one thread does not cost the next shared one its memory.
    scratch: Vec<Scratch>,
    threads: usize,
}

impl Crew {
    pub fn resize(&mut self, threads: usize) {
        self.scratch.resize_with(threads.max(self.scratch.len()), Scratch::default);
        self.threads = threads;
    }

    /// The memory of the calling thread, for work that is too small to share.
    pub fn first(&mut self) -> &mut Scratch {
        &mut self.scratch[0]
    }

    /// Each thread takes a stretch of neighbouring tasks, because their weights follow each other in memory.
    pub fn share<T: Send>(
        &mut self,
        tasks: impl Iterator<Item = T>,
        work: impl Fn(&mut T, &mut Scratch) + Sync,
    ) {
        if let [scratch] = &mut self.scratch[..self.threads] {
            return tasks.for_each(|mut task| work(&mut task, scratch));
        }
        let mut tasks: Vec<T> = tasks.collect();
        let stretch = tasks.len().div_ceil(self.threads).max(1);
        let mut stretches: Vec<_> = (tasks.chunks_mut(stretch).zip(&mut self.scratch))
            .map(|(tasks, scratch)| || tasks.iter_mut().for_each(|task| work(task, scratch)))
            .collect();
        run_all(stretches.iter_mut().map(|stretch| stretch as _).collect());
    }
}

/// This is not generic, so that rayon's machinery is compiled once.
fn run_all(jobs: Vec<&mut (dyn FnMut() + Send)>) {
    jobs.into_par_iter().for_each(|job| job());
}
