//! How far `tengen review` has got, on stderr: one line that counts up on a terminal, and a line for
//! each fifth elsewhere.

use std::io::{self, IsTerminal, Write};

use super::{Pending, Report};
use crate::terminal::language::Language;
use crate::terminal::messages::say;

pub struct Progress {
    language: Language,
    /// Which of how many games.
    game: (usize, usize),
    in_place: bool,
    shown: Option<usize>,
}

impl Progress {
    pub fn new(language: Language, game: (usize, usize)) -> Self {
        Self { language, game, in_place: io::stderr().is_terminal(), shown: None }
    }

    /// Runs a review to its end.
    pub fn follow(mut self, mut pending: Pending) -> Report {
        loop {
            self.show(pending.percent_done());
            if let Some(report) = pending.step(&mut ()) {
                self.show(100);
                return report;
            }
        }
    }

    fn show(&mut self, percent: usize) {
        let percent = if self.in_place { percent } else { percent - percent % 20 };
        if self.shown.replace(percent) != Some(percent) {
            let line = match self.game {
                (_, 1) => say!(self.language, "reviewing", percent = percent),
                (number, games) => {
                    say!(
                        self.language,
                        "reviewing-several",
                        number = number,
                        games = games,
                        percent = percent
                    )
                }
            };
            _ = write!(io::stderr(), "{line}{}", if self.in_place && percent < 100 { '\r' } else { '\n' });
        }
    }
}
