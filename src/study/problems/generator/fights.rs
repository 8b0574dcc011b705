//! Problems about a chain in the open, found among stones that are thrown together at random.

use super::common::{at, main_line};
use crate::eval::Random;
use crate::rules::Color::{Black, White};
use crate::rules::{Board, Color, Point, PointSet};
use crate::study::problems::problem::{Problem, SIZE, Topic};
use crate::study::problems::referee::{Referee, Terms};
use crate::tactics::groups;

pub fn draw(topic: Topic, grade: u8, random: &mut Random) -> Option<Problem> {
    let board = if topic == Topic::Snapback { trap(random)? } else { scuffle(random) };
    let target = target(&board, topic, random)?;
    pose(Problem { topic, grade, board, target, answers: PointSet::default() })
}

/// Removes the distant stones that do not change the answers, as they would only distract.
pub fn tidy(mut problem: Problem) -> Problem {
    let target = problem.target;
    for stone in SIZE.points().filter(|&point| target.iter().all(|stone| stone.distance(point) > 3)) {
        if !problem.board.is_empty(stone) {
            let board =
                Board::with_stones(SIZE, |point| problem.board.stone(point).filter(|_| point != stone));
            let simpler = board.ok().and_then(|board| pose(Problem { board, ..problem }));
            problem = simpler.filter(|simpler| simpler.answers == problem.answers).unwrap_or(problem);
        }
    }
    problem
}

/// Draws a cluster of stones, and a few white ones further off that may break a ladder.
fn scuffle(random: &mut Random) -> Board {
    let mut board = Board::new(SIZE);
    let mut stones = vec![at(random.below(5), random.below(5))];
    for _ in 0..6 + random.below(18) {
        let (color, beside) = (Color::BOTH[random.below(2)], stones[random.below(stones.len())]);
        let point = beside.ring()[if random.chance(0.6) { random.below(4) } else { random.below(8) }];
        if board.is_empty(point) && !board.is_self_atari(color, point) && !board.captures(color, point) {
            board.play_unchecked(color, point.into());
            stones.push(point);
        }
    }
    for _ in 0..random.below(4) {
        let point = at(1 + random.below(7), 1 + random.below(7));
        if point.ring().iter().chain([&point]).all(|&near| board.is_empty(near)) {
            board.play_unchecked(White, point.into());
        }
    }
    board
}

/// Builds a snapback shape, which chance alone seldom makes: white stones around two empty points,
/// surrounded by Black.
fn trap(random: &mut Random) -> Option<Board> {
    let (board, bait) = (scuffle(random), at(random.below(4), random.below(4)));
    let on_board = |point: &Point| board.is_empty(*point) || board.stone(*point).is_some();
    let beside = |point: Point| point.neighbors().into_iter().filter(on_board).collect::<Vec<_>>();
    let mouth = [bait, random.pick(&beside(bait))?];
    let is_free = |point: &Point| !mouth.contains(point);
    let lips: Vec<Point> = beside(bait).into_iter().filter(is_free).collect();
    let mut body = vec![random.pick(&lips)?];
    for _ in 0..1 + random.below(5) {
        let stone = random.pick(&body)?;
        body.extend(random.pick(&beside(stone)).filter(is_free));
    }
    let hem: PointSet = body.iter().chain(&mouth).flat_map(|&point| beside(point)).collect();
    let stone = |point: Point| match point {
        _ if mouth.contains(&point) => None,
        _ if body.contains(&point) || lips.contains(&point) => Some(White),
        _ if hem.contains(point) => Some(Black),
        _ => board.stone(point),
    };
    Board::with_stones(SIZE, stone).ok()
}

