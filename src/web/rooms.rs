//! The scenes that are open. Tabs at the same place share one scene, so a reload finds it as it was, and two
//! tabs never hold two versions of a game.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use tokio::sync::watch;

use super::activity::Activity;
use super::place::Place;
use super::room::{Order, Room, Shown};
use crate::app::text::{Language, say};

/// Each scene has an engine, and so its memory.
const MOST_ROOMS: usize = 12;

/// The way into a room. Whoever holds one counts as watching it.
pub struct Door {
    pub orders: Sender<Order>,
    pub shown: watch::Receiver<Shown>,
}

struct Entry {
    orders: Sender<Order>,
    shown: watch::Sender<Shown>,
    thread: JoinHandle<()>,
}

impl Entry {
    fn door(&self) -> Door {
        Door { orders: self.orders.clone(), shown: self.shown.subscribe() }
    }

    /// Returns once the scene has let go of its game.
    fn close(self) {
        _ = self.orders.send(Order::Close);
        _ = self.thread.join();
    }
}

#[derive(Default)]
pub struct Rooms {
    open: Arc<Mutex<BTreeMap<u64, Entry>>>,
    /// The id of the latest room. Its lock lets only one room be opened at a time, which may take seconds.
    latest: Mutex<u64>,
}

impl Rooms {
    pub fn find(&self, place: &Place) -> Option<Door> {
        let is_there = |&(&id, entry): &(&u64, &Entry)| {
            !entry.thread.is_finished() && (*place == Place::Room(id) || entry.shown.borrow().place == *place)
        };
        self.open.lock().unwrap().iter().rfind(is_there).map(|(_, entry)| entry.door())
    }

    /// Joins the room at a place, or else opens one with the activity that `start` gives.
    pub fn enter(
        &self,
        place: Option<&Place>,
        language: Language,
        start: impl FnOnce() -> Result<Activity, String>,
    ) -> Result<Door, String> {
        if let Some(door) = place.and_then(|place| self.find(place)) {
            return Ok(door);
        }
        let mut latest = self.latest.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        // Another tab may have opened it while this one waited.
        if let Some(door) = place.and_then(|place| self.find(place)) {
            return Ok(door);
        }
        self.make_space(language)?;
        *latest += 1;
        let (id, (orders, inbox)) = (*latest, mpsc::channel());
        let mut room = Room::new(id, start()?, language, inbox);
        let shown = watch::Sender::new(room.first_drawing());
        let (screen, rooms) = (shown.clone(), self.open.clone());
        let mut open = self.open.lock().unwrap();
        let thread = std::thread::spawn(move || {
            while room.run(&screen, || !screen.is_closed()) {
                // Under the lock nobody can come in, nor look for the game before the scene has let go of it.
                let mut open = rooms.lock().unwrap();
                if screen.is_closed() {
                    open.remove(&id);
                    return drop(room);
                }
            }
        });
        Ok(open.entry(id).or_insert(Entry { orders, shown, thread }).door())
    }

    /// Closes the oldest room that nobody watches, if there are too many.
    fn make_space(&self, language: Language) -> Result<(), String> {
        let mut open = self.open.lock().unwrap();
        if open.len() < MOST_ROOMS {
            return Ok(());
        }
        let unwatched = open.iter().find(|(_, entry)| entry.shown.is_closed()).map(|(&id, _)| id);
        let entry = unwatched.and_then(|id| open.remove(&id));
        drop(open);
        entry.map(Entry::close).ok_or_else(|| say!(language, "web-too-many-tabs", most = MOST_ROOMS))
    }

    /// The tabs that watched then load their places anew.
    pub fn close_all(&self) {
        let _no_opening = self.latest.lock();
        let entries = std::mem::take(&mut *self.open.lock().unwrap());
        entries.into_values().for_each(Entry::close);
    }
}
