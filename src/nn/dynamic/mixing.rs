//! Mixes channels before they are rounded to bytes.
//!
//! A row's largest channel sets its step, and a few channels are far larger than the rest. A Hadamard transform
//! spreads them over their neighbours, which makes the steps finer. The weights get the inverse, so that the product
//! stays the same. It works on blocks of 64 channels.

use crate::nn::simd::{Aligned, Floats, LANES, Lanes, Vocabulary};

/// The groups of a block.
pub const BLOCK: usize = 4;

pub type Block = [Lanes<f32>; BLOCK];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mixing {
    None,
    /// Each lane with the same lane of the other groups, which takes two additions.
    Groups,
    /// All 64 channels. Only Winograd's method, which magnifies rounding errors, is worth the shuffles.
    All,
}

/// 1 for each lane whose bit in `bits` is clear, and -1 for the others.
const fn signs(bits: u64) -> Lanes<f32> {
    let (mut signs, mut lane) = ([1.0; LANES], 0);
    while lane < LANES {
        signs[lane] -= 2.0 * (bits >> lane & 1) as f32;
        lane += 1;
    }
    Aligned(signs)
}

/// Activations are mostly positive, and would add up to one huge channel. Arbitrary signs prevent that.
const FLIPS: [Lanes<f32>; BLOCK] = [signs(0x7c15), signs(0x7f4a), signs(0x79b9), signs(0x9e37)];

impl Mixing {
    #[inline(always)]
    pub fn of_inputs<V: Vocabulary>(self, cpu: V, mut groups: [Floats<V>; BLOCK], mixed: &mut Block) {
        if self != Self::None {
            for (group, flips) in groups.iter_mut().zip(&FLIPS) {
                *group = *group * Floats::load(cpu, flips);
            }
            let [a, b, c, d] = groups;
            let [a, b, c, d] = [a + b, a - b, c + d, c - d];
            groups = [a + c, b + d, a - c, b - d];
        }
        if self == Self::All {
            for x in &mut groups {
                *x = x.mul_add(Floats::load(cpu, &const { signs(0xaaaa) }), x.exchange::<1>());
                *x = x.mul_add(Floats::load(cpu, &const { signs(0xcccc) }), x.exchange::<2>());
                *x = x.mul_add(Floats::load(cpu, &const { signs(0xf0f0) }), x.exchange::<4>());
                *x = x.mul_add(Floats::load(cpu, &const { signs(0xff00) }), x.exchange::<8>());
            }
        }
        for (lanes, group) in mixed.iter_mut().zip(&groups) {
            *lanes = group.lanes();
        }
    }

    /// `weights` has a group of outputs for each input.
    #[inline(always)]
    pub fn of_weights<V: Vocabulary>(self, cpu: V, weights: &mut [Lanes<f32>]) {
        let distances: &[usize] = match self {
            Self::None => return,
            Self::Groups => &[16, 32],
            Self::All => &[1, 2, 4, 8, 16, 32],
        };
        let share = 1.0 / (1 << distances.len()) as f32;
        for block in weights.as_chunks_mut::<{ BLOCK * LANES }>().0 {
            for (input, weights) in block.iter_mut().enumerate() {
                *weights =
                    (Floats::load(cpu, weights) * (share * FLIPS[input / LANES].0[input % LANES])).lanes();
            }
            for &distance in distances {
                for input in (0..BLOCK * LANES).filter(|input| input & distance == 0) {
                    let (a, b) =
                        (Floats::load(cpu, &block[input]), Floats::load(cpu, &block[input + distance]));
                    (block[input], block[input + distance]) = ((a + b).lanes(), (a - b).lanes());
                }
            }
        }
    }
}
