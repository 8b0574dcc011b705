//! A group of floats in vector registers, with ordinary arithmetic.

use std::ops::{Add, Div, Mul, Sub};

use bytemuck::cast;

use super::vocabulary::{Aligned, LANES, Lanes, Operation, Vocabulary};
use crate::nn::math::ROUNDER;

/// It carries the proof that the CPU has the instructions, which takes no space.
#[derive(Clone, Copy)]
pub struct Floats<V: Vocabulary>(V, V::Floats);

macro_rules! operators {
    ($($operator:ident $method:ident $operation:ident),+) => {$(
        impl<V: Vocabulary> $operator for Floats<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.apply(Operation::$operation, other)
            }
        }

        impl<V: Vocabulary> $operator<f32> for Floats<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.apply(Operation::$operation, self.all(other))
            }
        }
    )+};
}
operators!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide);

impl<V: Vocabulary> Floats<V> {
    #[inline(always)]
    pub fn load(cpu: V, lanes: &Lanes<f32>) -> Self {
        Self(cpu, cast(lanes.0))
    }

    #[inline(always)]
    pub fn load_all<const N: usize>(cpu: V, groups: &[Lanes<f32>; N]) -> [Self; N] {
        let mut all = [Self::splat(cpu, 0.0); N];
        for (floats, lanes) in all.iter_mut().zip(groups) {
            *floats = Self::load(cpu, lanes);
        }
        all
    }

    #[inline(always)]
    pub fn splat(cpu: V, value: f32) -> Self {
        Self(cpu, cast([value; LANES]))
    }

    #[inline(always)]
    pub fn of_totals(cpu: V, totals: V::Totals) -> Self {
        Self(cpu, cpu.to_floats(totals))
    }

    #[inline(always)]
    pub fn lanes(self) -> Lanes<f32> {
        Aligned(cast(self.1))
    }

    #[inline(always)]
    pub fn first(self) -> f32 {
        self.lanes().0[0]
    }

    /// Another group, with `value` in every lane.
    #[inline(always)]
    pub fn all(self, value: f32) -> Self {
        Self::splat(self.0, value)
    }

    #[inline(always)]
    fn apply(self, operation: Operation, other: Self) -> Self {
        Self(self.0, self.0.apply(operation, self.1, other.1))
    }

    #[inline(always)]
    fn apply_bits(self, operation: Operation, bits: u32) -> Self {
        self.apply(operation, Self(self.0, cast([bits; LANES])))
    }

    #[inline(always)]
    pub fn mul_add(self, factor: Self, term: Self) -> Self {
        Self(self.0, self.0.multiply_add(self.1, factor.1, term.1))
    }

    /// `self * factor - term`
    #[inline(always)]
    pub fn mul_sub(self, factor: Self, term: Self) -> Self {
        self.mul_add(factor, term.xor(1 << 31))
    }

    /// `self + factor * other`
    #[inline(always)]
    pub fn plus(self, factor: f32, other: Self) -> Self {
        other.mul_add(self.all(factor), self)
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.apply(Operation::Minimum, other)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.apply(Operation::Maximum, other)
    }

    #[inline(always)]
    pub fn clamp(self, reach: f32) -> Self {
        self.max(self.all(-reach)).min(self.all(reach))
    }

    /// Grows a bound, which is not negative, until it reaches the magnitude of `other`.
    #[inline(always)]
    pub fn reach(self, other: Self) -> Self {
        self.apply(Operation::Reach, other)
    }

    #[inline(always)]
    pub fn xor(self, bits: u32) -> Self {
        self.apply_bits(Operation::Xor, bits)
    }

    /// Adds the bits of `other`, shifted left, to these.
    #[inline(always)]
    pub fn add_shifted(self, other: Self, shift: u32) -> Self {
        self.apply(Operation::AddBits, other.apply_bits(Operation::ShiftLeft, shift))
    }

    #[inline(always)]
    pub fn exchange<const DISTANCE: usize>(self) -> Self {
        Self(self.0, self.0.exchange::<DISTANCE>(self.1))
    }

    /// Leaves the sum or the maximum of all lanes in each.
    #[inline(always)]
    fn across(self, operation: Operation) -> Self {
        let halves = self.apply(operation, self.exchange::<8>());
        let quarters = halves.apply(operation, halves.exchange::<4>());
        let eighths = quarters.apply(operation, quarters.exchange::<2>());
        eighths.apply(operation, eighths.exchange::<1>())
    }

    #[inline(always)]
    pub fn sum_of_lanes(self) -> Self {
        self.across(Operation::Add)
    }

    #[inline(always)]
    pub fn max_of_lanes(self) -> Self {
        self.across(Operation::Maximum)
    }

    /// Two to the power of each lane, within 1 part in 9,000. The lanes must lie from -120 to 120.
    #[inline(always)]
    pub fn exp2(self) -> Self {
        let rounded = self + ROUNDER;
        let rest = self - (rounded - ROUNDER);
        // The cubic through 1 that comes nearest to the power from -0.5 to 0.5.
        let inner = rest.mul_add(self.all(0.055_008_93), self.all(0.242_210_96));
        let power = rest.mul_add(rest.mul_add(inner, self.all(0.693_282_9)), self.all(1.0));
        power.add_shifted(rounded, 23)
    }
}
