//! The settings behind each rating. They are fitted by `tengen match` to a network of their own,
//! so that a rating keeps its meaning when the strongest network is replaced.

use crate::net::{Network, Weights};

pub const LOWEST: u16 = 200;
pub const HIGHEST: u16 = 3400;
pub const STEP: u16 = 200;

/// The simulations and the haste of each step, from the lowest rating up.
const STEPS: [(u32, f32); 1 + ((HIGHEST - LOWEST) / STEP) as usize] = [
    (2, 20.0),
    (2, 15.4),
    (2, 11.5),
    (2, 7.8),
    (2, 5.0),
    (2, 3.0),
    (2, 1.8),
    (2, 1.13),
    (2, 0.95),
    (2, 0.39),
    (4, 0.0),
    (9, 0.0),
    (22, 0.0),
    (60, 0.0),
    (220, 0.0),
    (1200, 0.0),
    (12000, 0.0),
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

#[test]
fn a_higher_rating_never_searches_less_or_is_hastier() {
    for elo in LOWEST..HIGHEST {
        let (lower, higher) = (setting(elo), setting(elo + 1));
        assert!(lower.0 <= higher.0 && lower.1 >= higher.1, "{elo}");
    }
}
