//! The review of any record or stored game, as a scene of its own.

use std::sync::Arc;

use super::Explorer;
use crate::app::action::Action;
use crate::app::games::Which;
use crate::app::review::{MISTAKES_EXPLORED, Pending, Report, Source, Subject};
use crate::app::scene::Scene;
use crate::app::store::Store;
use crate::app::text::Language;
use crate::app::view::View;
use crate::engine::Engine;
use crate::search::Observer;
use crate::study::review::Focus;

/// It can be stepped through while the review is computed, and stores the review once that is done. The
/// errors of its constructors are messages for the user.
pub struct ReviewScene {
    explorer: Explorer,
    source: Source,
    engine: Engine,
    store: Store,
}

impl ReviewScene {
    /// Reviews the `subject` that has been read from the `source`.
    pub fn new(
        source: Source,
        subject: Subject,
        engine: Engine,
        store: Store,
        language: Language,
    ) -> Result<Self, String> {
        let pending = Pending::new(subject, &engine, language).map_err(|cause| source.refusal(cause))?;
        Ok(Self { explorer: Explorer::running(pending, language), source, engine, store })
    }

    /// Reviews a stored game. If the user had a side in it, it looks for that side's mistakes.
    pub fn stored(
        which: Which,
        engine: Engine,
        mut store: Store,
        language: Language,
    ) -> Result<Self, String> {
        let source = Source::stored(which, &mut store, language)?;
        let subject = source.subject(None, Focus { mistakes: MISTAKES_EXPLORED, color: source.player })?;
        Self::new(source, subject, engine, store, language)
    }

    /// Opens a review of the `source` that has been computed and stored already.
    pub fn finished(source: Source, report: Arc<Report>, engine: Engine, store: Store) -> Self {
        Self { explorer: Explorer::new(report), source, engine, store }
    }

    /// The review, once it is done.
    pub fn report(&self) -> Option<&Report> {
        self.explorer.finished().map(|report| &**report)
    }
}

impl Scene for ReviewScene {
    fn view(&self) -> View {
        self.explorer.view()
    }

    fn take_news(&mut self) -> Vec<String> {
        [self.store.take_warnings(), self.explorer.take_news()].concat()
    }

    fn handle(&mut self, action: Action) {
        match action {
            Action::Keep => self.explorer.keep(&mut self.source, &mut self.store),
            _ => self.explorer.handle(action),
        }
    }

    fn is_busy(&self) -> bool {
        self.explorer.is_busy()
    }

    fn think(&mut self, observer: &mut dyn Observer) {
        if let Some(report) = self.explorer.think(&mut self.engine, observer) {
            self.source.keep(&report, &mut self.store);
        }
    }
}
