//! Float functions that vectorise and give the same bits on every platform, unlike the system's.

/// Adding this leaves a small number's nearest integer in the low bits.
pub(super) const ROUNDER: f32 = 12_582_912.0;

/// Within 1 part in 10,000, for arguments from -60 to 60; others are clamped.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let power = x.clamp(-60.0, 60.0) * std::f32::consts::LOG2_E;
    let rounded = power + ROUNDER;
    let rest = (power - (rounded - ROUNDER)) * std::f32::consts::LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0))));
    f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23))
}

#[inline(always)]
pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x))
}

/// Compiles to one instruction, where `f32::max` has to mind NaN.
#[inline(always)]
pub fn relu(x: f32) -> f32 {
    if x > 0.0 { x } else { 0.0 }
}
