//! The first screen: one thing to do next, and the way to all the others.

use maud::html;

use crate::app::games::{self, Which};
use crate::app::home::{Home, Next};
use crate::app::text::say;
use crate::app::view::View;
use crate::page::board;
use crate::rules::{Game, Komi, Size};
use crate::web::layout;
use crate::web::visit::{Answer, Visit};

/// The opening that is shown to a user who has no game to go on with.
const PICTURE: &str = "F6 D4 F4 D6 E7 D7 E3 D3 E8 D8 E5 D5";

fn picture(visit: &mut Visit, next: Next) -> Game {
    let unfinished = match next {
        Next::Game(number) => games::find(&mut visit.store, Which::Number(number), visit.language).ok(),
        _ => None,
    };
    unfinished.and_then(|(_, game)| Some(game.played()?.game())).unwrap_or_else(|| {
        let mut game = Game::new(Size::NINE, Komi::STANDARD);
        for name in PICTURE.split(' ') {
            let mv = Size::NINE.parse_move(name).expect("a point of the board");
            game.play(game.to_move(), mv).expect("an empty point");
        }
        game
    })
}

pub fn show(visit: &mut Visit) -> Answer {
    let (language, home) = (visit.language, Home::gather(&mut visit.store, visit.language));
    let lessons = &home.lessons;
    let lessons_done = lessons.iter().filter(|lesson| lesson.is_done()).count();
    let learned = say!(language, "home-learned", done = lessons_done, all = lessons.len());
    let (id, address, text) = match (home.next, &home.unfinished) {
        (Next::Lessons, _) if lessons.iter().any(|lesson| lesson.steps_done > 0) => {
            ("home-more-lessons", "lesson".into(), learned.clone())
        }
        (Next::Lessons, _) => ("home-lessons", "lesson".into(), say!(language, "home-lessons-text")),
        (Next::Game(number), Some(game)) => (
            "home-game",
            format!("game?number={number}"),
            say!(
                language,
                "home-game-text",
                size = game.size.dimensions(),
                opponent = game.opponent,
                count = game.moves
            ),
        ),
        (Next::DueProblems, _) => {
            ("home-due", "problem".into(), say!(language, "home-due-text", count = home.problems_due))
        }
        _ => ("home-new", "new".into(), say!(language, "home-new-text")),
    };
    let view = View::new(String::new(), picture(visit, home.next));
    let (solved, due) = (home.problems_solved, home.problems_due);
    let cards = [
        ("learn", "web-learn", learned),
        ("new", "web-play", say!(language, "home-play")),
        (
            "problems",
            "web-problems",
            say!(language, "web-solved", solved = solved, all = home.problems, due = due),
        ),
        ("games", "home-review", say!(language, "home-review-text")),
        (
            "progress",
            "web-progress",
            say!(language, "home-progress", games = home.games, points = home.points),
        ),
        ("settings", "web-settings", say!(language, "home-settings")),
    ];
    let content = html! {
        .card.hero {
            div {
                h1 { (language.text(id)) }
                p { (text) }
                a.button.primary href=(address) { (language.text(&format!("{id}.button"))) }
            }
            (board::surface(view.game.size(), Some(&say!(language, "page-board")), board::pieces(&view, language)))
        }
        ul.cards { @for (address, heading, text) in cards {
            li { a.card href=(address) { h2 { (language.text(heading)) } p { (text) } } }
        } }
    };
    layout::document(visit, "./", &say!(language, "web-home"), false, content)
}
