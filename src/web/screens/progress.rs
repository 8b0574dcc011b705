//! The user's games, points, rating and losses over time.

use std::collections::BTreeSet;

use maud::{Markup, html};

use crate::app::review::words;
use crate::app::stats::{LevelResults, Milestone, Statistics};
use crate::app::text::{Language, say};
use crate::web::layout;
use crate::web::visit::{Answer, Visit};

/// A chart with more games than this draws no dot for each.
const MOST_DOTS: usize = 40;

/// A chart of one figure after each game that has it, or nothing if none has.
fn chart(
    title: String,
    history: &[Milestone],
    figure: impl Fn(&Milestone) -> Option<f32>,
    language: Language,
) -> Markup {
    let series: Vec<(&Milestone, f32)> =
        history.iter().filter_map(|game| Some((game, figure(game)?))).collect();
    let Some((&(first, start), &(last, end))) = series.first().zip(series.last()) else { return html! {} };
    let (low, high) =
        series.iter().fold((start, start), |(low, high), &(_, value)| (low.min(value), high.max(value)));
    let (low, high) = if low < high { (low, high) } else { (0.0, 2.0 * high.max(1.0)) };
    let x = |index: usize| if series.len() > 1 { 1000 * index / (series.len() - 1) } else { 500 };
    let places = series
        .iter()
        .enumerate()
        .map(|(index, (_, value))| format!("{} {:.1}", x(index), 100.0 * (high - value) / (high - low)));
    let places: Vec<String> = places.collect();
    let when = |game: &Milestone| match &game.date {
        Some(date) => date.split(' ').next().unwrap_or_default().to_owned(),
        None => say!(language, "web-game-number", number = game.number),
    };
    let [start, end, low, high] = [start, end, low, high].map(|value| language.number(words::tenths(value)));
    html! {
        li.card {
            h2 { (title) }
            strong.total { (end) }
            .series role="img"
                aria-label=(say!(language, "web-course", count = series.len(), start = start, end = end)) {
                div { span { (high) } span { (low) } }
                svg viewBox="0 0 1000 100" preserveAspectRatio="none" {
                    path.guides d="M0 0h1000M0 50h1000M0 100h1000" {}
                    path d={"M"(places.join("L"))} {}
                    @if places.len() <= MOST_DOTS { path.dots d={"M"(places.join("h0M"))"h0"} {} }
                }
                div { span { (when(first)) } span { (when(last)) } }
            }
        }
    }
}

fn levels(levels: &[LevelResults], language: Language) -> Markup {
    html! {
        table.figures {
            thead { tr {
                @for column in say!(language, "stats-columns").split('|') { th scope="col" { (column) } }
            } }
            tbody { @for &LevelResults { ref name, won, lost, drawn, points } in levels { tr {
                th scope="row" { (name) }
                @for figure in [won + lost + drawn, won, lost, drawn, points] { td { (figure) } }
            } } }
        }
    }
}

pub fn show(visit: &mut Visit) -> Answer {
    let (language, statistics) = (visit.language, Statistics::gather(&mut visit.store, visit.language));
    let history = &statistics.history[..];
    let sizes: BTreeSet<_> = history.iter().map(|game| game.size).collect();
    let rated: BTreeSet<_> = history.iter().filter_map(|game| Some(game.rating?.0)).collect();
    let won = |game: &Milestone| {
        (game.total.games > 0).then(|| (100.0 * game.total.won as f32 / game.total.games as f32).round())
    };
    let content = html! {
        @if history.is_empty() { p { (say!(language, "web-no-progress")) } }
        ul.cards.charts {
            (chart(say!(language, "web-chart-games"), history, |game| Some(game.total.games as f32), language))
            (chart(say!(language, "web-chart-won"), history, won, language))
            (chart(say!(language, "web-chart-points"), history, |game| Some(game.points as f32), language))
            @for size in rated {
                @let rating = |game: &Milestone| Some(game.rating.filter(|it| it.0 == size)?.1.round());
                (chart(say!(language, "web-chart-rating", size = size.dimensions()), history, rating, language))
            }
            @for size in sizes {
                @let loss = |game: &Milestone| game.mean_loss.filter(|_| game.size == size);
                (chart(say!(language, "web-chart-loss", size = size.dimensions()), history, loss, language))
            }
        }
        @if !history.is_empty() && history.iter().all(|game| game.mean_loss.is_none()) {
            p { (say!(language, "trend-no-review")) }
        }
        @if let Some(habit) = &statistics.habit {
            section { h2 { (say!(language, "web-habit")) } p { (habit.heading) " " (habit.cause) } }
        }
        section {
            h2 { (say!(language, "web-results")) }
            p { (say!(language, "web-next-opponent", level = language.level(statistics.next_opponent))) }
            .card.scrolls tabindex="0" { (levels(&statistics.levels, language)) }
        }
    };
    layout::screen(visit, "progress", "web-progress", content)
}
