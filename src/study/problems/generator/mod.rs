//! Makes collection.txt: draws positions at random, and keeps those with a clear, proved answer.

mod common;
mod fights;
mod groups;

use std::collections::BTreeSet;

use rayon::prelude::*;

use self::common::main_line;
use super::problem::{Problem, SIZE, Topic};
use super::referee::{Referee, Terms};
use crate::eval::Random;
use crate::rules::{Color, Point, PointSet, Symmetry, mix};
use crate::tactics::solver::Goal;

const HEADING: &str = "\
# Written by `cargo test --lib write_the_collection -- --ignored`. Black is to move.
# grade; topic; Black's stones; White's stones; the target; all right first moves
";

/// How many problems of each grade and topic.
const QUOTAS: [(u8, Topic, usize); 12] = [
    (1, Topic::Capture, 12),
    (1, Topic::Escape, 8),
    (2, Topic::Escape, 10),
    (2, Topic::DoubleAtari, 10),
    (2, Topic::Chase, 14),
    (3, Topic::Ladder, 10),
    (3, Topic::Net, 10),
    (3, Topic::Snapback, 12),
    (4, Topic::Live, 20),
    (4, Topic::Kill, 20),
    (5, Topic::Live, 20),
    (5, Topic::Kill, 20),
];

/// Whether the answers stay the same with deeper reading, with the ko threats on the other side, and
/// if a seki is not life. Then no move that is refused is right in some other sense.
fn is_clear(problem: &Problem) -> bool {
    let doubts: &[Terms] = if problem.topic.is_life_and_death() {
        &[Terms::USUAL, Terms::BLACK_WINS_KOS, Terms { goal: Goal::TwoEyes, ..Terms::USUAL }]
    } else {
        &[Terms::USUAL, Terms::PATIENT]
    };
    let referee = Referee::new(problem);
    doubts.iter().all(|&terms| referee.plain_answers(&problem.board, terms) == Some(problem.answers))
}

/// A key by which near-duplicates are dropped. It is equal for problems that differ only in their place
/// on the board, their orientation, or distant stones.
fn gist(problem: &Problem) -> Vec<(usize, usize, u8)> {
    let shape = |symmetry| {
        let Problem { topic, board, target, answers, .. } = problem.turned(symmetry);
        let seen = |point: &Point| {
            let is_beside = |set: &PointSet| set.iter().any(|other| other.distance(*point) <= 2);
            if topic.is_life_and_death() {
                answers.iter().any(|answer| answer.distance(*point) <= 5)
            } else {
                is_beside(&target) || is_beside(&answers) || topic == Topic::Ladder && !board.is_empty(*point)
            }
        };
        let points: Vec<Point> = SIZE.points().filter(seen).collect();
        let least = |axis: fn(Point) -> usize| points.iter().map(|&point| axis(point)).min().unwrap_or(0);
        let (top, left) = (least(Point::row), least(Point::column));
        let content = |point| board.stone(point).map_or(2, |color| u8::from(color == topic.hunter()));
        points.iter().map(|&point| (point.row() - top, point.column() - left, content(point))).collect()
    };
    Symmetry::ALL.into_iter().map(shape).min().unwrap_or_default()
}

/// The key by which the problems of one grade are sorted, so that simpler ones come first.
fn weight(problem: &Problem) -> (Option<Topic>, usize, usize) {
    match Referee::new(problem).area() {
        Some(area) => {
            let room = area.iter().filter(|&point| problem.board.is_empty(point)).count();
            (None, room, main_line(problem).map_or(0, |line| line.moves().len()))
        }
        None => {
            let stones = Color::BOTH.into_iter().flat_map(|color| problem.board.stones(color)).count();
            (Some(problem.topic), problem.target.len(), stones)
        }
    }
}

/// Each grade and topic has its own draws, so a change to one leaves the others as they are.
fn generate(quotas: &[(u8, Topic, usize)], seed: u64) -> Vec<Problem> {
    let mut problems: Vec<Problem> = quotas.par_iter().flat_map_iter(|&quota| fill(quota, seed)).collect();
    problems.sort_by_cached_key(|problem| (problem.grade, weight(problem)));
    problems
}

fn fill((grade, topic, count): (u8, Topic, usize), seed: u64) -> Vec<Problem> {
    let mut random = Random::new(mix(seed) ^ (u64::from(grade) << 8 | topic as u64), 0);
    let draw = if topic.is_life_and_death() { groups::draw } else { fights::draw };
    let (mut problems, mut gists) = (Vec::new(), BTreeSet::new());
    while problems.len() < count {
        let Some(problem) = draw(topic, grade, &mut random).filter(|drawn| !gists.contains(&gist(drawn)))
        else {
            continue;
        };
        let drawn = gist(&problem);
        let problem = if topic.is_life_and_death() { problem } else { fights::tidy(problem) };
        if !gists.contains(&gist(&problem)) && is_clear(&problem) && main_line(&problem).is_some() {
            gists.extend([drawn, gist(&problem)]);
            problems.push(problem.turned(Symmetry::ALL[random.below(8)]));
            eprintln!("{}", problems[problems.len() - 1]);
        }
    }
    problems
}

#[test]
#[ignore = "rewrites the collection"]
fn write_the_collection() {
    let lines: String = generate(&QUOTAS, 1).iter().map(|problem| format!("{problem}\n")).collect();
    std::fs::write("src/study/problems/collection.txt", format!("{HEADING}{lines}")).unwrap();
}

#[test]
fn new_problems_read_back_and_are_solved_by_their_answers() {
    let problems = generate(&[(1, Topic::Capture, 1), (4, Topic::Kill, 1)], 2);
    assert_eq!(problems.len(), 2);
    for problem in problems {
        let problem = Problem::read(&problem.to_string()).unwrap();
        let (_, first) = main_line(&problem).unwrap().moves().next().unwrap();
        assert!(problem.answers.contains(first.point().unwrap()));
    }
}
