//! Lays out a review as text to print: the summary, a chart, the grades, and two boards for each mistake.

use super::{chart, grades};
use crate::app::review::{Report, numbers};
use crate::app::text::say;
use crate::records::Note;
use crate::rules::{self, Game, Point};
use crate::study::review::Mistake;

/// Boards stand side by side if they fit into this many columns.
const WIDTH: usize = 80;

fn side_by_side(left: &str, right: &str) -> String {
    let width = left.lines().map(str::len).max().unwrap_or(0) + 4;
    if 2 * width > WIDTH {
        return format!("{left}\n\n{right}");
    }
    left.lines()
        .zip(right.lines())
        .map(|(left, right)| format!("{left:width$}{right}"))
        .collect::<Vec<_>>()
        .join("\n")
}

/// Draws the position after a mistake, and beside it the better line.
fn boards(report: &Report, mistake: &Mistake) -> String {
    let mark = |point: Point| (mistake.line[0] == point.into()).then_some(Note::MARK);
    let (numbers, before) = (numbers(&mistake.line), &mistake.before);
    // The game is rebuilt from the board alone, so that no last move is marked on it.
    let line = rules::draw(&Game::from_board(before.board().clone(), before.komi), |point| {
        numbers[point].map(|number| char::from(b'0' + number))
    });
    side_by_side(&rules::draw(&report.subject.stages.after(mistake.index + 1), mark), &line)
}

pub fn text(report: &Report) -> String {
    let (language, mistakes) = (report.language, &report.findings.mistakes);
    let mut parts = vec![
        [report.summary(), vec![report.judged_by()]].concat().join("\n"),
        say!(language, "course"),
        chart::draw(&report.findings),
        grades::table(report),
    ];
    let praise: Vec<String> = report.findings.finds.iter().map(|find| report.praise(find)).collect();
    parts.extend((!praise.is_empty()).then(|| praise.join("\n")));
    parts.push(language.text(if mistakes.is_empty() { "no-mistakes" } else { "legend" }));
    for (rank, mistake) in mistakes.iter().enumerate() {
        parts.push(format!("{}. {}", rank + 1, report.sentences(mistake).join("\n   ")));
        parts.push(boards(report, mistake));
    }
    parts.join("\n\n")
}
