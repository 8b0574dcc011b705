//! The facts that the servers' formats have in common, and how they are written as SGF.

use super::line::Line;
use crate::records::date;
use crate::records::error::Error;
use crate::records::write::{escape, size_value, stones_and_moves};
use crate::rules::{ByColor, Color, Move, Point, Rules, Size, handicap};

/// One game. Empty texts are left out of the SGF.
pub struct Sheet {
    pub size: Size,
    pub komi: String,
    pub handicap: usize,
    pub rules: String,
    /// Each player's name and rank.
    pub players: ByColor<(String, String)>,
    pub result: String,
    pub date: String,
    /// If empty, the handicap goes on the fixed points.
    pub setup: Vec<(Color, Point)>,
    pub moves: Vec<(Color, Move)>,
}

impl Sheet {
    pub fn new(size: Option<Line>) -> Result<Self, Error> {
        Ok(Self {
            size: size.map_or(Ok(const { Size::new(19).unwrap() }), Line::size)?,
            komi: String::new(),
            handicap: 0,
            rules: String::new(),
            players: ByColor::default(),
            result: String::new(),
            date: String::new(),
            setup: Vec::new(),
            moves: Vec::new(),
        })
    }

    /// A text that holds no whole date changes nothing.
    pub fn set_date(&mut self, text: &str) {
        if let Some(date) = date::read(text).filter(|date| date.len() == "2024-05-03".len()) {
            self.date = date;
        }
    }

    /// The Korean servers count territory and do not say so. Komi 7.5 marks a game relayed from China.
    pub fn set_korean_komi(&mut self, points: f64) {
        self.komi = points.to_string();
        self.rules = if points == 7.5 { Rules::CHINESE } else { Rules::KOREAN }.record_name.into();
    }

    /// Rows count from the top and columns from the left, both from 0.
    pub fn point(&self, row: usize, column: usize, line: Line) -> Result<Point, Error> {
        self.size.point(row, column).ok_or_else(|| line.is_not("a move: it is off the board"))
    }

    /// Refuses a file with fewer moves than its header announces.
    pub fn check_count(&self, announced: usize) -> Result<(), Error> {
        let found = self.moves.len();
        if found < announced { Err(Error::MovesMissing { found, announced }) } else { Ok(()) }
    }

    pub fn to_sgf(&self) -> Result<String, Error> {
        let Self { size, komi, players: ByColor([black, white]), result, date, .. } = self;
        let (mut setup, stones) = (self.setup.clone(), self.handicap);
        if stones >= 2 && setup.is_empty() {
            let points =
                handicap::fixed(*size, stones).ok_or(Error::HandicapPlaces { stones, size: *size })?;
            setup.extend(points.into_iter().map(|point| (Color::Black, point)));
        }
        let stones = if stones >= 2 { stones.to_string() } else { String::new() };
        let mut sgf = format!("(;GM[1]FF[4]CA[UTF-8]SZ[{}]", size_value(*size));
        let names = ["KM", "RU", "HA", "PB", "BR", "PW", "WR", "RE", "DT"];
        let texts = [komi, &self.rules, &stones, &black.0, &black.1, &white.0, &white.1, result, date];
        for (name, text) in names.into_iter().zip(texts).filter(|(_, text)| !text.is_empty()) {
            sgf += &format!("{name}[{}]", escape(text));
        }
        Ok(sgf + &stones_and_moves(&setup, self.moves.iter().copied()) + ")")
    }
}
