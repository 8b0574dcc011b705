//! The interface through which a front end drives a game, a course, a run of problems or a review.

use super::action::Action;
use super::view::View;
use crate::search::Observer;

/// One activity. Until it is over, a front end shows its news and its view, and then calls
/// [`think`](Self::think) if it is busy, or else [`handle`](Self::handle) with the user's next action.
pub trait Scene {
    fn view(&self) -> View;

    /// Returns sentences on what has happened since the last call. What they tell of is already saved.
    fn take_news(&mut self) -> Vec<String>;

    /// Applies an action, which never takes long. The front end itself deals with [`Action::Help`],
    /// [`Action::Board`] and [`Action::Quit`].
    fn handle(&mut self, action: Action);

    /// Whether the scene has come to its end. Some scenes go on until the user leaves.
    fn is_over(&self) -> bool {
        false
    }

    /// Whether the scene has work to do, such as the computer's move, before it needs an action.
    fn is_busy(&self) -> bool {
        false
    }

    /// Does the next piece of that work. If the observer stops it, the result is dropped and the scene stays
    /// busy. [`View::while_busy`] says which actions are reason to stop it.
    fn think(&mut self, _observer: &mut dyn Observer) {}
}

/// Wraps an observer, and remembers whether it has stopped a search, whose result must then be dropped.
pub struct Interruption<'a> {
    observer: &'a mut dyn Observer,
    pub happened: bool,
}

impl<'a> Interruption<'a> {
    pub fn new(observer: &'a mut dyn Observer) -> Self {
        Self { observer, happened: false }
    }
}

impl Observer for Interruption<'_> {
    fn go_on(&mut self) -> bool {
        self.happened = self.happened || !self.observer.go_on();
        !self.happened
    }
}
