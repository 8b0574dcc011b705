//! The words for the things of the game: colours, levels, moves and forbidden points.

use super::language::Language;
use super::messages::say;
use crate::engine::Profile;
use crate::rules::{Color, Count, Counting, Game, Illegal, Move, Rules, Size};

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

    /// One side's sum with all that goes into it, as in `White: 9 stones + 12 territory + 6.5 komi = 27.5`.
    pub fn sum(self, count: &Count, color: Color) -> String {
        let mut terms = match count.counting {
            Counting::Area => say!(self, "sum-stones", count = count.stones[color]),
            Counting::Territory => say!(self, "sum-prisoners", count = count.prisoners[color]),
        };
        terms += &format!(" + {}", say!(self, "sum-territory", count = count.territory[color]));
        let for_white = f32::from(color == Color::White);
        let extras = [
            ("sum-komi", for_white * count.komi.points()),
            ("sum-compensation", for_white * f32::from(count.compensation)),
            ("sum-button", 0.5 * f32::from(count.button == Some(color))),
        ];
        let tax = ("sum-tax", -(count.tax[color] as f32));
        for (id, points) in [tax].into_iter().chain(extras).filter(|&(_, points)| points != 0.0) {
            let sign = if points < 0.0 { '-' } else { '+' };
            terms += &format!(" {sign} {}", self.message(id, &[("count", &points.abs())]));
        }
        let total = extras.iter().fold(count.points(color) as f32, |total, (_, points)| total + points);
        say!(self, "sum", color = self.color(color), terms = terms, sum = total)
    }

    /// Formats a number, with a decimal comma in German.
    pub fn number(self, number: f32) -> String {
        number.to_string().replace('.', if self == Self::De { "," } else { "." })
    }

    /// Formats a number of points with its sign.
    pub fn signed(self, points: f32) -> String {
        let sign = if points < 0.0 { "−" } else { "+" };
        format!("{sign}{}", self.number(points.abs()))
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
