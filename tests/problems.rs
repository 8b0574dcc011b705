//! `tengen problems`, line by line.

#![cfg(feature = "terminal")]

mod common;

use std::fs;

use common::{SEEDED, at_home, expect_in_order, expect_refusal, stdout};
use tempfile::{TempDir, tempdir};

/// Runs a subcommand on `typed`, one word a line.
fn output(folder: &TempDir, command: &str, typed: &str) -> String {
    let flags = [&at_home(folder.path(), command), &SEEDED[..4], &["--playouts", "30"]];
    stdout(&flags.concat(), typed.replace(' ', "\n"))
}

/// The right first move of a problem, as it lies at first.
fn answer(number: usize) -> &'static str {
    let mut lines =
        include_str!("../src/study/problems/collection.txt").lines().filter(|line| !line.starts_with('#'));
    lines.nth(number - 1).unwrap().rsplit(' ').next().unwrap()
}

#[test]
fn a_failed_problem_is_refuted_and_comes_back_but_a_solved_one_does_not() {
    let folder = tempdir().unwrap();
    let typed = [answer(1), "pass again", answer(2), answer(3), answer(4), answer(5)].join(" ");
    let texts = [
        "Problem 1:",
        "Right!",
        "Problem 2:",
        "White plays",
        "get away",
        "Right!",
        "Problem 5:",
        "Problem 2:",
        "Solved: 4 of",
        "1 problem will come back",
    ];
    expect_in_order(&output(&folder, "problems", &typed), &texts);
    let texts = ["Aufgabe 2:", "Versuche", "Aufgabe 6:", "von 1 bis", "Aufgabe 100:"];
    expect_in_order(&output(&folder, "problems --lang de", "tipp überspringen 0 100"), &texts);
    expect_in_order(&output(&folder, "problems --list", ""), &["--topic capture", "4/", "1\n", "--mine"]);
}

#[test]
fn flags_choose_a_part_and_an_empty_one_is_refused() {
    let folder = tempdir().unwrap();
    assert!(output(&folder, "problems --topic KILL --grade 5", "").contains(": Kill (grade 5)"));
    assert!(output(&folder, "problems --mine", "").contains("Play a game first"));
    expect_refusal(&at_home(folder.path(), "problems --topic net --grade 1"), "no problem on that");
}

#[test]
fn a_mistake_of_a_stored_game_becomes_a_problem() {
    let folder = tempdir().unwrap();
    // With A1, Black leaves three cutting stones in atari.
    let game = r#"{
        "version": 1, "size": 9, "komi": 7.5, "handicap": [], "computer": { "level": "easy", "color": "white" },
        "moves": ["E5", "D5", "E6", "D6", "E4", "F5", "C3", "F6", "G3", "E7", "C7", "F4", "G7", "D4", "A1", "E3"],
        "resumed_at": [], "hints_used": 0, "undo_used": false, "result": { "outcome": "W+R", "points": 0 }
    }"#;
    fs::create_dir(folder.path().join("games")).unwrap();
    fs::write(folder.path().join("games/a.json"), game).unwrap();
    let first = output(&folder, "problems --mine", "hint");
    let after = |text: &str| first.split_once(text).unwrap().1.split('.').next().unwrap();
    let (played, better) = (after("Here you played "), after("Try "));
    let texts = ["From your game 1", "White plays", "the move of the game", "loses about", "Right!"];
    expect_in_order(&output(&folder, "problems", &format!("{played} again j9 again {better}")), &texts);
}

#[test]
fn progress_of_version_1_opens_whole_and_a_newer_one_is_kept() {
    let (folder, stored) = (tempdir().unwrap(), include_str!("fixtures/problems-1/problems.json"));
    let path = folder.path().join("problems.json");
    fs::write(&path, stored).unwrap();
    expect_in_order(
        &output(&folder, "problems", ""),
        &["Problem 2:", "Solved: 1 of", "2 problems will come back"],
    );
    let newer = stored.replace("\"version\": 1", "\"version\": 2");
    fs::write(&path, &newer).unwrap();
    expect_in_order(&output(&folder, "problems", answer(1)), &["from a newer tengen", "Right!"]);
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}
