//! The fixed random numbers whose exclusive-or identifies a position.

use super::point_map::CELLS;
use super::{Color, Point, PointMap};

static KEYS: [PointMap<u64>; 2] = [keys(0), keys(1)];

pub fn key(color: Color, point: Point) -> u64 {
    KEYS[color as usize][point]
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
