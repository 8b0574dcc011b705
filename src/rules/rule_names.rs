//! Reads and writes rule sets: by name, or spelled out as KataGo does, as in `koSIMPLEscoreAREAtaxSEKIsui0`.

use std::fmt;

use super::{Compensation, Counting, Ko, Komi, Rules, Suicide, Tax};

/// The sets, with the words that stand for them in records and commands. A name comes before those that it
/// starts with.
const NAMED: [(Rules, &[&str]); 9] = [
    (Rules::CHINESE, &["chinese", "china", "cn", "zh", "中国", "中国规则", "中國", "中國規則"]),
    (Rules::JAPANESE, &["japanese", "japan", "jp", "jpn", "ja", "日本", "日本规则", "日本ルール"]),
    (Rules::KOREAN, &["korean", "korea", "kr", "kor", "한국", "韩国", "韩国规则"]),
    (Rules::AGA_BUTTON, &["agabutton"]),
    (Rules::AGA, &["aga", "american", "bga", "british", "french", "ffg"]),
    (Rules::NEW_ZEALAND, &["newzealand", "nz"]),
    (Rules::TROMP_TAYLOR, &["tromptaylor", "tt"]),
    (Rules::STONE_SCORING, &["stonescoring", "ancientarea"]),
    (Rules::ANCIENT_TERRITORY, &["ancientterritory"]),
];

/// A rule whose forms each have a word in KataGo's terms.
pub trait Worded: Copy + PartialEq + 'static {
    const WORDS: &[(&str, Self)];

    /// A form that only serves to replay moves gets the word of the nearest one, which is listed first.
    fn word(self) -> &'static str {
        Self::WORDS.iter().find(|(_, form)| *form == self).unwrap_or(&Self::WORDS[0]).0
    }
}

impl Worded for Ko {
    const WORDS: &[(&str, Self)] =
        &[("SIMPLE", Self::Simple), ("POSITIONAL", Self::Positional), ("SITUATIONAL", Self::Situational)];
}

impl Worded for Counting {
    const WORDS: &[(&str, Self)] = &[("AREA", Self::Area), ("TERRITORY", Self::Territory)];
}

impl Worded for Tax {
    const WORDS: &[(&str, Self)] = &[("NONE", Self::None), ("SEKI", Self::Seki), ("ALL", Self::All)];
}

impl Worded for Compensation {
    const WORDS: &[(&str, Self)] = &[("0", Self::None), ("N", Self::N), ("N-1", Self::NMinusOne)];
}

impl Worded for Suicide {
    const WORDS: &[(&str, Self)] = &[("1", Self::SeveralStones), ("0", Self::Never)];
}

impl Worded for bool {
    const WORDS: &[(&str, Self)] = &[("0", false), ("1", true)];
}

/// Takes the longest word that `text` starts with off its front.
fn take_word<T: Worded>(text: &mut &str) -> Option<T> {
    let fitting = T::WORDS.iter().filter(|(word, _)| text.starts_with(word));
    let &(word, form) = fitting.max_by_key(|(word, _)| word.len())?;
    *text = &text[word.len()..];
    Some(form)
}

