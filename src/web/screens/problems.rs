//! The problems by grade and topic, and how many of them are solved.

use maud::html;

use crate::app::problems::{self, Group, Selection};
use crate::app::text::say;
use crate::web::layout;
use crate::web::place::Place;
use crate::web::visit::{Answer, Visit};

pub fn show(visit: &mut Visit) -> Answer {
    let (language, groups) = (visit.language, problems::overview(&mut visit.store, visit.language));
    let grade = |group: &Group| group.kind.map(|(grade, _)| grade);
    let selection = |group: &Group| match group.kind {
        Some((grade, topic)) => Selection::Matching { grade: Some(grade), topic: Some(topic) },
        None => Selection::Own,
    };
    let content = html! {
        p { (say!(language, "web-problems-text")) }
        a.button.primary href="problem" { (say!(language, "web-solve")) }
        @for groups in groups.chunk_by(|a, b| grade(a) == grade(b)) { section {
            h2 { @match grade(&groups[0]) {
                Some(grade) => (say!(language, "web-grade", grade = grade)),
                None => (say!(language, "web-own-problems")),
            } }
            ul.cards { @for group in groups { li {
                @let tally = &group.tally;
                a.card href=(Place::Problems(selection(group)).address())
                    data-wait=[group.kind.is_none().then(|| say!(language, "web-wait-own"))] {
                    h3 { (group.name) }
                    p { (say!(language, "web-solved", solved = tally.solved, all = tally.all, due = tally.due)) }
                    progress value=(tally.solved) max=(tally.all.max(1)) aria-hidden="true" {}
                }
            } } }
        } }
    };
    layout::screen(visit, "problems", "web-problems", content)
}
