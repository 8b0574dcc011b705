//! The formats of servers that do not use SGF. Each is turned into SGF, so that one reader checks and
//! replays them all. None has a specification: they are read as the servers' files show them.

mod gib;
mod ngf;
#[cfg(test)]
mod tests;
mod ugf;

use std::str::FromStr;

use super::text::Text;
use super::write::{escape, stones_and_moves};
use super::{Error, excerpt, syntax};
use crate::rules::{ByColor, Color, Move, Point, Rules, Size, handicap};

/// A line without the blanks around it.
#[derive(Clone, Copy)]
struct Line<'a> {
    format: &'static str,
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn is_not(self, expected: &'static str) -> Error {
        Error::Line { format: self.format, line: self.number, found: excerpt(self.text), expected }
    }

    fn parse<T: FromStr>(self, expected: &'static str) -> Result<T, Error> {
        self.text.trim().parse().map_err(|_| self.is_not(expected))
    }

    fn size(self) -> Result<Size, Error> {
        self.text.trim().parse().map_err(|_| Error::Size(excerpt(self.text)))
    }
}

fn lines<'a>(content: &'a str, format: &'static str) -> impl Iterator<Item = Line<'a>> + Clone {
    let end = if content.contains('\n') { '\n' } else { '\r' };
    // Mail programs quote with `>`, and DOS ends a file with 0x1A.
    let trim =
        |text: &'a str| text.trim_start_matches(['\u{feff}', '>']).trim_end_matches(['\0', '\x1a']).trim();
    content.split(end).zip(1..).map(move |(text, number)| Line { format, number, text: trim(text) })
}

/// What the formats have in common. Empty texts are left out.
struct Sheet {
    size: Size,
    komi: String,
    handicap: usize,
    rules: String,
    /// Names and ranks.
    players: ByColor<(String, String)>,
    result: String,
    date: String,
    /// If empty, the handicap goes on the fixed points.
    setup: Vec<(Color, Point)>,
    moves: Vec<(Color, Move)>,
}

impl Sheet {
    fn new(size: Option<Line>) -> Result<Self, Error> {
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

    /// Takes year, month and day from the first three numbers of a text.
    fn set_date(&mut self, text: &str) {
        let mut numbers =
            text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<u16>().ok());
        if let [Some(year @ 1000..=9999), Some(month @ 1..=12), Some(day @ 1..=31)] =
            [(); 3].map(|()| numbers.next())
        {
            self.date = format!("{year}-{month:02}-{day:02}");
        }
    }

    /// The Korean servers count territory and do not say so. Komi 7.5 marks a game relayed from China.
    fn set_korean_komi(&mut self, points: f64) {
        self.komi = points.to_string();
        self.rules = if points == 7.5 { Rules::CHINESE } else { Rules::KOREAN }.record_name.into();
    }

    /// Rows count from the top, and both from 0.
    fn point(&self, row: usize, column: usize, line: Line) -> Result<Point, Error> {
        self.size.point(row, column).ok_or_else(|| line.is_not("a move: it is off the board"))
    }

    fn check_count(&self, announced: usize) -> Result<(), Error> {
        let found = self.moves.len();
        if found < announced { Err(Error::MovesMissing { found, announced }) } else { Ok(()) }
    }

    fn to_sgf(&self) -> Result<String, Error> {
        let Self { size, komi, players: ByColor([black, white]), result, date, .. } = self;
        let (mut setup, stones) = (self.setup.clone(), self.handicap);
        if stones >= 2 && setup.is_empty() {
            let points =
                handicap::fixed(*size, stones).ok_or(Error::HandicapPlaces { stones, size: *size })?;
            setup.extend(points.into_iter().map(|point| (Color::Black, point)));
        }
        let stones = if stones >= 2 { stones.to_string() } else { String::new() };
        let mut sgf = format!("(;GM[1]FF[4]CA[UTF-8]SZ[{size}]");
        let names = ["KM", "RU", "HA", "PB", "BR", "PW", "WR", "RE", "DT"];
        let texts = [komi, &self.rules, &stones, &black.0, &black.1, &white.0, &white.1, result, date];
        for (name, text) in names.into_iter().zip(texts).filter(|(_, text)| !text.is_empty()) {
            sgf += &format!("{name}[{}]", escape(text));
        }
        Ok(sgf + &stones_and_moves(&setup, self.moves.iter().copied()) + ")")
    }
}

/// `None` if the text is in none of these formats, which are known by their content alone.
pub fn to_sgf(text: &Text) -> Result<Option<String>, Error> {
    let end = text.bytes().len();
    let before_sgf = text.decode(0..syntax::find_start(text).unwrap_or(end));
    let read = if gib::begins(&before_sgf) {
        gib::read
    } else if ugf::begins(&before_sgf) {
        ugf::read
    } else if ngf::begins(&before_sgf) {
        ngf::read
    } else {
        return Ok(None);
    };
    read(&text.decode(0..end))?.to_sgf().map(Some)
}
