//! Decides whether two records are of the same game.

use super::names;
use crate::app::text::Language;
use crate::records::{self, Info};
use crate::rules::{ByColor, Color, Point, Size};
use crate::study::review::Stages;

/// Two games on one day do not share this many stones by chance.
const TELLING_STONES: usize = 30;

/// The stones of a game in the order of play. It leaves out what programs save in different ways: the passes,
/// and whether the handicap is set up or played.
#[derive(PartialEq)]
pub struct Play {
    size: Size,
    stones: Vec<(Color, Point)>,
}

impl Play {
    pub fn of(game: &Stages) -> Self {
        let mut played = game.moves().filter_map(|(color, mv)| Some((color, mv.point()?))).peekable();
        let mut stones = game.before(0).setup().to_vec();
        stones.extend(std::iter::from_fn(|| played.next_if(|&(color, _)| color == Color::Black)));
        stones.sort_by_key(|&(_, point)| point);
        stones.extend(played);
        Self { size: game.last().size(), stones }
    }

    /// It is stored, so the way in which it is worked out must not change.
    pub fn fingerprint(&self) -> u32 {
        let name = |&(color, point): &(Color, Point)| format!(" {}{}", color.letter(), self.size.name(point));
        let stones: String = self.stones.iter().map(name).collect();
        crc32fast::hash(format!("{}{stones}", self.size.dimensions()).as_bytes())
    }

    pub fn is_telling(&self) -> bool {
        self.stones.len() >= TELLING_STONES
    }
}

/// What tells apart two games that have the same stones. What a record leaves out contradicts nothing.
pub struct Occasion {
    date: Option<String>,
    players: ByColor<Vec<String>>,
    winner: Option<Color>,
}

impl Occasion {
    pub fn new(info: &Info, date: Option<String>) -> Self {
        let name = |color| {
            // tengen and other programs write the colour where they know no name.
            let name = &info.players[color];
            let is_color = Language::BOTH.iter().any(|language| language.color(color) == *name);
            if is_color { Vec::new() } else { names::words(name) }
        };
        Self { date, players: ByColor::from_fn(name), winner: records::winner(&info.result) }
    }

    pub fn fits_date_of(&self, other: &Self) -> bool {
        let dates = self.date.as_ref().zip(other.date.as_ref());
        dates.is_none_or(|(one, other)| one.starts_with(other) || other.starts_with(one))
    }

    pub fn fits_players_and_winner_of(&self, other: &Self) -> bool {
        let fits =
            |(one, other): (&Vec<String>, &Vec<String>)| one.is_empty() || other.is_empty() || one == other;
        self.players.0.iter().zip(&other.players.0).all(fits)
            && self.winner.zip(other.winner).is_none_or(|(one, other)| one == other)
    }
}
