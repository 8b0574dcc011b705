//! One side's clock, and how much of it a move may use.

use std::time::{Duration, Instant};

use crate::search::Pace;

/// What a host's clock is taken to run for each move beyond the engine's own thinking.
const LAG: f64 = 0.004;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TimeControl {
    /// The host has said nothing. A `time_left` then implies a clock.
    #[default]
    Unknown,
    Unlimited,
    SuddenDeath {
        main: Duration,
    },
    /// After the main time, `stones` moves in each period.
    Canadian {
        main: Duration,
        period: Duration,
        stones: u32,
    },
    /// After the main time, a period for each move. Overrunning one uses it up.
    Japanese {
        main: Duration,
        period: Duration,
        periods: u32,
    },
    /// Each move adds to the main time, which never exceeds `cap`.
    Fischer {
        main: Duration,
        increment: Duration,
        cap: Option<Duration>,
        longest_move: Option<Duration>,
    },
}

impl TimeControl {
    /// Reads the numbers as GTP's `time_settings` means them.
    pub fn canadian(main: Duration, period: Duration, stones: u32) -> Self {
        match (period.is_zero(), stones) {
            (true, _) => Self::sudden_death(main),
            (false, 0) => Self::Unlimited,
            (false, _) => Self::Canadian { main, period, stones },
        }
    }

    pub fn japanese(main: Duration, period: Duration, periods: u32) -> Self {
        if period.is_zero() || periods == 0 {
            Self::sudden_death(main)
        } else {
            Self::Japanese { main, period, periods }
        }
    }

    pub fn fischer(
        main: Duration,
        increment: Duration,
        cap: Option<Duration>,
        longest_move: Option<Duration>,
    ) -> Self {
        if main.is_zero() && increment.is_zero() {
            Self::Unlimited
        } else {
            Self::Fischer { main, increment, cap, longest_move }
        }
    }

    pub fn sudden_death(main: Duration) -> Self {
        if main.is_zero() { Self::Unlimited } else { Self::SuddenDeath { main } }
    }

    /// The main time, the length of a period, and the moves that share one.
    fn parts(self) -> Option<(f64, f64, u32)> {
        let (main, period, stones) = match self {
            Self::Unknown | Self::Unlimited => return None,
            Self::SuddenDeath { main } | Self::Fischer { main, .. } => (main, Duration::ZERO, 1),
            Self::Canadian { main, period, stones } => (main, period, stones),
            Self::Japanese { main, period, .. } => (main, period, 1),
        };
        Some((main.as_secs_f64(), period.as_secs_f64(), stones))
    }
}

/// Times are in seconds. The engine never plans to overrun a Japanese period, so it does not count
/// them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    control: TimeControl,
    main: f64,
    period: f64,
    stones: u32,
}

