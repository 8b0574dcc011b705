use std::collections::BTreeSet;

use super::*;

fn course(folder: &tempfile::TempDir, language: Language) -> Course {
    Course::new(Store::new(Some(folder.path().into()), language), language, None)
}

#[test]
fn exactly_the_solutions_are_accepted_and_wrong_tries_get_their_explanations() {
    for language in [Language::En, Language::De] {
        let mut course = course(&tempfile::tempdir().unwrap(), language);
        let mut ids = BTreeSet::new();
        while course.phase == Phase::Trying {
            let (exercise, game) = (course.current(), &course.game);
            assert!(
                ids.insert(exercise.id.clone())
                    && game.size().longer_side() <= 9
                    && !exercise.wrong.is_empty()
            );
            let read = |words: &[String]| {
                words.iter().map(|word| exercise::read_answer(game, word)).collect::<Vec<_>>()
            };
            let solutions = read(&exercise.solutions);
            for answer in
                game.size().points().map(Action::Point).chain([Action::Pass]).chain(read(&exercise.choices))
            {
                let expected =
                    solutions.contains(&answer) || exercise.id == "stones-place" && answer != Action::Pass;
                assert_eq!(
                    exercise.judge(game, answer, language).is_ok(),
                    expected,
                    "{}: {answer:?}",
                    exercise.id
                );
            }
            for wrong in &exercise.wrong {
                assert!(wrong.why.en != wrong.why.de && !wrong.why.de.is_empty());
                for answer in read(&wrong.tries) {
                    assert_eq!(
                        exercise.judge(game, answer, language).err(),
                        Some(language.say(&wrong.why)),
                        "{}",
                        exercise.id
                    );
                }
            }
            course.skip();
            course.decline_game();
        }
        assert_eq!(course.lessons.len(), 11);
        assert_eq!(course.lesson, 10);
    }
}

#[test]
fn a_game_is_offered_after_the_rules_and_declining_it_leads_on() {
    let mut course = Course::new(Store::new(None, Language::En), Language::En, Some(5));
    while course.phase == Phase::Trying {
        course.handle(Action::Skip);
    }
    assert_eq!(course.view().title, "The rules are done");
    course.handle(Action::No);
    assert!(course.view().title.starts_with("Lesson 7 of 11") && !course.is_over());
}

#[test]
fn the_course_goes_on_where_it_was_left_and_ends_in_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let total: usize = exercise::lessons().iter().flatten().map(|lesson| lesson.exercises.len()).sum();
    for _ in 0..total {
        let mut course = course(&folder, Language::En);
        assert_eq!(course.phase, Phase::Trying);
        course.handle(course.solution());
        assert!(course.take_news()[0].starts_with("Right!"));
    }
    let mut course = course(&folder, Language::En);
    course.handle(Action::Yes);
    assert!(course.chosen_game().is_some());
}
