//! Utility, the one number by which moves are compared: the mover's win rate plus a little for points.

use super::tuning::tuning;
use crate::eval::{Method, Value};
use crate::rules::{Color, Size};

/// Turns the values below one node into utilities for its mover. A win is worth 1 more than a loss.
#[derive(Clone, Copy)]
pub struct Scale {
    pub method: Method,
    pub mover: Color,
    per_point: f32,
    /// With a network, points count for less the further they are from this lead.
    expected_lead: f32,
}

impl Scale {
    pub fn new(method: Method, size: Size, mover: Color, expected: Value) -> Self {
        let per_point = if method == Method::Playouts { 0.02 } else { tuning().per_point };
        Self {
            method,
            mover,
            per_point: per_point / size.mean_side() as f32,
            expected_lead: expected.lead_of(mover),
        }
    }

    #[inline]
    pub fn utility(self, value: Value) -> f32 {
        let lead = value.lead_of(self.mover);
        let points = if self.method == Method::Playouts {
            self.per_point * lead
        } else {
            let gain = self.per_point * (lead - self.expected_lead);
            gain / (1.0 + 6.0 * gain.abs())
        };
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
