//! The review of the game that has just ended: first computing it, then exploring it.

use super::GameScene;
use crate::app::action::Action;
use crate::app::explore::Explorer;
use crate::app::games;
use crate::app::review::{MISTAKES_EXPLORED, Pending, Subject};
use crate::app::text::say;
use crate::app::view::View;
use crate::search::Observer;
use crate::study::review::{Focus, MAX_MOVES};

pub enum Debrief {
    Running(Box<Pending>),
    Exploring(Box<Explorer>),
}

impl GameScene {
    pub(super) fn can_review(&self) -> bool {
        (1..=MAX_MOVES).contains(&self.engine.game().moves().len())
    }

    /// In a game against the computer, the review looks only for the user's mistakes.
    pub(super) fn start_review(&mut self) {
        let subject = Subject {
            stages: self.engine.game().clone().into(),
            info: games::info(&self.saved(), self.language),
            focus: Focus { mistakes: MISTAKES_EXPLORED, color: self.computer.map(|color| !color) },
        };
        match Pending::new(subject, &self.engine, self.language) {
            Ok(pending) => self.debrief = Some(Debrief::Running(pending.into())),
            Err(cause) => self.news.push(cause),
        }
    }

    pub(super) fn advance_review(&mut self, observer: &mut dyn Observer) {
        let pending = match &mut self.debrief {
            Some(Debrief::Running(pending)) => pending,
            Some(Debrief::Exploring(explorer)) => return explorer.think(&mut self.engine, observer),
            None => return,
        };
        let Some(report) = pending.step(observer) else { return };
        if let Some(computer) = self.computer {
            report.keep(&mut self.store, &self.slot, !computer);
        }
        self.debrief = Some(Debrief::Exploring(Explorer::new(report, true).into()));
    }

    pub(super) fn handle_in_review(&mut self, action: Action) {
        match (&mut self.debrief, action) {
            (_, Action::New) => self.new_game(),
            (Some(Debrief::Exploring(explorer)), _) => explorer.handle(action),
            _ => self.news.push(say!(self.language, "not-now")),
        }
    }

    pub(super) fn describe_review(&self, debrief: &Debrief) -> View {
        match debrief {
            Debrief::Running(pending) => View {
                prompt: say!(self.language, "reviewing", percent = pending.percent_done()),
                actions: vec![Action::Quit],
                review_progress: Some(pending.percent_done()),
                ..View::new(say!(self.language, "title-review"), pending.subject.stages.last().clone())
            },
            Debrief::Exploring(explorer) => explorer.view(),
        }
    }
}
