//! The points on which rule sets differ, and the sets that have names.

use std::fmt;

use super::Komi;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// Living stones and territory.
    Area,
    /// Territory and prisoners.
    Territory,
}

/// Which repetitions are forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ko {
    /// Any earlier position.
    Positional,
    /// An earlier position with the same side to move.
    Situational,
    /// The position before the opponent's last move.
    Simple,
    /// None.
    Free,
}

/// Which stones may be played without a liberty, and so leave the board at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suicide {
    Never,
    SeveralStones,
    Always,
}

/// What White gets for a handicap of N stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compensation {
    N,
    NMinusOne,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The name that `--rules` takes.
    pub name: &'static str,
    /// The name that is written to SGF's `RU`.
    pub record_name: &'static str,
    pub counting: Counting,
    pub ko: Ko,
    pub suicide: Suicide,
    /// Whether the eyes of a group in seki are territory.
    pub points_in_seki: bool,
    pub compensation: Compensation,
    /// Whether the opponent may insist that every stone on the board is alive.
    pub must_capture: bool,
    /// The komi of an even game that names none.
    pub usual_komi: Komi,
}

impl Rules {
    pub const CHINESE: Self = Self {
        name: "chinese",
        record_name: "Chinese",
        counting: Counting::Area,
        ko: Ko::Positional,
        suicide: Suicide::Never,
        points_in_seki: true,
        compensation: Compensation::N,
        must_capture: false,
        usual_komi: Komi::STANDARD,
    };
    pub const JAPANESE: Self = Self {
        name: "japanese",
        record_name: "Japanese",
        counting: Counting::Territory,
        ko: Ko::Simple,
        points_in_seki: false,
        compensation: Compensation::None,
        usual_komi: Komi::from_halves(13),
        ..Self::CHINESE
    };
    pub const KOREAN: Self = Self { name: "korean", record_name: "Korean", ..Self::JAPANESE };
    /// AGA rules may be counted by territory too, but their pass stones make the result that of an area count.
    pub const AGA: Self = Self {
        name: "aga",
        record_name: "AGA",
        ko: Ko::Situational,
        compensation: Compensation::NMinusOne,
        ..Self::CHINESE
    };
    pub const NEW_ZEALAND: Self = Self {
        name: "new-zealand",
        record_name: "NZ",
        ko: Ko::Situational,
        suicide: Suicide::SeveralStones,
        compensation: Compensation::None,
        usual_komi: Komi::from_halves(14),
        ..Self::CHINESE
    };
    pub const TROMP_TAYLOR: Self = Self {
        name: "tromp-taylor",
        record_name: "Tromp-Taylor",
        suicide: Suicide::SeveralStones,
        compensation: Compensation::None,
        must_capture: true,
        ..Self::CHINESE
    };

    /// Allows every move that some rule set allows, for replaying records.
    pub const LENIENT: Self = Self { ko: Ko::Free, suicide: Suicide::SeveralStones, ..Self::CHINESE };

    /// The sets, with the words that stand for them in records and commands.
    const NAMED: [(Self, &[&str]); 6] = [
        (Self::CHINESE, &["chinese", "china", "cn", "zh", "中国", "中国规则", "中國", "中國規則"]),
        (Self::JAPANESE, &["japanese", "japan", "jp", "jpn", "ja", "日本", "日本规则", "日本ルール"]),
        (Self::KOREAN, &["korean", "korea", "kr", "kor", "한국", "韩国", "韩国规则"]),
        (Self::AGA, &["aga", "american", "bga", "british", "french", "ffg"]),
        (Self::NEW_ZEALAND, &["newzealand", "nz"]),
        (Self::TROMP_TAYLOR, &["tromptaylor", "tt"]),
    ];

    /// Reads a name, whatever its case and punctuation, and whatever words follow it: `chinese-ogs`
    /// and `Japanese (1989)` are names too.
    pub fn named(text: &str) -> Result<Self, &'static str> {
        let text = text.to_lowercase();
        let words: Vec<&str> =
            text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        let starts_with = |name: &&str| (1..=words.len().min(2)).any(|len| words[..len].concat() == *name);
        let found = Self::NAMED.into_iter().find(|(_, names)| names.iter().any(starts_with));
        found
            .map(|(rules, _)| rules)
            .ok_or("unknown rules: choose chinese, japanese, korean, aga, new-zealand or tromp-taylor")
    }

    /// Reads SGF's `RU`: a name, or KataGo's list such as `koSIMPLEscoreTERRITORYtaxSEKIsui0`.
    pub fn from_record(text: &str) -> Option<Self> {
        let has = |part: &str| text.contains(part);
        let spelled_out = || {
            let kos = [
                ("koSIMPLE", Ko::Simple),
                ("koPOSITIONAL", Ko::Positional),
                ("koSITUATIONAL", Ko::Situational),
            ];
            let bonuses = [("whbN-1", Compensation::NMinusOne), ("whbN", Compensation::N)];
            Some(Self {
                ko: kos.into_iter().find(|(part, _)| has(part))?.1,
                suicide: if has("sui1") { Suicide::SeveralStones } else { Suicide::Never },
                points_in_seki: has("taxNONE"),
                compensation: bonuses
                    .into_iter()
                    .find(|(part, _)| has(part))
                    .map_or(Compensation::None, |found| found.1),
                ..if has("scoreTERRITORY") { Self::JAPANESE } else { Self::CHINESE }
            })
        };
        Self::named(text).ok().or_else(spelled_out)
    }
}

impl Compensation {
    pub fn points(self, stones: u16) -> u16 {
        match self {
            Self::N => stones,
            Self::NMinusOne => stones.saturating_sub(1),
            Self::None => 0,
        }
    }
}

/// Writes a name that [`Rules::named`] reads back.
impl fmt::Display for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.name.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn names_are_read_as_servers_and_people_write_them() {
        for (rules, _) in Rules::NAMED {
            assert_eq!([rules.name, rules.record_name].map(Rules::named), [Ok(rules); 2]);
        }
        for (text, name) in [
            ("JP", "japanese"),
            (" Japanese (1989)", "japanese"),
            ("chinese-ogs", "chinese"),
            ("new_zealand", "new-zealand"),
            ("New Zealand rules", "new-zealand"),
            ("TrompTaylor", "tromp-taylor"),
            ("AGA (Area)", "aga"),
        ] {
            assert_eq!(Rules::named(text).map(|rules| rules.name), Ok(name));
        }
        assert!(
            ["", "GOE", "again", "new", "stone-scoring"]
                .iter()
                .all(|text| Rules::from_record(text).is_none())
        );
    }

    #[test]
    fn katagos_list_is_read() {
        assert_eq!(Rules::from_record("koSIMPLEscoreTERRITORYtaxSEKIsui0"), Some(Rules::JAPANESE));
        assert_eq!(
            Rules::from_record("koSITUATIONALscoreAREAtaxNONEsui0whbN-1"),
            Some(Rules { name: "chinese", record_name: "Chinese", ..Rules::AGA })
        );
    }

    proptest! {
        #![proptest_config(crate::rules::diagram::seeded(200))]

        #[test]
        fn what_follows_a_name_does_not_matter(set in 0..6_usize, rest in "[ (_-]\\PC{0,12}") {
            let rules = Rules::NAMED[set].0;
            prop_assert_eq!(Rules::from_record(&format!("{rules}{rest}")), Some(rules));
        }
    }
}
