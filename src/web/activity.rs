//! The four kinds of scene, and what the web needs to know of each beyond its view.

use std::time::Duration;

use super::place::{Place, Reviewed};
use crate::app::action::Action;
use crate::app::explore::ReviewScene;
use crate::app::learn::Course;
use crate::app::play::{GameScene, Setup};
use crate::app::problems::{Selection, Session};
use crate::app::scene::Scene;
use crate::app::view::View;

/// Starts the game that the lessons lead to.
pub type FirstGame = Box<dyn FnOnce(Setup) -> GameScene + Send>;

pub enum Activity {
    Game(Box<GameScene>),
    Review(Box<ReviewScene>, Reviewed),
    Course(Box<Course>, Option<FirstGame>),
    Problems(Box<Session>, Selection),
}

impl Activity {
    pub fn scene(&mut self) -> &mut dyn Scene {
        match self {
            Self::Game(game) => &mut **game,
            Self::Review(review, _) => &mut **review,
            Self::Course(course, _) => &mut **course,
            Self::Problems(session, _) => &mut **session,
        }
    }

    pub fn handle(&mut self, action: Action) {
        if !self.scene().is_over() {
            self.scene().handle(action);
        }
        if let Self::Course(course, first_game) = self
            && let Some(setup) = course.chosen_game()
            && let Some(start) = first_game.take()
        {
            *self = Self::Game(start(setup).into());
        }
    }

    /// The place at which this can be opened again, if there is one.
    pub fn place(&self, view: &View) -> Option<Place> {
        match self {
            Self::Game(game) => game.number().map(Place::Game),
            Self::Review(_, reviewed) => Some(Place::Review(reviewed.clone())),
            Self::Course(..) => view.place?.lesson.map(Place::Lesson),
            Self::Problems(session, selection) => (!session.is_over()).then_some(Place::Problems(*selection)),
        }
    }

    /// The screen of the menu that this belongs to.
    pub fn menu(&self) -> &'static str {
        match self {
            Self::Game(_) => "new",
            Self::Review(..) => "games",
            Self::Course(..) => "learn",
            Self::Problems(..) => "problems",
        }
    }

    /// The last words of a scene that is over.
    pub fn farewell(&self) -> Option<Vec<String>> {
        match self {
            Self::Problems(session, _) if session.is_over() => Some(session.summary()),
            Self::Course(course, _) if course.is_over() => Some(Vec::new()),
            _ => None,
        }
    }

    /// How long this stays open while no tab shows it. A stored game is let go soon, so that the terminal can
    /// open it. The others would lose work.
    pub fn patience(&self) -> Duration {
        Duration::from_secs(if matches!(self, Self::Game(game) if game.number().is_some()) {
            3
        } else {
            1800
        })
    }
}
