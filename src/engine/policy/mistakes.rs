//! How the weaker levels go wrong.
//!
//! A search that is merely cut short plays a fine opening and then throws away a group. A beginner
//! instead takes what is in atari, runs when in atari, and otherwise plays something that looks right
//! near the last move, all without reading what comes of it. `haste` says how far these habits
//! outweigh the network's idea of a good move.

use crate::engine::{Method, Query, Resources};
use crate::eval::playout::fills_own_eye;
use crate::eval::{Random, Request};
use crate::rules::{Board, Color, Move, Point, PointList, PointSet, Position};

/// How far from the last move a beginner looks, by [`Point::distance`]. It is a two-point jump.
const NEAR: usize = 6;
/// A move further away is considered only if it has at least this prior.
const STRIKING: f32 = 0.02;
/// From this haste on, even the search's own choice must look right to a beginner.
const BEGINNER: f32 = 1.0;
/// From this haste on the network's idea hardly counts. Each further such amount adds a tempting move,
/// and the player falls for the worst.
const RECKLESS: f32 = 8.0;
/// The highest chances that a capture is made, and that an atari is answered, without a thought.
const MOST_TAKEN: f32 = 0.95;
const MOST_ANSWERED: f32 = 0.7;

/// The move that a player in such `haste` makes, if it is not `best`. It keeps off the `idle` points.
pub fn choose(resources: &Resources, query: &Query, best: Move, haste: f32, idle: &PointSet) -> Option<Move> {
    let (position, best) = (query.position, best.point()?);
    let mut random = Random::new(!query.seed, 0);
    let (mut evaluator, mut priors) = (resources.evaluator(query.purpose()), Vec::new());
    evaluator.evaluate(position, Request { priors: Some(&mut priors), ownership: None }, &mut random);
    let points = priors.iter().filter_map(|&(mv, prior)| Some((mv.point()?, prior)));
    let points: Vec<_> = points.filter(|&(point, _)| !idle.contains(point)).collect();

    let point = by_reflex(position, &points, haste, &mut random).or_else(|| {
        let appeals = appeals(position, &points, best, haste);
        let draws = 1 + ((haste / RECKLESS - 1.0).max(0.0) + random.fraction()) as usize;
        let drawn: PointSet =
            (0..draws).filter_map(|_| random.pick_weighted(appeals.iter().copied())).collect();
        let samples = if query.method == Method::Playouts { 32 } else { 1 };
        let lead_after = |point: Point| -> f32 {
            let mut next = position.clone();
            next.play_unchecked(point.into());
            let values = (0..samples).map(|_| evaluator.evaluate(&next, Request::default(), &mut random));
            values.map(|value| value.lead_of(position.to_move)).sum()
        };
        match drawn.len() {
            0 | 1 => drawn.iter().next(),
            _ => {
                drawn.iter().zip(drawn.iter().map(lead_after)).min_by(|a, b| a.1.total_cmp(&b.1)).map(|x| x.0)
            }
        }
    })?;
    (point != best).then_some(point.into())
}

/// Captures, or runs from an atari that has just been given, be it into a snapback or a ladder.
fn by_reflex(position: &Position, points: &[(Point, f32)], haste: f32, random: &mut Random) -> Option<Point> {
    let (board, color) = (&position.board, position.to_move);
    let impulse = (haste * haste / 4.0).min(MOST_TAKEN);
    let (takes, runs) = (random.chance(impulse), random.chance(impulse.min(MOST_ANSWERED)));
    let threatened = position.last_point().map_or_else(PointList::new, |last| board.victims(!color, last));
    let stones = |point: Point| {
        let taken: usize = board.victims(color, point).iter().map(|&head| board.chain_len(head)).sum();
        let saved = threatened.iter().filter(|&&head| board.last_liberty(head) == point);
        let saved: usize = saved.map(|&head| board.chain_len(head)).sum();
        usize::from(takes) * taken + usize::from(runs && !board.is_self_atari(color, point)) * saved
    };
    points
        .iter()
        .map(|&(point, _)| (stones(point), point))
        .filter(|&(stones, _)| stones > 0)
        .max()
        .map(|x| x.1)
}

/// How likely each point is to come to mind: its prior, flattened by `haste`, times its appeal.
fn appeals(position: &Position, points: &[(Point, f32)], best: Point, haste: f32) -> Vec<(Point, f32)> {
    let highest = points.iter().map(|&(_, prior)| prior).fold(f32::MIN_POSITIVE, f32::max);
    let weigh = |&(point, prior): &(Point, f32)| {
        let prior = if point == best { highest } else { prior };
        let appeal = nearness(position, point, prior) * looks(&position.board, position.to_move, point);
        let appeal = if point == best && haste < BEGINNER { appeal.max(1.0) } else { appeal };
        (point, (prior / highest).powf(1.0 / haste) * appeal)
    };
    points.iter().map(weigh).collect()
}

fn nearness(position: &Position, point: Point, prior: f32) -> f32 {
    let distance = |mv: Option<Move>| mv.and_then(Move::point).map_or(usize::MAX, |at| at.distance(point));
    match (distance(position.recent[0]), distance(position.recent[1])) {
        (..=3, _) => 1.0,
        (..=NEAR, _) => 0.4,
        (_, ..=3) => 0.25,
        _ if prior >= STRIKING => 0.2,
        _ => 0.0,
    }
}

/// What a beginner thinks of a stone here, wherever the last move was. An ordinary one gets 1.
fn looks(board: &Board, color: Color, point: Point) -> f32 {
    if fills_own_eye(board, color, point) || board.is_self_atari(color, point) {
        return 0.0;
    }
    if board.captures(color, point) || board.neighbors_in_atari(point, color).next().is_some() {
        return 1.0;
    }
    let size = board.size();
    let has_room = 3 * board.empties().len() > 2 * size.area();
    let line = match size.height(point) {
        0 if has_room => 0.0,
        1 if has_room && size.shorter_side() > 9 => 0.05,
        1 if has_room && size.shorter_side() > 7 => 0.4,
        0 => 0.5,
        _ => 1.0,
    };
    let gives_atari =
        board.chains_beside(point, !color).iter().any(|&head| board.two_liberties(head).is_some());
    line * if gives_atari { 3.0 } else { 1.0 }
}