fn target(board: &Board, topic: Topic, random: &mut Random) -> Option<PointSet> {
    let liberties = if matches!(topic, Topic::Capture | Topic::Escape) { 1 } else { 2 };
    let is_short = |&head: &Point| {
        board.stone(head) == Some(!topic.hunter()) && board.liberties::<3>(head).len() == liberties
    };
    let chains: Vec<Point> = board.heads().filter(is_short).collect();
    let first = random.pick(&chains)?;
    let shares_a_liberty = |&&other: &&Point| other != first && groups::share_a_liberty(board, first, other);
    let second =
        if topic == Topic::DoubleAtari { Some(*chains.iter().find(shares_a_liberty)?) } else { None };
    Some([first].into_iter().chain(second).flat_map(|head| board.chain(head)).collect())
}

/// Fills in the answers. Returns `None` unless they are few and use the technique of the topic.
fn pose(mut problem: Problem) -> Option<Problem> {
    let Problem { topic, grade, ref board, target, .. } = problem;
    let stone = target.iter().next()?;
    let liberties: PointSet = target.iter().flat_map(|stone| board.liberties::<2>(stone).to_vec()).collect();
    let others_in_atari =
        board.heads().filter(|&head| board.in_atari(head) && !target.contains(head)).count();
    if others_in_atari != usize::from(topic == Topic::Escape && grade > 1) {
        return None;
    }
    let referee = Referee::new(&problem);
    let wins_by_ataris = |point: Point| {
        let next = board.after(Black, point.into());
        let proof = next.and_then(|next| referee.prove(&next, White, Terms { quiet: 0, ..Terms::USUAL }));
        proof.is_some_and(|proof| proof.winner == Black)
    };
    let is_throw_in = |point| board.is_self_atari(Black, point);
    let looks_right = match topic {
        Topic::Escape => wins_by_ataris(board.last_liberty(stone)) == (grade == 1),
        Topic::Net => {
            let diagonals = target.iter().flat_map(Point::diagonals).filter(|&point| board.is_empty(point));
            !liberties.iter().any(wins_by_ataris) && { diagonals }.any(wins_by_ataris)
        }
        Topic::DoubleAtari => {
            liberties.len() == 3 && liberties.iter().filter(|&point| wins_by_ataris(point)).count() == 1
        }
        Topic::Ladder | Topic::Chase if liberties.iter().all(wins_by_ataris) => false,
        _ => liberties
            .iter()
            .any(|point| is_throw_in(point) == (topic == Topic::Snapback) && wins_by_ataris(point)),
    };
    // Most positions fail here, as the target is lost even if Black waits.
    let is_urgent = || {
        referee
            .prove(board, White, Terms { most_nodes: 1000, ..Terms::USUAL })
            .is_some_and(|proof| proof.winner == White)
    };
    let answers = (looks_right && is_urgent()).then(|| referee.plain_answers(board, Terms::USUAL))??;
    let is_sharp = match topic {
        Topic::Net => {
            (1..=2).contains(&answers.len()) && answers.iter().all(|point| !liberties.contains(point))
        }
        Topic::Escape => answers.len() == 1,
        _ => answers.len() == 1 && answers.iter().all(|point| liberties.contains(point)),
    };
    problem.answers = answers;
    (is_sharp && shows_the_topic(&problem)?).then_some(problem)
}

fn shows_the_topic(problem: &Problem) -> Option<bool> {
    let (line, board) = (main_line(problem)?, &problem.board);
    let moves: Vec<Point> = line.moves().filter_map(|(_, mv)| mv.point()).collect();
    let flight: Vec<Point> = moves.iter().copied().skip(1).step_by(2).collect();
    let zigzags = flight.len() >= 5 && flight.windows(3).take(3).all(|step| step[0].distance(step[2]) == 3);
    let [_, sacrificed] = line.prisoners().0;
    Some(match problem.topic {
        Topic::DoubleAtari => {
            moves.len() == 3 && sacrificed == 0 && board.chains_beside(moves[0], White).len() >= 2
        }
        Topic::Chase => (3..=7).contains(&moves.len()) && sacrificed == 0,
        Topic::Ladder => zigzags && sacrificed == 0,
        Topic::Net => moves.len() <= 7 && sacrificed == 0,
        Topic::Snapback => moves.len() == 3 && moves[0] == moves[2] && sacrificed == 1,
        _ => true,
    })
}
