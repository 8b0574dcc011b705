//! Rounds floats to bytes or 16-bit words, and packs them as the dot-product instructions read them.
//!
//! Packing goes lane by lane: four groups of bytes, or two of words, make one line, whose lane `n` holds lane `n` of
//! each. The order of a dot product's terms does not matter as long as the weights keep the same one, and this order
//! needs no shuffles.

use crate::nn::math::ROUNDER;
use crate::nn::simd::{ByteInputs, Floats, LANES, Lanes, Vocabulary};

/// 64 bytes of packed integers. They are kept as the bits of floats, which the vector words move unchanged.
pub type Line = Lanes<f32>;

/// Below this, a row or column counts as zero. That keeps denormal floats, which are slow, out of the products.
pub const TINY: f32 = 1e-12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    Byte,
    Word,
}

impl Precision {
    /// How many groups make a line.
    #[inline(always)]
    pub fn groups(self) -> usize {
        if self == Self::Byte { 4 } else { 2 }
    }

    /// The largest integers for the inputs and the weights of a dot product over this many groups.
    pub fn levels<V: Vocabulary>(self, groups: usize) -> [f32; 2] {
        match self {
            Self::Byte if V::BYTE_DOT == Some(ByteInputs::Short) => [SHORT_LEVELS, 127.0],
            Self::Byte => [127.0; 2],
            Self::Word => [word_levels(groups); 2],
        }
    }

    /// What is added to each input, where the instruction takes only unsigned ones.
    #[inline(always)]
    pub fn offset<V: Vocabulary>(self) -> f32 {
        match V::BYTE_DOT {
            Some(ByteInputs::Unsigned) if self == Self::Byte => 128.0,
            Some(ByteInputs::Short) if self == Self::Byte => SHORT_LEVELS,
            _ => 0.0,
        }
    }
}

/// Where four products of bytes share a 16-bit sum, inputs and weights must divide its range between them. This
/// split gives both about the same error.
const SHORT_LEVELS: f32 = 90.0;
/// What four such weights of one sign may add up to.
pub const SHORT_LOAD: f32 = (i16::MAX / (2 * SHORT_LEVELS as i16)) as f32;

/// The largest integer for both factors of a dot product over this many groups, so that no sum overflows.
pub fn word_levels(groups: usize) -> f32 {
    (i32::MAX as usize / (groups * LANES)).isqrt() as f32
}

/// Rounds `values * scale + offset` into bytes, which are signed if the offset is zero.
#[inline(always)]
pub fn bytes<V: Vocabulary>([a, b, c, d]: [Floats<V>; 4], scale: Floats<V>, offset: f32) -> Floats<V> {
    // Signed bytes are lifted at first, so that none borrows from the next.
    let rounder = ROUNDER + if offset == 0.0 { 128.0 } else { offset };
    // The rounder's own bits add 0x8b40_0000 to the line, which the two upper bytes make up for.
    let [low, third, top] = [a.all(rounder), a.all(rounder - 0x40 as f32), a.all(rounder - 0x8b as f32)];
    let half = a.mul_add(scale, low).add_shifted(b.mul_add(scale, low), 8);
    let line = half.add_shifted(c.mul_add(scale, third), 16).add_shifted(d.mul_add(scale, top), 24);
    if offset == 0.0 { line.xor(0x8080_8080) } else { line }
}

/// Rounds `values * scale` into signed words.
#[inline(always)]
pub fn words<V: Vocabulary>([a, b]: [Floats<V>; 2], scale: Floats<V>) -> Floats<V> {
    // The low word is lifted so that it borrows nothing, and the high one makes up for the rounder's own bits.
    let [low, high] = [ROUNDER + 32768.0, ROUNDER - 0x4b40 as f32];
    a.mul_add(scale, a.all(low)).add_shifted(b.mul_add(scale, a.all(high)), 16).xor(0x8000)
}

/// Finds the step that makes the largest number of each row `levels`. `values` go by part of a row, and then by row.
#[inline(always)]
pub fn measure<V: Vocabulary, const GROUPS: usize>(
    cpu: V,
    values: &[[Lanes<f32>; GROUPS]],
    levels: f32,
    steps: &mut [f32],
) {
    let rows = steps.len();
    for (row, step) in steps.iter_mut().enumerate() {
        let (mut tops, mut at) = ([Floats::splat(cpu, TINY); 2], row);
        while let Some(part) = values.get(at) {
            for (group, lanes) in part.iter().enumerate() {
                tops[group % 2] = tops[group % 2].reach(Floats::load(cpu, lanes));
            }
            at += rows;
        }
        *step = tops[0].max(tops[1]).max_of_lanes().first() * levels.recip();
    }
}
