//! Writes a board as plain text, and reads one back.

use super::{Board, Color, Game, Move, Point, Size, handicap};

/// `X` is Black and `O` White, with brackets around the last move. `mark` may replace any point's
/// character. No line is empty or ends in a space.
pub fn draw(game: &Game, mark: impl Fn(Point) -> Option<char>) -> String {
    let size = game.size();
    let stars = handicap::star_points(size);
    let letters: String = (0..size.columns()).flat_map(|column| [' ', Size::column_name(column)]).collect();
    let mut text = format!("  {letters}\n");
    for row in 0..size.rows() {
        let number = size.rows() - row;
        text += &format!("{number:2}");
        let mut gap = ' ';
        for point in (0..size.columns()).map(|column| Point::at(row, column)) {
            let last = game.last_move().is_some_and(|(_, mv)| mv == Move::Play(point));
            text.push(if last { '(' } else { gap });
            text.push(mark(point).unwrap_or(match game.board().stone(point) {
                Some(Color::Black) => 'X',
                Some(Color::White) => 'O',
                None if stars.contains(&point) => '+',
                None => '.',
            }));
            gap = if last { ')' } else { ' ' };
        }
        text += &format!("{gap}{number}\n");
    }
    text + "  " + &letters
}

/// Reads a board of `X`, `O` and `.`, with any white space and no coordinates. Lines of equal length are its rows.
/// Laid out in any other way, it must be square.
pub fn read_diagram(diagram: &str) -> Option<Board> {
    let cells: Vec<char> = diagram.chars().filter(|cell| !cell.is_whitespace()).collect();
    let width = |line: &str| line.chars().filter(|cell| !cell.is_whitespace()).count();
    let widths: Vec<usize> = diagram.lines().map(width).filter(|&width| width > 0).collect();
    let size = match widths[..] {
        [first, _, ..] if widths.iter().all(|&width| width == first) => Size::of(first, widths.len())?,
        _ => Size::new(cells.len().isqrt()).filter(|size| size.area() == cells.len())?,
    };
    let stone = |point: Point| match cells[size.ordinal(point.into())] {
        'X' => Some(Color::Black),
        'O' => Some(Color::White),
        _ => None,
    };
    Board::with_stones(size, stone).ok()
}
