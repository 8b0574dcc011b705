//! Finds the causes that a few forced moves prove: ataris, ladders and cuts.

use super::case::{Case, mean};
use super::cause::{Cause, Kind};
use crate::rules::{Board, Move, Point, PointSet, Position};
use crate::tactics::groups::{chains, share_a_liberty};
use crate::tactics::ladder;

/// A chase with fewer ataris is hardly a ladder.
const SHORTEST_LADDER: usize = 3;

fn chain(board: &Board, stone: Point) -> PointSet {
    board.chain(stone).collect()
}

/// The atari with which the side to move catches a chain, and the length of the chase.
fn chase(position: &Position, stone: Point, preferred: Move) -> Option<(Point, usize)> {
    let ataris = ladder::catching_ataris(&position.board, stone).filter(|&atari| position.is_legal(atari));
    let atari = ataris.min_by_key(|&atari| Move::Play(atari) != preferred)?;
    Some((atari, ladder::length(&position.board, stone, atari)))
}

/// Whether the side to move can take a chain, at once or by a chase.
fn can_take(position: &Position, stone: Point) -> bool {
    position.board.in_atari(stone) || chase(position, stone, Move::Pass).is_some()
}

/// The liberty of a chain in atari, if the side to move may take it there.
fn capture(position: &Position, stone: Point) -> Option<Point> {
    let board = &position.board;
    let is_exposed = board.stone(stone) == Some(!position.to_move) && board.in_atari(stone);
    is_exposed.then(|| board.last_liberty(stone)).filter(|&liberty| position.is_legal(liberty))
}

pub fn left_in_atari(case: &Case) -> Option<Cause> {
    let board = &case.before.board;
    chains(board, case.color).into_iter().find_map(|(stone, stones)| {
        let liberty = capture(case.after, stone)?;
        let is_left = board.in_atari(stone) && board.last_liberty(stone) == liberty;
        let could_be_saved = !can_take(&case.instead, stone);
        (is_left && (could_be_saved || case.has_turned(&stones)))
            .then(|| Cause::new(Kind::LeftInAtari, [stones], liberty))
    })
}

pub fn missed_capture(case: &Case) -> Option<Cause> {
    chains(&case.before.board, !case.color).into_iter().find_map(|(stone, stones)| {
        let liberty = capture(case.before, stone).filter(|&liberty| case.played != liberty.into())?;
        let gets_away = case.reply == liberty.into() && case.has_turned(&stones);
        (case.better == liberty.into() || gets_away)
            .then(|| Cause::new(Kind::MissedCapture, [stones], liberty))
    })
}

pub fn self_atari(case: &Case) -> Option<Cause> {
    let point = case.played.point().filter(|&point| case.before.board.is_self_atari(case.color, point))?;
    let (liberty, stones) = (capture(case.after, point)?, chain(&case.after.board, point));
    let is_lost = case.reply == liberty.into() || mean(&stones, |stone| case.left(stone)) < 0.0;
    is_lost.then(|| Cause::new(Kind::SelfAtari, [stones], liberty))
}

pub fn ran_in_ladder(case: &Case) -> Option<Cause> {
    let point = case.played.point().filter(|&point| !case.after.board.is_empty(point))?;
    case.before.board.neighbors_in_atari(point, case.color).next()?;
    let ((atari, ataris), stones) = (chase(case.after, point, case.reply)?, chain(&case.after.board, point));
    (ataris + 1 >= SHORTEST_LADDER && mean(&stones, |stone| case.left(stone)) < 0.0)
        .then(|| Cause::new(Kind::RanInLadder, [stones], atari))
}

pub fn broken_ladder(case: &Case) -> Option<Cause> {
    let (board, exit) = (&case.after.board, case.reply.point()?);
    board.neighbors_in_atari(case.played.point()?, !case.color).find_map(|stone| {
        let stones = chain(board, stone);
        let runs = board.last_liberty(stone) == exit
            && !board.captures(!case.color, exit)
            && board.liberties_after::<3>(!case.color, exit).len() == 2;
        (runs && !ladder::is_caught(board, stone) && mean(&stones, |stone| case.left(stone)) < -0.3)
            .then(|| Cause::new(Kind::BrokenLadder, [stones], exit))
    })
}

