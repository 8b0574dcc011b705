//! `tengen match` and `tengen bench`.

mod common;

use common::{BINARY, files, run, stdout};

fn easy() -> String {
    format!("'{BINARY}' --level easy --threads 1 --seed 1")
}

#[test]
fn a_match_plays_each_opening_with_both_colours_and_saves_the_games() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--games", "4", "--jobs", "2", "--size", "5", "--sgf-dir", folder.path().to_str().unwrap()];
    let summary = stdout(&[&["match", &easy(), &easy()], &flags[..]].concat(), "");
    // The same seeded engine on both sides plays the same game twice.
    assert!(summary.contains("2 wins, 2 losses") && summary.contains("Elo: +0 ±"), "{summary}");
    let records: Vec<_> =
        files(folder.path(), "sgf").iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    assert!(records[0].contains("PB[tengen (first)]") && records[1].contains("PW[tengen (first)]"));
    assert_eq!(records[0].split_once('\n').unwrap().1, records[1].split_once('\n').unwrap().1);
}

#[cfg(unix)]
#[test]
fn an_engine_that_crashes_hangs_or_cheats_forfeits() {
    for (on_genmove, fault) in [
        ("exit", "crashed"),
        ("read never", "no answer in time"),
        ("echo = A1; echo", "occupied"),
        ("echo hello", "no GTP reply"),
    ] {
        let script = format!(
            "sh -c 'while read name rest; do case $name in genmove) {on_genmove};; *) echo =; echo;; esac; done'"
        );
        let output = run(&["match", &easy(), &script, "--games", "2", "--timeout", "3"], "");
        let (summary, progress) =
            (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
        assert!(summary.contains("0 wins, 0 losses") && summary.contains("first 0, second 2"), "{summary}");
        assert!(progress.contains(fault), "{progress}");
    }
}

#[test]
fn a_missing_engine_is_an_error() {
    let output = run(&["match", &easy(), "no-such-engine"], "");
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("no-such-engine"));
}

#[test]
fn selfplay_repeats_with_its_seed_and_exports_a_row_for_each_mark() {
    let play = |seed| {
        stdout(&["selfplay", "--size", "7", "--positions", "60", "--playouts", "2", "--seed", seed], "")
    };
    let games = play("1");
    assert!(games == play("1") && games != play("2") && games.contains(" undo "));
    let marks = games.matches('?').count();
    assert!(marks >= 60);
    assert_eq!(run(&["export", "katago"], &games).stdout.len(), marks * 4 * (49 + 19));
}

/// A refactoring keeps this. A change in play brings a new one, and a match to show its worth.
#[test]
fn the_search_has_its_signature() {
    assert_eq!(stdout(&["bench", "--signature"], ""), "signature 67441869bd26679e\n");
}

#[test]
fn the_completions_and_the_man_page_know_the_subcommands_flags() {
    assert!(stdout(&["completions", "bash"], "").contains("--sgf-dir"));
    let page = stdout(&["man"], "");
    assert!(page.contains("TENGEN MATCH") && page.contains(r"\-\-sgf\-dir") && page.contains(r"\-\-elo"));
}
