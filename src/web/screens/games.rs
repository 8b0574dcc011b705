//! The stored games, and the way to add a record to them.

use maud::{Markup, html};

use crate::app::games::{self, Entry, State};
use crate::app::text::{Language, say};
use crate::page::board;
use crate::rules::Color;
use crate::web::layout::{self, field, select};
use crate::web::visit::{Answer, Visit};

const GAMES_PER_PAGE: usize = 50;

fn row(game: &Entry, language: Language) -> Markup {
    let number = game.number;
    let moves = say!(language, "web-moves", count = game.moves);
    let facts = [game.date.clone().unwrap_or_default(), game.size.dimensions(), moves, game.outcome.clone()];
    let facts: Vec<String> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
    // A screen reader lists links apart from their rows.
    let which = html! { span.unseen { " " (say!(language, "web-of-game", number = number)) } };
    html! {
        li {
            div {
                strong {
                    (number) ". "
                    @if let Some(color) = game.color {
                        (board::icon(Some(!color), None))
                        span.unseen { (language.color(!color)) ": " }
                    }
                    bdi { (game.opponent) }
                }
                small { (facts.join(" · ")) }
            }
            .actions {
                @if matches!(game.state, State::Unfinished | State::SetAside) {
                    a.button.primary href={"game?number="(number)} { (say!(language, "web-continue")) (which) }
                }
                @if game.moves > 0 {
                    a.button href={"review?number="(number)} { (say!(language, "web-review")) (which) }
                }
                a.button href={"record?number="(number)} download { "SGF" (which) }
                @if game.moves > 0 {
                    a.button href={"page?number="(number)} download data-wait=(say!(language, "web-wait-page")) {
                        (say!(language, "web-page")) (which)
                    }
                }
            }
        }
    }
}

fn adding(language: Language) -> Markup {
    let sides = Color::BOTH.map(|color| (color.name().into(), language.color(color)));
    let sides = [(String::new(), say!(language, "web-neither"))].into_iter().chain(sides);
    html! {
        .card {
            h2 { (say!(language, "web-add-record")) }
            p { (say!(language, "web-add-record-text")) }
            .fields {
                (field(language, "web-side", "", select("side", "", sides)))
                (field(language, "web-record-file", "", html! { input type="file" name="record"; }))
            }
            details {
                summary { (say!(language, "web-paste")) }
                form #pasted {
                    textarea rows="4" required spellcheck="false" aria-label=(say!(language, "web-paste")) {}
                    button.primary { (say!(language, "web-review")) }
                }
            }
        }
    }
}

pub fn show(visit: &mut Visit) -> Answer {
    let (language, games) = (visit.language, games::list(&mut visit.store, visit.language));
    let page: usize = visit.parse("page", "web-number")?.unwrap_or(0);
    let mut pages = games.chunks(GAMES_PER_PAGE).skip(page);
    let content = html! {
        (adding(language))
        section {
            h2 { (say!(language, "web-stored-games")) }
            @if games.is_empty() { p { (say!(language, "web-no-games")) } }
            ul.games { @for game in pages.next().unwrap_or_default() { (row(game, language)) } }
            .actions {
                @if page > 0 { a.button href={"games?page="(page - 1)} { (say!(language, "web-newer")) } }
                @if pages.next().is_some() {
                    a.button href={"games?page="(page + 1)} { (say!(language, "web-older")) }
                }
            }
        }
    };
    layout::screen(visit, "games", "web-games", content)
}
