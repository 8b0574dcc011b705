//! The ranks of Go players, from 20 kyu to 3 dan.

use std::fmt;

/// Counted from 0 for 20 kyu, so that a stronger rank is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u8);

/// There is no 0 kyu: 1 dan follows 1 kyu.
const FIRST_DAN: u8 = 20;
/// The rating of 20 kyu. It puts 7 kyu at GNU Go's 1800.
const LOWEST_ELO: u16 = 500;

impl Rank {
    pub const WEAKEST: Self = Self::kyu(20);
    pub const STRONGEST: Self = Self::dan(3);
    /// The Elo between two neighbouring ranks.
    pub const STEP: u16 = 100;

    pub(super) const fn kyu(number: u8) -> Self {
        Self(FIRST_DAN - number)
    }

    pub(super) const fn dan(number: u8) -> Self {
        Self(FIRST_DAN - 1 + number)
    }

    /// Weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::WEAKEST.0..=Self::STRONGEST.0).map(Self)
    }

    /// Reads `5k`, `5K`, `5 kyu`, `5-kyu`, the German `5. Kyu`, `1d` or `1dan`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        let (number, grade) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
        match (number.parse().ok()?, grade.trim_start_matches(['.', '-']).trim_start()) {
            (number @ 1..=20, "k" | "kyu" | "kyū") => Some(Self::kyu(number)),
            (number @ 1..=3, "d" | "dan") => Some(Self::dan(number)),
            _ => None,
        }
    }

    pub fn is_dan(self) -> bool {
        self.0 >= FIRST_DAN
    }

    /// The 5 of 5 kyu.
    pub fn number(self) -> u8 {
        if self.is_dan() { self.0 - FIRST_DAN + 1 } else { FIRST_DAN - self.0 }
    }

    /// The rating at which it plays on 9x9.
    pub fn elo(self) -> u16 {
        LOWEST_ELO + Self::STEP * u16::from(self.0)
    }

    /// The rank whose rating is nearest.
    pub fn nearest(elo: f32) -> Self {
        let steps = (elo - f32::from(LOWEST_ELO)) / f32::from(Self::STEP);
        Self(steps.round() as u8).min(Self::STRONGEST)
    }
}

/// Writes `5k` or `1d`.
impl fmt::Display for Rank {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.number(), if self.is_dan() { 'd' } else { 'k' })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::diagram;

    #[test]
    fn a_rank_is_read_as_people_type_it() {
        for text in ["5k", "5K", "5 k", "5kyu", " 5 Kyu ", "5-kyu", "5. Kyu", "5\u{a0}KYŪ", "05k"] {
            assert_eq!(Rank::parse(text), Some(Rank::kyu(5)), "{text}");
        }
        assert_eq!(["1d", "1dan", "3 Dan"].map(Rank::parse), [1, 1, 3].map(|dan| Some(Rank::dan(dan))));
        for text in ["", "5", "k", "0k", "21k", "0d", "4d", "1p", "-5k", "1.5k", "5kk", "261k", "5k 1d"] {
            assert_eq!(Rank::parse(text), None, "{text}");
        }
    }

    #[test]
    fn the_ranks_run_without_a_gap_from_kyu_to_dan() {
        let names: Vec<_> = Rank::all().map(|rank| rank.to_string()).collect();
        assert_eq!((&*names[0], names[18..].join(" ")), ("20k", "2k 1k 1d 2d 3d".into()));
        assert!(Rank::all().all(|rank| Rank::nearest(f32::from(rank.elo()) + 49.0) == rank));
        assert_eq!([-900.0, 1800.0, 1e9].map(Rank::nearest), [Rank::WEAKEST, Rank::kyu(7), Rank::STRONGEST]);
    }

    proptest! {
        #![proptest_config(diagram::seeded(256))]

        #[test]
        fn whatever_is_read_as_a_rank_is_one(text in "[0-9]{0,3}[ .-]{0,2}(k|D|kyu|dan|\\PC{0,3})") {
            prop_assert!(Rank::parse(&text).is_none_or(|rank| Rank::all().any(|known| known == rank)));
        }
    }
}
