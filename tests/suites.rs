//! Runs what is in `gtp-tests/`: the suites as gogui-regress does, and the transcripts.

mod common;

use std::collections::HashSet;
use std::path::Path;

use common::{Gtp, SEEDED, files};
use regex::Regex;

/// A suite with this line is also run turned, mirrored and with the colours swapped. Each of its
/// cases must then stand alone, from its `boardsize` on.
const IN_EVERY_ORIENTATION: &str = "# Holds in every orientation.";
/// For the suites that are run sixteen times.
const BRIEF: &[&str] = &["--seed", "1", "--threads", "1", "--playouts", "20"];
const COLUMNS: &str = "ABCDEFGHJKLMNOPQRST";

/// One of the sixteen ways to show a case to the engine. The number 0 shows it as written.
#[derive(Clone, Copy, Debug)]
struct Orientation {
    number: u8,
    /// The size of the board as written.
    columns: usize,
    rows: usize,
}

/// The row from the top, and the column, on a board of so many rows.
fn place(vertex: &str, rows: usize) -> Option<(usize, usize)> {
    let (letter, number) = vertex.split_at_checked(1)?;
    Some((rows.checked_sub(number.parse().ok()?)?, COLUMNS.find(&letter.to_uppercase())?))
}

fn name((row, column): (usize, usize), rows: usize) -> String {
    format!("{}{}", &COLUMNS[column..=column], rows - row)
}

impl Orientation {
    fn swaps_colors(self) -> bool {
        self.number & 8 != 0
    }

    /// The columns and the rows of the board that the engine is shown.
    fn shown(self) -> (usize, usize) {
        if self.number & 4 == 0 { (self.columns, self.rows) } else { (self.rows, self.columns) }
    }

    fn turn(self, (row, column): (usize, usize)) -> (usize, usize) {
        let mirror =
            |at: usize, lines: usize, bit: u8| if self.number & bit == 0 { at } else { lines - 1 - at };
        let (row, column) = (mirror(row, self.rows, 1), mirror(column, self.columns, 2));
        if self.number & 4 == 0 { (row, column) } else { (column, row) }
    }

    /// Swaps the colour that a word names, or that wins in a score.
    fn recolor(self, word: &str) -> String {
        let pairs =
            [("b", "w"), ("B", "W"), ("black", "white")].into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        let (color, margin) = word.split_at(word.find('+').unwrap_or(word.len()));
        let swapped = pairs.filter(|_| self.swaps_colors()).find(|&(from, _)| from == color);
        format!("{}{margin}", swapped.map_or(color, |(_, to)| to))
    }

    fn command(self, line: &str) -> String {
        if let Some(komi) = line.strip_prefix("komi ").filter(|_| self.swaps_colors()) {
            return format!("komi {}", -komi.parse::<f32>().unwrap());
        }
        let (columns, rows) = self.shown();
        if line.starts_with("boardsize ") {
            return format!("boardsize {columns} {rows}");
        }
        let word =
            |word| place(word, self.rows).map_or_else(|| self.recolor(word), |at| name(self.turn(at), rows));
        line.split(' ').map(word).collect::<Vec<_>>().join(" ")
    }

    /// The reply as it would read for the case as written: lists of stones are in reading order.
    fn reply(self, reply: &str) -> String {
        let Some((status, text)) = reply.split_once(' ').filter(|_| self.number != 0) else {
            return reply.into();
        };
        let turn_back = |word: &str| {
            let mut places = (0..self.columns * self.rows).map(|at| (at / self.columns, at % self.columns));
            let at = places.find(|&at| Some(self.turn(at)) == place(word, self.shown().1));
            (at, at.map_or_else(|| self.recolor(word), |at| name(at, self.rows)))
        };
        let mut lines: Vec<Vec<_>> =
            text.lines().map(|line| line.split(' ').map(turn_back).collect()).collect();
        lines.iter_mut().for_each(|words| words.sort());
        lines.sort();
        let join =
            |words: Vec<(_, String)>| words.into_iter().map(|(_, word)| word).collect::<Vec<_>>().join(" ");
        format!("{status} {}", lines.into_iter().map(join).collect::<Vec<_>>().join("\n"))
    }
}

