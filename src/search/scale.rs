//! Utility, the one number by which moves are compared: the mover's win rate plus a little for points.

use crate::eval::Value;
use crate::rules::{Color, Size};

/// Turns the values below one node into utilities for its mover. A win is worth 1 more than a loss.
#[derive(Clone, Copy)]
pub struct Scale {
    mover: Color,
    per_point: f32,
    /// Points count for less the further they are from this lead, if there is one.
    expected_lead: Option<f32>,
}

impl Scale {
    /// For playouts, where every point counts alike.
    pub fn linear(size: Size, mover: Color) -> Self {
        Self { mover, per_point: 0.02 / size.mean_side() as f32, expected_lead: None }
    }

    pub fn around(expected: Value, mover: Color, per_point: f32) -> Self {
        Self { mover, per_point, expected_lead: Some(expected.lead_of(mover)) }
    }

    #[inline]
    pub fn utility(self, value: Value) -> f32 {
        let lead = value.lead_of(self.mover);
        let points = self.expected_lead.map_or(self.per_point * lead, |expected| {
            let gain = self.per_point * (lead - expected);
            gain / (1.0 + 6.0 * gain.abs())
        });
        value.win_of(self.mover) + points
    }
}

/// The natural logarithm to within 0.06. It is read off the float's bits, so every platform agrees.
pub fn log(x: f32) -> f32 {
    (x.to_bits() - 1.0_f32.to_bits()) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

/// Keeps the first of the edges with the highest score.
#[derive(Default)]
pub struct Best {
    pub index: Option<usize>,
    score: f32,
}

impl Best {
    #[inline]
    pub fn offer(&mut self, index: usize, score: f32) {
        if self.index.is_none() || score > self.score {
            *self = Self { index: Some(index), score };
        }
    }
}
