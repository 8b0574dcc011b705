//! Draws the lead through a game as a small chart at the foot of the panel. A click on it goes to that
//! move.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color as Ink, Modifier, Style};

use crate::app::action::Action;
use crate::app::view::Timeline;

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
/// The colour of the axis under a move of each grade.
const GRADES: [Ink; 6] =
    [Ink::Reset, Ink::Reset, Ink::Indexed(178), Ink::Indexed(208), Ink::Indexed(160), Ink::Indexed(127)];

/// Draws bars that grow with Black's lead, as far as that is known. The axis below them has the colours of
/// the grades, the ranks of the mistakes, and `!` for a good move that was hard to find. The chart takes
/// the rows of `panel` that the text has left free, and is left out if those are too few. Returns the
/// area and the action of each column.
pub fn draw(buffer: &mut Buffer, panel: Rect, timeline: &Timeline, colors: bool) -> Vec<(Rect, Action)> {
    let is_blank = |row: &Rect| row.positions().all(|position| buffer[position].symbol() == " ");
    let free = panel.rows().rev().take_while(is_blank).count() as u16;
    // The number of rows is even, so that a lead of zero falls exactly between two rows.
    let Some(rows) = [4, 2].into_iter().find(|&rows| rows < free) else { return Vec::new() };
    let (places, axis) = (timeline.moves + 1, panel.bottom() - 1);
    let columns = places.min(panel.width.into());
    let column_of = |place: usize| place * columns / places;
    let widest = timeline.leads.iter().fold(5.0, |widest: f32, lead| widest.max(lead.abs()));
    let bars = if colors { Style::new().fg(Ink::Indexed(16)).bg(Ink::Indexed(252)) } else { Style::new() };

    let draw_column = |column: usize| {
        let x = panel.x + column as u16;
        let mistake = timeline.mistakes.iter().position(|&place| column_of(place) == column);
        let place = mistake.map_or((column * places).div_ceil(columns), |rank| timeline.mistakes[rank]);
        if let Some(lead) = timeline.leads.get(place) {
            let eighths = (4.0 * f32::from(rows) * (1.0 + lead / widest)).round() as usize;
            for row in 0..rows {
                let height = eighths.saturating_sub(8 * usize::from(row)).min(8);
                buffer.set_string(x, axis - 1 - row, EIGHTHS[height], bars);
            }
        }
        let is_here = column_of(timeline.at) == column;
        let rank = mistake.map(|rank| char::from_digit(rank as u32 + 1, 10).unwrap_or('+'));
        let style = Style::new().add_modifier(if is_here { Modifier::REVERSED } else { Modifier::empty() });
        let moves = timeline.grades.iter().zip(1..).filter(|&(_, place)| column_of(place) == column);
        let (worst, has_find) = moves.fold((0, false), |(worst, has_find), (graded, _)| {
            (graded.step.max(worst), has_find || graded.is_hard_to_find)
        });
        let style = if colors { style.fg(GRADES[worst]) } else { style };
        let sign = rank.or(has_find.then_some('!')).unwrap_or(if is_here { '^' } else { '─' });
        buffer.set_string(x, axis, sign.to_string(), style);
        (Rect::new(x, axis - rows, 1, rows + 1), Action::Number(place))
    };
    (0..columns).map(draw_column).collect()
}
