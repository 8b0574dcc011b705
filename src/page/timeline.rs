//! Draws the course of a game, with the slider and the buttons that step through it.

use maud::{Markup, html};

use super::panel;
use crate::app::action::Action;
use crate::app::text::{Language, say};
use crate::app::view::{Timeline, View};

/// The chart is stretched to fit. These are its own units.
const WIDTH: f32 = 1000.0;
const HALF_HEIGHT: f32 = 100.0;
/// Moves of this grade and worse get a bar under the chart.
const NOTABLE: usize = 2;

/// Each button that steps, with its arrow.
pub const STEPS: [(Action, &str); 6] = [
    (Action::First, "M6 5v14M18 5l-7 7 7 7"),
    (Action::PreviousMistake, "M11 5l-7 7 7 7M18 6v7M18 17.5v.5"),
    (Action::Back, "M15 5l-7 7 7 7"),
    (Action::Next, "M9 5l7 7-7 7"),
    (Action::NextMistake, "M13 5l7 7-7 7M6 6v7M6 17.5v.5"),
    (Action::Last, "M18 5v14M6 5l7 7-7 7"),
];

fn chart(timeline: &Timeline, language: Language) -> Markup {
    let largest = timeline.leads.iter().fold(10.0_f32, |largest, lead| largest.max(lead.abs()));
    let scale = (largest / 5.0).ceil() * 5.0;
    let x = |place: usize| (WIDTH * place as f32 / timeline.moves.max(1) as f32).round();
    let y = |lead: f32| (-0.92 * HALF_HEIGHT * lead / scale).round();
    let course: String = timeline
        .leads
        .iter()
        .enumerate()
        .map(|(place, &lead)| format!("L{} {}", x(place), y(lead)))
        .collect();
    // One shape is filled twice, and each half of the chart shows its own part of it.
    let area = format!("M0 0{course}V0Z");
    let halves = [("black", -HALF_HEIGHT), ("white", 0.0)];
    html! {
        .chart {
            svg viewBox={"0 -"(HALF_HEIGHT)" "(WIDTH)" "(2.0 * HALF_HEIGHT + 24.0)} preserveAspectRatio="none"
                aria-hidden="true" {
                @for (side, top) in halves {
                    svg y=(top) width=(WIDTH) height=(HALF_HEIGHT) viewBox={"0 "(top)" "(WIDTH)" "(HALF_HEIGHT)} {
                        path class={"lead "(side)} d=(area) {}
                    }
                }
                path.axis d={"M0 0H"(WIDTH)} {}
                @for (index, graded) in timeline.grades.iter().enumerate() { @if graded.step >= NOTABLE {
                    path class={"bar grade-"(graded.step)}
                        d={"M"(x(index + 1))" "(HALF_HEIGHT + 24.0)"v-"(5 * graded.step)} {}
                } }
                @for &place in &timeline.mistakes { @if let Some(&lead) = timeline.leads.get(place) {
                    @for class in ["halo", "mistake"] { path class=(class) d={"M"(x(place))" "(y(lead))"h0"} {} }
                } }
            }
            span.scale.top { (say!(language, "black")) " +" (scale) }
            span.scale.bottom { (say!(language, "white")) " +" (scale) }
            input.slider type="range" min="0" max=(timeline.moves) value=(timeline.at)
                aria-label=(say!(language, "page-slider"));
        }
    }
}

/// The chart with its buttons, or nothing if the view has no timeline.
pub fn controls(view: &View, language: Language) -> Markup {
    html! {
        @if let Some(timeline) = &view.timeline {
            (chart(timeline, language))
            .steps {
                @for (action, arrow) in STEPS {
                    @let label = view.label(action, language);
                    button data-action=(panel::word(view, action)) aria-label=(label) title=(label) {
                        svg.arrow viewBox="0 0 24 24" aria-hidden="true" { path d=(arrow) {} }
                    }
                }
            }
        }
    }
}
