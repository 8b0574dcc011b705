//! The command line in German.

#![cfg(feature = "terminal")]

mod common;

use common::{expect_refusal, stdout};

/// Each line of a help that describes a flag, as the flag and its text.
fn flags(help: &str) -> Vec<(String, String)> {
    let entry = regex::Regex::new(r"(?m)^ +((?:-\w, )?--[\w-]+(?: <\S+>)?\S*|[<\[][A-Z]\S+)\s+(.+)").unwrap();
    entry.captures_iter(help).map(|found| (found[1].into(), found[2].into())).collect()
}

#[test]
fn every_flag_of_a_subcommand_with_two_languages_has_german_help() {
    let overview = stdout(&["-h"], "");
    let names = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let mut checked = 0;
    for name in names.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help") {
        if !stdout(&[name, "-h"], "").contains("--lang") {
            continue;
        }
        let [english, german] = ["en", "de"].map(|language| stdout(&[name, "-h", "--lang", language], ""));
        assert!(german.lines().nth(2).unwrap().starts_with("Aufruf: tengen"), "{german}");
        assert!(!german.contains("[default") && !german.contains("[possible"), "{german}");
        assert_eq!(flags(&english).len(), flags(&german).len(), "{german}");
        for flag in flags(&german) {
            assert!(!flags(&english).contains(&flag), "{name} {flag:?} is missing from de/usage.ftl");
            checked += 1;
        }
    }
    assert!(checked > 40);
}

#[test]
fn mistakes_are_explained_in_german() {
    for (command, expected) in [
        (
            "play --size 25 --lang de",
            "„25“ ist kein gültiger Wert für --size <SIZE>.\n  Die Brettgröße, von 2",
        ),
        ("play --lang=de --sise 9", "„--sise“ ist hier unbekannt.\n  Meintest du --size?"),
        ("play --lang de --size", "fehlt der Wert"),
        ("play --lang de --elo 800 --level hard", "geht nicht zusammen mit --level"),
        ("play --lang de --size \u{1b}[2J", "„\\u{1b}[2J“"),
        ("play --lang de --weights missing", "keine brauchbaren Gewichte"),
        ("play --lang de --model missing", "kein brauchbares Netz"),
        ("play --lang de --book missing", "kein brauchbares Buch"),
        ("review --lang de missing.sgf", "nicht gefunden"),
    ] {
        let message = expect_refusal(&command.split(' ').collect::<Vec<_>>(), expected);
        assert!(message.starts_with("Fehler: "), "{message}");
    }
}
