//! Runs what is in `gtp-tests/`: the suites as gogui-regress does, and the transcripts.

mod common;

use std::path::Path;

use common::{Gtp, SEEDED, files};

/// Sends each command of a file. `expectation` turns a comment into the status and the pattern
/// that the reply before it must have; a command with no such comment must succeed.
fn failures(path: &Path, expectation: impl Fn(&str) -> Option<(char, &str)>) -> Vec<String> {
    let mut engine = Gtp::start(SEEDED, path.parent().unwrap());
    let text = std::fs::read_to_string(path).unwrap();
    let lines: Vec<&str> = text.lines().chain([""]).collect();
    let mut failures = Vec::new();
    for pair in lines.windows(2).filter(|pair| !pair[0].is_empty() && !pair[0].starts_with('#')) {
        let (status, pattern) = expectation(pair[1]).unwrap_or(('=', ".*"));
        let id: String = pair[0].chars().take_while(char::is_ascii_digit).collect();
        let reply = engine.ask(pair[0]);
        if !regex::Regex::new(&format!("(?s)^[{status}]{id} (?:{pattern})$")).unwrap().is_match(&reply) {
            failures.push(format!(
                "{}: {:?} gave {reply:?}, not {status} {pattern}",
                path.display(),
                pair[0]
            ));
        }
    }
    failures
}

fn check(folder: &str, extension: &str, expectation: impl Fn(&str) -> Option<(char, &str)>) {
    let paths = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), extension);
    let failures: Vec<String> = paths.iter().flat_map(|path| failures(path, &expectation)).collect();
    assert!(!paths.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_suites_pass() {
    check("gtp-tests", "tst", |line| {
        let pattern = line.strip_prefix("#? [")?.strip_suffix(']');
        Some(('=', pattern.expect("no suite expects a failure")))
    });
}

#[test]
fn the_transcripts_are_answered_as_written() {
    check("gtp-tests/transcripts", "gtp", |line| {
        let status = line.strip_prefix('#')?.chars().next().filter(|status| "=?".contains(*status))?;
        Some((status, line[2..].trim_start()))
    });
}
