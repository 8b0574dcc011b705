//! The network's input planes. This is their only definition: the trainer reads `tengen export`.

use crate::rules::{Color, Move, Point, PointMap, Position, ladder};

/// Weights name the version that they were trained for. Raise it with any change of meaning here.
pub const VERSION: u32 = 1;
pub const PLANES: usize = 24;
/// The input of one point, from the mover's side. Values stay within 0..=127.
pub type Planes = [u8; PLANES];

const ON: u8 = 127;
const OWN: usize = 0;
const OPPOSING: usize = 1;
const FORBIDDEN: usize = 2;
/// Two planes, in quarter points: komi for the mover, and against.
const KOMI: usize = 3;
const KOMI_PARITY: usize = 5;
const AFTER_PASS: usize = 6;
/// Three planes, newest first.
const RECENT: usize = 7;
const ON_BOARD: usize = 10;
const LINES: usize = 11;
/// Four planes: chains with one to four liberties.
pub const LIBERTIES: usize = 12;
const CHAIN_LEN: usize = 16;
pub const IN_LADDER: usize = 17;
pub const STARTS_LADDER: usize = 18;
const CAPTURES: usize = 19;
const LEAVES_ATARI: usize = 20;
const SELF_ATARI: usize = 21;
const TWO_LIBERTIES_AFTER: usize = 22;
const SELF_ATARI_FOR_OPPONENT: usize = 23;

/// The komi as points added to the mover's score.
pub fn komi_for_mover(position: &Position) -> f32 {
    -position.to_move.sign() * position.komi.points()
}

pub fn encode(position: &Position, planes: &mut PointMap<Planes>) {
    let board = &position.board;
    planes.fill(shared_planes(position), board.size());
    for head in board.heads() {
        encode_chain(position, head, planes);
    }
    for &point in board.empties() {
        encode_empty(position, point, &mut planes[point]);
    }
    for (age, mv) in position.recent.into_iter().enumerate() {
        if let Some(Move::Play(point)) = mv {
            planes[point][RECENT + age] = ON;
        }
    }
}

fn shared_planes(position: &Position) -> Planes {
    let size = position.board.size();
    let halves = if position.to_move == Color::White { 1 } else { -1 } * position.komi.halves();
    let mut planes = [0; PLANES];
    planes[ON_BOARD] = ON;
    planes[LINES] = 6 * size.lines() as u8;
    planes[KOMI + usize::from(halves < 0)] = (2 * halves.abs()).min(ON.into()) as u8;
    // Without a seki the margin on the board has the parity of the area, so only every other point
    // of komi changes who wins.
    planes[KOMI_PARITY] = [64, ON, 64, 0][(halves + 2 * size.area() as i32).rem_euclid(4) as usize];
    planes[AFTER_PASS] = ON * u8::from(position.follows_pass());
    planes
}

fn encode_chain(position: &Position, head: Point, planes: &mut PointMap<Planes>) {
    let board = &position.board;
    let own = board.stone(head) == Some(position.to_move);
    let liberties = board.liberties::<5>(head);
    let mut in_ladder = false;
    match liberties[..] {
        [liberty] => {
            planes[liberty][if own { LEAVES_ATARI } else { CAPTURES }] = ON;
            in_ladder = ladder::is_caught(board, head);
        }
        [a, b] => {
            for (atari, exit) in [(a, b), (b, a)] {
                if ladder::catches(board, head, atari, exit) {
                    in_ladder = true;
                    planes[atari][STARTS_LADDER] |= ON * u8::from(!own);
                }
            }
        }
        _ => {}
    }
    let length = 10 * board.chain_len(head).min(12) as u8;
    for stone in board.chain(head) {
        let planes = &mut planes[stone];
        planes[if own { OWN } else { OPPOSING }] = ON;
        planes[CHAIN_LEN] = length;
        planes[IN_LADDER] = ON * u8::from(in_ladder);
        if !liberties.is_full() {
            planes[LIBERTIES + liberties.len() - 1] = ON;
        }
    }
}

fn encode_empty(position: &Position, point: Point, planes: &mut Planes) {
    let (board, mover) = (&position.board, position.to_move);
    let crowded = board.around(point).neighbors(crate::rules::Cell::Empty) < 3;
    if !position.is_legal(point) {
        planes[FORBIDDEN] = ON;
    } else if crowded {
        match board.liberties_after::<3>(mover, point).len() {
            1 => planes[SELF_ATARI] = ON,
            2 => planes[TWO_LIBERTIES_AFTER] = ON,
            _ => {}
        }
    }
    planes[SELF_ATARI_FOR_OPPONENT] = ON * u8::from(board.is_self_atari(!mover, point));
}
