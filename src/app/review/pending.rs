//! A review while it is being computed.

use super::{Report, Subject};
use crate::app::text::{Language, say};
use crate::engine::{Engine, Networks};
use crate::search::Observer;
use crate::study::review::{Appraiser, MAX_MOVES, Reviewer, Unfit};

/// How far the review of one of several games has got.
#[derive(Clone, Copy, PartialEq)]
pub struct Progress {
    /// The number of the game, from 1 to `games`.
    pub game: usize,
    pub games: usize,
    pub percent: usize,
}

pub struct Pending {
    pub subject: Subject,
    reviewer: Reviewer,
    appraiser: Appraiser,
    language: Language,
}

/// Starts the search that judges moves for reviews, warnings and problems. The error is a message for
/// the user.
pub fn appraiser(engine: &Engine, language: Language) -> Result<Appraiser, String> {
    Appraiser::new(engine).map_err(|error| language.start_error(&error))
}

impl Pending {
    pub fn new(subject: Subject, engine: &Engine, language: Language) -> Result<Self, String> {
        let reviewer =
            Reviewer::new(&subject.stages, subject.focus, &engine.resources().networks).map_err(|unfit| {
                match unfit {
                    Unfit::NoMoves => say!(language, "review-no-moves"),
                    Unfit::TooLong => say!(language, "review-too-long", most = MAX_MOVES),
                }
            })?;
        Ok(Self { subject, reviewer, appraiser: appraiser(engine, language)?, language })
    }

    pub fn percent_done(&self) -> usize {
        self.reviewer.percent_done()
    }

    /// Black's lead at the start and after each move, as far as the game has been searched.
    pub fn leads(&self) -> Vec<f32> {
        self.reviewer.leads()
    }

    /// The review as it stands, once every position has been searched. Its mistakes may still change.
    pub fn provisional(&self) -> Option<Report> {
        self.reviewer.is_screened().then(|| Report {
            subject: self.subject.clone(),
            findings: self.reviewer.findings(),
            network: Some(self.appraiser.networks())
                .filter(|networks| !networks.is_built_in())
                .map(Networks::name),
            language: self.language,
        })
    }

    /// Does a short piece of the work, so that the caller can show progress. The observer can end it
    /// sooner. The last step returns the report.
    pub fn step(&mut self, observer: &mut dyn Observer) -> Option<Report> {
        self.reviewer.step(&mut self.appraiser, observer);
        self.reviewer.is_done().then(|| self.provisional())?
    }

    /// Runs the review to its end, as number `game` of so many `games`.
    pub fn finish(mut self, game: usize, games: usize, mut on_progress: impl FnMut(Progress)) -> Report {
        loop {
            on_progress(Progress { game, games, percent: self.percent_done() });
            if let Some(report) = self.step(&mut ()) {
                on_progress(Progress { game, games, percent: 100 });
                return report;
            }
        }
    }
}
