//! The size of a board, and the names that its points have in GTP's notation.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::point::{Move, Point, STRIDE};

const COLUMNS: &str = "ABCDEFGHJKLMNOPQRST";
pub const MAX_AREA: usize = 19 * 19;

/// A width and a height, each of 2 to 19 lines. As text, a square size is `9`, and an oblong one is `9x13` with the
/// width first. In JSON the first is a number and the second a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    columns: u8,
    rows: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VertexError {
    #[error("not a vertex")]
    Malformed,
    #[error("off the board")]
    OffBoard,
}

impl Size {
    pub const NINE: Self = Self { columns: 9, rows: 9 };

    /// A square board.
    pub const fn new(lines: usize) -> Option<Self> {
        Self::of(lines, lines)
    }

    pub const fn of(columns: usize, rows: usize) -> Option<Self> {
        match (columns, rows) {
            (2..=19, 2..=19) => Some(Self { columns: columns as u8, rows: rows as u8 }),
            _ => None,
        }
    }

    /// The width of the board.
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// The height of the board.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    pub fn is_square(self) -> bool {
        self.columns == self.rows
    }

    pub fn shorter_side(self) -> usize {
        self.columns().min(self.rows())
    }

    pub fn longer_side(self) -> usize {
        self.columns().max(self.rows())
    }

    /// The side of the square board that is nearest in area. Figures that were tuned on square boards go by it.
    pub fn mean_side(self) -> usize {
        (self.area() as f32).sqrt().round() as usize
    }

    pub fn area(self) -> usize {
        self.columns() * self.rows()
    }

    /// Packs the size into 13 bits, for keys. A square size gives its side.
    pub fn to_bits(self) -> u16 {
        u16::from_le_bytes([self.columns, self.columns ^ self.rows])
    }

    /// Both sides even if they are equal, as in `9x9`.
    pub fn dimensions(self) -> String {
        format!("{}x{}", self.columns, self.rows)
    }

    /// How much of a [`PointMap`](super::PointMap) this size uses, its edge included.
    pub(super) fn span(self) -> usize {
        (self.rows() + 2) * STRIDE as usize + 1
    }

    /// Rows count from the top, columns from the left, both from 0.
    pub fn point(self, row: usize, column: usize) -> Option<Point> {
        (row < self.rows() && column < self.columns()).then(|| Point::at(row, column))
    }

    /// All points in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (0..self.rows()).flat_map(move |row| (0..self.columns()).map(move |column| Point::at(row, column)))
    }

    /// All points in reading order, and then the pass.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        self.points().map(Move::Play).chain([Move::Pass])
    }

    /// The place of a move in reading order. The pass comes last.
    pub fn ordinal(self, mv: Move) -> usize {
        mv.point().map_or(self.area(), |point| point.row() * self.columns() + point.column())
    }

    /// The distance to the nearest edge: 0 on the first line.
    pub fn height(self, point: Point) -> usize {
        let [vertical, horizontal] = self.heights(point);
        vertical.min(horizontal)
    }

    /// The distance to the nearer of the top and the bottom edge, and to the nearer of the left and the right.
    pub fn heights(self, point: Point) -> [usize; 2] {
        let from_edge = |at: usize, lines: usize| at.min(lines - 1 - at);
        [from_edge(point.row(), self.rows()), from_edge(point.column(), self.columns())]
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
        let row = digits.parse().ok().and_then(|number| self.rows().checked_sub(number));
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
                format!("{}{}", Self::column_name(point.column()), self.rows() - point.row())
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
        if self.is_square() { self.columns.fmt(f) } else { self.dimensions().fmt(f) }
    }
}

/// Also reads `9:13`, which is how SGF and KataGo write it.
impl std::str::FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (columns, rows) = text.split_once(['x', 'X', '×', ':']).unwrap_or((text, text));
        let side = |text: &str| text.trim().parse().ok();
        (side(columns).zip(side(rows)).and_then(|(columns, rows)| Self::of(columns, rows)))
            .ok_or("a size is a whole number from 2 to 19, or a width and a height as in 9x13")
    }
}

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_square() { self.columns.serialize(serializer) } else { serializer.collect_str(self) }
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::String(text) => text,
            other => other.to_string(),
        };
        text.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::rules::Symmetry;
    use crate::rules::diagram::{seeded, sizes};

    #[test]
    fn the_width_comes_first_in_every_spelling() {
        for text in ["9x13", "9X13", "9:13", "9×13", " 9 x 13 "] {
            assert_eq!(text.parse().ok(), Size::of(9, 13));
        }
        for text in ["", "1", "20", "9x20", "1x9", "9x", "x9", "9x9x9", "9 13", "-9", "9.0"] {
            assert!(text.parse::<Size>().unwrap_err().contains("2 to 19"), "{text}");
        }
        let size = Size::of(9, 13).unwrap();
        assert_eq!(size.names([size.points().next().unwrap(), size.points().last().unwrap()]), "A13 J1");
        assert_eq!(json!([size, "9:9".parse::<Size>().unwrap()]), json!(["9x13", 9]));
    }

    #[test]
    fn no_two_sizes_share_their_bits() {
        let sizes = (2..=19).flat_map(|columns| (2..=19).filter_map(move |rows| Size::of(columns, rows)));
        assert_eq!(BTreeSet::from_iter(sizes.map(Size::to_bits)).len(), 18 * 18);
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn a_size_reads_back_from_text_and_from_json(size in sizes(2..=19)) {
            prop_assert_eq!(size.to_string().parse(), Ok(size));
            prop_assert_eq!(size.dimensions().parse(), Ok(size));
            prop_assert_eq!(Size::deserialize(json!(size)).unwrap(), size);
        }

        #[test]
        fn each_symmetry_maps_the_board_onto_itself(size in sizes(2..=19)) {
            let images = Symmetry::ALL.map(|turn| Vec::from_iter(size.points().map(|point| turn.apply(size, point))));
            prop_assert!(images.iter().all(|image| BTreeSet::from_iter(image.clone()).into_iter().eq(size.points())));
            prop_assert_eq!(BTreeSet::from(images).len(), if size.is_square() { 8 } else { 4 });
        }
    }
}
