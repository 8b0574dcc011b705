//! The built-in problems, and what comes of each move in one. The learner plays Black.
//!
//! A problem is only a position and the stones that it is about. Every move is judged by reading it
//! out, so there is no tree of variations that a learner could step outside of.

mod attempt;
#[cfg(test)]
mod generator;
mod referee;
#[cfg(test)]
mod tests;

use std::fmt;

pub use attempt::{Attempt, Standing};

use self::referee::Terms;
use crate::rules::{Board, Color, Point, PointSet, Size, Symmetry};
use crate::tactics::capture::Capture;

const SIZE: Size = Size::NINE;
pub const GRADES: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Capture,
    Escape,
    DoubleAtari,
    Chase,
    Ladder,
    Net,
    Snapback,
    Live,
    Kill,
}

impl Topic {
    pub const ALL: [Self; 9] = [
        Self::Capture,
        Self::Escape,
        Self::DoubleAtari,
        Self::Chase,
        Self::Ladder,
        Self::Net,
        Self::Snapback,
        Self::Live,
        Self::Kill,
    ];

    pub fn name(self) -> &'static str {
        ["capture", "escape", "double-atari", "chase", "ladder", "net", "snapback", "live", "kill"]
            [self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|topic| topic.name() == name)
    }

    /// The side that wants to take the target.
    fn hunter(self) -> Color {
        if matches!(self, Self::Escape | Self::Live) { Color::White } else { Color::Black }
    }

    fn is_life_and_death(self) -> bool {
        matches!(self, Self::Live | Self::Kill)
    }
}

#[derive(Clone)]
pub struct Problem {
    pub topic: Topic,
    /// From 1 to [`GRADES`].
    pub grade: u8,
    pub board: Board,
    /// The stones to capture or to save.
    pub target: PointSet,
    /// All right first moves.
    pub answers: PointSet,
}

/// Easiest first.
pub fn built_in() -> Vec<Problem> {
    let lines = include_str!("collection.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| Problem::read(line).expect("a test reads the collection")).collect()
}

/// Whether White, who is to move, loses this stone to ataris alone, whatever it tries.
pub fn is_caught(board: &Board, stone: Point) -> bool {
    let mut capture =
        Capture::new(board, Color::Black, &[stone].into_iter().collect(), Terms::USUAL.most_nodes);
    capture.succeeds(board, Color::White, 0) == Some(true)
}

impl Problem {
    /// Reads what `Display` writes.
    fn read(line: &str) -> Option<Self> {
        let [grade, topic, black, white, target, answers] = line.split(';').collect::<Vec<_>>()[..] else {
            return None;
        };
        let points = |names: &str| -> Option<PointSet> {
            names.split_whitespace().map(|name| SIZE.parse_point(name).ok()).collect()
        };
        let stones = [points(black)?, points(white)?];
        let stone = |point| Color::BOTH.into_iter().find(|&color| stones[color as usize].contains(point));
        Some(Self {
            topic: Topic::named(topic.trim())?,
            grade: grade.parse().ok()?,
            board: Board::with_stones(SIZE, stone).ok()?,
            target: points(target)?,
            answers: points(answers)?,
        })
    }

    /// Its name in the stored progress. It comes from the stones, so that problems can be added and moved.
    pub fn id(&self) -> String {
        let stones = Color::BOTH.map(|color| SIZE.names(self.board.stones(color))).join(";");
        format!("{}-{:08x}", self.topic.name(), crc32fast::hash(stones.as_bytes()))
    }

    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let turn = |points: &mut dyn Iterator<Item = Point>| -> PointSet {
            points.map(|point| symmetry.apply(SIZE, point)).collect()
        };
        let stones = Color::BOTH.map(|color| turn(&mut self.board.stones(color)));
        let stone = |point| Color::BOTH.into_iter().find(|&color| stones[color as usize].contains(point));
        Self {
            board: Board::with_stones(SIZE, stone).expect("turning takes no liberty"),
            target: turn(&mut self.target.iter()),
            answers: turn(&mut self.answers.iter()),
            ..*self
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [black, white] = Color::BOTH.map(|color| SIZE.names(self.board.stones(color)));
        let [target, answers] = [self.target, self.answers].map(|points| SIZE.names(points.iter()));
        write!(formatter, "{}; {}; {black}; {white}; {target}; {answers}", self.grade, self.topic.name())
    }
}
