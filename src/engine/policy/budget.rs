//! How one move's time is shared between the level's search, the judge and second opinions.

use std::time::{Duration, Instant};

use crate::engine::profile::Allowance;
use crate::search::{Limits, Pace};

#[derive(Clone, Copy)]
pub struct Budget {
    allowance: Allowance,
    /// The time for all of the move. Without it, the level's search gets the whole allowance, and all else
    /// comes on top.
    clock: Option<Pace>,
    /// The most simulations for any check.
    longest_check: u64,
}

impl Budget {
    /// For evaluators so cheap that a check of a few hundred simulations is not felt.
    pub fn new(allowance: Allowance, clock: Option<Pace>) -> Self {
        Self { allowance, clock, longest_check: u64::MAX }
    }

    /// For a model, where even one evaluation is felt. The allowance runs from now and covers the checks too.
    /// If it is a number of simulations, each check gets a quarter as many.
    pub fn all_inclusive(allowance: Allowance, clock: Option<Pace>) -> Self {
        let Limits { simulations, pace } = allowance.limits(clock);
        Self { allowance, clock: pace, longest_check: simulations.map_or(u64::MAX, |all| all.div_ceil(4)) }
    }

    /// If the game `may_end`, this leaves time to check the move against the judgement.
    pub fn for_the_level(self, may_end: bool) -> Limits {
        let mut limits = self.allowance.limits(self.clock);
        if let Some(clock) = self.clock.filter(|_| may_end) {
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
        Limits { simulations: Some(simulations.min(self.longest_check)), pace }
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
        Budget::new(Profile::HARD.allowance, Some(clock))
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
        assert_eq!(most(budget.for_the_level(false)), HOUR);
        assert!(most(budget.for_the_level(true)) < HOUR * 4 / 5);
        assert!(most(budget.for_a_check(300)) <= HOUR / 2);
    }

    #[test]
    fn the_checks_of_a_model_come_out_of_its_allowance() {
        let check = |simulations, time| {
            Budget::all_inclusive(Allowance::Fixed { simulations, time }, None).for_a_check(300)
        };
        assert_eq!(check(Some(40), None).simulations, Some(10));
        assert!(check(None, Some(HOUR)).pace.unwrap().most <= HOUR / 2);
    }
}
