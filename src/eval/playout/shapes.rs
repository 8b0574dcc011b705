//! The fitted weights of the move [`features`], which `training/` makes from labelled positions.

use std::sync::LazyLock;

use super::features::{self, Features};
use crate::nn::math::exp;
use crate::rules::{Color, Neighborhood};

/// Each byte is a signed logit, in sixteenths.
static WEIGHTS: &[u8; features::COUNT] = include_bytes!("shapes.bin");

/// Playouts judge by the 3x3 shape alone, and do best when they exaggerate it.
const SHARPNESS: f32 = 1.5;

fn weight(feature: u16) -> i32 {
    (WEIGHTS[usize::from(feature)] as i8).into()
}

pub fn logit(features: &Features) -> f32 {
    features.iter().map(|&feature| weight(feature)).sum::<i32>() as f32 / 16.0
}

/// How inviting each 3x3 shape is to play in, from 0 to 255, where an average shape has about 16.
#[derive(Clone, Copy)]
pub struct Appeal(&'static [u8; 1 << 16]);

impl Appeal {
    pub fn new() -> Self {
        static TABLE: LazyLock<Box<[u8; 1 << 16]>> = LazyLock::new(|| {
            let mut table: Box<[u8; 1 << 16]> = bytemuck::zeroed_box();
            for (code, appeal) in (0..=u16::MAX).map(Neighborhood).zip(table.iter_mut()) {
                let logit = weight(features::ring(code)) as f32 / 16.0;
                *appeal =
                    if code.is_eye_of(Color::Black) { 0 } else { (16.0 * exp(SHARPNESS * logit)) as u8 };
            }
            table
        });
        Self(&TABLE)
    }

    #[inline]
    pub fn of(self, shape: Neighborhood, color: Color) -> u32 {
        self.0[usize::from(shape.seen_by(color).0)].into()
    }
}
