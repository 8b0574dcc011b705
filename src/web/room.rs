//! Runs one scene on a thread of its own, and draws it for every tab that watches.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::time::{Duration, Instant};

use maud::Markup;
use tokio::sync::watch;

use super::activity::Activity;
use super::place::Place;
use super::scene::{self, Showing};
use crate::app::action::Action;
use crate::app::review::Report;
use crate::app::text::Language;
use crate::app::view::{MOMENT, View, Waiting, WhileBusy};
use crate::search::Observer;

/// While a scene thinks, it is redrawn no more often than this.
const REDRAW: Duration = Duration::from_millis(120);
/// The computer's move is held back this long after the user's, so that the eye can tell the two apart.
const BEAT: Duration = Duration::from_millis(300);
/// How often a scene that waits looks whether anyone still watches.
const GLANCE: Duration = Duration::from_millis(500);

pub enum Order {
    /// An action's English word, with the [stamp](scene::stamp) of the board that the user saw.
    Act {
        stamp: String,
        word: String,
    },
    Close,
}

/// A scene as it was last drawn.
pub struct Shown {
    pub html: Markup,
    pub title: String,
    pub place: Place,
    /// The address of its screen in the menu.
    pub menu: &'static str,
    /// The review, once it is complete.
    pub report: Option<Arc<Report>>,
}

pub struct Room {
    id: u64,
    activity: Activity,
    language: Language,
    /// What has happened since the user's last action.
    news: Vec<String>,
    orders: Receiver<Order>,
}

/// Reads an order. [`Action::Quit`] stands for closing the room, which no tab can ask for.
fn action(order: Order, view: &View) -> Option<Action> {
    let Order::Act { stamp, word } = order else { return Some(Action::Quit) };
    match Action::read(&word, view.game.size(), &view.actions, Language::En).ok()? {
        Action::Quit | Action::Help | Action::Board => None,
        // Another tab, or the computer, has changed the board for which this was meant.
        Action::Point(_) | Action::Pass | Action::Accept if stamp != scene::stamp(&view.game) => None,
        action => Some(action),
    }
}

/// Takes orders while the scene thinks. The search calls it every few milliseconds.
struct Attendant<'a> {
    orders: &'a Receiver<Order>,
    view: &'a View,
    actions: Vec<Action>,
}

impl Observer for Attendant<'_> {
    fn go_on(&mut self) -> bool {
        let interrupts = |action| self.view.while_busy(action) == WhileBusy::Interrupts;
        while !self.actions.last().copied().is_some_and(interrupts) {
            let action = match self.orders.try_recv() {
                Ok(order) => action(order, self.view),
                Err(TryRecvError::Disconnected) => Some(Action::Quit),
                Err(TryRecvError::Empty) => return true,
            };
            self.actions.extend(action.filter(|&action| self.view.while_busy(action) != WhileBusy::Dropped));
        }
        false
    }
}

impl Room {
    pub fn new(id: u64, activity: Activity, language: Language, orders: Receiver<Order>) -> Self {
        Self { id, activity, language, news: Vec::new(), orders }
    }

    fn look(&mut self) -> View {
        let scene = self.activity.scene();
        self.news.extend(scene.take_news());
        let mut view = scene.view();
        // Lessons and problems choose their marks themselves.
        if view.place.is_none() {
            view.mark_captures();
        }
        view
    }

    fn draw(&mut self, view: &View) -> Shown {
        let place = self.activity.place(view).unwrap_or(Place::Room(self.id));
        let showing = Showing {
            room: self.id,
            place: &place,
            menu: self.activity.menu(),
            view,
            news: &self.news,
            farewell: self.activity.farewell(),
            is_busy: self.activity.scene().is_busy(),
            language: self.language,
        };
        let (title, report) = (view.title.clone(), view.report.clone());
        Shown { html: showing.draw(), title, place, menu: self.activity.menu(), report }
    }

    pub fn first_drawing(&mut self) -> Shown {
        let view = self.look();
        self.draw(&view)
    }

    /// Waits for the next action. Returns `None` if the room has been without a watcher for too long.
    fn wait(&self, view: &View, is_watched: impl Fn() -> bool) -> Option<Vec<Action>> {
        let (is_moment, mut watched) = (view.waiting == Waiting::Moment, Instant::now());
        loop {
            match self.orders.recv_timeout(if is_moment { MOMENT } else { GLANCE }) {
                Ok(order) => return Some(action(order, view).into_iter().collect()),
                Err(RecvTimeoutError::Disconnected) => return Some(vec![Action::Quit]),
                Err(RecvTimeoutError::Timeout) if is_moment => return Some(vec![Action::Next]),
                Err(RecvTimeoutError::Timeout) if is_watched() => watched = Instant::now(),
                Err(RecvTimeoutError::Timeout) if watched.elapsed() > self.activity.patience() => {
                    return None;
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// Runs the scene until it is closed, and then returns false, or until nobody watches it any more.
    pub fn run(&mut self, shown: &watch::Sender<Shown>, is_watched: impl Fn() -> bool) -> bool {
        let (mut drawn, mut has_acted) = (Instant::now(), false);
        loop {
            let (view, is_busy) = (self.look(), self.activity.scene().is_busy());
            if has_acted || !is_busy || drawn.elapsed() >= REDRAW {
                shown.send_replace(self.draw(&view));
                drawn = Instant::now();
            }
            let actions = if is_busy {
                let mut attendant = Attendant { orders: &self.orders, view: &view, actions: Vec::new() };
                self.activity.scene().think(&mut attendant);
                // A short step may end before it has looked for orders.
                attendant.go_on();
                if !view.is_live && attendant.actions.is_empty() {
                    std::thread::sleep(BEAT.saturating_sub(drawn.elapsed()));
                }
                attendant.actions
            } else if let Some(actions) = self.wait(&view, &is_watched) {
                actions
            } else {
                return true;
            };
            has_acted = !actions.is_empty();
            for action in actions {
                if action == Action::Quit {
                    return false;
                }
                if view.waiting != Waiting::Moment {
                    self.news.clear();
                }
                self.activity.handle(action);
            }
        }
    }
}
