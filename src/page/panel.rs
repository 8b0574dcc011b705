//! The parts of a view that stand beside the board: the players, the sentences, the legend and the buttons.

use maud::{Markup, html};

use super::board;
use crate::app::action::Action;
use crate::app::text::{Language, say};
use crate::app::view::View;
use crate::rules::Color;

/// The name by which the scripts know an action, whatever the language of the page.
pub fn word(view: &View, action: Action) -> String {
    action.word(view.game.size(), Language::En)
}

pub fn button(view: &View, action: Action, is_primary: bool, language: Language) -> Markup {
    html! {
        button.primary[is_primary] data-action=(word(view, action)) aria-pressed=[view.is_on(action)] {
            (view.label(action, language))
        }
    }
}

pub fn players(view: &View, language: Language) -> Markup {
    html! {
        @if let Some(players) = &view.players {
            @for color in Color::BOTH {
                .player.to-move[view.places == Some(color)] {
                    (board::icon(Some(color), None))
                    div {
                        bdi { (players[color].name) }
                        small { (say!(language, "page-prisoners", count = players[color].prisoners)) }
                    }
                }
            }
        }
    }
}

/// The sentences on how things stand, each as a paragraph.
pub fn facts(view: &View) -> Vec<Markup> {
    let sides =
        view.sides.iter().map(|(color, line)| html! { p.side { (board::icon(Some(*color), None)) (line) } });
    let ataris = view.ataris.iter().map(|line| html! { p.warning { (line) } });
    sides.chain(ataris).chain(view.status.iter().map(|line| html! { p { (line) } })).collect()
}

/// An entry for each kind of mark that is on the board.
pub fn legend(view: &View, language: Language) -> Vec<Markup> {
    let entry = |(mark, meaning)| html! { span.entry { (board::icon(None, Some(mark))) (meaning) } };
    view.legend(language).into_iter().map(entry).collect()
}

/// What the record itself says at the move on show.
pub fn comment(view: &View) -> Markup {
    let place = view.report.as_ref().zip(view.timeline.as_ref());
    let comment = place.and_then(|(report, timeline)| report.subject.comments.get(&timeline.at));
    html! { @if let Some(comment) = comment { blockquote.comment dir="auto" { (comment) } } }
}
