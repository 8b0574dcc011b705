//! The levels: three with names, and one for every rating and every rank.

use std::fmt;
use std::time::{Duration, Instant};

use super::networks::is_tiny;
use super::rank::Rank;
use super::ratings::{self, HIGHEST, LOWEST};
use crate::eval::Method;
use crate::rules::Size;
use crate::search::{Limits, Pace};

/// On a board too small for a network, a rank makes this many playouts in place of each visit.
const PLAYOUTS_PER_VISIT: u64 = 100;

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

/// Why a level does not always play its search's choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weakness {
    /// How far a beginner's habits outweigh its judgement.
    Haste(f32),
    /// The odds that it notices an unremarkable move beside the last one.
    Sight(f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    /// Its names in English and German. A level without them goes by its rank, or else by its rating.
    pub names: Option<[&'static str; 2]>,
    pub rank: Option<Rank>,
    /// Its rating, on the scale of docs/levels.md.
    pub elo: u16,
    pub allowance: Allowance,
    /// The evaluator that it asks for. `Networks::available` has the one that it gets on a board.
    pub method: Method,
    pub weakness: Option<Weakness>,
    pub resigns: bool,
}

impl Profile {
    pub const EASY: Self = Self { names: Some(["easy", "leicht"]), ..Self::at(600) };
    pub const MEDIUM: Self = Self {
        names: Some(["medium", "mittel"]),
        rank: None,
        elo: 2200,
        allowance: Allowance::of(3000),
        method: Method::Playouts,
        weakness: None,
        resigns: true,
    };
    pub const HARD: Self = Self {
        names: Some(["hard", "schwer"]),
        rank: None,
        elo: HIGHEST,
        allowance: Allowance::Paced(Duration::from_secs(2)),
        method: Method::Model,
        weakness: None,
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
            rank: None,
            elo,
            allowance: Allowance::of(simulations),
            method: Method::RatedNetwork,
            weakness: if haste > 0.0 { Some(Weakness::Haste(haste)) } else { None },
            resigns,
        }
    }

    /// The level that plays as people of this rank do.
    pub fn of(rank: Rank) -> Self {
        let (simulations, sight) = ratings::rank_setting(rank);
        Self {
            rank: Some(rank),
            allowance: Allowance::of(simulations),
            // On large boards, the small network by itself loses more than a 5 kyu does.
            method: Method::Network,
            weakness: Some(Weakness::Sight(sight)),
            ..Self::at(rank.elo())
        }
    }

    /// The level as it plays on this board. Up to 9x9, where the ratings are measured, a rank plays at its rating.
    pub(super) fn on(self, size: Size) -> Self {
        if self.rank.is_none() {
            return self;
        }
        let is_small = size.area() <= Size::NINE.area();
        let mut profile = if is_small { Self { rank: self.rank, ..Self::at(self.elo) } } else { self };
        if let Some(visits) = profile.allowance.simulations().filter(|_| is_tiny(size)) {
            profile.allowance = Allowance::of(visits * PLAYOUTS_PER_VISIT);
        }
        profile
    }

    /// The ranks that menus offer, weakest first.
    pub fn ranks() -> impl Iterator<Item = Self> {
        Rank::all().map(Self::of)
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

    /// Reads a rank.
    pub fn ranked(text: &str) -> Result<Self, &'static str> {
        Rank::parse(text).map(Self::of).ok_or("give a rank from 20k to 1k, or from 1d to 3d")
    }

    /// Reads a name, a rank or a rating.
    pub fn named(name: &str) -> Result<Self, &'static str> {
        let matches =
            |profile: &Self| profile.names.iter().flatten().any(|own| own.eq_ignore_ascii_case(name));
        (Self::NAMED.into_iter().find(matches).or(Self::ranked(name).or(Self::rated(name)).ok())).ok_or(
            "unknown level: choose easy, medium or hard (leicht, mittel, schwer), a rank from 20k to 3d, or a rating from 200 to 3400",
        )
    }

    /// Whether it is `hard`, which alone uses every means to win.
    pub(super) fn is_strongest(self) -> bool {
        self.method == Method::Model
    }

    /// Whether it is one of the rated steps, with or without a name, or a rank.
    pub(super) fn is_rated(self) -> bool {
        self.method == Method::RatedNetwork || self.rank.is_some()
    }
}

/// Writes the level as `named` reads it.
impl fmt::Display for Profile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.names, self.rank) {
            (Some([english, _]), _) => english.fmt(formatter),
            (None, Some(rank)) => rank.fmt(formatter),
            (None, None) => self.elo.fmt(formatter),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_reads_back_and_nothing_else_does() {
        for profile in
            Profile::NAMED.into_iter().chain(Profile::ranks()).chain((LOWEST..=HIGHEST).map(Profile::at))
        {
            assert_eq!(Profile::named(&profile.to_string()), Ok(profile));
        }
        assert!(
            ["199", "3401", "-600", "1200.5", "", "auto"].iter().all(|text| Profile::named(text).is_err())
        );
    }
}
