//! A game that is to be reviewed, and the review while it runs.

use super::Report;
use crate::engine::{Engine, StartError};
use crate::records::Info;
use crate::search::Observer;
use crate::study::review::{Appraiser, Focus, MAX_MOVES, Reviewer, Stages, Unfit};
use crate::terminal::language::Language;
use crate::terminal::messages::say;

#[derive(Clone)]
pub struct Subject {
    pub stages: Stages,
    pub info: Info,
    pub focus: Focus,
}

pub struct Pending {
    pub subject: Subject,
    reviewer: Reviewer,
    appraiser: Appraiser,
    language: Language,
}

/// The error is for the user to read.
pub fn appraiser(engine: &Engine, language: Language) -> Result<Appraiser, String> {
    Appraiser::new(engine).map_err(|error: StartError| match language {
        Language::En => error.to_string(),
        Language::De => say!(language, "cannot-start"),
    })
}

impl Pending {
    pub fn new(subject: Subject, engine: &Engine, language: Language) -> Result<Self, String> {
        let reviewer = Reviewer::new(&subject.stages, subject.focus).map_err(|unfit| match unfit {
            Unfit::NoMoves => say!(language, "review-no-moves"),
            Unfit::TooLong => say!(language, "review-too-long", most = MAX_MOVES),
        })?;
        Ok(Self { subject, reviewer, appraiser: appraiser(engine, language)?, language })
    }

    pub fn percent_done(&self) -> usize {
        self.reviewer.percent_done()
    }

    /// Works for a moment. The last step gives the report.
    pub fn step(&mut self, observer: &mut dyn Observer) -> Option<Report> {
        self.reviewer.step(&mut self.appraiser, observer);
        self.reviewer.is_done().then(|| Report {
            subject: self.subject.clone(),
            findings: self.reviewer.findings(),
            language: self.language,
        })
    }
}
