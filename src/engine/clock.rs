//! Time management: how much of its clock one side may use for a move.

use std::time::{Duration, Instant};

use crate::rules::{Clock, Overtime, TimeControl};
use crate::search::Pace;

/// The most that a move gets from a clock alone. A correspondence clock would allow hours, which nobody
/// expects of a bot. It is a second short of the 30 s that the manual promises, for the search to wind down.
pub const LONGEST_MOVE: Duration = Duration::from_secs(29);

/// How long the host's clock is assumed to run for each move beyond the engine's own thinking.
const LAG: Duration = Duration::from_millis(4);

/// Follows one side's clock from what the host says and from the engine's own thinking.
#[derive(Clone, Copy, Debug, Default)]
pub struct TimeManager {
    clock: Option<Clock>,
    /// Whether the host has sent time settings. Until it does, a `time_left` implies a clock.
    has_settings: bool,
}

impl TimeManager {
    /// Follows the host's time settings, where `None` means no limit.
    pub fn new(control: Option<TimeControl>) -> Self {
        Self { clock: control.map(Clock::new), has_settings: true }
    }

    fn control(&self) -> Option<TimeControl> {
        self.clock.filter(|_| self.has_settings).map(|clock| clock.control)
    }

    /// Prepares for a new game.
    pub fn refill(&mut self) {
        self.clock = self.control().map(Clock::new);
    }

    /// Takes the host's word for the time left.
    pub fn correct(&mut self, time: Duration, count: u32) {
        let overtime =
            if count == 0 { Overtime::None } else { Overtime::Canadian { period: time, stones: count } };
        let implied = TimeControl { main: Duration::ZERO, overtime };
        let control = if self.has_settings { self.control() } else { Some(implied) };
        self.clock = control.map(|control| Clock::with_time_left(control, time, count));
    }

    /// Charges a move that the engine has thought about for `time`.
    pub fn spend(&mut self, time: Duration) {
        if let Some(clock) = &mut self.clock {
            clock.spend(time + LAG);
        }
    }

    /// Plans the next move, or returns `None` without a clock. `empty_points` tells how long the game may
    /// still go on.
    pub fn pace(&self, from: Instant, empty_points: usize) -> Option<Pace> {
        let [least, usual, most] = plan(self.clock?, empty_points).map(Duration::from_secs_f64);
        Some(Pace { from, least, usual, most })
    }
}

/// The seconds that are left of `time` after a margin for a slow host or network.
fn usable(time: Duration) -> f64 {
    let time = time.as_secs_f64();
    (time - (0.1 + 0.1 * time).min(2.0)).max(0.5 * time)
}

