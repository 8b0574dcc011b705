//! Time controls as text: the notation of `--time-control`, and the GTP commands that tell an engine its time.

use std::time::Duration;

use crate::rules::{Clock, Overtime, TimeControl};

/// Reads the notation of `--time-control`.
pub fn parse(text: &str) -> Result<TimeControl, &'static str> {
    time_control(&text.to_lowercase()).ok_or(
        "give seconds, such as 60 (sudden death), 60+2 (Fischer), 60+3x10 (byo-yomi: 3 periods of 10) \
         or 60+30/10 (Canadian: 30 for 10 moves)",
    )
}

fn time_control(text: &str) -> Option<TimeControl> {
    let positive = |text| duration(text).filter(|time| !time.is_zero());
    let count = |text: &str| text.trim().parse().ok().filter(|count| (1..=1000).contains(count));
    let (main, overtime) = text.split_once('+').unwrap_or((text, "0"));
    if let Some((periods, period)) = overtime.split_once('x') {
        TimeControl::byo_yomi(duration(main)?, positive(period)?, count(periods)?)
    } else if let Some((period, stones)) = overtime.split_once('/') {
        TimeControl::canadian(duration(main)?, positive(period)?, count(stones)?)
    } else if duration(overtime)?.is_zero() {
        TimeControl::sudden_death(duration(main)?)
    } else {
        TimeControl::fischer(positive(main)?, duration(overtime)?, None, None)
    }
}

/// Reads seconds, or minutes with an `m`, to the millisecond.
fn duration(text: &str) -> Option<Duration> {
    let text = text.trim();
    let (number, unit) =
        text.strip_suffix('m').map_or((text.strip_suffix('s').unwrap_or(text), 1.0), |n| (n, 60.0));
    let seconds = number.parse::<f64>().ok()? * unit;
    (0.0..=1e6).contains(&seconds).then(|| Duration::from_millis((seconds * 1e3).round() as u64))
}

/// Writes a time control as [`parse`] reads it. Journals store this text.
pub fn notation(control: TimeControl) -> String {
    let seconds = |time| Dialect::Kata.seconds(time);
    let main = seconds(control.main);
    match control.overtime {
        Overtime::None => main,
        Overtime::Fischer { increment, .. } => format!("{main}+{}", seconds(increment)),
        Overtime::ByoYomi { period, periods } => format!("{main}+{periods}x{}", seconds(period)),
        Overtime::Canadian { period, stones } => format!("{main}+{}/{stones}", seconds(period)),
    }
}

/// The most expressive command for time settings that an engine knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// `time_settings` has sudden death and Canadian overtime, in whole seconds.
    Gtp,
    /// `kgs-time_settings` adds byo-yomi.
    Kgs,
    /// `kata-time_settings` adds Fischer time and fractions of a second.
    Kata,
}

impl Dialect {
    /// Rounds down, so that an engine is never promised more time than it has.
    fn seconds(self, time: Duration) -> String {
        if self == Self::Kata {
            (time.as_millis() as f64 / 1e3).to_string()
        } else {
            time.as_secs().to_string()
        }
    }

    /// The command that sets `control`. If the dialect lacks that kind of clock, it sets a stricter one.
    pub fn time_settings(self, control: TimeControl) -> String {
        // A time under a second must not become 0, which would mean "no such time" or "no limit".
        let seconds = |time: Duration| match self.seconds(time) {
            text if text == "0" && !time.is_zero() => "1".into(),
            text => text,
        };
        let main = seconds(control.main);
        match (control.overtime, self) {
            (Overtime::None, Self::Kata) => format!("kata-time_settings absolute {main}"),
            (Overtime::Fischer { increment, .. }, Self::Kata) => {
                format!("kata-time_settings fischer {main} {}", seconds(increment))
            }
            (Overtime::None | Overtime::Fischer { .. }, _) => format!("time_settings {main} 0 0"),
            (Overtime::ByoYomi { period, .. }, Self::Gtp) => {
                format!("time_settings {main} {} 1", seconds(period))
            }
            (Overtime::ByoYomi { period, periods }, _) => {
                let prefix = if self == Self::Kata { "kata" } else { "kgs" };
                format!("{prefix}-time_settings byoyomi {main} {} {periods}", seconds(period))
            }
            (Overtime::Canadian { period, stones }, Self::Kata) => {
                format!("kata-time_settings canadian {main} {} {stones}", seconds(period))
            }
            (Overtime::Canadian { period, stones }, _) => {
                format!("time_settings {main} {} {stones}", seconds(period))
            }
        }
    }

    /// The two numbers of `time_left`.
    pub fn time_left(self, clock: &Clock) -> String {
        let (time, count) = match clock.control.overtime {
            _ if !clock.main.is_zero() => (clock.main, 0),
            Overtime::ByoYomi { .. } if self == Self::Gtp => (clock.period, 1),
            _ => (clock.period, clock.count),
        };
        format!("{} {count}", self.seconds(time))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// What `time_left` says after each move, until the flag falls.
    fn run(control: &str, dialect: Dialect, moves: &[f64]) -> String {
        let mut clock = Clock::new(parse(control).unwrap());
        let after = |&time| {
            if clock.spend(Duration::from_secs_f64(time)) { dialect.time_left(&clock) } else { "lost".into() }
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
            assert_eq!(dialect.time_settings(parse(control).unwrap()), command);
        }
    }

    #[test]
    fn a_clock_without_time_is_refused() {
        for text in ["", "0", "0+1", "-5", "nan", "1e9", "5+", "5+0x3", "5+3x0", "5+3/0", "5+1+1", "5h"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::rules::diagram::seeded(256))]

        #[test]
        fn what_is_accepted_prints_as_itself_and_never_overflows(
            text in r"[0-9]{1,3}(\.[0-9]{1,4})?[ms]?(\+[0-9.]{1,3}([x/][0-9]{1,3})?)?|\PC{0,8}",
            moves in prop::collection::vec(0..200_000_u64, 0..30),
        ) {
            if let Ok(control) = parse(&text) {
                prop_assert_eq!(parse(&notation(control)), Ok(control));
                let mut clock = Clock::new(control);
                for time in moves {
                    let was_in_time = clock.spend(Duration::from_millis(time));
                    prop_assert!(!was_in_time || !clock.allowance().is_zero());
                }
            }
        }
    }
}