impl Rules {
    /// The sets that have a name.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMED.into_iter().map(|(rules, _)| rules)
    }

    /// Reads a name, whatever its case and punctuation, and whatever words follow it: `chinese-ogs`
    /// and `Japanese (1989)` are names too. Rules that are spelled out are read as well.
    pub fn named(text: &str) -> Result<Self, &'static str> {
        let lowercase = text.to_lowercase();
        let words: Vec<&str> =
            lowercase.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        let starts_with = |name: &&str| (1..=words.len().min(2)).any(|len| words[..len].concat() == *name);
        let found = NAMED.into_iter().find(|(_, names)| names.iter().any(starts_with));
        found.map(|(rules, _)| rules).or_else(|| Self::read_spelled(text)).ok_or(
            "unknown rules: choose chinese, japanese, korean, aga, aga-button, stone-scoring, \
             ancient-territory, new-zealand or tromp-taylor",
        )
    }

    /// A rule that is left out is as under Tromp-Taylor rules, except for the [usual tax](Counting::usual_tax).
    fn read_spelled(text: &str) -> Option<Self> {
        const KEYS: [&str; 9] = ["komi", "ko", "scoring", "score", "tax", "sui", "button", "whb", "fpok"];
        let (mut rules, mut tax, mut komi, mut rest) = (Self::TROMP_TAYLOR, None, None, text.trim());
        loop {
            let key = KEYS.into_iter().find(|key| rest.starts_with(key))?;
            rest = rest[key.len()..].trim_start();
            match key {
                "ko" => rules.ko = take_word(&mut rest)?,
                "scoring" | "score" => rules.counting = take_word(&mut rest)?,
                "tax" => tax = Some(take_word(&mut rest)?),
                "sui" => rules.suicide = take_word(&mut rest)?,
                "button" => rules.button = take_word(&mut rest)?,
                "whb" => rules.compensation = take_word(&mut rest)?,
                "fpok" => rules.must_capture = !take_word::<bool>(&mut rest)?,
                _ => {
                    let number;
                    (number, rest) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
                    komi = Some(number.trim().parse().ok()?);
                }
            }
            rest = rest.trim_start();
            if rest.is_empty() {
                let rules = Self { tax: tax.unwrap_or(rules.counting.usual_tax()), ..rules }.renamed();
                return Some(Self { usual_komi: komi.unwrap_or(rules.usual_komi), ..rules });
            }
        }
    }

    fn spelled(self) -> String {
        let (ko, counting, tax, suicide) =
            (self.ko.word(), self.counting.word(), self.tax.word(), self.suicide.word());
        let button = if self.button { "button1" } else { "" };
        let bonus = match self.compensation {
            Compensation::None => String::new(),
            given => format!("whb{}", given.word()),
        };
        let agrees = self.counting == Counting::Area && !self.must_capture;
        format!(
            "ko{ko}score{counting}tax{tax}sui{suicide}{button}{bonus}{}",
            if agrees { "fpok1" } else { "" }
        )
    }

    /// Gives rules that were put together one by one the name of the nearest set, and KataGo's komi for them.
    pub fn renamed(self) -> Self {
        let like = match (self.counting, self.tax, self.ko, self.suicide) {
            (Counting::Territory, Tax::All, ..) => Self::ANCIENT_TERRITORY,
            (Counting::Territory, ..) => Self::JAPANESE,
            (_, Tax::All, ..) => Self::STONE_SCORING,
            _ if self.button => Self::AGA_BUTTON,
            (_, _, Ko::Situational, Suicide::Never) => Self::AGA,
            (_, _, Ko::Situational, _) => Self::NEW_ZEALAND,
            (.., Suicide::Never) => Self::CHINESE,
            _ => Self::TROMP_TAYLOR,
        };
        let halves = if self.counting == Counting::Territory { 13 } else { 15 - i32::from(self.button) };
        Self { name: like.name, record_name: like.record_name, usual_komi: Komi::from_halves(halves), ..self }
    }

    /// The set that these rules have their name from.
    fn namesake(self) -> Self {
        NAMED.into_iter().map(|(set, _)| set).find(|set| set.name == self.name).unwrap_or(self)
    }

    /// The text for SGF's `RU` in a game with so many handicap stones. Most programs know only names, so the
    /// rules are spelled out only if the name would lead to another count.
    pub fn for_record(self, handicap: u16) -> String {
        let count =
            |rules: Self| (rules.counting, rules.tax, rules.button, rules.compensation.points(handicap));
        if count(self) == count(self.namesake()) { self.record_name.into() } else { self.spelled() }
    }
}

/// Writes a text from which [`Rules::named`] reads the same rules back: their name, if it says all.
impl fmt::Display for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let spelled = self.spelled();
        formatter.pad(if spelled == self.namesake().spelled() { self.name } else { &spelled })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn names_are_read_as_servers_and_people_write_them() {
        for (rules, _) in NAMED {
            assert_eq!(
                [rules.to_string(), rules.for_record(4)].map(|text| Rules::named(&text)),
                [Ok(rules); 2]
            );
        }
        for (text, name) in [
            ("JP", "japanese"),
            (" Japanese (1989)", "japanese"),
            ("chinese-ogs", "chinese"),
            ("new_zealand", "new-zealand"),
            ("New Zealand rules", "new-zealand"),
            ("TrompTaylor", "tromp-taylor"),
            ("AGA (Area)", "aga"),
            ("AGA button", "aga-button"),
            ("StoneScoring", "stone-scoring"),
            ("koSIMPLEscoreTERRITORYtaxSEKIsui0", "japanese"),
            ("koSITUATIONALscoreAREAtaxNONEsui0button1whbN-1fpok1komi7", "aga-button"),
        ] {
            assert_eq!(Rules::named(text).unwrap().to_string(), name);
        }
        for text in ["", "GOE", "again", "new", "ko", "koSIMPLEtaxSOME", "komi"] {
            assert!(Rules::named(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_record_spells_the_rules_out_only_where_the_name_would_be_counted_otherwise() {
        let unpaid = Rules { ko: Ko::Simple, compensation: Compensation::None, ..Rules::CHINESE };
        assert_eq!(unpaid.for_record(0), "Chinese");
        assert_eq!(unpaid.for_record(2), "koSIMPLEscoreAREAtaxNONEsui0fpok1");
        assert_eq!(
            Rules { tax: Tax::None, ..Rules::JAPANESE }.for_record(0),
            "koSIMPLEscoreTERRITORYtaxNONEsui0"
        );
    }

    proptest! {
        #![proptest_config(crate::rules::diagram::seeded(200))]

        #[test]
        fn what_follows_a_name_does_not_matter(set in 0..NAMED.len(), rest in "[ (_-]\\PC{0,12}") {
            let rules = NAMED[set].0;
            prop_assert_eq!(Rules::named(&format!("{rules}{rest}")), Ok(rules));
        }

        #[test]
        fn spelled_rules_read_back(
            text in "ko(SIMPLE|POSITIONAL|SITUATIONAL)score(AREA|TERRITORY)tax(NONE|SEKI|ALL)sui[01](button1)?(whbN(-1)?)?",
        ) {
            let written = Rules::named(&text).unwrap().to_string();
            prop_assert_eq!(Rules::named(&written).unwrap().spelled(), text);
        }

        #[test]
        fn no_text_is_taken_for_rules_that_cannot_be_written(text in "(ko|komi|tax|ALL|whb|N|-1|sui| |\\PC){0,6}") {
            prop_assert!(Rules::named(&text).ok().is_none_or(|rules| Rules::named(&rules.to_string()).is_ok()));
        }
    }
}
