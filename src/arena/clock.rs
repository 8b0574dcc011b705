//! The referee's clocks, and the words in which an engine is told of them.

use std::fmt;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    main: Duration,
    extra: Extra,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Extra {
    None,
    /// Added after each move.
    Fischer(Duration),
    /// A period for each move, and how many there are. Overrunning one uses it up.
    ByoYomi(Duration, u32),
    /// A period, and the moves to be made in it.
    Canadian(Duration, u32),
}

/// The best command for time settings that an engine knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Sudden death and Canadian overtime, in whole seconds.
    Gtp,
    /// Byo-yomi too.
    Kgs,
    /// Fischer time too, and fractions of a second.
    Kata,
}

impl Dialect {
    /// Never more than `time`.
    fn seconds(self, time: Duration) -> String {
        if self == Self::Kata {
            (time.as_millis() as f64 / 1e3).to_string()
        } else {
            time.as_secs().to_string()
        }
    }
}

/// Seconds, or minutes with `m`, to the millisecond.
fn duration(text: &str) -> Option<Duration> {
    let text = text.trim();
    let (number, unit) =
        text.strip_suffix('m').map_or((text.strip_suffix('s').unwrap_or(text), 1.0), |n| (n, 60.0));
    let seconds = number.parse::<f64>().ok()? * unit;
    (0.0..=1e6).contains(&seconds).then(|| Duration::from_millis((seconds * 1e3).round() as u64))
}

impl TimeControl {
    fn parse(text: &str) -> Option<Self> {
        let period = |text| duration(text).filter(|time| !time.is_zero());
        let count = |text: &str| text.trim().parse().ok().filter(|count| (1..=1000).contains(count));
        let (main, extra) = text.split_once('+').unwrap_or((text, "0"));
        let (main, extra) = if let Some((periods, length)) = extra.split_once('x') {
            (duration(main)?, Extra::ByoYomi(period(length)?, count(periods)?))
        } else if let Some((length, stones)) = extra.split_once('/') {
            (duration(main)?, Extra::Canadian(period(length)?, count(stones)?))
        } else {
            (
                period(main)?,
                Some(duration(extra)?).filter(|time| !time.is_zero()).map_or(Extra::None, Extra::Fischer),
            )
        };
        Some(Self { main, extra })
    }

    /// What a dialect lacks becomes a clock that it has, and that never promises more time.
    pub fn command(self, dialect: Dialect) -> String {
        // A time under a second must not become 0, which means that there is none or no limit.
        let seconds = |time: Duration| match dialect.seconds(time) {
            text if text == "0" && !time.is_zero() => "1".into(),
            text => text,
        };
        let main = seconds(self.main);
        match (self.extra, dialect) {
            (Extra::None, Dialect::Kata) => format!("kata-time_settings absolute {main}"),
            (Extra::Fischer(bonus), Dialect::Kata) => {
                format!("kata-time_settings fischer {main} {}", seconds(bonus))
            }
            (Extra::None | Extra::Fischer(_), _) => format!("time_settings {main} 0 0"),
            (Extra::ByoYomi(period, _), Dialect::Gtp) => {
                format!("time_settings {main} {} 1", seconds(period))
            }
            (Extra::ByoYomi(period, periods), _) => {
                let prefix = if dialect == Dialect::Kata { "kata" } else { "kgs" };
                format!("{prefix}-time_settings byoyomi {main} {} {periods}", seconds(period))
            }
            (Extra::Canadian(period, stones), Dialect::Kata) => {
                format!("kata-time_settings canadian {main} {} {stones}", seconds(period))
            }
            (Extra::Canadian(period, stones), _) => {
                format!("time_settings {main} {} {stones}", seconds(period))
            }
        }
    }
}

impl std::str::FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(&text.to_lowercase()).ok_or(
            "give seconds, such as 60 (sudden death), 60+2 (Fischer), 60+3x10 (byo-yomi: 3 periods of 10) \
             or 60+30/10 (Canadian: 30 for 10 moves)",
        )
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seconds = |time| Dialect::Kata.seconds(time);
        f.write_str(&seconds(self.main))?;
        match self.extra {
            Extra::None => Ok(()),
            Extra::Fischer(bonus) => write!(f, "+{}", seconds(bonus)),
            Extra::ByoYomi(period, periods) => write!(f, "+{periods}x{}", seconds(period)),
            Extra::Canadian(period, stones) => write!(f, "+{}/{stones}", seconds(period)),
        }
    }
}

