//! Arranges a view: the title, the board with the texts beside it, the buttons and the typed line.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::State;
use super::board::{self, Placement};
use super::timeline;
use crate::app::action::Action;
use crate::app::text::say;
use crate::app::view::{Mark, View, Waiting};
use crate::ui::texts;

const NARROWEST_PANEL: u16 = 24;
const WIDEST_PANEL: u16 = 60;

/// Where the things that can be clicked were last drawn.
#[derive(Default)]
pub struct Targets {
    /// Whether the window is too small for the board.
    pub is_cramped: bool,
    pub board: Option<Placement>,
    pub buttons: Vec<(Rect, Action)>,
}

impl Targets {
    pub fn at(&self, click: Position) -> Option<Action> {
        let button = self.buttons.iter().find(|(area, _)| area.contains(click));
        button.map(|&(_, action)| action).or_else(|| self.board?.action_at(click))
    }
}

pub fn draw(frame: &mut Frame, view: &View, state: &State) -> Targets {
    let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
    let [title, middle, button_row, typed] = Layout::vertical(rows).areas(frame.area());
    let room = Rect { width: middle.width.saturating_sub(NARROWEST_PANEL), ..middle };
    let Some(placement) = Placement::fit(view.game.size(), room) else {
        frame.render_widget(
            Paragraph::new(say!(state.language, "too-small")).wrap(Wrap { trim: true }),
            frame.area(),
        );
        return Targets { is_cramped: true, ..Targets::default() };
    };
    frame.render_widget(texts::title(view).bold(), title);
    placement.draw(frame.buffer_mut(), view, state.cursor(view), state.colors);
    let left = placement.area.right() + 1;
    let panel_area = Rect { x: left, width: (middle.right() - left).min(WIDEST_PANEL), ..middle };
    frame.render_widget(panel(view, state, panel_area.width), panel_area);

    let mut buttons = buttons(frame, view, state, button_row);
    if let Some(timeline) = &view.timeline {
        buttons.extend(timeline::draw(frame.buffer_mut(), panel_area, timeline, state.colors));
    }

    let keys = state.language.text(match view.waiting {
        Waiting::Pause | Waiting::Moment => "keys-pause",
        _ if texts::is_stepped(view) => "keys-timeline",
        _ => "keys",
    });
    let keys = if state.typed.is_empty() { keys } else { String::new() };
    frame.render_widget(Line::from(vec!["> ".bold(), state.typed.as_str().into(), keys.italic()]), typed);
    frame.set_cursor_position((typed.x + 2 + Span::raw(&state.typed).width() as u16, typed.y));
    Targets { is_cramped: false, board: Some(placement), buttons }
}

/// The texts beside the board. The most urgent comes first, because a small window cuts off the end.
fn panel<'a>(view: &'a View, state: &'a State, width: u16) -> Paragraph<'a> {
    let language = state.language;
    let side = |(color, line): (_, String)| {
        Line::from(vec![board::stone(color, state.colors), " ".into(), line.into()])
    };
    // A row of a table is cut where a sentence would be wrapped.
    let row = |row: String| Line::from(row.chars().take(width.into()).collect::<String>());
    let progress = view.review_progress.map(|percent| say!(language, "reviewing", percent = percent).into());
    let parts: [Vec<Line>; 6] = [
        [Line::from(texts::prompt(view, language)).bold()].into_iter().chain(progress).collect(),
        state.news.iter().map(|line| line.as_str().into()).collect(),
        texts::candidates(view, language).into_iter().map(row).collect(),
        texts::sides(view, language).into_iter().map(side).collect(),
        view.status.iter().chain(&view.ataris).map(|line| line.as_str().into()).collect(),
        legend(view, state).into_iter().collect(),
    ];
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    Paragraph::new(parts.join(&Line::default())).wrap(Wrap { trim: true })
}

/// Each kind of mark on the board with its meaning. The candidates have their table instead.
fn legend(view: &View, state: &State) -> Option<Line<'static>> {
    let entry = |(kind, meaning): (Mark, String)| {
        let marked = view.game.size().points().find(|&point| view.marks[point] == Some(kind));
        let stone = marked.and_then(|point| view.game.board().stone(point));
        [board::symbol(kind, stone, state.colors), format!("\u{a0}{meaning}  ").italic()]
    };
    let entries = view.legend(state.language).into_iter().filter(|(kind, _)| *kind != Mark::Candidate(0));
    Some(entries.flat_map(entry).collect::<Line>()).filter(|line| line.width() > 0)
}

/// Draws a button for each action, and returns their areas. A button shows the word to type, and is
/// underlined while what it switches is on.
fn buttons(frame: &mut Frame, view: &View, state: &State, row: Rect) -> Vec<(Rect, Action)> {
    let width = |action: &Action| action.word(view.game.size(), state.language).chars().count() + 3;
    // In a narrow window the buttons give up their margins before any is cut off.
    let margin =
        if view.actions.iter().map(width).sum::<usize>() <= usize::from(row.width) + 1 { " " } else { "" };
    let mut left = row.x;
    let place = |&action: &Action| {
        let label = format!("{margin}{}{margin}", action.capitalised(view.game.size(), state.language));
        let label = match view.is_on(action) {
            Some(true) => label.reversed().bold().underlined(),
            _ => label.reversed(),
        };
        let area = Rect { x: left, width: label.width() as u16, ..row }.intersection(row);
        left += label.width() as u16 + 1;
        frame.render_widget(label, area);
        (area, action)
    };
    view.actions.iter().map(place).collect()
}
