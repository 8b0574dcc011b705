//! Komi and results.

use std::fmt;

use super::{ByColor, Color};

/// Points given to White, in halves, so that a drawn game is an exact comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Komi(i32);

impl Komi {
    pub const STANDARD: Self = Self(15);
    /// The komi of a handicap game that names none.
    pub const HANDICAP: Self = Self(1);

    pub const fn from_halves(halves: i32) -> Self {
        Self(halves)
    }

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

    /// With half a point for the side that has the button.
    pub fn with_button(self, holder: Option<Color>) -> Self {
        Self(self.0 - holder.map_or(0, |color| color.sign() as i32))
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
