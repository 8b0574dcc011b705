//! `tengen selfplay`, `bench` and the manual.

mod common;

use common::{run, stdout};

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
    assert_eq!(stdout(&["bench", "--signature"], ""), "signature 85c9741ca651734e\n");
}

#[test]
fn the_benchmark_names_its_kernel_and_measures_each_size() {
    let flags = ["--time", "0.001", "--threads", "1", "--weights", "src/engine/rated.weights"];
    let report = stdout(&[&["bench"], &flags[..]].concat(), "");
    let kernel = report.lines().next().unwrap().strip_prefix("kernel in use: ").unwrap();
    let searches = report.lines().filter(|line| line.starts_with(&format!("search, {kernel} ")));
    assert_eq!(searches.filter(|line| line.ends_with('%') || kernel == "portable").count(), 3);
    let refusal = run(&["bench", "--kernel", "mmx"], "");
    assert!(String::from_utf8(refusal.stderr).unwrap().contains(&format!("this CPU has {kernel}")));
}

#[test]
fn the_completions_and_the_man_page_know_the_subcommands_flags() {
    assert!(stdout(&["completions", "bash"], "").contains("--sgf-dir"));
    let page = stdout(&["man"], "");
    assert!(page.contains("TENGEN MATCH") && page.contains(r"\-\-sgf\-dir") && page.contains(r"\-\-elo"));
}
