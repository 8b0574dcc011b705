//! The review of the game that has just ended.

use super::GameScene;
use crate::app::action::Action;
use crate::app::explore::Explorer;
use crate::app::games::{self, Which};
use crate::app::review::{MISTAKES_EXPLORED, Pending, Source, Subject};
use crate::search::Observer;
use crate::study::review::{Focus, MAX_MOVES};

impl GameScene {
    pub(super) fn can_review(&self) -> bool {
        (1..=MAX_MOVES).contains(&self.engine.game().moves().len())
    }

    /// In a game against the computer, the review looks only for the user's mistakes.
    pub(super) fn start_review(&mut self) {
        let subject = Subject {
            comments: Default::default(),
            stages: self.engine.game().clone().into(),
            info: games::info(&self.saved(), self.language),
            focus: Focus { mistakes: MISTAKES_EXPLORED, color: self.computer.map(|color| !color) },
        };
        match Pending::new(subject, &self.engine, self.language) {
            Ok(pending) => {
                self.explorer.insert(Explorer::running(pending, self.language).into()).offers_new = true
            }
            Err(cause) => self.news.push(cause),
        }
    }

    pub(super) fn advance_review(&mut self, observer: &mut dyn Observer) {
        let finished = self.explorer.as_mut().and_then(|explorer| explorer.think(&mut self.engine, observer));
        if let (Some(report), Some(computer)) = (finished, self.computer) {
            report.keep(&mut self.store, &self.slot, !computer);
        }
    }

    pub(super) fn handle_in_review(&mut self, action: Action) {
        let Some(explorer) = &mut self.explorer else { return };
        match action {
            Action::New => self.new_game(),
            Action::Keep => {
                match Source::stored(Which::Number(self.slot.number), &mut self.store, self.language) {
                    Ok(mut source) => explorer.keep(&mut source, &mut self.store),
                    Err(_) => self.tell("keep-no-folder"),
                }
            }
            _ => explorer.handle(action),
        }
    }
}
