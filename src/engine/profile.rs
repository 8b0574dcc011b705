//! The levels: three with names, and one for every rating.

use std::fmt;
use std::time::{Duration, Instant};

use super::ratings::{self, HIGHEST, LOWEST};
use crate::eval::Method;
use crate::search::{Limits, Pace};

/// How much to search for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allowance {
    /// The search goes on until the first of these runs out. A clock can only shorten it.
    Fixed { simulations: Option<u64>, time: Option<Duration> },
    /// A move takes at most this long, and less if the choice is clear. With a clock, that sets the pace instead.
    Paced(Duration),
}

impl Allowance {
    const fn of(simulations: u64) -> Self {
        Self::Fixed { simulations: Some(simulations), time: None }
    }

    pub fn simulations(self) -> Option<u64> {
        if let Self::Fixed { simulations, .. } = self { simulations } else { None }
    }

    /// The limits of a search that starts now.
    pub fn limits(self, clock: Option<Pace>) -> Limits {
        let from = Instant::now();
        let pace = match self {
            Self::Paced(time) => {
                clock.or(Some(Pace { from, least: Duration::ZERO, usual: time, most: time }))
            }
            Self::Fixed { time, .. } => {
                let left = clock.map(|clock| clock.usual.saturating_sub(from - clock.from));
                time.into_iter().chain(left).min().map(|time| Pace::exactly(from, time))
            }
        };
        Limits { simulations: self.simulations(), pace }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    /// Its names in English and German. A level without them goes by its rating.
    pub names: Option<[&'static str; 2]>,
    /// Its rating, on the scale of docs/levels.md.
    pub elo: u16,
    pub allowance: Allowance,
    /// The evaluator that it asks for. `Networks::available` has the one that it gets on a board.
    pub method: Method,
    /// How far a beginner's habits outweigh its judgement. At 0 it plays its search's choice.
    pub haste: f32,
    pub resigns: bool,
}

impl Profile {
    pub const EASY: Self = Self { names: Some(["easy", "leicht"]), ..Self::at(600) };
    pub const MEDIUM: Self = Self {
        names: Some(["medium", "mittel"]),
        elo: 2200,
        allowance: Allowance::of(3000),
        method: Method::Playouts,
        haste: 0.0,
        resigns: true,
    };
    pub const HARD: Self = Self {
        names: Some(["hard", "schwer"]),
        elo: HIGHEST,
        allowance: Allowance::Paced(Duration::from_secs(2)),
        method: Method::Model,
        haste: 0.0,
        resigns: true,
    };

    /// Weakest first.
    pub const NAMED: [Self; 3] = [Self::EASY, Self::MEDIUM, Self::HARD];

    /// The level with this rating, or the nearest that there is.
    pub const fn at(elo: u16) -> Self {
        let elo = if elo < LOWEST {
            LOWEST
        } else if elo > HIGHEST {
            HIGHEST
        } else {
            elo
        };
        let (simulations, haste) = ratings::setting(elo);
        // A beginner's opponent may yet blunder, and a beginner should get to see the count.
        let resigns = elo >= 1800;
        Self {
            names: None,
            elo,
            allowance: Allowance::of(simulations),
            method: Method::RatedNetwork,
            haste,
            resigns,
        }
    }

    /// The ratings that menus offer.
    pub fn steps() -> impl Iterator<Item = Self> {
        (LOWEST..=HIGHEST).step_by(ratings::STEP.into()).map(Self::at)
    }

    /// Reads a rating.
    pub fn rated(text: &str) -> Result<Self, &'static str> {
        let elo = text.parse().ok().filter(|elo| (LOWEST..=HIGHEST).contains(elo));
        elo.map(Self::at).ok_or("give a whole number from 200 to 3400")
    }

    /// Reads a name or a rating.
    pub fn named(name: &str) -> Result<Self, &'static str> {
        let matches =
            |profile: &Self| profile.names.iter().flatten().any(|own| own.eq_ignore_ascii_case(name));
        (Self::NAMED.into_iter().find(matches).or(Self::rated(name).ok())).ok_or(
            "unknown level: choose easy, medium or hard (leicht, mittel, schwer), or a rating from 200 to 3400",
        )
    }

    /// Whether it is one of the rated steps, with or without a name.
    pub(super) fn is_rated(self) -> bool {
        self.method == Method::RatedNetwork
    }
}

/// Writes the level as `named` reads it.
impl fmt::Display for Profile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.names {
            Some([english, _]) => english.fmt(formatter),
            None => self.elo.fmt(formatter),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_reads_back_and_nothing_else_does() {
        for profile in Profile::NAMED.into_iter().chain((LOWEST..=HIGHEST).map(Profile::at)) {
            assert_eq!(Profile::named(&profile.to_string()), Ok(profile));
        }
        assert!(
            ["199", "3401", "-600", "1200.5", "", "auto"].iter().all(|text| Profile::named(text).is_err())
        );
    }
}