/// Sends each command of a file. `expectation` turns a comment into the status and the pattern
/// that the reply before it must have, or must not have after a `!`. A command with no such comment
/// must succeed.
fn failures(path: &Path, brief: &[&str], expectation: impl Fn(&str) -> Option<(char, &str)>) -> Vec<String> {
    let text = std::fs::read_to_string(path).unwrap();
    let lines: Vec<&str> = text.lines().chain([""]).collect();
    let steps: Vec<_> =
        lines.windows(2).filter(|pair| !pair[0].is_empty() && !pair[0].starts_with('#')).collect();
    let orientations = if lines.contains(&IN_EVERY_ORIENTATION) { 16 } else { 1 };
    let mut engine = Gtp::start(if orientations == 1 { SEEDED } else { brief }, path.parent().unwrap());
    let mut failures = Vec::new();
    for case in steps.chunk_by(|_, next| !next[0].starts_with("boardsize ")) {
        let size = case[0][0].strip_prefix("boardsize ").unwrap_or("9");
        let sides = size.split_once(' ').unwrap_or((size, size));
        let [columns, rows] = [sides.0, sides.1].map(|side| side.parse().unwrap_or(9));
        for orientation in (0..orientations).map(|number| Orientation { number, columns, rows }) {
            for pair in case {
                let (status, pattern) = expectation(pair[1]).unwrap_or(('=', ".*"));
                let id: String = pair[0].chars().take_while(char::is_ascii_digit).collect();
                let command =
                    if orientation.number == 0 { pair[0].into() } else { orientation.command(pair[0]) };
                let reply = orientation.reply(&engine.ask(&command));
                let matches = |pattern| Regex::new(&format!("(?s)^(?:{pattern})$")).unwrap();
                let is_right =
                    reply.strip_prefix(&format!("{status}{id} ")).is_some_and(|text| {
                        match pattern.strip_prefix('!') {
                            Some(forbidden) => !matches(forbidden).is_match(text),
                            None => pattern == ".*" || matches(pattern).is_match(text),
                        }
                    });
                if !is_right {
                    let (path, number) = (path.display(), orientation.number);
                    failures.push(format!(
                        "{path}, orientation {number}: {:?} gave {reply:?}, not {status} {pattern}",
                        pair[0]
                    ));
                }
            }
        }
    }
    failures
}

fn check(folder: &str, extension: &str, brief: &[&str], expectation: impl Fn(&str) -> Option<(char, &str)>) {
    let paths = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), extension);
    let failures: Vec<String> = paths.iter().flat_map(|path| failures(path, brief, &expectation)).collect();
    assert!(!paths.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}

fn as_in_a_suite(line: &str) -> Option<(char, &str)> {
    let pattern = line.strip_prefix("#? [")?.strip_suffix(']');
    Some(('=', pattern.expect("no suite expects a failure")))
}

#[test]
fn the_suites_pass() {
    check("gtp-tests", "tst", BRIEF, as_in_a_suite);
}

#[test]
fn ladders_and_races_are_seen_on_large_boards() {
    check("gtp-tests/large", "tst", BRIEF, as_in_a_suite);
}

#[test]
#[ignore = "takes minutes"]
fn ladders_and_races_are_still_seen_after_a_longer_search() {
    check("gtp-tests/large", "tst", &["--seed", "1", "--threads", "1", "--playouts", "1000"], as_in_a_suite);
}

#[test]
fn the_transcripts_are_answered_as_written() {
    check("gtp-tests/transcripts", "gtp", BRIEF, |line| {
        let status = line.strip_prefix('#')?.chars().next().filter(|status| "=?".contains(*status))?;
        Some((status, line[2..].trim_start()))
    });
}

#[test]
fn the_sixteen_orientations_differ_and_replies_are_turned_back() {
    let orientations = (0..16).map(|number| Orientation { number, columns: 9, rows: 9 });
    let commands: HashSet<_> = orientations.map(|orientation| orientation.command("play b B1")).collect();
    assert_eq!(commands.len(), 16);
    let turned = Orientation { number: 13, columns: 9, rows: 9 };
    assert_eq!([turned.command("1 play w A2"), turned.command("komi 7.5")], ["1 play b B9", "komi -7.5"]);
    assert_eq!([turned.reply("=1 B9 C9\nJ1"), turned.reply("= B+0.5")], ["=1 J9\nA3 A2", "= W+0.5"]);
}