/// One side's clock.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    control: TimeControl,
    left: TimeControl,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        Self { control, left: control }
    }

    /// The longest that the next move may take.
    pub fn allowance(&self) -> Duration {
        match self.left.extra {
            Extra::None | Extra::Fischer(_) => self.left.main,
            Extra::ByoYomi(period, periods) => self.left.main + period * periods,
            Extra::Canadian(period, _) => self.left.main + period,
        }
    }

    /// Charges a move, and returns whether it was in time.
    pub fn spend(&mut self, time: Duration) -> bool {
        if time >= self.allowance() {
            return false;
        }
        let overtime = time.saturating_sub(self.left.main);
        self.left.main = self.left.main.saturating_sub(time);
        match &mut self.left.extra {
            Extra::Fischer(bonus) => self.left.main += *bonus,
            Extra::ByoYomi(period, periods) => *periods -= (overtime.as_nanos() / period.as_nanos()) as u32,
            Extra::Canadian(_, 1) if !overtime.is_zero() => self.left.extra = self.control.extra,
            Extra::Canadian(period, stones) if !overtime.is_zero() => {
                (*period, *stones) = (*period - overtime, *stones - 1)
            }
            Extra::None | Extra::Canadian(..) => {}
        }
        true
    }

    /// The two numbers of `time_left`.
    pub fn time_left(&self, dialect: Dialect) -> String {
        let (time, count) = match self.left.extra {
            _ if !self.left.main.is_zero() => (self.left.main, 0),
            Extra::ByoYomi(period, _) if dialect == Dialect::Gtp => (period, 1),
            Extra::ByoYomi(period, count) | Extra::Canadian(period, count) => (period, count),
            Extra::None | Extra::Fischer(_) => (Duration::ZERO, 0),
        };
        format!("{} {count}", dialect.seconds(time))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// What `time_left` says after each move, until the flag falls.
    fn run(control: &str, dialect: Dialect, moves: &[f64]) -> String {
        let mut clock = Clock::new(control.parse().unwrap());
        let after = |&time| {
            if clock.spend(Duration::from_secs_f64(time)) { clock.time_left(dialect) } else { "lost".into() }
        };
        moves.iter().map(after).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn each_kind_of_clock_runs_by_its_own_rule() {
        assert_eq!(run("10", Dialect::Gtp, &[2.5, 7.0, 0.75]), "7 0, 0 0, lost");
        assert_eq!(run("10+2", Dialect::Kata, &[0.5, 11.0, 3.0]), "11.5 0, 2.5 0, lost");
        assert_eq!(run("5+3x10", Dialect::Kgs, &[4.0, 10.0, 9.0, 25.0, 10.5]), "1 0, 10 3, 10 3, 10 1, lost");
        assert_eq!(run("0+3x10", Dialect::Gtp, &[1.0, 30.5]), "10 1, lost");
        assert_eq!(run("5+10/2", Dialect::Gtp, &[4.0, 4.0, 6.0, 8.0, 2.5]), "1 0, 7 1, 10 2, 2 1, lost");
    }

    #[test]
    fn an_engine_is_told_in_the_best_words_that_it_knows() {
        for (control, dialect, command) in [
            ("1.5m", Dialect::Kgs, "time_settings 90 0 0"),
            ("10+0.1", Dialect::Kata, "kata-time_settings fischer 10 0.1"),
            ("0.5+0.1", Dialect::Gtp, "time_settings 1 0 0"),
            ("60s+3x10s", Dialect::Kgs, "kgs-time_settings byoyomi 60 10 3"),
            ("60+3x10", Dialect::Gtp, "time_settings 60 10 1"),
            ("0+30/10", Dialect::Gtp, "time_settings 0 30 10"),
            ("0+2.5/10", Dialect::Kata, "kata-time_settings canadian 0 2.5 10"),
        ] {
            assert_eq!(control.parse::<TimeControl>().unwrap().command(dialect), command);
        }
    }

    #[test]
    fn a_clock_without_time_is_refused() {
        for text in ["", "0", "0+1", "-5", "nan", "1e9", "5+", "5+0x3", "5+3x0", "5+3/0", "5+1+1", "5h"] {
            assert_eq!(TimeControl::parse(text), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::rules::diagram::seeded(256))]

        #[test]
        fn what_is_accepted_prints_as_itself_and_never_overflows(
            text in r"[0-9]{1,3}(\.[0-9]{1,4})?[ms]?(\+[0-9.]{1,3}([x/][0-9]{1,3})?)?|\PC{0,8}",
            moves in prop::collection::vec(0..200_000_u64, 0..30),
        ) {
            if let Ok(control) = text.parse::<TimeControl>() {
                prop_assert_eq!(control.to_string().parse(), Ok(control));
                let mut clock = Clock::new(control);
                for time in moves {
                    clock.spend(Duration::from_millis(time));
                    prop_assert!(!clock.allowance().is_zero());
                }
            }
        }
    }
}
