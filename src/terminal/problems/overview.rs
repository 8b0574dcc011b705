//! How far the learner is.

use std::collections::BTreeSet;

use super::proved::topic_name;
use super::task::Task;
use crate::terminal::language::Language;
use crate::terminal::messages::say;
use crate::terminal::store::Cards;

pub struct Tally {
    pub all: usize,
    pub solved: usize,
    pub returning: usize,
}

impl Tally {
    pub fn of<'a>(tasks: impl IntoIterator<Item = &'a Task>, cards: &Cards) -> Self {
        let cards: Vec<_> = tasks.into_iter().map(|task| cards.get(&task.id())).collect();
        Self {
            all: cards.len(),
            solved: cards.iter().flatten().filter(|card| card.solved).count(),
            returning: cards.iter().flatten().filter(|card| card.due.is_some()).count(),
        }
    }
}

/// A row for each grade and topic, and one for the learner's own.
pub fn table(tasks: &[Task], cards: &Cards, language: Language) -> String {
    let kind = |task: &Task| match task {
        Task::BuiltIn(_, problem) => Some((problem.grade, problem.topic)),
        Task::Own(_) => None,
    };
    let line = |[grade, name, flag, solved, returning]: [&str; 5]| {
        format!("{grade:<7}{name:<20}{flag:<22}{solved:>9}{returning:>16}\n")
    };
    let heading = say!(language, "problems-columns");
    let mut table = line(heading.split('|').collect::<Vec<_>>().try_into().unwrap_or_default());
    for row in tasks.iter().filter_map(kind).collect::<BTreeSet<_>>().into_iter().map(Some).chain([None]) {
        let tally = Tally::of(tasks.iter().filter(|task| kind(task) == row), cards);
        let (grade, name, flag) = match row {
            Some((grade, topic)) => {
                (grade.to_string(), topic_name(topic, language), format!("--topic {}", topic.name()))
            }
            None => (String::new(), say!(language, "topic-own"), "--mine".into()),
        };
        table += &line([
            &grade,
            &name,
            &flag,
            &format!("{}/{}", tally.solved, tally.all),
            &tally.returning.to_string(),
        ]);
    }
    table.trim_end().into()
}
