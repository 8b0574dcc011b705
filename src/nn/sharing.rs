//! Finds out whether threads should share one sample.
//!
//! Sharing moves each layer's results from core to core. Where the cores have a cache in common, that is cheap.
//! Where they do not, or the network is small, one thread alone is faster. The results are the same either way, so a
//! program times both and goes on with the winner.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

/// The first passes take both ways in turn. Each is timed twice, since its first pass allocates memory.
const OPENING_PASSES: usize = 4;
/// After that the loser gets one pass in so many, in case the machine's load has changed.
const RETRY_EVERY: usize = 32;

/// The points of a sample, the samples and the threads.
pub type Kind = [usize; 3];

#[derive(Default)]
pub struct Sharing(Mutex<HashMap<Kind, Record>>);

#[derive(Default)]
struct Record {
    passes: usize,
    /// Alone, and shared.
    times: [Option<Duration>; 2],
}

impl Sharing {
    fn with<T>(&self, kind: Kind, work: impl FnOnce(&mut Record) -> T) -> T {
        work(self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).entry(kind).or_default())
    }

    /// Whether the next pass of this kind should be shared.
    pub fn is_next(&self, kind: Kind) -> bool {
        self.with(kind, |record| {
            record.passes += 1;
            match record.passes {
                ..=OPENING_PASSES => record.passes % 2 == 1,
                passes => (record.times[1] < record.times[0]) != passes.is_multiple_of(RETRY_EVERY),
            }
        })
    }

    /// A time falls at once and rises slowly, so that one delay decides nothing.
    pub fn note(&self, kind: Kind, was_shared: bool, time: Duration) {
        self.with(kind, |record| {
            let known = &mut record.times[usize::from(was_shared)];
            *known = Some(known.map_or(time, |old| time.min((3 * old + time) / 4)));
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_faster_way_is_taken_and_a_change_is_noticed() {
        let sharing = Sharing::default();
        let shared_passes = |shared_millis: u64| {
            let pass = |_: &usize| {
                let is_shared = sharing.is_next([81, 1, 2]);
                sharing.note(
                    [81, 1, 2],
                    is_shared,
                    Duration::from_millis(if is_shared { shared_millis } else { 10 }),
                );
                is_shared
            };
            (0..64).filter(pass).count()
        };
        assert_eq!([30, 6, 6].map(shared_passes), [4, 32, 62]);
    }
}
