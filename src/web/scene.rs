//! Draws a scene: the board with its points, and the panel beside it.

use maud::{Markup, html};

use super::place::Place;
use super::points;
use crate::app::action::Action;
use crate::app::text::{Language, say};
use crate::app::view::{Analysis, Feedback, View, Waiting};
use crate::page::{board, glance, panel, timeline};
use crate::rules::Game;

/// The actions that lead on. The first of them that is on offer is set off from the others.
const FOREMOST: [Action; 5] = [Action::Yes, Action::Accept, Action::Review, Action::Again, Action::Next];

/// Tells one board from another.
pub fn stamp(game: &Game) -> String {
    format!("{:x}-{}", game.board().hash(), game.moves().len())
}

pub struct Showing<'a> {
    pub room: u64,
    pub place: &'a Place,
    /// The address of the screen that a scene which is over leads back to.
    pub menu: &'static str,
    pub view: &'a View,
    pub news: &'a [String],
    /// What is said in place of the prompt once the scene is over.
    pub farewell: Option<Vec<String>>,
    pub is_busy: bool,
    pub language: Language,
}

impl Showing<'_> {
    /// Every part is there even while it is empty, so that the page can be patched in place.
    pub fn draw(&self) -> Markup {
        let (view, language) = (self.view, self.language);
        let is_live = view.takes_points && self.farewell.is_none() && (!self.is_busy || view.is_live);
        let stones = html! { (board::pieces(view, language)) (points::grid(view, is_live, language)) };

        html! {
            #scene data-room=(self.room) data-stamp=(stamp(&view.game)) data-address=(self.place.address())
                data-title={(view.title)" – tengen"} {
                .scene.reviewing[view.timeline.is_some()].teaching[view.place.is_some()] {
                    .stage { (board::surface(view.game.size(), None, stones)) }
                    .panel {
                        .heading { (self.heading()) }
                        .players { (panel::players(view, language)) }
                        .timeline { (timeline::controls(view, language)) }
                        (self.message())
                        .actions { (self.actions()) }
                        .switches {
                            @for action in self.offered(true) { (panel::button(view, action, false, language)) }
                        }
                        // Figures that change several times a second would leave a screen reader no pause.
                        .facts aria-live=(if self.is_busy { "off" } else { "polite" }) {
                            @for fact in panel::facts(view) { (fact) }
                            (panel::comment(view))
                        }
                        .candidates {
                            @if let Some(analysis) = &view.analysis { (self.candidates(analysis)) }
                        }
                        .legend { @for entry in panel::legend(view, language) { (entry) } }
                        .more { (self.links()) }
                    }
                }
                div { @if let Some(report) = &view.report { (glance::glance(report, |_| html! {})) } }
            }
        }
    }

    fn heading(&self) -> Markup {
        let view = self.view;
        html! {
            h1 { (view.title) }
            @if let Some(percent) = view.review_progress {
                label {
                    progress value=(percent) max="100" {}
                    small { (say!(self.language, "reviewing", percent = percent)) }
                }
            } @else if let Some(place) = view.place {
                progress value=(place.step) max=(place.steps) aria-label=(say!(self.language, "web-steps")) {}
            }
        }
    }

    fn message(&self) -> Markup {
        let view = self.view;
        html! {
            .message.right[view.feedback == Some(Feedback::Right)]
                .wrong[view.feedback == Some(Feedback::Wrong)] role="status" {
                div { @for line in self.news { p { (line) } } }
                @match &self.farewell {
                    Some(lines) => div {
                        p.prompt { (say!(self.language, "web-over")) }
                        @for line in lines { p { (line) } }
                    },
                    None => p.prompt { (view.prompt) },
                }
                p.second-tap { (say!(self.language, "web-second-tap")) }
            }
        }
    }

    /// The switches, or else the other actions that need a button here.
    fn offered(&self, switches: bool) -> Vec<Action> {
        let view = self.view;
        let has_arrow =
            |action| view.timeline.is_some() && timeline::STEPS.iter().any(|(step, _)| *step == action);
        let is_offered = |&action: &Action| {
            action != Action::Quit && !has_arrow(action) && view.is_on(action).is_some() == switches
        };
        view.actions.iter().copied().filter(is_offered).filter(|_| self.farewell.is_none()).collect()
    }

    fn actions(&self) -> Markup {
        let (view, language, actions) = (self.view, self.language, self.offered(false));
        let is_asking =
            view.waiting != Waiting::Choice || !view.takes_points || actions.contains(&Action::Accept);
        let foremost = FOREMOST.into_iter().find(|action| is_asking && actions.contains(action));
        html! {
            @for action in actions {
                @match (action, self.place) {
                    // A review has a place of its own, so that it can be reloaded and can use another network.
                    (Action::Review, Place::Game(number)) => {
                        a.button.primary href={"review?number="(number)} { (view.label(action, language)) }
                    },
                    _ => (panel::button(view, action, foremost == Some(action), language)),
                }
            }
            @if self.farewell.is_some() { a.button.primary href=(self.menu) { (say!(language, "web-overview")) } }
        }
    }

    fn candidates(&self, analysis: &Analysis) -> Markup {
        let (size, language) = (self.view.game.size(), self.language);
        html! {
            @if !analysis.candidates.is_empty() { table.figures {
                thead { tr { @for column in &analysis.columns { th scope="col" { (column) } } } }
                tbody { @for candidate in &analysis.candidates { tr {
                    td { button data-action=(size.name(candidate.mv)) { (language.move_name(size, candidate.mv)) } }
                    td { (candidate.visits) }
                    td { (language.signed(candidate.lead)) }
                    td { ((100.0 * candidate.win_rate).round()) "%" }
                    td { (language.number(candidate.loss)) }
                    td { @for &mv in candidate.line.iter().skip(1) { (language.move_name(size, mv)) " " } }
                } } }
            } }
        }
    }

    fn links(&self) -> Markup {
        let (view, language) = (self.view, self.language);
        let save = say!(language, "web-download-record");
        let record = |number| html! { a href={"record?number="(number)} download { (save) } };
        html! {
            @match self.place {
                Place::Game(number) => (record(*number)),
                Place::Review(reviewed) => {
                    (record(reviewed.number))
                    @if view.review_progress.is_none() {
                        a href={"page?"(reviewed.query())} download { (say!(language, "web-download-page")) }
                    }
                    @if let Some(timeline) = &view.timeline {
                        a href={"new?from="(reviewed.number)"&move="(timeline.at + 1)} {
                            (say!(language, "web-play-from"))
                        }
                    }
                },
                _ => {},
            }
        }
    }
}
