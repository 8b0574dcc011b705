//! A review's findings in words, as notes for the record, and as JSON.

use serde_json::{Value, json};

use super::chart;
use crate::review::{Cause, Findings, Mistake, Turn};
use crate::rules::{self, Game};
use crate::sgf::Note;
use crate::terminal::language::Language;
use crate::terminal::text;

pub struct Report {
    pub game: Game,
    pub findings: Findings,
    /// The moves of the record before its last set-up, which count only in the numbering.
    pub skipped: usize,
    pub language: Language,
}

fn rounded(number: f32, steps: f64) -> f64 {
    (f64::from(number) * steps).round() / steps
}

/// Every line that [`Report::notes`] can write. A later review replaces only lines that are listed here,
/// so a sentence that is reworded must stay in its old form too.
pub fn wording() -> Vec<String> {
    let sentences = [
        text::LOSES,
        text::LEFT_IN_ATARI,
        text::MISSED_CAPTURE,
        text::SELF_ATARI,
        text::FILLED_EYE,
        text::PASSED_EARLY,
        text::BETTER,
        text::BETTER_AND_THEN,
        text::VARIATION,
    ];
    let leads = [text::LEADS.en, text::LEADS.de].map(|lead| format!("{}{lead}", Note::SIGNATURE));
    sentences.iter().flat_map(|phrase| [phrase.en, phrase.de]).map(String::from).chain(leads).collect()
}

impl Report {
    fn number(&self, index: usize) -> usize {
        self.skipped + index + 1
    }

    fn points(&self, points: f32) -> String {
        self.language.number(rounded(points, 10.0) as f32)
    }

    fn lead(&self, turn: &Turn) -> String {
        let leader = if turn.value.lead > 0.0 { rules::Color::Black } else { rules::Color::White };
        self.language.fill(&text::LEADS, &[&self.language.color(leader), &self.points(turn.value.lead.abs())])
    }

    /// The loss, its causes, and what was better.
    pub fn sentences(&self, mistake: &Mistake) -> Vec<String> {
        let (language, size, turn) = (self.language, self.game.size(), &self.findings.turns[mistake.index]);
        let name = |mv: &rules::Move| language.move_name(size, *mv);
        let loss = language.fill(
            &text::LOSES,
            &[
                &self.number(mistake.index),
                &language.color(turn.color),
                &name(&turn.played),
                &self.points(turn.loss),
            ],
        );
        let causes = mistake.causes.iter().map(|cause| match *cause {
            Cause::LeftInAtari(stone) => language.fill(&text::LEFT_IN_ATARI, &[&size.name(stone)]),
            Cause::MissedCapture(stone) => language.fill(&text::MISSED_CAPTURE, &[&size.name(stone)]),
            Cause::SelfAtari => language.say(&text::SELF_ATARI),
            Cause::FilledEye => language.say(&text::FILLED_EYE),
            Cause::PassedEarly => language.say(&text::PASSED_EARLY),
        });
        let line: Vec<String> = mistake.line.iter().map(name).collect();
        let better = match &line[1..] {
            [] => language.fill(&text::BETTER, &[&line[0]]),
            rest => language.fill(&text::BETTER_AND_THEN, &[&line[0], &rest.join(" ")]),
        };
        [loss].into_iter().chain(causes).chain([better]).collect()
    }

    pub fn text(&self) -> String {
        let Findings { mistakes, .. } = &self.findings;
        let mut parts = vec![self.language.say(&text::COURSE), chart::draw(&self.findings, self.skipped)];
        parts.push(self.language.say(if mistakes.is_empty() { &text::NO_MISTAKES } else { &text::LEGEND }));
        for (rank, mistake) in mistakes.iter().enumerate() {
            parts.push(format!("{}. {}", rank + 1, self.sentences(mistake).join("\n   ")));
            parts.push(rules::draw(&mistake.game, |point| {
                (mistake.line[0] == point.into()).then_some(Note::MARK)
            }));
        }
        parts.join("\n\n")
    }

    /// Every move gets the lead, and each mistake its sentences, a mark and a variation.
    pub fn notes(&self) -> Vec<Note> {
        let plain = |(index, turn)| Note {
            number: self.number(index),
            comment: vec![format!("{}{}", Note::SIGNATURE, self.lead(turn))],
            variation: None,
        };
        let mut notes: Vec<Note> = self.findings.turns.iter().enumerate().map(plain).collect();
        for mistake in &self.findings.mistakes {
            let (note, color) = (&mut notes[mistake.index], self.findings.turns[mistake.index].color);
            let line = [color, !color].into_iter().cycle().zip(mistake.line.iter().copied());
            note.comment.extend(self.sentences(mistake));
            note.variation = Some((line.collect(), self.language.say(&text::VARIATION)));
        }
        notes
    }

    /// docs/terminal.md lists the fields. Scripts rely on them: add, but never change.
    pub fn json(&self) -> Value {
        let (size, Findings { turns, mistakes }) = (self.game.size(), &self.findings);
        let turn = |index: usize| {
            let Turn { color, played, value, loss } = turns[index];
            json!({
                "number": self.number(index),
                "color": color.name(),
                "move": size.name(played),
                "points_lost": rounded(loss, 10.0),
                "black_lead": rounded(value.lead, 10.0),
                "black_win_rate": rounded(value.win, 1000.0),
            })
        };
        let cause = |cause: &Cause| match cause {
            Cause::LeftInAtari(_) => "left_in_atari",
            Cause::MissedCapture(_) => "missed_capture",
            Cause::SelfAtari => "self_atari",
            Cause::FilledEye => "filled_own_eye",
            Cause::PassedEarly => "passed_with_points_open",
        };
        let mistake = |mistake: &Mistake| {
            let mut fields = turn(mistake.index);
            fields["better"] = size.name(mistake.line[0]).into();
            fields["continuation"] = mistake.line[1..].iter().map(|&mv| size.name(mv)).collect();
            fields["causes"] = mistake.causes.iter().map(cause).collect();
            fields["text"] = self.sentences(mistake).join(" ").into();
            fields
        };
        json!({
            "size": size.lines(),
            "komi": self.game.komi.points(),
            "rules": self.game.rules.name,
            "moves": (0..turns.len()).map(turn).collect::<Value>(),
            "mistakes": mistakes.iter().map(mistake).collect::<Value>(),
        })
    }
}
