//! Komi, results and the area count.

use std::fmt;

use super::{Board, ByColor, Color, PointMap, PointSet, Region};

/// Points given to White, in halves, so that a drawn game is an exact comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Komi(i32);

impl Komi {
    pub const STANDARD: Self = Self(15);

    /// Takes any finite number within ±1000. A fraction becomes .5, which keeps the winner.
    pub fn from_points(points: f64) -> Option<Self> {
        (points.abs() <= 1000.0).then(|| Self((points.floor() + points.ceil()) as i32))
    }

    pub fn halves(self) -> i32 {
        self.0
    }

    pub fn points(self) -> f32 {
        self.0 as f32 / 2.0
    }

    pub fn plus(self, points: i32) -> Self {
        Self(self.0 + 2 * points)
    }
}

impl fmt::Display for Komi {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.points().fmt(f)
    }
}

impl std::str::FromStr for Komi {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().ok().and_then(Self::from_points).ok_or("komi is a number from -1000 to 1000")
    }
}

/// Black's margin after komi, in half points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score(i32);

impl Score {
    pub fn new(points: ByColor<usize>, komi: Komi) -> Self {
        Self(2 * (points[Color::Black] as i32 - points[Color::White] as i32) - komi.0)
    }

    pub fn winner(self) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.lead_of(color) > 0.0)
    }

    pub fn lead_of(self, color: Color) -> f32 {
        color.sign() * self.0 as f32 / 2.0
    }
}

impl fmt::Display for Score {
    /// `B+6.5`, `W+4.0` or `0`, as GTP and SGF write it.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.winner() {
            Some(color) => write!(f, "{}+{:.1}", color.letter(), self.lead_of(color)),
            None => f.write_str("0"),
        }
    }
}

/// The area count of a board from which the dead stones have been lifted.
#[derive(Clone, Debug)]
pub struct Count {
    pub stones: ByColor<usize>,
    /// Empty points that reach one colour only, those under dead stones included.
    pub territory: ByColor<usize>,
    pub neutral: usize,
    pub komi: Komi,
    /// For whom each point counts.
    pub owner: PointMap<Option<Color>>,
}

impl Count {
    pub fn new(board: &Board, dead: &PointSet, komi: Komi) -> Self {
        let living = |point| board.stone(point).filter(|_| !dead.contains(point));
        let (mut stones, mut territory, mut neutral) = (ByColor::default(), ByColor::default(), 0);
        let mut owner = PointMap::new(None);
        for point in board.size().points() {
            owner[point] = living(point);
            if let Some(color) = owner[point] {
                stones[color] += 1;
            }
        }
        for region in Region::split(board.size(), |point| living(point).is_none()) {
            let reaches = |color| region.border.iter().any(|point| living(point) == Some(color));
            match Color::BOTH.into_iter().find(|&color| reaches(color) && !reaches(!color)) {
                Some(color) => {
                    territory[color] += region.points.len();
                    region.points.iter().for_each(|point| owner[point] = Some(color));
                }
                None => neutral += region.points.len(),
            }
        }
        Self { stones, territory, neutral, komi, owner }
    }

    pub fn area(&self, color: Color) -> usize {
        self.stones[color] + self.territory[color]
    }

    pub fn score(&self) -> Score {
        Score::new(ByColor::from_fn(|color| self.area(color)), self.komi)
    }
}
