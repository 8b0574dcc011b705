//! Chooses the next move of a playout. It tries tactical answers to the last move, then good shapes near it,
//! and then random points.
//!
//! The constants were chosen for a small error of the playouts' win rate and ownership against
//! KataGo's, on 2,783 labelled 9x9 positions.

use super::nakade;
use super::shapes::Appeal;
use crate::eval::Random;
use crate::rules::{Board, ByColor, Cell, Color, Point, PointList};
use crate::tactics::ladder;

// How often each kind of answer is played when it is there.
const RESCUE_CHAIN: f32 = 0.95;
const RESCUE_STONE: f32 = 0.8;
const CAPTURE_LAST: f32 = 0.95;
const LIBERTY_FIGHT: f32 = 0.5;
const VITAL_POINT: f32 = 0.9;
const FOLLOW_UP: f32 = 0.5;
/// The next move is drawn among the eight points around the last one, each by its appeal, and this appeal of
/// playing anywhere else.
const APPEAL_OF_ELSEWHERE: usize = 30;
const SHAPE_TRIES: usize = 2;
/// A random point with this much appeal is always taken.
const CERTAIN_APPEAL: usize = 32;

#[derive(Clone, Copy)]
pub struct Policy {
    appeal: Appeal,
    /// Whether each side may give up a chain as a nakade.
    pub sacrifices: ByColor<bool>,
}

/// Whether a stone here would fill an eye that no neighbour needs for a connection. A false eye
/// counts too where filling it leaves two liberties at most: it may be what holds a seki.
pub fn fills_own_eye(board: &Board, color: Color, point: Point) -> bool {
    let around = board.around(point);
    around.is_enclosed_by(color)
        && board.neighbors_in_atari(point, color).next().is_none()
        && (around.is_eye_of(color) || !board.liberties_after::<3>(color, point).is_full())
}

/// Whether a stone neither fills an eye nor puts a chain of its own in atari. Playouts that did
/// would break every seki. A single stone may be thrown in, and more if `may_sacrifice`, as a nakade.
#[inline]
pub fn is_sensible(board: &Board, color: Color, point: Point, may_sacrifice: bool) -> bool {
    let gives_up_a_chain = || board.around(point).touches(color.into()) && board.is_self_atari(color, point);
    !fills_own_eye(board, color, point)
        && (!gives_up_a_chain() || may_sacrifice && is_nakade(board, color, point))
}

/// A sacrifice kills only from inside: stones that could connect out at their other liberty are
/// worth more alive.
fn is_nakade(board: &Board, color: Color, point: Point) -> bool {
    if !nakade::forms_killing_shape(board, color, point) {
        return false;
    }
    let joined = board.chains_beside(point, color);
    if joined.iter().all(|&head| board.in_atari(head)) {
        return false;
    }
    let leads_out = |other: Point| {
        board.neighbors_with(other, color.into()).any(|stone| !joined.contains(&board.head(stone)))
    };
    board.liberties_after::<1>(color, point).first().is_some_and(|&other| {
        !leads_out(other) || board.is_self_atari(color, other) && !board.around(other).is_enclosed_by(color)
    })
}

#[inline]
fn is_sound(board: &Board, color: Color, point: Point) -> bool {
    point != board.ko() && !board.is_self_atari(color, point) && !fills_own_eye(board, color, point)
}

impl Policy {
    pub fn new() -> Self {
        Self { appeal: Appeal::new(), sacrifices: ByColor([true; 2]) }
    }

    /// The next move, where `None` is a pass.
    #[inline]
    pub fn choose(
        self,
        board: &mut Board,
        color: Color,
        recent: [Option<Point>; 2],
        random: &mut Random,
    ) -> Option<Point> {
        let answer = recent[0].and_then(|last| self.answer(board, color, last, random));
        answer
            .or_else(|| follow_up(board, color, recent[1]?, random))
            .or_else(|| self.by_shape(board, color, random))
            .or_else(|| anywhere(board, color, self.sacrifices[color], random))
    }

