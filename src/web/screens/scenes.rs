//! The screens that show a scene. Each joins the room at its place, or opens it.

use axum::response::{IntoResponse, Redirect};
use maud::html;

use crate::app::explore::ReviewScene;
use crate::app::games::{self, Which};
use crate::app::learn::{self, Course};
use crate::app::play::GameScene;
use crate::app::problems::{Selection, Session};
use crate::app::review;
use crate::app::text::say;
use crate::engine::Profile;
use crate::study::problems::Topic;
use crate::web::activity::Activity;
use crate::web::place::{Place, Reviewed};
use crate::web::rooms::Door;
use crate::web::visit::{Answer, Visit};
use crate::web::{layout, scene};

/// `more` stands below the scene, and is not redrawn with it.
fn show(visit: &mut Visit, door: &Door, more: maud::Markup) -> Answer {
    let (menu, title, html) = {
        let shown = door.shown.borrow();
        (shown.menu, shown.title.clone(), shown.html.clone())
    };
    layout::document(visit, menu, &title, true, html! { (html) (more) })
}

fn enter(
    visit: &mut Visit,
    place: Option<Place>,
    start: impl FnOnce() -> Result<Activity, String>,
) -> Answer {
    let door = visit.site.rooms.enter(place.as_ref(), visit.language, start)?;
    show(visit, &door, html! {})
}

/// A room that has closed leads home, as it held nothing that was worth storing.
pub fn room(visit: &mut Visit) -> Answer {
    match visit.site.rooms.find(&Place::Room(visit.number()? as u64)) {
        Some(door) => show(visit, &door, html! {}),
        None => Ok(Redirect::to("./").into_response()),
    }
}

pub fn game(visit: &mut Visit) -> Answer {
    let (number, site, language) = (visit.number()?, visit.site.clone(), visit.language);
    enter(visit, Some(Place::Game(number)), || {
        let (which, mut store) = (Which::Number(number), site.store());
        let (_, stored) = games::find(&mut store, which, language)?;
        let opponent = stored.played().and_then(|game| game.opponent());
        let network =
            site.preferred_network().filter(|_| opponent.is_some_and(|it| it.level == Profile::HARD));
        Ok(Activity::Game(
            GameScene::reopen(which, site.engine(network.as_deref())?, store, language)?.into(),
        ))
    })
}

pub fn enter_review(visit: &mut Visit) -> Result<Door, String> {
    let (number, language) = (visit.number()?, visit.language);
    let (slot, stored) = games::find(&mut visit.store, Which::Number(number), language)?;
    let board = games::stages(&mut visit.store, &slot, &stored).map(|stages| scene::stamp(stages.last()));
    let reviewed =
        Reviewed { number, network: visit.network(), edition: format!("{board:?} {:?}", stored.player()) };
    visit.site.rooms.enter(Some(&Place::Review(reviewed.clone())), language, || {
        let engine = visit.site.engine(reviewed.network.as_deref())?;
        let scene = ReviewScene::stored(Which::Number(number), engine, visit.site.store(), language)?;
        Ok(Activity::Review(scene.into(), reviewed))
    })
}

pub fn review(visit: &mut Visit) -> Answer {
    let (door, network) = (enter_review(visit)?, layout::network_field(visit, ""));
    let again = html! {
        @if !network.0.is_empty() {
            form.inline action="review" {
                input type="hidden" name="number" value=(visit.number()?);
                (network)
                button { (say!(visit.language, "web-review-again")) }
            }
        }
    };
    show(visit, &door, again)
}

/// Without a number, the course goes on where the user has left off.
pub fn lesson(visit: &mut Visit) -> Answer {
    let (site, language) = (visit.site.clone(), visit.language);
    let lessons = learn::lessons(&mut visit.store, language);
    let number = visit
        .read("number", "web-number", |text| text.parse().ok().filter(|n| (1..=lessons.len()).contains(n)))?;
    enter(visit, number.map(Place::Lesson), || {
        let (engine, store) = (site.engine(None)?, site.store());
        let first_game = Box::new(move |setup| GameScene::new(engine, setup, store, language));
        Ok(Activity::Course(Course::new(site.store(), language, number).into(), Some(first_game)))
    })
}

pub fn problem(visit: &mut Visit) -> Answer {
    let (site, language) = (visit.site.clone(), visit.language);
    let (grade, topic) =
        (visit.parse("grade", "web-number")?, visit.read("topic", "web-problems", Topic::named)?);
    let selection =
        if visit.text("own").is_some() { Selection::Own } else { Selection::Matching { grade, topic } };
    if selection == Selection::Own {
        review::catch_up(&mut visit.store, &site.engine(None)?, language, |_| {})?;
    }
    let mut is_empty = false;
    let answer = enter(visit, Some(Place::Problems(selection)), || {
        let mut store = site.store();
        let plan = selection.plan(&mut store).inspect_err(|nothing| is_empty = !nothing.is_error());
        let plan = plan.map_err(|nothing| nothing.explain(language))?;
        Ok(Activity::Problems(Session::new(plan, site.engine(None)?, store, language).into(), selection))
    });
    match answer {
        // To have nothing left to solve is no fault.
        Err(reason) if is_empty => {
            let back = html! { p { (reason) } a.button href="problems" { (say!(language, "web-overview")) } };
            layout::screen(visit, "problems", "web-problems", back)
        }
        answer => answer,
    }
}