/// The least, the usual and the most seconds for a move. It never plans to use up a period of byo-yomi.
fn plan(clock: Clock, empty_points: usize) -> [f64; 3] {
    // With overtime to fall back on, all the main time goes into the moves that decide the game.
    // Without it, a reserve stays untouched in case the game goes on far longer than it should.
    let (main, spare_moves) = if clock.period.is_zero() {
        let reserve = (clock.control.main / 20).min(Duration::from_secs(3));
        (usable(clock.main.saturating_sub(reserve)), 6.0)
    } else {
        (clock.main.as_secs_f64(), 3.0)
    };
    let usual = main / (spare_moves + 0.19 * empty_points as f64);
    let most = (2.5 * usual).min(main / 4.0).max(usual);

    let moves_in_the_period = match clock.control.overtime {
        Overtime::Fischer { increment, longest_move, .. } => {
            // The increment comes after the move, so it can only be spent out of what is on the clock.
            let ceiling = (0.7 * usable(clock.main)).min(longest_move.map_or(f64::MAX, usable));
            let with_increment = |time: f64| (time + 0.9 * increment.as_secs_f64()).min(ceiling);
            return [0.0, with_increment(usual), with_increment(most)];
        }
        Overtime::Canadian { .. } => clock.count,
        Overtime::None | Overtime::ByoYomi { .. } => 1,
    };
    let share = usable(clock.period) / f64::from(moves_in_the_period);
    // Overtime cannot be saved up, so a settled choice is no reason to leave it unused.
    let least = if main < 2.0 * share { 0.9 * share } else { 0.0 };
    [least, usual + share, most + share]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(time: f64) -> Duration {
        Duration::from_secs_f64(time)
    }

    /// The lengths of `moves` moves that each take the most that they may.
    fn slowest_game(control: Option<TimeControl>, moves: usize) -> Vec<f64> {
        let mut clock = TimeManager::new(control);
        let next = |number: usize| {
            let most = clock.pace(Instant::now(), 81_usize.saturating_sub(2 * number).max(10)).unwrap().most;
            clock.spend(most);
            most.as_secs_f64()
        };
        (0..moves).map(next).collect()
    }

    #[test]
    fn sudden_death_lasts_through_a_long_game() {
        for main in [1.0, 4.0, 300.0] {
            let used: f64 = slowest_game(TimeControl::sudden_death(seconds(main)), 150).iter().sum();
            assert!(0.5 * main < used && used < 0.995 * main, "{used} of {main}");
        }
    }

    #[test]
    fn overtime_is_mostly_used_and_never_overrun() {
        for period in slowest_game(TimeControl::canadian(Duration::ZERO, seconds(10.0), 5), 40).chunks(5) {
            assert!((7.0..9.9).contains(&period.iter().sum::<f64>()), "{period:?}");
        }
        let mut main = 3.0;
        for time in slowest_game(TimeControl::byo_yomi(seconds(main), seconds(5.0), 1), 40) {
            assert!(time > 4.0 && time < main + 4.9, "{time} with {main} left");
            main = (main - time).max(0.0);
        }
    }

    #[test]
    fn a_fischer_clock_spends_its_increments_and_keeps_to_its_caps() {
        for (start, increment, cap, longest) in
            [(10.0, 2.0, 1e9, 1e9), (1.0, 5.0, 6.0, 1e9), (60.0, 1.0, 60.0, 2.0), (4.0, 0.0, 4.0, 1e9)]
        {
            let control = TimeControl::fischer(
                seconds(start),
                seconds(increment),
                Some(seconds(cap)),
                Some(seconds(longest)),
            );
            let (game, mut left) = (slowest_game(control, 100), start);
            for &time in &game {
                assert!(time < 0.9 * f64::min(left, longest), "{time} with {left} left");
                left = (left - time + increment).min(cap);
            }
            assert!(game.iter().sum::<f64>() > 60.0 * increment + 0.4 * start, "{game:?}");
        }
    }

    #[test]
    fn time_left_is_read_by_the_kind_of_clock() {
        let most_on = |mut clock: TimeManager, time, count| {
            clock.correct(seconds(time), count);
            clock.pace(Instant::now(), 40).map(|pace| pace.most.as_secs_f64())
        };
        let most = |control, time, count| most_on(TimeManager::new(control), time, count);
        let minute = seconds(60.0);
        assert_eq!(most(TimeControl::sudden_death(minute), 0.0, 0), Some(0.0));
        assert_eq!(most(TimeControl::byo_yomi(minute, seconds(30.0), 3), 0.0, 0), Some(28.0));
        assert_eq!(most(TimeControl::byo_yomi(minute, seconds(30.0), 3), 30.0, 2), Some(28.0));
        assert_eq!(most(TimeControl::byo_yomi(Duration::ZERO, seconds(6.0), 1), 1.0, 1), Some(0.8));
        assert_eq!(most(TimeControl::canadian(minute, minute, 10), 22.0, 4), Some(5.0));
        assert_eq!(most(TimeControl::canadian(Duration::ZERO, seconds(1.0), 0), 0.0, 0), None);
        assert!(most_on(TimeManager::default(), 2.0, 0).unwrap() < 0.5);
        assert_eq!(most_on(TimeManager::default(), 22.0, 4), Some(5.0));
    }
}
