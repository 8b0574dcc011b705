use std::collections::BTreeSet;

use super::*;

fn course(folder: &tempfile::TempDir, language: Language) -> Course {
    Course::new(Store::new(Some(folder.path().into()), language), language, None)
}

/// A course at the start of the exercise with this id.
fn at(id: &str) -> Course {
    let mut course = Course::new(Store::new(None, Language::En), Language::En, Some(1));
    while course.current().id != id {
        course.skip();
        course.decline_game();
    }
    course
}

fn ids() -> Vec<String> {
    exercise::lessons().into_iter().flatten().flat_map(|lesson| lesson.exercises).map(|it| it.id).collect()
}

/// Lets the moves of an answer be played out, and returns the news.
fn played_out(course: &mut Course) -> Vec<String> {
    while course.view().waiting == Waiting::Moment {
        course.handle(Action::Next);
    }
    course.take_news()
}

fn answer(course: &mut Course, word: &str) {
    course.handle(exercise::read_answer(&course.game, word));
}

fn marked(course: &Course, mark: Mark) -> String {
    let view = course.view();
    view.game.size().names(view.game.size().points().filter(|&point| view.marks[point] == Some(mark)))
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
                    exercise.judge(game, answer, language).is_right,
                    expected,
                    "{}: {answer:?}",
                    exercise.id
                );
            }
            for wrong in &exercise.wrong {
                assert!(wrong.why.text(Language::En) != wrong.why.text(Language::De));
                for answer in read(&wrong.tries) {
                    assert_eq!(
                        exercise.judge(game, answer, language).text,
                        wrong.why.text(language),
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
    let mut course = Course::new(Store::new(None, Language::En), Language::En, Some(6));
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
        assert!(played_out(&mut course).last().unwrap().starts_with("Right!"));
    }
    let mut course = course(&folder, Language::En);
    course.handle(Action::Yes);
    assert!(course.chosen_game().is_some());
    let listed = lessons(&mut course.store, Language::En);
    assert!(listed.len() == 11 && listed.iter().all(|lesson| lesson.steps_done == lesson.steps));
}

#[test]
fn no_task_marks_its_answer() {
    // These tasks are about the marked points, and name them in any case.
    let pointed_out = ["eyes-one", "eyes-two", "cut-protect"];
    for id in ids().iter().filter(|id| !pointed_out.contains(&id.as_str())) {
        let course = at(id);
        let (view, size) = (course.view(), course.game.size());
        let is_solution = |point| course.current().solutions.contains(&size.name(point).to_lowercase());
        for (mark, _) in view.legend(Language::En) {
            let mut points = size.points().filter(|&point| view.marks[point] == Some(mark));
            assert!(!points.all(is_solution), "{id}: {mark:?}");
        }
        assert!(view.forbidden.is_empty(), "{id}");
    }
    assert!(!at("end-count").view().sides.iter().any(|(_, line)| line.contains("28")));
}

#[test]
fn a_text_that_speaks_of_marks_has_some_and_every_wrong_move_leads_back_to_the_task() {
    for id in ids() {
        let mut course = at(&id);
        let (start, choices) = (course.game.clone(), course.view().actions);
        let is_answer =
            |action: &Action| matches!(action, Action::Pass | Action::Number(_) | Action::Side(_));
        let shows = |course: &Course, text: &str| {
            !text.contains("mark") || !course.view().legend(Language::En).is_empty()
        };
        assert!(shows(&course, &course.view().prompt), "{id}");
        for action in start.size().points().map(Action::Point).chain(choices.into_iter().filter(is_answer)) {
            course.handle(action);
            let said = played_out(&mut course).pop().unwrap();
            assert!(shows(&course, &said), "{id}: {action:?}");
            if course.phase == Phase::Refuted {
                course.handle(Action::Again);
                assert_eq!(course.view().game.board().hash(), start.board().hash(), "{id}");
            }
            (course.phase, course.answer) = (Phase::Trying, None);
        }
    }
}

#[test]
fn a_wrong_move_is_played_out_one_move_at_a_time() {
    let mut course = at("eyes-live");
    answer(&mut course, "a1");
    let mut told = Vec::new();
    while course.view().waiting == Waiting::Moment {
        told.push(course.take_news().pop().unwrap());
        course.handle(Action::Next);
    }
    assert_eq!(told, ["Black plays A1.", "White plays B1.", "Black plays C1 and captures 1 stone."]);
    assert_eq!(marked(&course, Mark::Captured(Color::Black)), "A2 B2 C2 D2 A1 C1 D1");
    assert!(course.take_news()[1].contains("one eye is not life"));
}

#[test]
fn the_marks_follow_from_the_board() {
    assert_eq!(marked(&at("atari-capture"), Mark::InAtari), "D5 D4");
    assert_eq!(marked(&at("ko-threat"), Mark::Ko), "E4");
    assert_eq!(marked(&at("cut-protect"), Mark::Cut), "C4");
    for (id, word, mark, points) in [
        ("stones-count-liberties", "4", Mark::Liberty, "D5 C4 E4 D3"),
        ("eyes-two", "a1", Mark::Suicide, "A1 C1"),
        ("false-kill", "d6", Mark::Eye, "A7"),
        ("false-kill", "d6", Mark::FalseEye, "C7"),
        ("cut-bamboo", "e4", Mark::Cut, "E5 E3"),
        ("ladder-edge", "e4", Mark::Numbered(Color::White, 2), "E3"),
    ] {
        let mut course = at(id);
        answer(&mut course, word);
        played_out(&mut course);
        assert_eq!(marked(&course, mark), points, "{id}");
    }
    let sums: Vec<String> = at("end-pass").view().sides.into_iter().map(|(_, line)| line).collect();
    assert_eq!(sums[0], "Black: 7 stones + 21 territory = 28");
    assert_eq!(sums[1], "White: 7 stones + 14 territory + 6.5 komi = 27.5");
}

#[test]
fn a_step_that_goes_on_from_the_last_works_after_each_of_its_solutions() {
    let mut course = at("ko-threat");
    answer(&mut course, "b5");
    played_out(&mut course);
    course.handle(Action::Next);
    let verdicts = course
        .game
        .size()
        .points()
        .map(|point| course.current().judge(&course.game, Action::Point(point), Language::En));
    assert_eq!(verdicts.filter(|verdict| verdict.is_right).count(), 1);
}
