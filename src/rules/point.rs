//! Points and moves, which mean the same on every size of board.

/// Points are indices into rows of this length on every size, so that the step to a neighbour is a
/// constant. The one spare column serves as the edge on both sides.
pub(super) const STRIDE: u16 = 20;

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
