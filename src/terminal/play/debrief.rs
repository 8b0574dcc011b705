//! The review of the game that has just ended.

use super::Table;
use crate::search::Observer;
use crate::study::review::{Focus, MAX_MOVES};
use crate::terminal::games;
use crate::terminal::input::Input;
use crate::terminal::messages::say;
use crate::terminal::review::{Explorer, MISTAKES_EXPLORED, Pending, Subject};
use crate::terminal::scene::View;

pub enum Debrief {
    Running(Box<Pending>),
    Exploring(Box<Explorer>),
}

impl Table {
    pub(super) fn can_review(&self) -> bool {
        (1..=MAX_MOVES).contains(&self.engine.game().moves().len())
    }

    /// Against the computer, only the person's mistakes are of interest.
    pub(super) fn start_review(&mut self) {
        let subject = Subject {
            stages: self.engine.game().clone().into(),
            info: games::info(&self.saved(self.result.clone()), self.language),
            focus: Focus { mistakes: MISTAKES_EXPLORED, color: self.computer.map(|color| !color) },
        };
        match Pending::new(subject, &self.engine, self.language) {
            Ok(pending) => self.debrief = Some(Debrief::Running(pending.into())),
            Err(cause) => return self.news.push(cause),
        }
        if !self.full_screen {
            self.news.push(say!(self.language, "reviewing", percent = 0));
        }
    }

    pub(super) fn advance_review(&mut self, observer: &mut dyn Observer) {
        let pending = match &mut self.debrief {
            Some(Debrief::Running(pending)) => pending,
            Some(Debrief::Exploring(explorer)) => return explorer.think(&mut self.engine, observer),
            None => return,
        };
        let fifths_before = pending.percent_done() / 20;
        let Some(report) = pending.step(observer) else {
            let fifths = pending.percent_done() / 20;
            if !self.full_screen && fifths > fifths_before {
                self.news.push(say!(self.language, "reviewing", percent = 20 * fifths));
            }
            return;
        };
        if let Some(computer) = self.computer {
            report.keep(&mut self.store, &self.slot, !computer);
        }
        self.news.extend((!self.full_screen).then(|| report.text()));
        self.debrief = Some(Debrief::Exploring(Explorer::new(report, true).into()));
    }

    pub(super) fn handle_in_review(&mut self, input: Input) {
        match (&mut self.debrief, input) {
            (_, Input::New) => self.new_game(),
            (Some(Debrief::Exploring(explorer)), _) => explorer.handle(input),
            _ => self.news.push(say!(self.language, "not-now")),
        }
    }

    pub(super) fn describe_review(&self, debrief: &Debrief) -> View {
        match debrief {
            Debrief::Running(pending) => View {
                prompt: say!(self.language, "reviewing", percent = pending.percent_done()),
                actions: vec![Input::Quit],
                ..View::new(say!(self.language, "title-review"), pending.subject.stages.last().clone())
            },
            Debrief::Exploring(explorer) => explorer.view(),
        }
    }
}
