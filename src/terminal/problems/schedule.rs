//! When a problem comes back: at once after a failure, and then after ever longer pauses.

use std::collections::VecDeque;
use std::time::SystemTime;

use super::task::Task;
use crate::terminal::store::{Card, Cards};

const HOUR: u64 = 3600;
/// A day, three days and a week. Each is a little short, for those who practise at the same time every day.
const PAUSES: [u64; 3] = [20 * HOUR, 68 * HOUR, 164 * HOUR];
/// So many new built-in problems come before each of the learner's own.
const BETWEEN_OWN: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Solved,
    /// Or helped by a hint.
    Failed,
    Skipped,
}

/// In seconds since 1970.
pub fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
}

pub fn note(card: &mut Card, outcome: Outcome, now: u64) {
    let is_early = card.due.is_some_and(|due| due > now);
    match outcome {
        Outcome::Failed => {
            (card.failures, card.streak, card.due) = (card.failures.saturating_add(1), 0, Some(now))
        }
        Outcome::Skipped if is_early || card.solved && card.due.is_none() => {}
        Outcome::Skipped => card.due = Some(now + PAUSES[0]),
        Outcome::Solved if card.failures == 0 => (card.solved, card.due) = (true, None),
        Outcome::Solved if is_early => card.solved = true,
        Outcome::Solved => {
            (card.solved, card.due) = (true, PAUSES.get(usize::from(card.streak)).map(|pause| now + pause));
            card.streak = card.streak.saturating_add(1);
        }
    }
}

/// Of the `wanted` tasks, those that are due, the longest first, and then the new ones.
pub fn queue(tasks: &[Task], wanted: &[usize], cards: &Cards, now: u64) -> VecDeque<usize> {
    let (mut due, mut built_in, mut own) = (Vec::new(), Vec::new(), Vec::new());
    for &index in wanted {
        match (cards.get(&tasks[index].id()), &tasks[index]) {
            (Some(card), _) => due.extend(card.due.filter(|&due| due <= now).map(|due| (due, index))),
            (None, Task::BuiltIn(..)) => built_in.push(index),
            (None, Task::Own(_)) => own.push(index),
        }
    }
    due.sort();
    let (mut queue, mut own): (VecDeque<_>, _) =
        (due.iter().map(|&(_, index)| index).collect(), own.into_iter());
    for some in built_in.chunks(BETWEEN_OWN) {
        queue.extend(some.iter().copied().chain(own.next()));
    }
    queue.extend(own);
    queue
}
