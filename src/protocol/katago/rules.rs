//! Translates between tengen's rules and KataGo's, which come as a name or are spelled out rule by rule.

use serde_json::{Map, Value, json};

use super::text::{boolean, excerpt, unquoted};
use crate::rules::{Compensation, Counting, Ko, Komi, Rules, Suicide};

const KOS: [(&str, Ko); 3] =
    [("SIMPLE", Ko::Simple), ("POSITIONAL", Ko::Positional), ("SITUATIONAL", Ko::Situational)];
const COUNTINGS: [(&str, Counting); 2] = [("AREA", Counting::Area), ("TERRITORY", Counting::Territory)];
const TAXES: [(&str, Tax); 3] = [("NONE", Tax::None), ("SEKI", Tax::Seki), ("ALL", Tax::All)];
const BONUSES: [(&str, Compensation); 3] =
    [("0", Compensation::None), ("N", Compensation::N), ("N-1", Compensation::NMinusOne)];

/// Which groups get no points for their eyes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tax {
    None,
    Seki,
    All,
}

/// A rule set in KataGo's terms. It can have a group tax or a button, which tengen's rules cannot express.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpelledRules {
    /// The nearest rules that tengen has.
    pub rules: Rules,
    group_tax: bool,
    button: bool,
}

impl From<Rules> for SpelledRules {
    fn from(rules: Rules) -> Self {
        Self { rules, group_tax: false, button: false }
    }
}

fn choose<T: Copy>(choices: &[(&str, T)], word: &str) -> Result<T, String> {
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, value)| value);
    chosen.ok_or_else(|| {
        format!("give one of {}", Vec::from_iter(choices.iter().map(|(name, _)| *name)).join(", "))
    })
}

fn name_of<T: PartialEq>(choices: &[(&'static str, T)], value: T) -> &'static str {
    choices.iter().find(|(_, known)| *known == value).unwrap_or(&choices[0]).0
}

impl SpelledRules {
    /// Reads a name or a JSON object.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.trim_start().starts_with('{') {
            return Self::from_object(
                &serde_json::from_str(text).map_err(|cause| format!("bad JSON: {cause}"))?,
            );
        }
        let simple_ko = Rules { ko: Ko::Simple, ..Rules::CHINESE };
        let letters: String = text.chars().filter(|c| c.is_alphanumeric()).collect();
        Ok(match letters.to_lowercase().as_str() {
            // KataGo keeps the superko of the written rules for `chinese-ogs` and `chinese-kgs`.
            "chinese" => simple_ko.into(),
            "chineseogs" | "chinesekgs" => Rules::CHINESE.into(),
            "japanese" => Rules { must_capture: true, ..Rules::JAPANESE }.into(),
            "korean" => Rules { must_capture: true, ..Rules::KOREAN }.into(),
            "goe" | "ing" => Rules { must_capture: false, ..Rules::TROMP_TAYLOR }.into(),
            "stonescoring" | "ancientarea" => {
                Self { group_tax: true, ..Rules { compensation: Compensation::None, ..simple_ko }.into() }
            }
            "ancientterritory" => Self { group_tax: true, ..Rules::JAPANESE.into() },
            "agabutton" => {
                Self { button: true, ..Rules { usual_komi: Komi::from_halves(14), ..Rules::AGA }.into() }
            }
            _ => {
                let rules =
                    Rules::from_record(text).ok_or_else(|| format!("unknown rules {}", excerpt(text)))?;
                Self { rules, group_tax: text.contains("taxALL"), button: text.contains("button1") }
            }
        })
    }

    /// Reads rules from a JSON object. A missing field is as under Tromp-Taylor rules, except that territory
    /// scoring gives no points in a seki.
    pub fn from_object(fields: &Map<String, Value>) -> Result<Self, String> {
        let mut spelled = Self::from(Rules::TROMP_TAYLOR);
        for (name, value) in fields.iter().filter(|(name, _)| *name != "komi") {
            spelled.set(name, &unquoted(value)).map_err(|cause| format!("{}: {cause}", excerpt(name)))?;
        }
        if !fields.contains_key("tax") {
            spelled.rules.points_in_seki = spelled.rules.counting == Counting::Area;
        }
        if let Some(komi) = fields.get("komi") {
            spelled.rules.usual_komi = komi
                .as_f64()
                .and_then(Komi::from_points)
                .ok_or("\"komi\": give a number from -1000 to 1000")?;
        }
        Ok(spelled)
    }

    /// Changes one rule. The rule set's name and its usual komi then follow the nearest named set.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let rules = &mut self.rules;
        match name {
            "ko" => rules.ko = choose(&KOS, value)?,
            "scoring" | "score" => rules.counting = choose(&COUNTINGS, value)?,
            "tax" => {
                let tax = choose(&TAXES, value)?;
                (rules.points_in_seki, self.group_tax) = (tax == Tax::None, tax == Tax::All);
            }
            "suicide" => {
                rules.suicide = if boolean(value)? { Suicide::SeveralStones } else { Suicide::Never }
            }
            "hasButton" => self.button = boolean(value)?,
            "whiteHandicapBonus" => rules.compensation = choose(&BONUSES, value)?,
            "friendlyPassOk" => rules.must_capture = !boolean(value)?,
            _ => return Err("unknown rule".into()),
        }
        let like = match (rules.counting, rules.ko, rules.suicide) {
            (Counting::Territory, ..) => Rules::JAPANESE,
            (_, Ko::Situational, Suicide::Never) => Rules::AGA,
            (_, Ko::Situational, _) => Rules::NEW_ZEALAND,
            (_, _, Suicide::Never) => Rules::CHINESE,
            _ => Rules::TROMP_TAYLOR,
        };
        (rules.name, rules.record_name) = (like.name, like.record_name);
        rules.usual_komi = Komi::from_halves(if rules.counting == Counting::Territory {
            13
        } else {
            15 - i32::from(self.button)
        });
        Ok(())
    }

    /// The rules if tengen can play by them exactly. The error says what it lacks.
    pub fn exactly(self) -> Result<Rules, &'static str> {
        match (self.group_tax, self.button) {
            (true, _) => Err("tengen has no group tax"),
            (_, true) => Err("tengen has no button"),
            _ => Ok(self.rules),
        }
    }

    /// The object that [`Self::from_object`] reads.
    pub fn to_json(self) -> Value {
        let Self { rules, group_tax, button } = self;
        let tax = if group_tax {
            Tax::All
        } else if rules.points_in_seki {
            Tax::None
        } else {
            Tax::Seki
        };
        json!({
            "friendlyPassOk": !rules.must_capture,
            "hasButton": button,
            "ko": name_of(&KOS, rules.ko),
            "scoring": name_of(&COUNTINGS, rules.counting),
            "suicide": rules.suicide != Suicide::Never,
            "tax": name_of(&TAXES, tax),
            "whiteHandicapBonus": name_of(&BONUSES, rules.compensation),
        })
    }
}
