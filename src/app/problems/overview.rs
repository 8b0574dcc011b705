//! Counts how many problems the learner has solved, by grade and topic.

use std::collections::BTreeSet;

use super::proved::topic_name;
use super::schedule::now;
use super::task::Task;
use crate::app::store::{Cards, Store};
use crate::app::text::{Language, say};
use crate::study::problems::Topic;

pub struct Tally {
    pub all: usize,
    pub solved: usize,
    /// How many are due to come back, now or later.
    pub returning: usize,
    /// How many of those are due now.
    pub due: usize,
}

impl Tally {
    pub(super) fn of<'a>(tasks: impl IntoIterator<Item = &'a Task>, cards: &Cards) -> Self {
        let cards: Vec<_> = tasks.into_iter().map(|task| cards.get(&task.id())).collect();
        Self {
            all: cards.len(),
            solved: cards.iter().flatten().filter(|card| card.solved).count(),
            returning: cards.iter().flatten().filter(|card| card.due.is_some()).count(),
            due: cards.iter().flatten().filter(|card| card.due.is_some_and(|due| due <= now())).count(),
        }
    }
}

/// The problems of one grade and topic, or the learner's own mistakes.
pub struct Group {
    /// The grade and the topic, or `None` for the learner's own mistakes.
    pub kind: Option<(u8, Topic)>,
    pub name: String,
    pub tally: Tally,
}

/// Lists the groups by grade and topic. The learner's own mistakes come last.
pub fn overview(store: &mut Store, language: Language) -> Vec<Group> {
    let (tasks, cards) = (Task::all(store), store.cards());
    let group = |kind: Option<(u8, Topic)>| Group {
        kind,
        name: kind.map_or_else(|| say!(language, "topic-own"), |(_, topic)| topic_name(topic, language)),
        tally: Tally::of(tasks.iter().filter(|task| task.kind() == kind), &cards),
    };
    let kinds: BTreeSet<_> = tasks.iter().filter_map(Task::kind).collect();
    kinds.into_iter().map(Some).chain([None]).map(group).collect()
}
