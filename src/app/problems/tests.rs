use super::schedule::{Outcome, note, queue};
use super::task::Task;
use crate::app::store::{Card, Cards, Store};
use crate::app::text::Language;
use crate::study::problems::Standing;

const DAY: u64 = 24 * 3600;

#[test]
fn a_failed_problem_comes_back_after_ever_longer_pauses_and_then_no_more() {
    let (mut card, mut now, mut pauses) = (Card::default(), 100 * DAY, Vec::new());
    note(&mut card, Outcome::Failed, now);
    while let Some(due) = card.due {
        pauses.push((due - now).div_ceil(DAY));
        now = due;
        note(&mut card, Outcome::Solved, now);
        let before = card;
        note(&mut card, Outcome::Solved, now + 60);
        assert_eq!(card.due, before.due, "solving it again at once proves nothing");
    }
    assert_eq!(pauses, [0, 1, 3, 7]);
    note(&mut card, Outcome::Failed, now);
    assert_eq!((card.due, card.streak, card.failures), (Some(now), 0, 2));
}

#[test]
fn what_is_due_comes_before_what_is_new_and_what_is_solved_not_at_all() {
    let (tasks, mut cards) = (Task::all(&mut Store::new(None, Language::En)), Cards::new());
    for (index, outcome) in [(0, Outcome::Solved), (1, Outcome::Skipped), (4, Outcome::Failed)] {
        note(cards.entry(tasks[index].id()).or_default(), outcome, 0);
    }
    assert_eq!(queue(&tasks, &[0, 1, 2, 3, 4], &cards, 0), [4, 2, 3]);
    assert_eq!(queue(&tasks, &[0, 1, 2, 3, 4], &cards, DAY), [4, 1, 2, 3]);
}

#[test]
fn every_topic_has_its_words_in_both_languages() {
    for task in Task::all(&mut Store::new(None, Language::En)).iter().step_by(7) {
        let told = Language::BOTH.map(|language| {
            let (mut puzzle, mut news) = (task.pose(0, language), Vec::new());
            while puzzle.standing() == Standing::Open {
                news = puzzle.play(puzzle.hint().unwrap().into()).unwrap();
            }
            news.pop().unwrap()
        });
        assert!(told[0].starts_with("Right! ") && told[1].starts_with("Richtig! "), "{told:?}");
    }
}
