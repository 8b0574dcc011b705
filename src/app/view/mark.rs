//! What can be drawn on a point besides its stone, and the words for it.

use crate::app::text::{Language, say};
use crate::rules::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A stone whose group has one liberty left, so that the next move could capture it.
    InAtari,
    /// A stone that is dead, or looks so.
    Dead,
    /// A stone that the text is about.
    Concerned,
    /// An empty point that the text is about.
    Spot,
    Territory(Color),
    /// An empty point that is a good move.
    Hint,
    /// A move of a line, with its number from 1. On an empty point, it stands for a stone that would be
    /// played there.
    Numbered(Color, u8),
    /// The point of the candidate with this index in [`Analysis::candidates`](super::Analysis::candidates).
    Candidate(u8),
    /// A liberty of the stones that the text is about.
    Liberty,
    /// An empty point from which the last move has taken a stone of this colour.
    Captured(Color),
    /// The point on which the side to move may not retake a ko.
    Ko,
    /// A point on which a stone would have no liberty.
    Suicide,
    Eye,
    FalseEye,
    /// An empty point on which two groups can be cut apart.
    Cut,
}

impl Mark {
    /// A few words on this mark, for a screen reader to say after the name of its point.
    pub fn describe(self, language: Language) -> String {
        match self {
            Self::Numbered(color, number) => {
                say!(language, "mark-numbered", number = number, color = language.color(color))
            }
            Self::Candidate(index) => say!(language, "mark-candidate", rank = index + 1),
            _ => self.meaning(language),
        }
    }

    /// A few words on all marks of this kind, for a legend.
    pub(super) fn meaning(self, language: Language) -> String {
        language.text(match self {
            Self::InAtari => "mark-in-atari",
            Self::Dead => "mark-dead",
            Self::Concerned => "mark-concerned",
            Self::Spot => "mark-spot",
            Self::Territory(Color::Black) => "mark-black-territory",
            Self::Territory(Color::White) => "mark-white-territory",
            Self::Hint => "mark-hint",
            Self::Numbered(..) => "mark-line",
            Self::Candidate(_) => "mark-candidates",
            Self::Liberty => "mark-liberty",
            Self::Captured(_) => "mark-captured",
            Self::Ko => "mark-ko",
            Self::Suicide => "mark-suicide",
            Self::Eye => "mark-eye",
            Self::FalseEye => "mark-false-eye",
            Self::Cut => "mark-cut",
        })
    }

    /// The mark that stands for all of this kind in a legend.
    pub fn kind(self) -> Self {
        match self {
            Self::Numbered(..) => Self::Numbered(Color::Black, 1),
            Self::Candidate(_) => Self::Candidate(0),
            other => other,
        }
    }
}
