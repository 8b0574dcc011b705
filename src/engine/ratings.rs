//! The settings behind each rating and each rank.
//!
//! The ratings are fitted by `tengen match` to a network of their own, so that they keep their meaning when the
//! strongest network is replaced. The ranks on large boards play with the strongest, and have to be measured again then.

use super::rank::Rank;
use crate::net::{Network, Weights};

pub const LOWEST: u16 = 200;
pub const HIGHEST: u16 = 3400;
pub const STEP: u16 = 200;

/// The simulations and the haste of each step, from the lowest rating up.
const STEPS: [(u32, f32); 1 + ((HIGHEST - LOWEST) / STEP) as usize] = [
    (2, 21.6),
    (2, 17.0),
    (2, 13.0),
    (2, 9.3),
    (2, 4.85),
    (2, 2.95),
    (2, 1.72),
    (2, 1.13),
    (2, 0.95),
    (2, 0.39),
    (3, 0.0),
    (9, 0.0),
    (22, 0.0),
    (60, 0.0),
    (220, 0.0),
    (1200, 0.0),
    (12000, 0.0),
];

/// The simulations and the sight of some ranks on large boards, from the weakest up.
const RANKS: [(Rank, u32, f32); 7] = [
    (Rank::WEAKEST, 1, 0.1),
    (Rank::kyu(15), 1, 0.2),
    (Rank::kyu(10), 2, 0.28),
    (Rank::kyu(7), 3, 0.38),
    (Rank::kyu(5), 8, 0.56),
    (Rank::kyu(1), 14, 1.3),
    (Rank::STRONGEST, 28, 4.5),
];

pub fn network() -> Network {
    Network::new(Weights::parse(include_bytes!("rated.weights")).expect("tests play at rated levels"))
}

/// The simulations and the haste for a rating, interpolated between its two steps.
pub const fn setting(elo: u16) -> (u64, f32) {
    let (below, above) = ((elo - LOWEST) / STEP, (elo - LOWEST).div_ceil(STEP));
    let ((few, loose), (many, tight)) = (STEPS[below as usize], STEPS[above as usize]);
    let share = ((elo - LOWEST) % STEP) as f32 / STEP as f32;
    ((few as f32 + share * (many - few) as f32 + 0.5) as u64, loose + share * (tight - loose))
}

/// The simulations and the sight for a rank, interpolated between the two nearest of [`RANKS`].
pub fn rank_setting(rank: Rank) -> (u64, f32) {
    let above = RANKS.partition_point(|&(known, ..)| known < rank).max(1);
    let ((weaker, few, dim), (stronger, many, keen)) = (RANKS[above - 1], RANKS[above]);
    let share = f32::from(rank.elo() - weaker.elo()) / f32::from(stronger.elo() - weaker.elo());
    ((few as f32 + share * (many - few) as f32).round() as u64, dim + share * (keen - dim))
}

#[test]
fn a_higher_rank_never_searches_less_and_always_sees_more() {
    assert!(
        Rank::all().map(rank_setting).is_sorted_by(|lower, higher| lower.0 <= higher.0 && lower.1 < higher.1)
    );
}

#[test]
fn a_higher_rating_never_searches_less_or_is_hastier() {
    for elo in LOWEST..HIGHEST {
        let (lower, higher) = (setting(elo), setting(elo + 1));
        assert!(lower.0 <= higher.0 && lower.1 >= higher.1, "{elo}");
    }
}
