//! `--model` and `TENGEN_MODEL`: which network runs, and what a bad file does.

mod common;

use std::fs;
use std::process::{Command, Output};

use common::{run, stdout};
use tempfile::tempdir;

const MODEL: &str = "tests/fixtures/katago-small.bin.gz";
const WEIGHTS: &str = "src/engine/rated.weights";

fn with_variable(value: &str, arguments: &[&str]) -> Output {
    common::feed(common::command(arguments).env("TENGEN_MODEL", value), "kata-raw-nn 0\n")
}

#[test]
fn either_flag_overrules_the_variable_and_they_exclude_each_other() {
    let answer = |value, arguments: &[&str]| common::success(with_variable(value, arguments));
    let (built_in, model) = (answer("", &[]), answer("", &["--model", MODEL]));
    assert_ne!(built_in, model);
    assert_eq!(answer(MODEL, &[]), model);
    assert_eq!(answer("no-such-file", &["--model", MODEL]), model);
    assert_eq!(answer("no-such-file", &["--model", "built-in"]), built_in);
    assert_eq!(answer("no-such-file", &["--weights", WEIGHTS]), answer("", &["--weights", WEIGHTS]));
    assert_eq!(with_variable("", &["--model", MODEL, "--weights", WEIGHTS]).status.code(), Some(2));
}

#[test]
fn a_bad_file_ends_every_subcommand_with_its_cause_and_no_move() {
    let folder = tempdir().unwrap();
    let (cut, home) = (folder.path().join("cut.bin.gz"), folder.path().to_str().unwrap());
    fs::write(&cut, &fs::read(MODEL).unwrap()[..2000]).unwrap();
    let mut commands = vec![vec![], vec!["gtp"], vec!["analysis"], vec!["bench"]];
    if cfg!(feature = "terminal") {
        commands.push(vec!["play", "--lang", "en", "--data-dir", home]);
    }
    for (file, cause) in
        [(cut.to_str().unwrap(), "cut off"), ("Cargo.toml", "not one of"), ("no-such-file", "no-such-file")]
    {
        // The engine reports the file also if no command has needed it.
        for (command, input) in commands.iter().flat_map(|command| [(command, "genmove b\n"), (command, "")])
        {
            let output = run(&[command, &["--model", file][..]].concat(), input);
            let stderr = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.code() == Some(1) && stderr.contains(cause), "{command:?}: {stderr}");
            assert!(output.stdout.is_empty(), "{command:?}");
        }
    }
}

/// The model is a named pipe, so it cannot finish loading before the test writes to it.
#[cfg(unix)]
#[test]
fn commands_that_need_no_network_are_answered_while_the_model_loads() {
    let folder = tempdir().unwrap();
    assert!(Command::new("mkfifo").arg(folder.path().join("slow")).status().unwrap().success());
    let mut engine = common::Gtp::start(&["--model", "slow", "--playouts", "2"], folder.path());
    assert!(engine.ask("name").contains("tengen") && engine.ask("list_commands").contains("genmove"));
    fs::write(folder.path().join("slow"), fs::read(MODEL).unwrap()).unwrap();
    assert!(engine.ask("genmove b").starts_with('='));
}

#[test]
fn the_benchmark_measures_the_model() {
    let table = stdout(&["bench", "--model", MODEL, "--time", "0.001", "--threads", "2"], "");
    assert_eq!(table.matches("search, visits").count(), 6, "{table}");
}

/// The fixtures are reviews in versions 1 and 2, which must open in every later release.
#[cfg(feature = "terminal")]
#[test]
fn a_stored_review_names_its_network_and_is_compared_only_with_its_like() {
    const EARLIER: &str = "2026-12-27T074500000Z-5a1c";
    const LATER: &str = "2026-12-28T074500000Z-5a1c";
    let folder = tempdir().unwrap();
    let (games, home) = (folder.path().join("games"), folder.path().to_str().unwrap());
    fs::create_dir(&games).unwrap();
    let game = fs::read_to_string(format!("tests/fixtures/review-1/{EARLIER}.json")).unwrap();
    for (name, version) in [(EARLIER, 1), (LATER, 2)] {
        let review = format!("{name}.review");
        fs::write(
            games.join(format!("{name}.json")),
            game.replace("null", r#"{"outcome": "W+R", "points": 0}"#),
        )
        .unwrap();
        fs::copy(format!("tests/fixtures/review-{version}/{review}"), games.join(review)).unwrap();
    }
    let tengen = |words: &[&str]| stdout(&[words, &["--lang", "en", "--data-dir", home]].concat(), "");
    let trend = || tengen(&["stats"]).lines().find(|line| line.contains("lost per move")).unwrap().to_owned();
    assert!(trend().contains("7.3") && !trend().contains("5.8"), "{}", trend());

    let network_after_review = |model| {
        tengen(&["review", "--playouts", "2", "--model", model]);
        let review = fs::read(games.join(format!("{LATER}.review"))).unwrap();
        serde_json::from_slice::<serde_json::Value>(&review).unwrap()["network"].clone()
    };
    assert!(network_after_review(MODEL).is_string() && !trend().contains("5.8"));
    assert!(network_after_review("built-in").is_null() && trend().contains("5.8"), "{}", trend());
}

#[test]
fn the_benchmark_runs_on_the_kernel_that_the_variable_names() {
    let mut command = std::process::Command::new(common::BINARY);
    command.args(["bench", "--time", "0.001", "--threads", "1", "--weights", WEIGHTS]);
    let output = command.env("TENGEN_KERNEL", "portable").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && text.starts_with("kernel in use: portable"), "{text}");
}
