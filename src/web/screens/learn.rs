//! The list of lessons.

use maud::html;

use crate::app::learn;
use crate::app::text::say;
use crate::web::layout;
use crate::web::place::Place;
use crate::web::visit::{Answer, Visit};

pub fn show(visit: &mut Visit) -> Answer {
    let (language, lessons) = (visit.language, learn::lessons(&mut visit.store, visit.language));
    let next = lessons.iter().find(|lesson| !lesson.is_done()).map(|lesson| lesson.number);
    let content = html! {
        p { (say!(language, "web-learn-text")) }
        @if let Some(number) = next {
            a.button.primary href="lesson" { (say!(language, "web-go-on", number = number)) }
        }
        ol.cards { @for lesson in &lessons { li {
            a.card.next[next == Some(lesson.number)] href=(Place::Lesson(lesson.number).address()) {
                h2 { (lesson.number) ". " (lesson.title) }
                p { (say!(language, "web-steps-done", done = lesson.steps_done, all = lesson.steps)) }
                progress value=(lesson.steps_done) max=(lesson.steps) aria-hidden="true" {}
            }
        } } }
    };
    layout::screen(visit, "learn", "web-learn", content)
}
