//! The review of the game that has just ended.

use super::Table;
use crate::review::{Focus, Reviewer};
use crate::search::Observer;
use crate::terminal::input::Input;
use crate::terminal::review::{MISTAKES, Report};
use crate::terminal::scene::{Mark, View};
use crate::terminal::text;

pub enum Debrief {
    Running(Reviewer),
    /// With the mistake that is on the screen.
    Showing(Report, usize),
}

impl Table {
    /// Against the computer, only the person's mistakes are of interest.
    pub(super) fn start_review(&mut self) {
        let focus = Focus { mistakes: MISTAKES, color: self.computer.map(|color| !color) };
        self.debrief = Reviewer::new(self.engine.game(), focus).ok().map(Debrief::Running);
        if !self.full_screen {
            self.tell(&text::REVIEWING, &[&0]);
        }
    }

    pub(super) fn advance_review(&mut self, observer: &mut dyn Observer) {
        let Some(Debrief::Running(reviewer)) = &mut self.debrief else { return };
        let fifths_before = reviewer.percent_done() / 20;
        reviewer.step(&mut self.engine, observer);
        if !reviewer.is_done() {
            let fifths = reviewer.percent_done() / 20;
            if !self.full_screen && fifths > fifths_before {
                self.tell(&text::REVIEWING, &[&(20 * fifths)]);
            }
            return;
        }
        let (game, findings) = (self.engine.game().clone(), reviewer.findings());
        let report = Report { game, findings, skipped: 0, language: self.language };
        self.debrief = None;
        if !self.full_screen {
            self.news.push(report.text());
        } else if report.findings.mistakes.is_empty() {
            self.tell(&text::NO_MISTAKES, &[]);
        } else {
            self.debrief = Some(Debrief::Showing(report, 0));
        }
    }

    pub(super) fn turn_page(&mut self, input: Input) {
        match (&mut self.debrief, input) {
            (Some(Debrief::Showing(report, page)), Input::Next)
                if *page + 1 < report.findings.mistakes.len() =>
            {
                *page += 1
            }
            (_, Input::Next) => self.debrief = None,
            (_, Input::New) => self.new_game(),
            _ => self.tell(&text::NOT_NOW, &[]),
        }
    }

    pub(super) fn describe_review(&self, debrief: &Debrief) -> View {
        let language = self.language;
        match debrief {
            Debrief::Running(reviewer) => View {
                prompt: language.fill(&text::REVIEWING, &[&reviewer.percent_done()]),
                actions: vec![Input::Quit],
                ..View::new(language.say(&text::TITLE_REVIEW), self.engine.game().clone())
            },
            Debrief::Showing(report, page) => {
                let mistakes = &report.findings.mistakes;
                let title =
                    format!("{} ({}/{})", language.say(&text::TITLE_REVIEW), page + 1, mistakes.len());
                let mut view = View::new(title, mistakes[*page].game.clone());
                if let Some(better) = mistakes[*page].line[0].point() {
                    view.marks[better] = Some(Mark::Hint);
                }
                view.status = report.sentences(&mistakes[*page]);
                view.prompt = view.status.remove(0);
                view.status.extend([String::new(), language.say(&text::PRESS_ENTER)]);
                View { actions: vec![Input::Next, Input::New, Input::Quit], ..view }
            }
        }
    }
}
