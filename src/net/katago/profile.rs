//! Whom KataGo's human model imitates: a `humanSLProfile`, and the inputs that describe it.
//!
//! The model was trained on game records together with their ranks, date, clock and source. A profile
//! stands for a typical record of its kind.

use std::f64::consts::TAU;
use std::fmt;
use std::str::FromStr;

use super::model::METADATA;
use crate::rules::{ByColor, Color, MAX_AREA};

/// Where each group of inputs starts. Where there is one for each player, the mover's comes first.
const IS_HUMAN: usize = 0;
const RANKS: usize = 6;
const IS_UNRATED: usize = 74;
const CLOCK_IS_UNKNOWN: usize = 75;
const CLOCK_IS_BYO_YOMI: usize = 79;
const CLOCK: usize = 82;
const BOARD_AREA: usize = 86;
const DATE: usize = 87;
const SOURCE: usize = 151;

const INPUTS_PER_RANK: usize = 34;
/// The date is given as this many waves, whose periods run from a week to this many weeks.
const WAVES: usize = 32;
const LONGEST_PERIOD: f64 = 80_000.0;

/// The collection of records that a game comes from, by KataGo's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    Kgs = 2,
    GoGod = 5,
    Go4Go = 6,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HumanProfile {
    /// Counted downwards, from 1 for 9 dan to 29 for 20 kyu.
    ranks: ByColor<u8>,
    /// The day of the game, counted from 1 January 1970.
    day: i32,
    source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown profile: give rank_ or preaz_ with a rank from 20k to 9d, or with Black's and White's as in \
     rank_5k_2d, or proyear_ with a year from 1800 to 2023"
)]
pub struct UnknownProfile;

impl FromStr for HumanProfile {
    type Err = UnknownProfile;

    /// Reads `rank_5k`, `preaz_3d_1k` or `proyear_1950`. `preaz` is the style from before AlphaZero.
    fn from_str(name: &str) -> Result<Self, UnknownProfile> {
        let amateurs = |ranks: &str, day| {
            let (black, white) = ranks.split_once('_').unwrap_or((ranks, ranks));
            Some(Self { ranks: ByColor([rank(black)?, rank(white)?]), day, source: Source::Kgs })
        };
        let professionals = |year: &str| {
            let year = year.parse().ok().filter(|year| (1800..=2023).contains(year))?;
            let source = if year <= 2020 { Source::GoGod } else { Source::Go4Go };
            Some(Self { ranks: ByColor([1, 1]), day: first_of_march(year) + 92, source })
        };
        // The days are 1 March 2020, 1 September 2016, and 1 June of the professionals' year.
        let profile = match name.split_once('_') {
            Some(("rank", ranks)) => amateurs(ranks, first_of_march(2020)),
            Some(("preaz", ranks)) => amateurs(ranks, first_of_march(2016) + 184),
            Some(("proyear", year)) => professionals(year),
            _ => None,
        };
        profile.ok_or(UnknownProfile)
    }
}

/// Writes the profile as it is read.
impl fmt::Display for HumanProfile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let year = (1800..).find(|&year| first_of_march(year + 1) > self.day).unwrap_or_default();
        let (style, [black, white]) =
            (if year < 2020 { "preaz" } else { "rank" }, self.ranks.0.map(rank_name));
        match self.source {
            Source::Kgs if black == white => write!(formatter, "{style}_{black}"),
            Source::Kgs => write!(formatter, "{style}_{black}_{white}"),
            Source::GoGod | Source::Go4Go => write!(formatter, "proyear_{year}"),
        }
    }
}

fn rank_name(rank: u8) -> String {
    if rank < 10 { format!("{}d", 10 - rank) } else { format!("{}k", rank - 9) }
}

fn rank(name: &str) -> Option<u8> {
    (1..=29).find(|&rank| name == rank_name(rank))
}

/// That day of a year, counted from 1 January 1970.
fn first_of_march(year: i32) -> i32 {
    let since_year_zero = |year: i32| 365 * year + year / 4 - year / 100 + year / 400;
    since_year_zero(year) - since_year_zero(1970) + 31 + 28
}

impl HumanProfile {
    /// The human model's inputs for a board of `area` points.
    pub fn metadata(self, to_move: Color, area: usize) -> [f32; METADATA] {
        let mut inputs = [0.0; METADATA];
        for (side, color) in [to_move, !to_move].into_iter().enumerate() {
            inputs[IS_HUMAN + side] = 1.0;
            inputs[RANKS + side * INPUTS_PER_RANK..][..self.ranks[color].into()].fill(1.0);
        }
        // Amateurs have 20 minutes and five periods of 30 s, in a game that may or may not be rated.
        let is_amateur = self.source == Source::Kgs;
        let [main_time, period, periods]: [f64; 3] = if is_amateur { [1200.0, 30.0, 5.0] } else { [0.0; 3] };
        inputs[IS_UNRATED] = if is_amateur { 0.5 } else { 0.0 };
        inputs[if is_amateur { CLOCK_IS_BYO_YOMI } else { CLOCK_IS_UNKNOWN }] = 1.0;
        // The last figure is for the stones of a Canadian period, of which there are none.
        let clock = [
            0.4 * ((main_time + 60.0).ln() - 6.5),
            0.3 * ((period + 1.0).ln() - 3.0),
            0.5 * ((periods + 2.0).ln() - 1.5),
            0.25 * (2_f64.ln() - 1.5),
        ];
        inputs[CLOCK..BOARD_AREA].copy_from_slice(&clock.map(|value| value as f32));
        inputs[BOARD_AREA] = (0.5 * (area as f64 / MAX_AREA as f64).ln()) as f32;
        for (wave, pair) in inputs[DATE..SOURCE].chunks_mut(2).enumerate() {
            let days = 7.0 * LONGEST_PERIOD.powf(wave as f64 / (WAVES - 1) as f64);
            let (sine, cosine) = (TAU * f64::from(self.day) / days).sin_cos();
            pair.copy_from_slice(&[cosine as f32, sine as f32]);
        }
        inputs[SOURCE + self.source as usize] = 1.0;
        inputs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn profile(name: &str) -> HumanProfile {
        name.parse().unwrap()
    }

    #[test]
    fn names_give_ranks_and_days() {
        let days = ["rank_5k", "preaz_9d", "proyear_1800", "proyear_2023"].map(|name| profile(name).day);
        assert_eq!(days, [18_322, 17_045, -61_940, 19_509]);
        for name in ["rank_20k", "preaz_9d", "rank_1k_1d", "proyear_1800", "proyear_2023"] {
            assert_eq!(profile(name).to_string(), name);
        }
        assert_eq!(profile("rank_20k_1d").ranks, ByColor([29, 9]));
        for name in ["", "rank_", "rank_21k", "rank_05k", "rank_10d", "rank_1k_1k_1k", "proyear_2024", "5k"] {
            assert_eq!(name.parse::<HumanProfile>(), Err(UnknownProfile), "{name}");
        }
    }

    #[test]
    fn the_movers_rank_comes_first() {
        let ranks = |mover| {
            let inputs = profile("rank_1k_8d").metadata(mover, 81);
            Vec::from_iter(
                inputs[RANKS..IS_UNRATED].chunks(INPUTS_PER_RANK).map(|rank| rank.iter().sum::<f32>()),
            )
        };
        assert_eq!(Color::BOTH.map(ranks), [[10.0, 2.0], [2.0, 10.0]]);
    }
}
