//! A move with its reason.

use std::fmt;

use crate::rules::{Move, Size};
use crate::search::Report;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The search likes it best.
    Best,
    /// The opening book has it.
    Book,
    /// It wins the capturing race of a ring.
    Race,
    /// It heads for a capture that a mirroring opponent cannot copy.
    Mirror,
    /// A weak level follows a beginner's habit, or a rank overlooks the better moves.
    Mistake,
    /// It was drawn by chance, from the search or the human model, as the settings ask.
    Drawn,
    /// It closes a border, takes a neutral point or joins an open fight.
    OpenPoint,
    /// It goes towards taking dead stones off the board.
    Capture,
    /// It looks pointless, but a second opinion finds that it defends or gains something.
    Tactics,
    /// The opponent has passed, and the count is won however the open questions are read.
    CountIsWon,
    /// No stone would gain anything.
    NothingLeft,
    /// The engine resigns.
    Hopeless,
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Best => "it is the search's choice",
            Self::Book => "it is in the book",
            Self::Race => "it wins the race of a ring",
            Self::Mirror => "it breaks the mirror",
            Self::Mistake => "the level errs on purpose",
            Self::Drawn => "it was drawn by chance",
            Self::OpenPoint => "the point is open",
            Self::Capture => "dead stones must be captured",
            Self::Tactics => "a second opinion finds it worthwhile",
            Self::CountIsWon => "the count is won",
            Self::NothingLeft => "nothing is left to gain",
            Self::Hopeless => "the game is lost",
        })
    }
}

#[derive(Clone, Debug)]
pub struct Decision {
    /// What to play unless the engine resigns.
    pub mv: Move,
    pub reason: Reason,
    /// The level's own search, if the move needed one.
    pub report: Option<Report>,
}

impl Decision {
    pub fn resigns(&self) -> bool {
        self.reason == Reason::Hopeless
    }

    /// The move as GTP writes it: a vertex, `pass` or `resign`.
    pub fn name(&self, size: Size) -> String {
        if self.resigns() { "resign".into() } else { size.name(self.mv) }
    }

    /// One line, for logs and comments in game records.
    pub fn explain(&self, size: Size) -> String {
        let search = self.report.as_ref().map_or_else(String::new, |report| {
            let (best, mover) = (report.best(), report.mover);
            let (win, lead) = (100.0 * best.value.win_of(mover), best.value.lead_of(mover));
            let (simulations, line) = (report.simulations, size.names(best.line.iter().copied()));
            format!(" after {simulations} simulations, win rate {win:.0}%, lead {lead:+.1}, line {line}")
        });
        format!("{}{search}, as {}", self.name(size), self.reason)
    }
}
