//! The whole of a review at a glance: its summary, the grades, and the moves that are worth going to.

use maud::{Markup, html};

use super::board;
use crate::app::review::{Report, words};
use crate::app::text::say;
use crate::rules::Color;
use crate::study::review::{Grade, Mistake, Phase};

/// A button that shows the position after a move.
fn jump(report: &Report, index: usize) -> Markup {
    let turn = report.findings.turns[index];
    let played = report.move_name(turn.played);
    html! {
        button.jump data-action=(index + 1) {
            (board::icon(Some(turn.color), None))
            (say!(report.language, "page-move", number = report.number(index), move = played))
        }
    }
}

fn grades(report: &Report, color: Color) -> Markup {
    let (language, findings) = (report.language, &report.findings);
    let phases = || Phase::ALL.map(Some).into_iter().chain([None]);
    html! {
        table.figures {
            caption { (board::icon(Some(color), None)) (language.color(color)) }
            thead { tr { @for name in say!(language, "grades-columns").split('|') { th scope="col" { (name) } } } }
            tbody {
                @for (step, grade) in Grade::ALL.into_iter().enumerate() { tr {
                    th scope="row" {
                        span class={"swatch grade-"(step)} {}
                        (words::grade(language, grade)) " " small { (words::grade_range(language, grade)) }
                    }
                    @for phase in phases() { td { (findings.count(color, phase, grade)) } }
                } }
                tr {
                    th scope="row" { (say!(language, "grades-best")) }
                    @for phase in phases() { td { (report.best_share(color, phase)) } }
                }
            }
        }
    }
}

/// `pictures` may add diagrams to each mistake.
pub fn glance(report: &Report, pictures: impl Fn(&Mistake) -> Markup) -> Markup {
    let (language, findings) = (report.language, &report.findings);
    html! {
        section {
            h2 { (say!(language, "page-mistakes")) }
            @if findings.mistakes.is_empty() { p { (say!(language, "no-mistakes")) } }
            ol.cards {
                @for mistake in &findings.mistakes { li.card {
                    (jump(report, mistake.index))
                    p { (report.sentences(mistake).join(" ")) }
                    (pictures(mistake))
                } }
            }
        }
        @if !findings.finds.is_empty() {
            section {
                h2 { (say!(language, "page-finds")) }
                ul.cards {
                    @for find in &findings.finds {
                        li.card { (jump(report, find.index)) p { (report.praise(find)) } }
                    }
                }
            }
        }
        section {
            h2 { (say!(language, "page-glance")) }
            @for line in report.summary() { p { (line) } }
            .cards { @for color in Color::BOTH { .card { (grades(report, color)) } } }
            p.quiet { (report.judged_by()) }
        }
    }
}
