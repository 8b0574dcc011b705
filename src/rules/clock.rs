//! Time controls, and the clock that runs by them. The engine plans its time from this clock, and the
//! referee of a match decides losses on time with it.

use std::time::Duration;

/// The time that each side has for a game. A game without a limit has no time control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub main: Duration,
    pub overtime: Overtime,
}

/// The time that a side gets beyond its main time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overtime {
    /// Sudden death: the game is lost when the main time runs out.
    None,
    /// Each move adds `increment` to the main time, which never exceeds `cap`.
    Fischer { increment: Duration, cap: Option<Duration>, longest_move: Option<Duration> },
    /// After the main time, each move gets a fresh period. A move that overruns a period uses it up.
    ByoYomi { period: Duration, periods: u32 },
    /// After the main time, `stones` moves must be played in each period.
    Canadian { period: Duration, stones: u32 },
}

/// These read their numbers as GTP hosts mean them, and return `None` for those that mean "no limit".
impl TimeControl {
    pub fn sudden_death(main: Duration) -> Option<Self> {
        (!main.is_zero()).then_some(Self { main, overtime: Overtime::None })
    }

    pub fn canadian(main: Duration, period: Duration, stones: u32) -> Option<Self> {
        if period.is_zero() {
            return Self::sudden_death(main);
        }
        (stones > 0).then_some(Self { main, overtime: Overtime::Canadian { period, stones } })
    }

    pub fn byo_yomi(main: Duration, period: Duration, periods: u32) -> Option<Self> {
        if period.is_zero() || periods == 0 {
            return Self::sudden_death(main);
        }
        Some(Self { main, overtime: Overtime::ByoYomi { period, periods } })
    }

    pub fn fischer(
        main: Duration,
        increment: Duration,
        cap: Option<Duration>,
        longest_move: Option<Duration>,
    ) -> Option<Self> {
        let overtime = Overtime::Fischer { increment, cap, longest_move };
        (!main.is_zero() || !increment.is_zero()).then_some(Self { main, overtime })
    }
}

/// One side's clock.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub control: TimeControl,
    /// What is left of the main time.
    pub main: Duration,
    /// What is left of the current period of overtime. It is zero if the time control has no periods.
    pub period: Duration,
    /// The periods that are left in byo-yomi, or the stones still to be played in a Canadian period.
    pub count: u32,
}

impl Clock {
    /// A clock at the start of a game.
    pub fn new(control: TimeControl) -> Self {
        let (period, count) = match control.overtime {
            Overtime::None | Overtime::Fischer { .. } => (Duration::ZERO, 0),
            Overtime::ByoYomi { period, periods } => (period, periods),
            Overtime::Canadian { period, stones } => (period, stones),
        };
        Self { control, main: control.main, period, count }
    }

    /// The clock that GTP's `time_left` describes. A `count` of 0 means that `time` is main time.
    pub fn with_time_left(control: TimeControl, time: Duration, count: u32) -> Self {
        let full = Self::new(control);
        let period = match control.overtime {
            Overtime::ByoYomi { period, .. } if count > 0 => time.min(period),
            Overtime::Canadian { .. } if count > 0 => time,
            _ => return Self { main: time, ..full },
        };
        Self { control, main: Duration::ZERO, period, count }
    }

    /// The time after which the next move loses the game.
    pub fn allowance(&self) -> Duration {
        match self.control.overtime {
            Overtime::Fischer { longest_move: Some(longest), .. } => self.main.min(longest),
            Overtime::ByoYomi { period, .. } => {
                period.saturating_mul(self.count.saturating_sub(1)).saturating_add(self.main + self.period)
            }
            _ => self.main + self.period,
        }
    }

    /// Charges a move, and returns whether it was in time. The clock stays usable after a late move,
    /// because a host may let the game go on.
    pub fn spend(&mut self, time: Duration) -> bool {
        let is_in_time = time < self.allowance();
        let excess = time.saturating_sub(self.main);
        self.main = self.main.saturating_sub(time);
        match self.control.overtime {
            Overtime::None => {}
            Overtime::Fischer { increment, cap, .. } => {
                self.main = self.main.saturating_add(increment).min(cap.unwrap_or(Duration::MAX));
            }
            _ if excess.is_zero() => {}
            Overtime::ByoYomi { period, .. } => {
                let used_up = (excess + period - self.period).div_duration_f64(period) as u32;
                (self.period, self.count) = (period, self.count.saturating_sub(used_up).max(1));
            }
            Overtime::Canadian { .. } if self.count > 1 => {
                (self.period, self.count) = (self.period.saturating_sub(excess), self.count - 1);
            }
            Overtime::Canadian { period, stones } => (self.period, self.count) = (period, stones),
        }
        is_in_time
    }
}
