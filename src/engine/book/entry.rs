//! One position of the book, and its line in the file.

use serde::{Deserialize, Serialize};

use crate::rules::{Point, Position, Size};

const FORMAT: u32 = 1;
pub const LONGEST_LINE: usize = 40;

/// A move, as the search of its position saw it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Searched {
    pub point: Point,
    /// The mover's win rate.
    pub win: f32,
    pub visits: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The moves that lead here from the empty board.
    pub line: Vec<Point>,
    pub moves: Vec<Searched>,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Deserialize, Serialize)]
struct Stored {
    format: u32,
    after: String,
    moves: Vec<(String, f32, u64)>,
}

fn legal(position: &Position, name: &str) -> Result<Point, String> {
    let point = Size::NINE.parse_point(name).ok().filter(|&point| position.is_legal(point));
    point.ok_or_else(|| format!("{name:?} is not a legal move on 9x9"))
}

impl Entry {
    pub fn parse(text: &str) -> Result<Self, String> {
        let unreadable = |cause| format!("it is not a position of a book: {cause}");
        let Version { format } = serde_json::from_str(text).map_err(unreadable)?;
        if format != FORMAT {
            return Err(format!("its format is {format}, and this release reads {FORMAT}"));
        }
        let stored: Stored = serde_json::from_str(text).map_err(unreadable)?;
        let (mut position, mut line) = (super::start(), Vec::new());
        for name in stored.after.split_whitespace() {
            if line.len() == LONGEST_LINE {
                return Err(format!("it has more than {LONGEST_LINE} moves"));
            }
            line.push(legal(&position, name)?);
            position.play_unchecked(line[line.len() - 1].into());
        }
        let searched = |(name, win, visits): (String, f32, u64)| {
            if !(0.0..=1.0).contains(&win) || visits == 0 {
                return Err(format!("{name:?} needs a win rate from 0 to 1, and at least one visit"));
            }
            Ok(Searched { point: legal(&position, &name)?, win, visits })
        };
        if stored.moves.is_empty() {
            return Err("it offers no move".into());
        }
        Ok(Self { line, moves: stored.moves.into_iter().map(searched).collect::<Result<_, _>>()? })
    }

    pub fn text(&self) -> String {
        let moves =
            self.moves.iter().map(|each| (Size::NINE.name(each.point), each.win, each.visits)).collect();
        let stored = Stored { format: FORMAT, after: Size::NINE.names(self.line.iter().copied()), moves };
        serde_json::to_string(&stored).expect("it holds only text and numbers")
    }
}
