//! Board sizes, points and moves, with their names in GTP's notation.

use std::fmt;

/// Points are indices into rows of this length on every size, so that the step to a neighbour is a
/// constant. The one spare column serves as the edge on both sides.
pub(super) const STRIDE: u16 = 20;
const COLUMNS: &str = "ABCDEFGHJKLMNOPQRST";
pub const MAX_AREA: usize = 19 * 19;

/// The number of lines each way, from 2 to 19.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VertexError {
    #[error("not a vertex")]
    Malformed,
    #[error("off the board")]
    OffBoard,
}

impl Size {
    pub const NINE: Self = Self(9);

    pub const fn new(lines: usize) -> Option<Self> {
        if lines >= 2 && lines <= 19 { Some(Self(lines as u8)) } else { None }
    }

    pub fn lines(self) -> usize {
        self.0.into()
    }

    pub fn area(self) -> usize {
        self.lines() * self.lines()
    }

    /// How much of a [`PointMap`](super::PointMap) this size uses, its edge included.
    pub(super) fn span(self) -> usize {
        (self.lines() + 2) * STRIDE as usize + 1
    }

    /// Rows count from the top, columns from the left, both from 0.
    pub fn point(self, row: usize, column: usize) -> Option<Point> {
        (row < self.lines() && column < self.lines()).then(|| Point::at(row, column))
    }

    /// All points in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (0..self.lines()).flat_map(move |row| (0..self.lines()).map(move |column| Point::at(row, column)))
    }

    /// All points in reading order, and then the pass.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        self.points().map(Move::Play).chain([Move::Pass])
    }

    /// The place of a move in reading order. The pass comes last.
    pub fn ordinal(self, mv: Move) -> usize {
        mv.point().map_or(self.area(), |point| point.row() * self.lines() + point.column())
    }

    /// The distance to the nearest edge: 0 on the first line.
    pub fn height(self, point: Point) -> usize {
        let from_edge = |at: usize| at.min(self.lines() - 1 - at);
        from_edge(point.row()).min(from_edge(point.column()))
    }

    pub fn parse_point(self, text: &str) -> Result<Point, VertexError> {
        let mut chars = text.chars();
        let letter = chars.next().ok_or(VertexError::Malformed)?;
        let column = COLUMNS.find(letter.to_ascii_uppercase());
        let digits = chars.as_str();
        if !letter.is_ascii_alphabetic()
            || letter.eq_ignore_ascii_case(&'i')
            || digits.is_empty()
            || !digits.bytes().all(|byte| byte.is_ascii_digit())
        {
            return Err(VertexError::Malformed);
        }
        let row = digits.parse().ok().and_then(|number| self.lines().checked_sub(number));
        row.zip(column).and_then(|(row, column)| self.point(row, column)).ok_or(VertexError::OffBoard)
    }

    pub fn parse_move(self, text: &str) -> Result<Move, VertexError> {
        if text.eq_ignore_ascii_case("pass") {
            Ok(Move::Pass)
        } else {
            self.parse_point(text).map(Move::Play)
        }
    }

    /// `E5` or `pass`.
    pub fn name(self, mv: impl Into<Move>) -> String {
        match mv.into() {
            Move::Pass => "pass".into(),
            Move::Play(point) => {
                format!("{}{}", Self::column_name(point.column()), self.lines() - point.row())
            }
        }
    }

    /// Names with single spaces between them.
    pub fn names(self, moves: impl IntoIterator<Item = impl Into<Move>>) -> String {
        moves.into_iter().map(|mv| self.name(mv)).collect::<Vec<_>>().join(" ")
    }

    pub fn column_name(column: usize) -> char {
        COLUMNS.as_bytes()[column].into()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::str::FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().ok().and_then(Self::new).ok_or("a size is a whole number from 2 to 19")
    }
}

/// An intersection, or a cell of the edge around the board. Points sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point(pub(super) u16);

impl Point {
    /// Stands for "no point" where an `Option` would be slower. It is a cell of the edge on every size.
    pub const NOWHERE: Self = Self(0);

    pub(super) fn at(row: usize, column: usize) -> Self {
        Self((row as u16 + 1) * STRIDE + column as u16 + 1)
    }

    pub fn row(self) -> usize {
        usize::from(self.0 / STRIDE) - 1
    }

    pub fn column(self) -> usize {
        usize::from(self.0 % STRIDE) - 1
    }

    /// North, west, east and south.
    pub fn neighbors(self) -> [Self; 4] {
        [self.0 - STRIDE, self.0 - 1, self.0 + 1, self.0 + STRIDE].map(Self)
    }

    /// North-west, north-east, south-west and south-east.
    pub fn diagonals(self) -> [Self; 4] {
        [self.0 - STRIDE - 1, self.0 - STRIDE + 1, self.0 + STRIDE - 1, self.0 + STRIDE + 1].map(Self)
    }

    /// The neighbours, then the diagonals.
    pub fn ring(self) -> [Self; 8] {
        let ([a, b, c, d], [e, f, g, h]) = (self.neighbors(), self.diagonals());
        [a, b, c, d, e, f, g, h]
    }

    /// A distance under which circles are nearly round: 2 for a neighbour, 3 for a diagonal, 4 for a jump.
    pub fn distance(self, other: Self) -> usize {
        let (rows, columns) = (self.row().abs_diff(other.row()), self.column().abs_diff(other.column()));
        rows + columns + rows.max(columns)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Move {
    Play(Point),
    Pass,
}

impl Move {
    pub fn point(self) -> Option<Point> {
        match self {
            Self::Play(point) => Some(point),
            Self::Pass => None,
        }
    }

    /// Packs the move into 16 bits, for atomics and keys. A pass is 0.
    pub fn to_bits(self) -> u16 {
        self.point().map_or(0, |point| point.0)
    }

    pub fn from_bits(bits: u16) -> Self {
        if bits == 0 { Self::Pass } else { Self::Play(Point(bits)) }
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Self {
        Self::Play(point)
    }
}
