//! When a search stops.

use std::time::{Duration, Instant};

/// The search ends at whichever limit comes first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// New simulations, on top of those that the tree has kept.
    pub simulations: Option<u64>,
    pub pace: Option<Pace>,
}

impl Limits {
    /// So many simulations, however long they take.
    pub fn of(simulations: u64) -> Self {
        Self { simulations: Some(simulations), pace: None }
    }
}

/// How long to think: `least` on a settled choice, `most` on a hard one, and otherwise `usual`.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub from: Instant,
    pub least: Duration,
    pub usual: Duration,
    pub most: Duration,
}

/// How clear the choice at the root is so far.
pub(super) struct Standing {
    pub simulations: u64,
    /// Whether they are enough to tell how many more the time would bring.
    pub is_telling: bool,
    /// The visits of the two most visited moves.
    pub visits: [u64; 2],
    /// Whether the most visited move is also the one that would be played.
    pub agreed: bool,
}

impl Pace {
    pub fn exactly(from: Instant, time: Duration) -> Self {
        Self { from, least: time, usual: time, most: time }
    }

    pub fn deadline(self) -> Instant {
        self.from + self.most
    }

    pub fn capped(self, cap: Duration) -> Self {
        Self {
            from: self.from,
            least: self.least.min(cap),
            usual: self.usual.min(cap),
            most: self.most.min(cap),
        }
    }

    /// Whether to stop before the deadline. Before the usual time, the second move must be unable to catch up.
    /// After it, the first must have half as many visits again as the second.
    pub(super) fn is_enough(self, search_started: Instant, standing: &dyn Fn() -> Standing) -> bool {
        let spent = self.from.elapsed();
        if spent < self.least {
            return false;
        }
        let Standing { simulations, is_telling, visits: [first, second], agreed } = standing();
        let Some(left) = self.usual.checked_sub(spent) else { return agreed && 2 * first >= 3 * second };
        // The second move would not get all the remaining visits, even if it turned out better.
        let still_to_come = simulations as f64 * left.as_secs_f64() / search_started.elapsed().as_secs_f64();
        agreed && is_telling && (first - second) as f64 > 0.6 * still_to_come
    }
}
