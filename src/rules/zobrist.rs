//! The fixed random numbers whose exclusive-or identifies a position.

use super::point_map::CELLS;
use super::{Color, Move, Point, PointMap};

static KEYS: [PointMap<u64>; 2] = [keys(0), keys(1)];

pub fn key(color: Color, point: Point) -> u64 {
    KEYS[color as usize][point]
}

/// Identifies a set of moves.
pub fn key_of_moves(moves: impl IntoIterator<Item = Move>) -> u64 {
    moves.into_iter().fold(0, |key, mv| key ^ mix(!u64::from(mv.to_bits())))
}

/// SplitMix64's output function.
pub const fn mix(value: u64) -> u64 {
    let mut z = value.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

const fn keys(side: usize) -> PointMap<u64> {
    let mut keys = [0; CELLS];
    let mut index = 0;
    while index < CELLS {
        keys[index] = mix((side * CELLS + index) as u64);
        index += 1;
    }
    PointMap(keys)
}
