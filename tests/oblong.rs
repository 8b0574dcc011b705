//! Oblong boards in each subcommand. `gtp-tests/` has the single GTP commands and JSON queries.

mod common;

use std::fs;

use common::{BINARY, Gtp, expect_all, expect_refusal, files, stdout};
use tempfile::tempdir;

#[test]
fn games_end_with_two_passes_and_a_count() {
    for (level, size) in [("easy", "2 19"), ("hard", "11 3"), ("easy", "8 6"), ("hard", "6 7")] {
        let flags = ["--level", level, "--seed", "1", "--threads", "1", "--playouts", "20", "--no-resign"];
        let mut engine = Gtp::start(&flags, ".".as_ref());
        assert_eq!(engine.ask(&format!("boardsize {size}")), "= ");
        let mut passes = 0;
        let has_ended = ["b", "w"].iter().cycle().take(400).any(|color| {
            passes = if engine.ask(&format!("genmove {color}")) == "= pass" { passes + 1 } else { 0 };
            passes == 2
        });
        assert!(has_ended && engine.ask("final_score").contains('+'), "{}", engine.ask("showboard"));
    }
}

#[test]
fn a_match_keeps_its_size_in_its_records_and_its_journal() {
    let (folder, engine) = (tempdir().unwrap(), format!("'{BINARY}' --elo 600 --threads 1 --seed 1"));
    let play = |size: &str, games: &str| {
        let flags = ["--size", size, "--games", games, "--json", "games.jsonl", "--sgf-dir", "."];
        let arguments = [&["match", &engine, &engine], &flags[..]].concat();
        common::spawn(&arguments, folder.path()).wait_with_output().unwrap()
    };
    common::success(play("5x3", "1"));
    assert!(!play("3x5", "2").status.success());
    common::success(play("5:3", "2"));
    let journal = fs::read_to_string(folder.path().join("games.jsonl")).unwrap();
    assert_eq!(journal.matches(r#""size":"5x3""#).count(), 2, "{journal}");
    expect_all(&fs::read_to_string(&files(folder.path(), "sgf")[0]).unwrap(), &["SZ[5:3]"]);
}

#[test]
#[cfg(feature = "terminal")]
fn a_game_is_stored_continued_and_reviewed() {
    let folder = tempdir().unwrap();
    let run = |command: &str, typed: &str| {
        stdout(&common::at_home(folder.path(), command), typed.replace(' ', "\n"))
    };
    run("play --two-players --size 6x3 --komi 0.5", "d1 e1 d2 e2");
    let rest = run("play --two-players", "yes d3 e3 pass pass accept");
    expect_all(&rest, &["A B C D E F\n", "(B+5.5)"]);
    expect_all(&run("games", ""), &["6x3"]);
    let record = files(&folder.path().join("games"), "sgf").remove(0);
    let review =
        stdout(&["review", record.to_str().unwrap(), "--json", "--playouts", "6", "--threads", "1"], "");
    assert_eq!(serde_json::from_str::<serde_json::Value>(&review).unwrap()["size"], "6x3");
}

#[test]
fn training_data_and_long_sides_are_refused() {
    expect_refusal(&["selfplay", "--size", "9x13"], "square board");
    expect_refusal(&["match", "a", "b", "--size", "9x21"], "2 to 19");
    let export = common::run(&["export", "notes"], "9x13 B?\n");
    assert!(!export.status.success() && String::from_utf8_lossy(&export.stderr).contains("square board"));
}