    #[inline]
    fn answer(self, board: &Board, color: Color, last: Point, random: &mut Random) -> Option<Point> {
        for stone in board.neighbors_in_atari(last, color) {
            if random.chance(if board.chain_len(stone) > 1 { RESCUE_CHAIN } else { RESCUE_STONE })
                && let Some(rescue) = rescue(board, color, stone, random)
            {
                return Some(rescue);
            }
        }
        if board.in_atari(last) {
            let capture = board.last_liberty(last);
            if capture != board.ko() && random.chance(CAPTURE_LAST) {
                return Some(capture);
            }
        } else if random.chance(LIBERTY_FIGHT)
            && let Some(point) = liberty_fight(board, color, last, random)
        {
            return Some(point);
        }
        for start in board.neighbors_with(last, Cell::Empty) {
            let around = board.around(start);
            if !around.touches(color.into())
                && around.neighbors(Cell::Empty) < 3
                && let Some(vital) = nakade::vital_point(board, !color, start)
                && random.chance(VITAL_POINT)
            {
                return Some(vital);
            }
        }
        self.nearby_shape(board, color, last, random)
    }

    #[inline]
    fn nearby_shape(self, board: &Board, color: Color, last: Point, random: &mut Random) -> Option<Point> {
        let ring = last.ring();
        let mut total = 0;
        let bounds = ring.map(|point| {
            total += self.appeal.of(board.around(point), color) * u32::from(board.is_empty(point));
            total
        });
        let drawn = random.below(total as usize + APPEAL_OF_ELSEWHERE) as u32;
        let point = *ring.get(bounds.iter().filter(|&&bound| bound <= drawn).count())?;
        is_sound(board, color, point).then_some(point)
    }

    /// Tries a few random points. The better the shape of each, the likelier it is taken.
    #[inline]
    fn by_shape(self, board: &Board, color: Color, random: &mut Random) -> Option<Point> {
        for _ in 0..SHAPE_TRIES {
            let point = random.pick(board.empties())?;
            let inviting = self.appeal.of(board.around(point), color) as usize > random.below(CERTAIN_APPEAL);
            if inviting && is_sound(board, color, point) {
                return Some(point);
            }
        }
        None
    }
}

/// Saves a chain in atari, by a capture or by running where no ladder waits.
fn rescue(board: &Board, color: Color, stone: Point, random: &mut Random) -> Option<Point> {
    let capture = random.pick(&board.counter_captures::<4>(stone)).filter(|&point| point != board.ko());
    capture.or_else(|| {
        let exit = board.last_liberty(stone);
        let cramped = board.around(exit).neighbors(Cell::Empty) == 2;
        (is_sound(board, color, exit) && !(cramped && ladder::is_caught(board, stone))).then_some(exit)
    })
}

/// Moves around the last stone where a chain is down to two liberties.
#[inline]
fn liberty_fight(board: &Board, color: Color, last: Point, random: &mut Random) -> Option<Point> {
    let mut moves = PointList::<8>::new();
    add_ataris(board, color, last, &mut moves);
    for &head in board.chains_beside(last, color).iter() {
        let Some(liberties) = board.two_liberties(head) else { continue };
        board.counter_captures::<4>(head).iter().for_each(|&capture| _ = moves.add(capture));
        for liberty in liberties {
            if !board.around(liberty).is_eye_of(color) && board.liberties_after::<3>(color, liberty).is_full()
            {
                moves.add(liberty);
            }
        }
    }
    random.pick(&moves).filter(|&point| point != board.ko())
}

/// The safe ataris on an opposing chain that leave it no roomy way out.
#[inline]
fn add_ataris(board: &Board, color: Color, stone: Point, moves: &mut PointList<8>) {
    let Some([a, b]) = board.two_liberties(stone) else { return };
    for (atari, exit) in [(a, b), (b, a)] {
        if !board.is_self_atari(color, atari) && !board.liberties_after::<4>(!color, exit).is_full() {
            moves.add(atari);
        }
    }
}

/// Takes what the mover's own last stone put in atari.
#[inline]
fn follow_up(board: &Board, color: Color, own_last: Point, random: &mut Random) -> Option<Point> {
    let capture = board.last_liberty(board.neighbors_in_atari(own_last, !color).next()?);
    (capture != board.ko() && random.chance(FOLLOW_UP)).then_some(capture)
}

fn anywhere(board: &mut Board, color: Color, may_sacrifice: bool, random: &mut Random) -> Option<Point> {
    let accept =
        |board: &Board, point| is_sensible(board, color, point, may_sacrifice) && board.allows(color, point);
    board.draw_empty(|bound| random.below(bound), accept)
}
