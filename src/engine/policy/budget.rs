//! How one move's time is shared between the level's search, the judge and second opinions.

use std::time::{Duration, Instant};

use super::Phase;
use crate::engine::profile::Allowance;
use crate::search::{Limits, Pace};

/// Without a clock, the level's search gets the whole allowance, and all else comes on top.
#[derive(Clone, Copy)]
pub struct Budget {
    pub allowance: Allowance,
    pub clock: Option<Pace>,
}

impl Budget {
    pub fn for_the_level(self, phase: Phase) -> Limits {
        let mut limits = self.allowance.limits(self.clock);
        if let Some(clock) = self.clock.filter(|_| phase.looks_settled()) {
            // This leaves time to check the move against the judgement.
            limits.pace = limits.pace.map(|pace| pace.capped(clock.most.mul_f32(0.75)));
        }
        limits
    }

    /// Tells whether the judge, starting now, may still go on. It may come before the level's search,
    /// and must leave that most of its time.
    pub fn for_the_judge(self) -> impl Fn() -> bool {
        let deadline = self.clock.map(|clock| Instant::now() + half_of_the_rest(clock).min(clock.usual / 4));
        move || deadline.is_none_or(|deadline| Instant::now() < deadline)
    }

    pub fn for_a_check(self, simulations: u64) -> Limits {
        let pace = self.clock.map(|clock| Pace::exactly(Instant::now(), half_of_the_rest(clock)));
        Limits { simulations: Some(simulations), pace }
    }
}

fn half_of_the_rest(clock: Pace) -> Duration {
    clock.deadline().saturating_duration_since(Instant::now()) / 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Profile;

    const HOUR: Duration = Duration::from_secs(3600);

    fn budget(usual: Duration, most: Duration) -> Budget {
        let clock = Pace { from: Instant::now(), least: Duration::ZERO, usual, most };
        Budget { allowance: Profile::HARD.allowance, clock: Some(clock) }
    }

    #[test]
    fn the_judge_gets_a_share_of_the_usual_time_and_not_all_there_is() {
        assert!(budget(HOUR, HOUR).for_the_judge()());
        assert!(!budget(Duration::ZERO, HOUR).for_the_judge()());
    }

    #[test]
    fn an_ending_leaves_time_for_checks_and_none_of_them_takes_it_all() {
        let most = |limits: Limits| limits.pace.unwrap().most;
        let budget = budget(HOUR, HOUR);
        assert_eq!(most(budget.for_the_level(Phase::Middle)), HOUR);
        assert!(most(budget.for_the_level(Phase::Ending)) < HOUR * 4 / 5);
        assert!(most(budget.for_a_check(300)) <= HOUR / 2);
    }
}
