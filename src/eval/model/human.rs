//! The players that KataGo's human model can imitate, and the input that describes their game to it.

use std::f64::consts::TAU;
use std::fmt;
use std::str::FromStr;

use crate::net::katago::METADATA;
use crate::rules::{ByColor, Color, Size};

/// Where the parts of the input start.
const BOTH_ARE_HUMAN: usize = 0;
const RANKS: [usize; 2] = [6, 40];
const UNRATED: usize = 74;
const UNKNOWN_CLOCK: usize = 75;
const BYO_YOMI: usize = 79;
const TIMES: usize = 82;
const AREA: usize = 86;
const DATE: usize = 87;
const SOURCE: usize = 151;
/// The collections of games that the model was trained on, by their numbers in the input.
const KGS: usize = 2;
const GOGOD: usize = 5;
const GO4GO: usize = 6;

/// A value of KataGo's `humanSLProfile`, such as `rank_5k`, `preaz_3d_1k` or `proyear_1990`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HumanProfile {
    /// Ranks count down from the top: 1 is 9 dan, 10 is 1 kyu and 29 is 20 kyu.
    Amateurs {
        black: u8,
        white: u8,
        before_alpha_zero: bool,
    },
    Professionals {
        year: u16,
    },
}

impl HumanProfile {
    /// For a human model that runs as the main one and has been given no profile.
    pub(super) const STRONGEST: Self = Self::Professionals { year: 2023 };

    pub(super) fn metadata(self, mover: Color, size: Size) -> [f32; METADATA] {
        let mut input = [0.0; METADATA];
        // Amateurs play on KGS, with 20 minutes and five periods of 30 seconds.
        let (ranks, [main_time, period, periods], day, source) = match self {
            Self::Amateurs { black, white, before_alpha_zero } => {
                (input[UNRATED], input[BYO_YOMI]) = (0.5, 1.0);
                let day = if before_alpha_zero { day_number(2016, 9) } else { day_number(2020, 3) };
                ([black, white], [1200.0_f32, 30.0, 5.0], day, KGS)
            }
            Self::Professionals { year } => {
                input[UNKNOWN_CLOCK] = 1.0;
                ([1, 1], [0.0; 3], day_number(year.into(), 6), if year <= 2020 { GOGOD } else { GO4GO })
            }
        };
        input[BOTH_ARE_HUMAN..][..2].fill(1.0);
        for (start, color) in RANKS.into_iter().zip([mover, !mover]) {
            input[start..][..ByColor(ranks)[color].into()].fill(1.0);
        }
        input[TIMES..AREA].copy_from_slice(&[
            0.4 * ((main_time + 60.0).ln() - 6.5),
            0.3 * ((period + 1.0).ln() - 3.0),
            0.5 * ((periods + 2.0).ln() - 1.5),
            0.25 * (2.0_f32.ln() - 1.5),
        ]);
        input[AREA] = 0.5 * (size.area() as f32 / 361.0).ln();
        // The date is 32 waves, whose periods run from a week to 80,000 weeks.
        for (wave, pair) in input[DATE..SOURCE].chunks_mut(2).enumerate() {
            let angle = TAU * f64::from(day) / (7.0 * 80_000.0_f64.powf(wave as f64 / 31.0));
            pair.copy_from_slice(&[angle.cos() as f32, angle.sin() as f32]);
        }
        input[SOURCE + source] = 1.0;
        input
    }
}

/// The days from the start of 1970 to the first of a month from March to December.
fn day_number(year: i32, month: i32) -> i32 {
    let leap_days = year / 4 - year / 100 + year / 400;
    365 * year + leap_days + (153 * (month - 3) + 2) / 5 - 719_468
}

fn rank_name(rank: u8) -> String {
    if rank < 10 { format!("{}d", 10 - rank) } else { format!("{}k", rank - 9) }
}

impl FromStr for HumanProfile {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let rank = |name: &str| (1..=29).find(|&rank| rank_name(rank) == name);
        let profile = text.split_once('_').and_then(|(kind, rest)| match kind {
            "proyear" => rest
                .parse()
                .ok()
                .filter(|year| (1800..=2023).contains(year))
                .map(|year| Self::Professionals { year }),
            "rank" | "preaz" => {
                let (black, white) = rest.split_once('_').unwrap_or((rest, rest));
                Some(Self::Amateurs {
                    black: rank(black)?,
                    white: rank(white)?,
                    before_alpha_zero: kind == "preaz",
                })
            }
            _ => None,
        });
        profile
            .ok_or("give rank_ or preaz_ and a rank from 20k to 9d, or proyear_ and a year from 1800 to 2023")
    }
}

impl fmt::Display for HumanProfile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Professionals { year } => write!(formatter, "proyear_{year}"),
            Self::Amateurs { black, white, before_alpha_zero } => {
                write!(
                    formatter,
                    "{}_{}",
                    if before_alpha_zero { "preaz" } else { "rank" },
                    rank_name(black)
                )?;
                if white == black { Ok(()) } else { write!(formatter, "_{}", rank_name(white)) }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_reads_back_and_nothing_else_is_one() {
        for name in ["rank_20k", "preaz_9d", "rank_1k_1d", "proyear_1800", "proyear_2023"] {
            assert_eq!(name.parse::<HumanProfile>().unwrap().to_string(), name);
        }
        for name in ["", "rank_", "rank_21k", "rank_0d", "preaz_1k_2k_3k", "proyear_2024", "pro_1990"] {
            assert!(name.parse::<HumanProfile>().is_err(), "{name}");
        }
    }

    #[test]
    fn the_movers_rank_comes_first() {
        let input = "rank_9d_1k".parse::<HumanProfile>().unwrap().metadata(Color::White, Size::NINE);
        assert_eq!(RANKS.map(|start| input[start..][..34].iter().sum::<f32>()), [10.0, 1.0]);
    }

    #[test]
    fn days_count_from_1970() {
        assert_eq!([day_number(1970, 3), day_number(2020, 3), day_number(1800, 6)], [59, 18_322, -61_940]);
    }
}
