//! `tengen selfplay`, `bench` and the manual.

mod common;

use common::{expect_refusal, run, stdout};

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
    for (content, bytes) in [("group-planes", 49 * 48), ("notes", 49 + 16), ("features", 49 * 20)] {
        assert_eq!(run(&["export", content], &games).stdout.len(), marks * bytes);
    }
}

/// A refactoring keeps this. A change in play brings a new one, and a match to show its worth.
#[test]
fn the_search_has_its_signature() {
    assert_eq!(stdout(&["bench", "--signature"], ""), "signature 669d115319b37f4c\n");
}

#[test]
fn the_benchmark_names_its_kernel_and_measures_each_size() {
    let flags = ["--time", "0.001", "--threads", "1", "--weights", "src/engine/rated.weights"];
    let report = stdout(&[&["bench"], &flags[..]].concat(), "");
    let kernel = report.lines().next().unwrap().strip_prefix("kernel in use: ").unwrap();
    let searches = report.lines().filter(|line| line.starts_with(&format!("search, {kernel} ")));
    assert_eq!(searches.filter(|line| line.ends_with('%') || kernel == "portable").count(), 3);
    expect_refusal(&["bench", "--kernel", "mmx"], &format!("this CPU has {kernel}"));
}

#[test]
fn the_completions_and_the_man_page_know_the_subcommands_flags() {
    assert!(stdout(&["completions", "bash"], "").contains("--sgf-dir"));
    let page = stdout(&["man"], "");
    assert!(page.contains("TENGEN MATCH") && page.contains(r"\-\-sgf\-dir") && page.contains(r"\-\-elo"));
}

#[test]
fn a_book_is_the_same_when_resumed_and_only_hard_plays_from_it() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, resumed] = ["whole", "resumed"].map(|name| folder.path().join(name).display().to_string());
    for (file, positions) in [(&whole, "4"), (&resumed, "2"), (&resumed, "4")] {
        stdout(&["book", file, "--positions", positions, "--playouts", "30", "--threads", "1"], "");
    }
    let text = std::fs::read_to_string(&whole).unwrap();
    assert!(text.lines().count() == 4 && text == std::fs::read_to_string(&resumed).unwrap());

    std::fs::write(&whole, "\u{feff}{\"format\":1,\"after\":\"\",\"moves\":[[\"A1\",0.5,9]]}\r\n").unwrap();
    let opens_in_a_corner = |level| {
        let reply = stdout(&["--book", &whole, "--level", level, "--playouts", "30"], "genmove b\n");
        ["= A1", "= A9", "= J1", "= J9"].contains(&reply.trim())
    };
    assert_eq!(["hard", "3000", "medium"].map(opens_in_a_corner), [true, false, false]);

    std::fs::write(&whole, "E5\n").unwrap();
    expect_refusal(&["book", &whole], "line 1: it is not a position of a book");
    assert_eq!(std::fs::read_to_string(&whole).unwrap(), "E5\n");

    std::fs::File::create(&whole).unwrap().set_len(65 << 20).unwrap();
    expect_refusal(&["--book", &whole], "the limit is 64 MiB");
}

#[test]
fn the_built_in_book_gives_way_to_its_flag() {
    let reason = |flags: &[&str]| {
        let mut engine = common::command(&["--time-per-move", "0.01"]);
        String::from_utf8(common::feed(engine.args(flags).env("RUST_LOG", "info"), "genmove b\n").stderr)
            .unwrap()
    };
    assert!(reason(&[]).contains("in the book") && reason(&["--no-book"]).contains("search's choice"));
}

#[test]
fn selfplay_marks_a_share_of_the_positions() {
    let moves_a_mark = |share| {
        let games =
            stdout(&["selfplay", "--size=7", "--positions=60", "--searched=0", "--marked", share], "");
        games.matches(['B', 'W']).count() as f32 / games.matches('?').count() as f32
    };
    assert!(moves_a_mark("0.1") > 2.0 * moves_a_mark("1"));
}
