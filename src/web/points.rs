//! The board's points as a grid that can be tapped, reached by keyboard, and read by a screen reader.

use maud::{Markup, html};

use crate::app::text::{Language, say};
use crate::app::view::View;
use crate::page::board::STEP;
use crate::rules::Point;

/// The name of a point and all that is on it.
fn describe(view: &View, point: Point, language: Language) -> String {
    let stone = view.game.board().stone(point).map(|color| language.color(color));
    let is_last = view.game.last_move().is_some_and(|(_, mv)| mv == point.into());
    let parts = [
        Some(view.game.size().name(point)),
        stone,
        is_last.then(|| say!(language, "web-last-move")),
        view.marks[point].map(|mark| mark.describe(language)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// `is_live` says whether the scene would take a point now.
pub fn grid(view: &View, is_live: bool, language: Language) -> Markup {
    let (size, half) = (view.game.size(), STEP as isize / 2);
    let places = view.places.filter(|_| is_live);
    let cell = |point: Point| {
        let refusal = view.forbidden.iter().find(|(forbidden, _)| *forbidden == point).map(|(_, why)| why);
        let is_open = places.is_some() && refusal.is_none() && view.game.board().is_empty(point);
        let is_middle = (point.row(), point.column()) == (size.rows() / 2, size.columns() / 2);
        html! {
            rect.open[is_open].forbidden[refusal.is_some()] role="gridcell" data-point=(size.name(point))
                aria-label=(describe(view, point, language)) tabindex=(if is_middle { 0 } else { -1 })
                x=((STEP * point.column()) as isize - half) y=((STEP * point.row()) as isize - half)
                width=(STEP) height=(STEP) {
                @if let Some(why) = refusal { title { (why) } }
            }
        }
    };
    html! {
        g.live[is_live] role="grid" aria-label=(say!(language, "web-board", size = size.dimensions()))
            fill=[places.map(|color| format!("url(#shadow-{})", color.name()))] {
            @for row in 0..size.rows() {
                g role="row" {
                    @for point in size.points().filter(|point| point.row() == row) { (cell(point)) }
                }
            }
        }
    }
}
