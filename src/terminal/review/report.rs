//! A review's findings in words: printed, and as notes for the record.

use super::{Subject, chart, words};
use crate::records::Note;
use crate::rules::{self, Color, Game, Move, Point, PointMap};
use crate::study::review::{Findings, Mistake, Phase};
use crate::system::printable;
use crate::terminal::language::Language;
use crate::terminal::messages::say;

/// Boards stand side by side if they fit into this many columns.
const WIDTH: usize = 80;

pub struct Report {
    pub subject: Subject,
    pub findings: Findings,
    pub language: Language,
}

/// The place of each point in a line, from 1. Of two moves on one point, the first is shown.
pub fn numbers(line: &[Move]) -> PointMap<Option<u8>> {
    let mut numbers = PointMap::new(None);
    for (mv, number) in line.iter().zip(1..) {
        mv.point().inspect(|&point| _ = numbers[point].get_or_insert(number));
    }
    numbers
}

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

impl Report {
    /// That of a turn in the record.
    pub fn number(&self, index: usize) -> usize {
        index + 1
    }

    pub fn move_name(&self, mv: Move) -> String {
        self.language.move_name(self.subject.stages.last().size(), mv)
    }

    /// The players, the result, and each side's mean loss.
    pub fn summary(&self) -> Vec<String> {
        let (language, info) = (self.language, &self.subject.info);
        // A game at the terminal has the colour for the name of a person.
        let is_named = |color| Language::BOTH.iter().all(|any| any.color(color) != info.players[color]);
        let names = Color::BOTH
            .map(|color| Some(&info.players[color]).filter(|name| !name.is_empty() && is_named(color)));
        let [black, white] = names.map(|name| name.map_or("N.N.".into(), printable));
        let players = names
            .iter()
            .any(Option::is_some)
            .then(|| say!(language, "players", black = black, white = white));
        let result = (!info.result.is_empty())
            .then(|| say!(language, "recorded-result", result = printable(&info.result)));
        let losses = Color::BOTH.map(|color| {
            let mean = |phase| {
                self.findings
                    .mean_loss(color, phase)
                    .map_or("-".into(), |loss| language.number(words::tenths(loss)))
            };
            let ([opening, middle, end], color) = (Phase::ALL.map(Some).map(mean), language.color(color));
            say!(
                language,
                "mean-loss",
                color = color,
                all = mean(None),
                opening = opening,
                middle = middle,
                end = end
            )
        });
        players.into_iter().chain(result).chain(losses).collect()
    }

    pub fn loss(&self, index: usize) -> String {
        let (language, turn) = (self.language, self.findings.turns[index]);
        say!(
            language,
            "loses",
            number = self.number(index),
            color = language.color(turn.color),
            move = self.move_name(turn.played),
            points = words::tenths(turn.loss),
        )
    }

    pub fn better(&self, line: &[Move]) -> String {
        let names: Vec<String> = line.iter().map(|&mv| self.move_name(mv)).collect();
        match &names[1..] {
            [] => say!(self.language, "better-move", move = names[0]),
            rest => say!(self.language, "better-line", move = names[0], rest = rest.join(" ")),
        }
    }

    pub fn causes(&self, mistake: &Mistake) -> Vec<String> {
        let (size, color) = (mistake.before.size(), mistake.before.to_move());
        mistake.causes.iter().map(|cause| words::cause(self.language, size, color, cause)).collect()
    }

    /// How a mistake stands in the game.
    pub fn context(&self, mistake: &Mistake) -> Vec<String> {
        let (language, others) = (self.language, &mistake.episode);
        let episode = others.first().zip(others.last()).map(|(&first, &last)| {
            say!(
                language,
                "episode",
                count = others.len(),
                first = self.number(first),
                last = self.number(last)
            )
        });
        episode.into_iter().chain(mistake.is_decided.then(|| say!(language, "decided"))).collect()
    }

    pub fn sentences(&self, mistake: &Mistake) -> Vec<String> {
        [
            vec![self.loss(mistake.index)],
            self.causes(mistake),
            self.context(mistake),
            vec![self.better(&mistake.line)],
        ]
        .concat()
    }

    fn boards(&self, mistake: &Mistake) -> String {
        let mark = |point: Point| (mistake.line[0] == point.into()).then_some(Note::MARK);
        let (numbers, before) = (numbers(&mistake.line), &mistake.before);
        // Without its moves, the board has no last one to mark.
        let line = rules::draw(&Game::from_board(before.board().clone(), before.komi), |point| {
            numbers[point].map(|number| char::from(b'0' + number))
        });
        side_by_side(&rules::draw(&self.subject.stages.after(mistake.index + 1), mark), &line)
    }

    pub fn text(&self) -> String {
        let (language, mistakes) = (self.language, &self.findings.mistakes);
        let mut parts = vec![
            self.summary().join("\n"),
            say!(language, "course"),
            chart::draw(&self.findings),
            language.text(if mistakes.is_empty() { "no-mistakes" } else { "legend" }),
        ];
        for (rank, mistake) in mistakes.iter().enumerate() {
            parts.push(format!("{}. {}", rank + 1, self.sentences(mistake).join("\n   ")));
            parts.push(self.boards(mistake));
        }
        parts.join("\n\n")
    }

    /// The game gets the summary, every move the lead, and each mistake its sentences, a mark and a variation.
    pub fn notes(&self) -> Vec<Note> {
        let signed = |sentence: String| format!("{}{sentence}", Note::SIGNATURE);
        let plain = |index: usize| Note {
            number: self.number(index),
            comment: vec![signed(words::lead(self.language, self.findings.after(index + 1).value))],
            variation: None,
        };
        let mut notes: Vec<Note> = (0..self.findings.turns.len()).map(plain).collect();
        for mistake in &self.findings.mistakes {
            let (note, color) = (&mut notes[mistake.index], mistake.before.to_move());
            let line = [color, !color].into_iter().cycle().zip(mistake.line.iter().copied());
            note.comment.extend(self.sentences(mistake));
            note.variation = Some((line.collect(), signed(say!(self.language, "variation"))));
        }
        let comment = [vec![signed(say!(self.language, "summary"))], self.summary()].concat();
        notes.push(Note { number: 0, comment, variation: None });
        notes
    }
}
