use std::collections::BTreeSet;

use super::referee::{Referee, Terms};
use super::*;
use crate::rules::{Color, Point, Symmetry};
use crate::tactics::capture::outwards;

#[test]
fn the_collection_is_graded_and_covers_every_topic() {
    let problems = built_in();
    let ids: BTreeSet<String> = problems.iter().map(Problem::id).collect();
    assert!(problems.len() >= 150 && ids.len() == problems.len());
    assert!(problems.is_sorted_by_key(|problem| problem.grade) && problems[0].target.len() == 1);
    assert_eq!(problems.last().unwrap().grade, GRADES);
    for topic in Topic::ALL {
        assert!(problems.iter().filter(|problem| problem.topic == topic).count() >= 10, "{topic:?}");
    }
}

/// Each in another of the eight orientations, as they are shown when they come back.
fn turned_problems() -> impl Iterator<Item = Problem> {
    built_in().into_iter().zip(Symmetry::ALL.into_iter().cycle()).map(|(problem, turn)| problem.turned(turn))
}

#[test]
fn every_problem_is_proved_again_and_every_answer_plays_out() {
    for problem in turned_problems() {
        let proved = Referee::new(&problem).answers(&problem.board, Terms::USUAL);
        assert!(proved == Some(problem.answers) && !problem.answers.is_empty(), "{problem}");
        for answer in problem.answers.iter() {
            let mut attempt = Attempt::new(&problem);
            attempt.play(answer.into()).unwrap();
            while attempt.standing == Standing::Open {
                attempt.play(attempt.hint().unwrap().into()).unwrap();
            }
            assert_eq!(attempt.standing, Standing::Solved, "{problem}");
            if problem.topic.hunter() == Color::Black && !problem.topic.is_life_and_death() {
                // A chain whose last liberty is suicide stays on the board.
                let board = attempt.game.board();
                let cannot_run =
                    |stone| board.in_atari(stone) && !board.allows(Color::White, board.last_liberty(stone));
                let is_taken = |stone| board.stone(stone) != Some(Color::White) || cannot_run(stone);
                assert!(problem.target.iter().any(is_taken), "{problem}");
            }
        }
    }
}

#[test]
fn the_most_tempting_wrong_move_is_played_out_to_its_refutation() {
    for problem in turned_problems() {
        let mut attempt = Attempt::new(&problem);
        let is_wrong = |&point: &Point| {
            !problem.answers.contains(point) && attempt.game.check(Color::Black, point.into()).is_ok()
        };
        let wrong = outwards(&problem.board, &problem.target).into_iter().find(is_wrong).unwrap();
        assert!(attempt.play(wrong.into()).unwrap().is_some(), "{problem}");
        assert_eq!(attempt.standing, Standing::Failed, "{problem}");
        attempt.play_out();
        let target = attempt.target(attempt.game.board());
        assert!(problem.topic != Topic::Escape || !target.meets(&problem.target), "{problem}");
        assert_eq!(attempt.game.to_move(), Color::Black, "{problem}");
        let proof = Referee::new(&problem).prove(attempt.game.board(), Color::Black, Terms::USUAL).unwrap();
        assert_eq!(proof.winner, Color::White, "{problem}");
    }
}
