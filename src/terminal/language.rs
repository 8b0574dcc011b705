//! English and German.

use super::messages::say;
use crate::engine::Profile;
use crate::rules::{Color, Game, Illegal, Move, Rules, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    En,
    De,
}

/// A text in both languages: one cannot be written without the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub struct Phrase<T> {
    pub en: T,
    pub de: T,
}

impl Language {
    pub const BOTH: [Self; 2] = [Self::En, Self::De];

    pub fn from_locale() -> Self {
        let locale = sys_locale::get_locale().unwrap_or_default().to_lowercase();
        if locale.split(['-', '_', '.']).next() == Some("de") { Self::De } else { Self::En }
    }

    pub fn say(self, phrase: &Phrase<impl AsRef<str>>) -> String {
        match self {
            Self::En => phrase.en.as_ref().into(),
            Self::De => phrase.de.as_ref().into(),
        }
    }

    pub fn rules(self, rules: Rules) -> String {
        match rules {
            Rules::JAPANESE => say!(self, "japanese"),
            Rules::KOREAN => say!(self, "korean"),
            _ => rules.record_name.into(),
        }
    }

    pub fn color(self, color: Color) -> String {
        self.text(if color == Color::Black { "black" } else { "white" })
    }

    pub fn level(self, profile: Profile) -> String {
        match (self, profile.names) {
            (Self::En, Some([english, _])) => english.into(),
            (Self::De, Some([_, german])) => german[..1].to_uppercase() + &german[1..],
            (_, None) => format!("Elo {}", profile.elo),
        }
    }

    pub fn move_name(self, size: Size, mv: Move) -> String {
        mv.point().map_or_else(|| say!(self, "word-pass"), |point| size.name(point))
    }

    /// Tells of a game's last move, before which its player had taken so many prisoners.
    pub fn last_move(self, game: &Game, prisoners_before: usize) -> String {
        let Some((color, mv)) = game.last_move() else { return String::new() };
        let (taken, color, point) =
            (game.prisoners()[color] - prisoners_before, self.color(color), game.size().name(mv));
        match (mv, taken) {
            (Move::Pass, _) => say!(self, "passed", color = color),
            (_, 0) => say!(self, "played", color = color, point = point),
            _ => say!(self, "captured", color = color, point = point, count = taken),
        }
    }

    /// German writes a decimal comma.
    pub fn number(self, number: f32) -> String {
        number.to_string().replace('.', if self == Self::De { "," } else { "." })
    }

    pub fn refusal(self, reason: Illegal, vertex: &str) -> String {
        match reason {
            Illegal::Occupied => say!(self, "occupied", point = vertex),
            Illegal::Suicide => say!(self, "suicide", point = vertex),
            Illegal::Superko => say!(self, "superko", point = vertex),
        }
    }
}
