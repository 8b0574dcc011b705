//! A finished review, with its findings as sentences and as notes for the record.

use super::{Subject, words};
use crate::app::text::{Language, say};
use crate::records::Note;
use crate::rules::{Color, Move, PointMap};
use crate::study::review::{Findings, Mistake, Phase};
use crate::system::printable;

pub struct Report {
    pub subject: Subject,
    pub findings: Findings,
    /// The name of the network that made the review, unless that is the built-in one.
    pub network: Option<String>,
    pub language: Language,
}

/// Numbers the points of a line of moves, from 1. Where two moves fall on one point, the first is
/// shown.
pub fn numbers(line: &[Move]) -> PointMap<Option<u8>> {
    let mut numbers = PointMap::new(None);
    for (mv, number) in line.iter().zip(1..) {
        mv.point().inspect(|&point| _ = numbers[point].get_or_insert(number));
    }
    numbers
}

impl Report {
    /// The number that the record gives to the move with this index.
    pub fn number(&self, index: usize) -> usize {
        index + 1
    }

    pub fn move_name(&self, mv: Move) -> String {
        self.language.move_name(self.subject.stages.last().size(), mv)
    }

    /// The players, the result, and each side's mean loss.
    pub fn summary(&self) -> Vec<String> {
        let (language, info) = (self.language, &self.subject.info);
        // In a stored game, a person's name is just their colour, which is not worth repeating.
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

    /// Says whether the same was at stake in other moves, and whether the game was already decided.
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

    /// The notes to write into the record: the summary at its start, the grade of every move and the lead
    /// after it, and for each mistake its sentences, a mark and a variation.
    pub fn notes(&self) -> Vec<Note> {
        let signed = |sentence: String| format!("{}{sentence}", Note::SIGNATURE);
        let lead = |index: usize| words::lead(self.language, self.findings.after(index + 1).value);
        let plain = |index: usize| Note {
            number: self.number(index),
            comment: vec![signed(format!("{} {}", self.grade(index), lead(index)))],
            variation: None,
        };
        let mut notes: Vec<Note> = (0..self.findings.turns.len()).map(plain).collect();
        for mistake in &self.findings.mistakes {
            let (note, color) = (&mut notes[mistake.index], mistake.before.to_move());
            let line = [color, !color].into_iter().cycle().zip(mistake.line.iter().copied());
            note.comment.extend(self.sentences(mistake));
            note.variation = Some((line.collect(), signed(say!(self.language, "variation"))));
        }
        for find in &self.findings.finds {
            notes[find.index].comment.push(self.praise(find));
        }
        let mut comment = [vec![signed(say!(self.language, "summary"))], self.summary()].concat();
        comment.extend(Color::BOTH.map(|color| self.grades(color)).into_iter().chain([self.judged_by()]));
        notes.push(Note { number: 0, comment, variation: None });
        notes
    }
}
