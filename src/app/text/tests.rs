//! Checks the message files against each other and against their uses in the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::Regex;

use super::messages::{ENGLISH, GERMAN, GERMAN_ONLY};
use super::{Language, say};

/// The ids in these files, each with the names of its placeholders.
fn gaps(files: &[&str]) -> BTreeMap<String, BTreeSet<String>> {
    let entry = Regex::new(r"(?m)^([a-z][\w-]*) =(.*(?:\n+[ }].*)*)").unwrap();
    let gap = Regex::new(r"\$(\w+)").unwrap();
    let names = |text: &str| gap.captures_iter(text).map(|name| name[1].to_owned()).collect();
    entry.captures_iter(&files.join("\n")).map(|found| (found[1].to_owned(), names(&found[2]))).collect()
}

fn source(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) if path.extension() == Some("rs".as_ref()) && !path.ends_with("text/messages.rs") => {
            std::fs::read_to_string(path).unwrap()
        }
        Err(_) => String::new(),
    }
}

/// `text` begins just after an opening bracket. Returns what that bracket holds, without nested
/// brackets.
fn outermost(text: &str) -> String {
    let mut depth = 1;
    let levels = text.chars().map(|c| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        (c, depth)
    });
    levels.take_while(|&(_, depth)| depth > 0).filter_map(|(c, depth)| (depth == 1).then_some(c)).collect()
}

#[test]
fn both_languages_have_every_message_with_the_same_gaps() {
    for (english, german) in ENGLISH.iter().zip(GERMAN) {
        assert_eq!(gaps(&[english]), gaps(&[german]));
    }
}

#[test]
fn every_use_fills_the_gaps_of_its_message_and_every_message_is_used() {
    let source = source(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let messages = gaps(&[ENGLISH, GERMAN_ONLY].concat());
    let (id, name) = (Regex::new(r#""(.*?)""#).unwrap(), Regex::new(r",\s*(\w+) =\s").unwrap());
    for call in source.split(concat!("say!", "(")).skip(1).map(outermost) {
        let Some(id) = id.captures(&call) else { continue };
        let names = name.captures_iter(&call).map(|name| name[1].to_owned()).collect();
        assert_eq!(messages.get(&id[1]), Some(&names), "{call}");
    }
    for id in gaps(ENGLISH).keys() {
        assert!(source.contains(&format!("\"{id}\"")), "{id} is not used");
    }
}

#[test]
fn numbers_choose_the_plural_and_german_has_a_decimal_comma() {
    let points = |language: Language| [0.1_f32, 1.0, 1.5, 2.0].map(|n| say!(language, "points", points = n));
    assert_eq!(points(Language::En), ["0.1 points", "1 point", "1.5 points", "2 points"]);
    assert_eq!(points(Language::De), ["0,1 Punkte", "1 Punkt", "1,5 Punkte", "2 Punkte"]);
}
