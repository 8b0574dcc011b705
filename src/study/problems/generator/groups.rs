//! Draws life-and-death problems: an eye space on the edge, a flawed group around it, and a wall around that.

use super::common::{at, main_line};
use crate::eval::Random;
use crate::rules::{Board, Color, PointMap, PointSet};
use crate::study::problems::problem::{Problem, SIZE, Topic};
use crate::study::problems::referee::{Referee, Terms};
use crate::tactics::groups::ring;

pub fn draw(topic: Topic, grade: u8, random: &mut Random) -> Option<Problem> {
    let (hunter, is_hard) = (topic.hunter(), grade == 5);
    let space = eye_space(if is_hard { 5 + random.below(4) } else { 3 + random.below(4) }, random);
    let mut stones = PointMap::new(None);
    let mut body = border(&space);
    body.extend(ring(SIZE, &space).iter().filter(|_| random.chance(0.7)));
    let wall = ring(SIZE, &space.with(&body));
    body.iter().for_each(|point| stones[point] = Some(!hunter));
    wall.iter().for_each(|point| stones[point] = Some(hunter));
    for (points, stone) in [(body, None), (space, Some(hunter))] {
        for _ in 0..random.below(if is_hard { 3 } else { 2 }) {
            stones[random.pick(&points.iter().collect::<Vec<_>>())?] = stone;
        }
    }
    let board = Board::with_stones(SIZE, |point| stones[point]).ok()?;
    let wall_stone = wall.iter().next()?;
    let is_safe = board.chain_len(wall_stone) >= wall.len() && board.liberties::<10>(wall_stone).is_full();
    let is_calm = board.stones(!hunter).all(|stone| !board.in_atari(stone));
    if !is_safe
        || !is_calm
        || wall.iter().any(|point| point.row() > 4 || point.column() == SIZE.columns() - 1)
    {
        return None;
    }

    let target = board.stones(!hunter).collect();
    let mut problem = Problem { topic, grade, board, target, answers: PointSet::default() };
    let referee = Referee::new(&problem);
    let room = referee.area()?.iter().filter(|&point| problem.board.is_empty(point)).count();
    if is_hard != (room > 6) || room > 9 {
        return None;
    }
    problem.answers =
        referee.plain_answers(&problem.board, Terms::USUAL).filter(|answers| answers.len() == 1)?;
    let captures = problem.answers.iter().any(|point| problem.board.captures(Color::Black, point));
    (!is_hard || !captures && main_line(&problem)?.moves().len() >= 5).then_some(problem)
}

/// Connected points along the top edge, more often than not in the corner.
fn eye_space(points: usize, random: &mut Random) -> PointSet {
    let mut space: PointSet = [at(0, if random.chance(0.6) { 0 } else { 3 })].into_iter().collect();
    while space.len() < points {
        let frontier: Vec<_> =
            border(&space).iter().map(|point| (point, 0.4_f32.powi(point.row() as i32))).collect();
        space.extend(random.pick_weighted(frontier.into_iter()));
    }
    space
}

/// The points that touch a set from outside, along the lines.
fn border(points: &PointSet) -> PointSet {
    ring(SIZE, points).within(&points.grown())
}
