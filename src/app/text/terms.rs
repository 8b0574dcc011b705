//! The words for the things of the game: colours, levels, moves and forbidden points.

use super::language::Language;
use super::messages::say;
use crate::engine::Profile;
use crate::rules::{Color, Game, Illegal, Move, Rules, Size};

impl Language {
    pub fn rules(self, rules: Rules) -> String {
        match rules.for_record(0) {
            name if name == Rules::JAPANESE.record_name => say!(self, "japanese"),
            name if name == Rules::KOREAN.record_name => say!(self, "korean"),
            name => name,
        }
    }

    pub fn color(self, color: Color) -> String {
        self.text(if color == Color::Black { "black" } else { "white" })
    }

    pub fn level(self, profile: Profile) -> String {
        match (self, profile.names, profile.rank) {
            (Self::En, Some([english, _]), _) => english.into(),
            (Self::De, Some([_, german]), _) => german[..1].to_uppercase() + &german[1..],
            (_, None, Some(rank)) if rank.is_dan() => say!(self, "rank-dan", number = rank.number()),
            (_, None, Some(rank)) => say!(self, "rank-kyu", number = rank.number()),
            (_, None, None) => format!("Elo {}", profile.elo),
        }
    }

    pub fn move_name(self, size: Size, mv: Move) -> String {
        mv.point().map_or_else(|| say!(self, "word-pass"), |point| size.name(point))
    }

    /// Describes a game's last move.
    pub fn last_move(self, game: &Game) -> String {
        let Some((color, mv)) = game.last_move() else { return String::new() };
        let (color, point) = (self.color(color), game.size().name(mv));
        match (mv, game.last_captures()) {
            (Move::Pass, _) if game.passes() == 0 => say!(self, "took-button", color = color),
            (Move::Pass, _) => say!(self, "passed", color = color),
            (_, 0) => say!(self, "played", color = color, point = point),
            (_, taken) => say!(self, "captured", color = color, point = point, count = taken),
        }
    }

    /// Names the game with this index in a file of so many `games`.
    pub fn game_in_file(self, file: String, index: usize, games: usize) -> String {
        if games == 1 {
            file
        } else {
            say!(self, "game-in-file", file = file, number = index + 1, games = games)
        }
    }

    /// Formats a number, with a decimal comma in German.
    pub fn number(self, number: f32) -> String {
        number.to_string().replace('.', if self == Self::De { "," } else { "." })
    }

    /// Explains why a move is forbidden.
    pub fn refusal(self, reason: Illegal, vertex: &str) -> String {
        match reason {
            Illegal::Occupied => say!(self, "occupied", point = vertex),
            Illegal::Suicide => say!(self, "suicide", point = vertex),
            Illegal::Superko => say!(self, "superko", point = vertex),
        }
    }
}