pub fn allowed_chase(case: &Case) -> Option<Cause> {
    chains(&case.after.board, case.color).into_iter().find_map(|(stone, stones)| {
        let (atari, ataris) = chase(case.after, stone, case.reply)?;
        let was_safe = stones
            .iter()
            .filter(|&stone| case.instead.board.stone(stone) == Some(case.color))
            .all(|stone| !can_take(&case.instead, stone));
        let is_lost = mean(&stones, |stone| case.left(stone)) < 0.0;
        let kind = if ataris >= SHORTEST_LADDER { Kind::AllowedLadder } else { Kind::AllowedCapture };
        (was_safe && is_lost && case.has_turned(&stones)).then(|| Cause::new(kind, [stones], atari))
    })
}

pub fn missed_chase(case: &Case) -> Option<Cause> {
    chains(&case.before.board, !case.color).into_iter().find_map(|(stone, stones)| {
        let (atari, ataris) = chase(case.before, stone, case.better)?;
        let board = &case.after.board;
        let is_caught = board.is_empty(stone) || board.in_atari(stone) && ladder::is_caught(board, stone);
        let kind = if ataris >= SHORTEST_LADDER { Kind::MissedLadder } else { Kind::MissedAtari };
        let was_won = case.better == atari.into() && mean(&stones, |stone| case.hoped(stone)) > 0.0;
        (was_won && !is_caught && case.has_turned(&stones)).then(|| Cause::new(kind, [stones], atari))
    })
}

pub fn allowed_double_atari(case: &Case) -> Option<Cause> {
    let (board, point) = (&case.after.board, case.reply.point()?);
    let next = board.after(!case.color, point.into())?;
    let heads = board.chains_beside(point, case.color);
    let mut hit = heads.iter().copied().filter(|&head| !board.in_atari(head) && next.in_atari(head));
    let pair = [hit.next()?, hit.next()?];
    let stones: PointSet = pair.iter().flat_map(|&head| board.chain(head)).collect();
    let works = !next.in_atari(point) && next.last_liberty(pair[0]) != next.last_liberty(pair[1]);
    (works && case.explains_loss(&stones))
        .then(|| Cause::new(Kind::AllowedDoubleAtari, pair.map(|head| chain(board, head)), point))
}

/// Two chains that the side to move parts by playing on `point`: both touch it, they are left without
/// a common liberty, and the cutting stone cannot be chased down.
fn cut(position: &Position, point: Point) -> Option<[Point; 2]> {
    let (board, cutter) = (&position.board, position.to_move);
    if !position.is_placeable(point) || board.captures(cutter, point) {
        return None;
    }
    let mut next = position.clone();
    next.play_unchecked(point.into());
    let is_cutter = |other: Point| board.stone(other) == Some(cutter);
    let can_join = |a, b| share_a_liberty(&next.board, a, b);
    // Stones at a right angle are cut by a second stone across the corner. Between stones in a row,
    // the cut must push through from a stone of its own.
    let is_through = |a: Point, b: Point| match a
        .neighbors()
        .into_iter()
        .find(|&corner| corner != point && b.neighbors().contains(&corner))
    {
        Some(corner) => is_cutter(corner),
        None => point.neighbors().into_iter().any(is_cutter),
    };
    let beside: Vec<Point> = board.neighbors_with(point, (!cutter).into()).collect();
    let mut pairs = beside.iter().flat_map(|&a| beside.iter().map(move |&b| [a, b]));
    let pair = pairs.find(|&[a, b]| board.head(a) != board.head(b) && is_through(a, b) && !can_join(a, b))?;
    (!can_take(&next, point)).then_some(pair)
}

/// Whether a cut matters: one of the two chains fares worse or better for it.
fn parted(case: &Case, kind: Kind, board: &Board, pair: [Point; 2], point: Point) -> Option<Cause> {
    let chains = pair.map(|stone| chain(board, stone));
    let suffers =
        |stones: &PointSet| mean(stones, |stone| case.fall(stone)) >= 0.25 && case.explains_loss(stones);
    chains.iter().any(suffers).then(|| Cause::new(kind, chains, point))
}

pub fn allowed_cut(case: &Case) -> Option<Cause> {
    let point = case.reply.point()?;
    let pair = cut(case.after, point).filter(|_| cut(&case.instead, point).is_none())?;
    parted(case, Kind::AllowedCut, &case.after.board, pair, point)
}

pub fn missed_cut(case: &Case) -> Option<Cause> {
    let point = case.better.point()?;
    parted(case, Kind::MissedCut, &case.before.board, cut(case.before, point)?, point)
}
