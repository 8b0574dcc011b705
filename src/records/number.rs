//! Reads komi and handicap as people and servers write them.

use crate::rules::{Komi, Rules};

/// Words that say only that the value is not known.
const UNKNOWN: &[&str] = &["?", "-", "--", "n/a", "unknown", "null", "undefined"];
const ZERO: &[&str] = &["no", "none", "even", "なし", "無", "无", "없음"];
/// Chinese rules state komi in stones, each of which is worth two points.
const STONES: &[&str] = &["stones", "stone", "zi", "子"];
const POINTS: &[&str] =
    &["points", "point", "pts.", "pts", "pt", "punkte", "moku", "komi", "目", "点", "點", "집", "점"];
const FRACTIONS: &[(&str, f64)] = &[
    ("½", 0.5),
    ("1/2", 0.5),
    ("半", 0.5),
    ("반", 0.5),
    ("¼", 0.25),
    ("1/4", 0.25),
    ("¾", 0.75),
    ("3/4", 0.75),
];

/// The error for a value of which some part is not understood.
pub struct Unreadable;

struct Amount {
    value: f64,
    in_stones: bool,
}

/// Removes the first of `words` with which `text` ends, and returns whether there was one.
fn take_suffix(text: &mut &str, words: &[&str]) -> bool {
    let rest = words.iter().find_map(|word| text.strip_suffix(word));
    rest.inspect(|rest| *text = rest.trim_end()).is_some()
}

/// Maps full-width digits, Chinese numerals, dashes and decimal commas to ASCII.
fn plain(c: char) -> char {
    let numeral = "〇一二三四五六七八九".chars().zip('0'..).find(|&(numeral, _)| numeral == c);
    match c {
        ',' | '，' | '．' => '.',
        '−' | '–' | '－' => '-',
        '０'..='９' => char::from(b'0' + (c as u32 - '０' as u32) as u8),
        _ => numeral.map_or(c, |(_, digit)| digit),
    }
}

/// Reads `7,5`, `6.5 points`, `6½`, `6目半` and `3又3/4子`.
fn amount(text: &str) -> Result<Option<Amount>, Unreadable> {
    let text: String = text.trim().to_lowercase().chars().map(plain).collect();
    let mut rest = text.as_str();
    if rest.is_empty() || UNKNOWN.contains(&rest) {
        return Ok(None);
    }
    let mut in_stones = false;
    let mut take_unit =
        |rest: &mut &str| in_stones |= !take_suffix(rest, POINTS) && take_suffix(rest, STONES);
    take_unit(&mut rest);
    // `6 1/2` is a mixed number, but `61/2` is ambiguous, so a digit may not touch the fraction.
    let is_apart =
        |word: &str, whole: &str| !(word.is_ascii() && whole.ends_with(|c: char| c.is_ascii_digit()));
    let fraction = FRACTIONS.iter().find_map(|&(word, fraction)| {
        rest.strip_suffix(word)
            .filter(|whole| is_apart(word, whole))
            .map(|whole| (whole.trim_end(), fraction))
    });
    let value = match fraction {
        _ if ZERO.contains(&rest) => 0.0,
        None => rest.parse().map_err(|_| Unreadable)?,
        Some((mut whole, fraction)) => {
            take_suffix(&mut whole, &["又"]);
            take_unit(&mut whole);
            let (sign, digits) = whole.strip_prefix('-').map_or((1.0, whole), |digits| (-1.0, digits));
            sign * (f64::from(format!("0{digits}").parse::<u16>().map_err(|_| Unreadable)?) + fraction)
        }
    };
    Ok(Some(Amount { value, in_stones }))
}

/// The facts about a record that decide the unit of its komi.
pub struct Origin {
    pub rules: Option<Rules>,
    pub from_fox: bool,
    pub from_tengen: bool,
}

pub fn komi(text: &str, origin: &Origin) -> Result<Option<Komi>, Unreadable> {
    let Some(Amount { mut value, mut in_stones }) = amount(text)? else { return Ok(None) };
    let chinese = origin.rules == Some(Rules::CHINESE);
    let is_quarter = |value: f64| (2.0 * value).fract().abs() == 0.5;
    // Fox counts in hundredths, and its records keep that when another program saves them.
    let usual_hundredths =
        [275.0, 325.0, 375.0].contains(&value) || (400.0..=800.0).contains(&value) && value % 50.0 == 0.0;
    if origin.from_fox && value.abs() >= 25.0 || usual_hundredths && !origin.from_tengen {
        value /= 100.0;
        in_stones |= chinese && value.abs() < 5.0 || is_quarter(value);
    }
    // A komi that ends in a quarter, such as 3.75, is a half point that was counted in stones.
    in_stones |= is_quarter(value) && value.abs() < 5.0 && (chinese || origin.rules.is_none() && value > 2.0);
    Komi::from_points(if in_stones { 2.0 * value } else { value }).map(Some).ok_or(Unreadable)
}

pub fn handicap(text: &str) -> Result<usize, Unreadable> {
    let stones = amount(text)?.map_or(0.0, |amount| amount.value);
    if stones.fract() == 0.0 { Ok(stones as usize) } else { Err(Unreadable) }
}
