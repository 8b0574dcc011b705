//! Draws the board, and finds the point under the mouse.
//!
//! The board brings its own background, so it looks the same on light and dark terminals. Without
//! colours the stones are letters, since a filled circle is white on a dark one.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color as Ink, Modifier, Style};
use ratatui::text::Span;

use crate::app::action::Action;
use crate::app::view::{Mark, View};
use crate::rules::{Color, Point, Size, handicap};
use crate::ui::marks;

const WOOD: Ink = Ink::Indexed(179);
const LINES: Ink = Ink::Indexed(94);
const LABELS: Ink = Ink::Indexed(52);
const ALARM: Ink = Ink::Indexed(160);
const ADVICE: Ink = Ink::Indexed(22);
const CURSOR: Ink = Ink::Indexed(19);
/// The number of columns on each side of the board, which hold the row numbers.
const MARGIN: u16 = 4;

/// Where the board is on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub area: Rect,
    size: Size,
    /// How many columns and rows of the terminal lie between two lines of the board.
    step: (u16, u16),
}

fn ink(colors: bool, ink: Ink) -> Style {
    if colors { Style::new().fg(ink).bg(WOOD) } else { Style::new() }
}

fn shade(color: Color) -> Ink {
    Ink::Indexed(if color == Color::Black { 16 } else { 231 })
}

pub fn stone(color: Color, colors: bool) -> Span<'static> {
    let letter = if color == Color::Black { "X" } else { "O" };
    Span::styled(if colors { "●" } else { letter }, ink(colors, shade(color)).add_modifier(Modifier::BOLD))
}

impl Placement {
    /// The largest board that fits into the top left of `room`.
    pub fn fit(size: Size, room: Rect) -> Option<Self> {
        let (across, down) = (size.columns() as u16 - 1, size.rows() as u16 - 1);
        [(4, 2), (2, 1)].into_iter().find_map(|step| {
            let area = Rect::new(room.x, room.y, across * step.0 + 1 + 2 * MARGIN, down * step.1 + 3);
            (area.width <= room.width && area.height <= room.height).then_some(Self { area, size, step })
        })
    }

    pub fn position(self, point: Point) -> Position {
        Position::new(
            self.area.x + MARGIN + point.column() as u16 * self.step.0,
            self.area.y + 1 + point.row() as u16 * self.step.1,
        )
    }

    /// A click on a horizontal line counts for the nearest point. One inside a square is
    /// [`Action::Square`].
    pub fn action_at(self, click: Position) -> Option<Action> {
        let across = (click.x + self.step.0 / 2).checked_sub(self.area.x + MARGIN)?;
        let down = click.y.checked_sub(self.area.y + 1)?;
        let point = self.size.point((down / self.step.1).into(), (across / self.step.0).into())?;
        match (down % self.step.1, self.position(point).x == click.x) {
            (0, _) => Some(Action::Point(point)),
            _ if point.row() + 1 == self.size.rows() => None,
            (_, true) => None,
            (_, false) => Some(Action::Square),
        }
    }

    pub fn draw(self, buffer: &mut Buffer, view: &View, cursor: Option<Point>, colors: bool) {
        buffer.set_style(self.area, ink(colors, LINES));
        self.draw_grid(buffer, ink(colors, LABELS));
        for point in self.size.points() {
            let Position { x, y } = self.position(point);
            let (color, mark) = (view.game.board().stone(point), view.marks[point]);
            if let Some(color) = color {
                buffer.set_span(x, y, &stone(color, colors), 1);
            }
            // A stone that is only pointed out has its mark beside it.
            let is_beside = matches!(mark, Some(Mark::InAtari | Mark::Concerned));
            if let Some(mark) = mark.filter(|_| color.is_some() || !is_beside) {
                buffer.set_span(x + u16::from(is_beside), y, &symbol(mark, color, colors), 1);
            }
        }
        let last = view.game.last_move().and_then(|(_, mv)| mv.point());
        for (point, [left, right], color) in [(last, ["(", ")"], ALARM), (cursor, ["[", "]"], CURSOR)] {
            if let Some(Position { x, y }) = point.map(|point| self.position(point)) {
                let style = ink(colors, color).add_modifier(Modifier::BOLD);
                buffer.set_string(x - 1, y, left, style);
                buffer.set_string(x + 1, y, right, style);
            }
        }
    }

    fn draw_grid(self, buffer: &mut Buffer, labels: Style) {
        let (last_row, last_column) = (self.size.rows() - 1, self.size.columns() - 1);
        let stars = handicap::star_points(self.size);
        let side = |at: usize, last: usize| usize::from(at > 0) + usize::from(at == last);
        for point in self.size.points() {
            let (Position { x, y }, row, column) = (self.position(point), point.row(), point.column());
            let crossing = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]][side(row, last_row)]
                [side(column, last_column)];
            buffer[(x, y)].set_symbol(if stars.contains(&point) { "╋" } else { crossing });
            (1..self.step.0)
                .filter(|_| column < last_column)
                .for_each(|right| _ = buffer[(x + right, y)].set_symbol("─"));
            (1..self.step.1)
                .filter(|_| row < last_row)
                .for_each(|down| _ = buffer[(x, y + down)].set_symbol("│"));
            if column == 0 {
                let number = self.size.rows() - row;
                buffer.set_string(self.area.left(), y, format!("{number:>2}"), labels);
                buffer.set_string(self.area.right() - 2, y, number.to_string(), labels);
            }
            if row == 0 {
                for y in [self.area.top(), self.area.bottom() - 1] {
                    buffer.set_string(x, y, Size::column_name(column).to_string(), labels);
                }
            }
        }
    }
}

/// The symbol for a mark on a point with this `stone`.
pub fn symbol(mark: Mark, stone: Option<Color>, colors: bool) -> Span<'static> {
    let bold = |color| ink(colors, color).add_modifier(Modifier::BOLD);
    let (shape, style) = match mark {
        Mark::Numbered(color, _) if colors => {
            (None, Style::new().fg(shade(!color)).bg(shade(color)).add_modifier(Modifier::BOLD))
        }
        Mark::Numbered(Color::Black, _) => (None, bold(LINES)),
        Mark::Numbered(Color::White, _) => (None, bold(LINES).add_modifier(Modifier::REVERSED)),
        Mark::Dead if colors => {
            (Some('○'), ink(colors, Ink::Indexed(if stone == Some(Color::White) { 230 } else { 240 })))
        }
        Mark::Dead => (None, Style::new().add_modifier(Modifier::DIM)),
        Mark::Territory(color) => (Some('▪'), ink(colors, shade(color))),
        Mark::Captured(color) => (Some('×'), bold(shade(color))),
        Mark::Hint | Mark::Candidate(_) => (None, bold(ADVICE).add_modifier(Modifier::REVERSED)),
        Mark::Liberty => (Some('◆'), bold(CURSOR)),
        Mark::Spot => (Some('▲'), bold(CURSOR)),
        Mark::Eye => (Some('◎'), bold(ADVICE)),
        Mark::InAtari | Mark::Concerned | Mark::Ko | Mark::Suicide | Mark::FalseEye | Mark::Cut => {
            (None, bold(ALARM))
        }
    };
    Span::styled(shape.filter(|_| colors).unwrap_or(marks::plain(mark, stone)).to_string(), style)
}
