//! Shows on stderr how far the reviews of one or several games have got.

use std::io::{self, IsTerminal, Write};

use crate::app::review::Progress;
use crate::app::text::{Language, say};

/// On a terminal this is one line that counts up. Elsewhere it is a new line for each fifth of a game.
pub struct ProgressLine {
    language: Language,
    in_place: bool,
    shown: Option<Progress>,
}

/// Rounds a percentage down to a whole number of fifths.
pub fn in_fifths(percent: usize) -> usize {
    percent - percent % 20
}

impl ProgressLine {
    pub fn new(language: Language) -> Self {
        Self { language, in_place: io::stderr().is_terminal(), shown: None }
    }

    pub fn show(&mut self, mut progress: Progress) {
        if !self.in_place {
            progress.percent = in_fifths(progress.percent);
        }
        if self.shown.replace(progress) == Some(progress) {
            return;
        }
        let Progress { game, games, percent } = progress;
        let line = match games {
            1 => say!(self.language, "reviewing", percent = percent),
            _ => say!(self.language, "reviewing-several", number = game, games = games, percent = percent),
        };
        _ = write!(io::stderr(), "{line}{}", if self.in_place && percent < 100 { '\r' } else { '\n' });
    }
}
