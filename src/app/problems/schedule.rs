//! Spaced repetition: a failed problem comes back at once, and then after ever longer pauses.

use std::collections::VecDeque;
use std::time::SystemTime;

use super::task::Task;
use crate::app::store::{Card, Cards};

const HOUR: u64 = 3600;
/// A day, three days and a week. Each is four hours short, so that a problem is due for a learner who
/// practises at about the same time every day.
const PAUSES: [u64; 3] = [20 * HOUR, 68 * HOUR, 164 * HOUR];
/// This many new built-in problems come before each of the learner's own mistakes.
const BETWEEN_OWN: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Solved,
    /// Taking a hint counts as failing.
    Failed,
    Skipped,
}

/// The time in seconds since 1970.
pub fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
}

/// Enters an outcome on a problem's card, and sets when the problem comes back. Solving it before it is
/// due does not lengthen the pause.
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

/// Orders the `wanted` tasks: first those that are due, the longest overdue at the front, and then
/// those never tried. The others are left out.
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
