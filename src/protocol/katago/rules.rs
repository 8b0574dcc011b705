//! Translates between tengen's rules and KataGo's, which come as a name or are spelled out rule by rule.

use serde_json::{Map, Value, json};

use super::text::{boolean, excerpt, unquoted};
use crate::rules::{Ko, Komi, Rules, Suicide, Worded};

fn choose<T: Worded>(word: &str) -> Result<T, String> {
    let chosen = T::WORDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, value)| value);
    chosen.ok_or_else(|| {
        format!("give one of {}", Vec::from_iter(T::WORDS.iter().map(|(name, _)| *name)).join(", "))
    })
}

/// Reads a name, in the meaning that KataGo gives it, or a JSON object.
pub fn parse_rules(text: &str) -> Result<Rules, String> {
    if text.trim_start().starts_with('{') {
        return rules_from_object(&serde_json::from_str(text).map_err(|cause| format!("bad JSON: {cause}"))?);
    }
    let letters: String = text.chars().filter(|c| c.is_alphanumeric()).collect();
    Ok(match letters.to_lowercase().as_str() {
        // KataGo keeps the superko of the written rules for `chinese-ogs` and `chinese-kgs`.
        "chinese" => Rules { ko: Ko::Simple, ..Rules::CHINESE },
        "japanese" => Rules { must_capture: true, ..Rules::JAPANESE },
        "korean" => Rules { must_capture: true, ..Rules::KOREAN },
        "ancientterritory" => Rules { must_capture: true, ..Rules::ANCIENT_TERRITORY },
        "goe" | "ing" => Rules { must_capture: false, ..Rules::TROMP_TAYLOR },
        _ => Rules::named(text).map_err(|_| format!("unknown rules {}", excerpt(text)))?,
    })
}

/// A missing field is as under Tromp-Taylor rules, except that territory scoring gives no points in a seki.
pub fn rules_from_object(fields: &Map<String, Value>) -> Result<Rules, String> {
    let mut rules = Rules::TROMP_TAYLOR;
    for (name, value) in fields.iter().filter(|(name, _)| *name != "komi") {
        set_rule(&mut rules, name, &unquoted(value))
            .map_err(|cause| format!("{}: {cause}", excerpt(name)))?;
    }
    if !fields.contains_key("tax") {
        rules.tax = rules.counting.usual_tax();
    }
    if let Some(komi) = fields.get("komi") {
        rules.usual_komi =
            komi.as_f64().and_then(Komi::from_points).ok_or("\"komi\": give a number from -1000 to 1000")?;
    }
    Ok(rules)
}

/// Changes one rule. The rule set's name and its usual komi then follow the nearest named set.
pub fn set_rule(rules: &mut Rules, name: &str, value: &str) -> Result<(), String> {
    match name {
        "ko" => rules.ko = choose(value)?,
        "scoring" | "score" => rules.counting = choose(value)?,
        "tax" => rules.tax = choose(value)?,
        "suicide" => rules.suicide = if boolean(value)? { Suicide::SeveralStones } else { Suicide::Never },
        "hasButton" => rules.button = boolean(value)?,
        "whiteHandicapBonus" => rules.compensation = choose(value)?,
        "friendlyPassOk" => rules.must_capture = !boolean(value)?,
        _ => return Err("unknown rule".into()),
    }
    *rules = rules.renamed();
    Ok(())
}

/// The object that [`rules_from_object`] reads.
pub fn rules_to_json(rules: Rules) -> Value {
    json!({
        "friendlyPassOk": !rules.must_capture,
        "hasButton": rules.button,
        "ko": rules.ko.word(),
        "scoring": rules.counting.word(),
        "suicide": rules.suicide != Suicide::Never,
        "tax": rules.tax.word(),
        "whiteHandicapBonus": rules.compensation.word(),
    })
}
