//! Where to lead a user who has just arrived, with the counts to show beside that.

use super::games::{self, Entry, State};
use super::store::Store;
use super::text::Language;
use super::{learn, problems};

/// What a user is best off doing next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// The lessons, from the first exercise that is not done.
    Lessons,
    /// The unfinished game with this number.
    Game(usize),
    DueProblems,
    NewGame,
}

pub struct Home {
    pub next: Next,
    /// The newest unfinished game.
    pub unfinished: Option<Entry>,
    pub lessons: Vec<learn::Entry>,
    /// The number of stored games, and the points earned in them.
    pub games: usize,
    pub points: u64,
    /// These count the problems from the user's own mistakes too.
    pub problems: usize,
    pub problems_solved: usize,
    pub problems_due: usize,
}

impl Home {
    pub fn gather(store: &mut Store, language: Language) -> Self {
        let (list, groups) = (games::list(store, language), problems::overview(store, language));
        let (games, points) = (list.len(), list.iter().map(|game| u64::from(game.points)).sum());
        let unfinished = list.into_iter().find(|game| game.state == State::Unfinished);
        let problems_due = groups.iter().map(|group| group.tally.due).sum();
        let lessons = learn::lessons(store, language);
        let has_lessons_left = lessons.iter().any(|lesson| !lesson.is_done());
        let is_newcomer = games == 0 && store.cards().is_empty() && has_lessons_left;
        let next = match &unfinished {
            Some(game) => Next::Game(game.number),
            None if is_newcomer => Next::Lessons,
            None if problems_due > 0 => Next::DueProblems,
            None => Next::NewGame,
        };
        Self {
            next,
            unfinished,
            lessons,
            games,
            points,
            problems: groups.iter().map(|group| group.tally.all).sum(),
            problems_solved: groups.iter().map(|group| group.tally.solved).sum(),
            problems_due,
        }
    }
}
