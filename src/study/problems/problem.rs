//! A problem, its topic, and the built-in collection of them.

use std::fmt;

use crate::rules::{Board, ByColor, Color, PointSet, Size, Symmetry};

pub(super) const SIZE: Size = Size::NINE;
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
    pub fn hunter(self) -> Color {
        if matches!(self, Self::Escape | Self::Live) { Color::White } else { Color::Black }
    }

    pub fn is_life_and_death(self) -> bool {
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

/// The problems that ship with tengen, the easiest first.
pub fn built_in() -> Vec<Problem> {
    let lines = include_str!("collection.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| Problem::read(line).expect("a test reads the collection")).collect()
}

impl Problem {
    /// Reads a line of the collection, as `Display` writes it.
    pub(super) fn read(line: &str) -> Option<Self> {
        let [grade, topic, black, white, target, answers] = line.split(';').collect::<Vec<_>>()[..] else {
            return None;
        };
        let points = |names: &str| -> Option<PointSet> {
            names.split_whitespace().map(|name| SIZE.parse_point(name).ok()).collect()
        };
        let stones = ByColor([points(black)?, points(white)?]);
        let stone = |point| Color::BOTH.into_iter().find(|&color| stones[color].contains(point));
        Some(Self {
            topic: Topic::named(topic.trim())?,
            grade: grade.parse().ok()?,
            board: Board::with_stones(SIZE, stone).ok()?,
            target: points(target)?,
            answers: points(answers)?,
        })
    }

    /// The problem's name in the stored progress. It is computed from the stones, so that progress
    /// survives when problems are added or reordered.
    pub fn id(&self) -> String {
        let stones = Color::BOTH.map(|color| SIZE.names(self.board.stones(color))).join(";");
        format!("{}-{:08x}", self.topic.name(), crc32fast::hash(stones.as_bytes()))
    }

    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let turn = |points: PointSet| points.iter().map(|point| symmetry.apply(SIZE, point)).collect();
        let board = self.board.turned(symmetry, false);
        Self { board, target: turn(self.target), answers: turn(self.answers), ..*self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [black, white] = Color::BOTH.map(|color| SIZE.names(self.board.stones(color)));
        let [target, answers] = [self.target, self.answers].map(|points| SIZE.names(points.iter()));
        write!(formatter, "{}; {}; {black}; {white}; {target}; {answers}", self.grade, self.topic.name())
    }
}