/// What is left of `time` after the margin for a slow host or network.
fn usable(time: f64) -> f64 {
    (time - (0.1 + 0.1 * time).min(2.0)).max(0.5 * time).max(0.0)
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        let (main, period, stones) = control.parts().unwrap_or_default();
        Self { control, main, period, stones }
    }

    pub fn refill(&mut self) {
        *self = Self::new(self.control);
    }

    /// Takes the host's word for the time left.
    pub fn correct(&mut self, time: Duration, count: u32) {
        self.refill();
        let time = time.as_secs_f64();
        match self.control {
            TimeControl::Unlimited => {}
            TimeControl::Unknown => (self.period, self.stones) = (time, count.max(1)),
            TimeControl::SuddenDeath { .. } | TimeControl::Fischer { .. } => self.main = time,
            _ if count == 0 => self.main = time,
            TimeControl::Canadian { .. } => (self.main, self.period, self.stones) = (0.0, time, count),
            TimeControl::Japanese { .. } => (self.main, self.period) = (0.0, time.min(self.period)),
        }
        if self.control == TimeControl::Unknown && count == 0 {
            (self.main, self.period) = (time, 0.0);
        }
    }

    pub fn spend(&mut self, time: Duration) {
        let time = time.as_secs_f64() + LAG;
        let overtime = time - self.main;
        self.main = (self.main - time).max(0.0);
        if let TimeControl::Fischer { increment, cap, .. } = self.control {
            self.main =
                (self.main + increment.as_secs_f64()).min(cap.map_or(f64::MAX, |cap| cap.as_secs_f64()));
        } else if overtime > 0.0 && self.stones > 1 {
            (self.period, self.stones) = ((self.period - overtime).max(0.0), self.stones - 1);
        } else if overtime > 0.0
            && let Some((_, period, stones)) = self.control.parts()
        {
            (self.period, self.stones) = (period, stones);
        }
    }

    /// `None` without a clock. `empty_points` tells how long the game may still go on.
    pub fn pace(&self, from: Instant, empty_points: usize) -> Option<Pace> {
        if self.stones == 0 {
            return None;
        }
        let share = usable(self.period) / f64::from(self.stones);
        // With overtime to fall back on, the main time goes into the moves that decide the game.
        // Without, a reserve stays untouched, for a game that goes on far longer than it should.
        let reserve = self.control.parts().map_or(0.0, |(full, ..)| (0.05 * full).min(3.0));
        let main = if self.period > 0.0 { self.main } else { usable(self.main - reserve) };
        let moves_left = (if self.period > 0.0 { 3.0 } else { 6.0 }) + 0.19 * empty_points as f64;
        let usual = main / moves_left;
        let most = (2.5 * usual).min(main / 4.0).max(usual);
        if let TimeControl::Fischer { increment, longest_move, .. } = self.control {
            // The increment comes after the move, so only what is on the clock can be spent in its place.
            let ceiling = (0.7 * usable(self.main))
                .min(longest_move.map_or(f64::MAX, |time| usable(time.as_secs_f64())));
            let with_increment =
                |time: f64| Duration::from_secs_f64((time + 0.9 * increment.as_secs_f64()).min(ceiling));
            return Some(Pace {
                from,
                least: Duration::ZERO,
                usual: with_increment(usual),
                most: with_increment(most),
            });
        }
        // Overtime cannot be saved up, so a settled choice is no reason to leave it unused.
        let least = if main < 2.0 * share { 0.9 * share } else { 0.0 };
        let [least, usual, most] = [least, usual + share, most + share].map(Duration::from_secs_f64);
        Some(Pace { from, least, usual, most })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(time: f64) -> Duration {
        Duration::from_secs_f64(time)
    }

    /// The lengths of `moves` moves that each take the most that they may.
    fn slowest_game(control: TimeControl, moves: usize) -> Vec<f64> {
        let mut clock = Clock::new(control);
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
        for time in slowest_game(TimeControl::japanese(seconds(main), seconds(5.0), 1), 40) {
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
        let most = |control, time, count| {
            let mut clock = Clock::new(control);
            clock.correct(seconds(time), count);
            clock.pace(Instant::now(), 40).map(|pace| pace.most.as_secs_f64())
        };
        let minute = seconds(60.0);
        assert_eq!(most(TimeControl::sudden_death(minute), 0.0, 0), Some(0.0));
        assert_eq!(most(TimeControl::japanese(minute, seconds(30.0), 3), 0.0, 0), Some(28.0));
        assert_eq!(most(TimeControl::japanese(minute, seconds(30.0), 3), 30.0, 2), Some(28.0));
        assert_eq!(most(TimeControl::japanese(Duration::ZERO, seconds(6.0), 1), 1.0, 1), Some(0.8));
        assert_eq!(most(TimeControl::canadian(minute, minute, 10), 22.0, 4), Some(5.0));
        assert_eq!(most(TimeControl::canadian(Duration::ZERO, seconds(1.0), 0), 0.0, 0), None);
        assert!(most(TimeControl::Unknown, 2.0, 0).unwrap() < 0.5);
    }
}
