//! How much a review searches.

use std::time::{Duration, Instant};

use crate::engine::{Method, Networks, Settings};
use crate::rules::Size;
use crate::search::{Limits, Pace};

/// On the small boards that use playouts, this many stand for one network evaluation. A playout tells
/// less, and also costs less.
const PLAYOUTS_PER_EVALUATION: f32 = 12.0;
/// A network with up to this many multiply-adds in a pass gets the full number of evaluations.
const LIGHT_NETWORK: f32 = 1.2e8;
/// No network gets more arithmetic than this many times that of such a light one.
const MOST_WORK: f32 = 5.0;
/// Ahead of a model, the built-in network screens each position with this many evaluations.
const SCREEN: f32 = 32.0;

/// A budget of simulations, seconds or both. A search stops at whichever runs out first.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    simulations: Option<f32>,
    seconds: Option<f32>,
}

impl Effort {
    /// The effort that `--playouts` and `--time-per-move` ask for, if either is given.
    pub fn flagged(settings: &Settings) -> Option<Self> {
        let simulations = settings.playouts.map(|playouts| playouts as f32);
        let seconds = settings.time_per_move.map(|time| time.as_secs_f32());
        (simulations.is_some() || seconds.is_some()).then_some(Self { simulations, seconds })
    }

    /// A heavier network needs fewer evaluations, but not in proportion, so it gets more time, up to a limit.
    /// Its cost is counted and not timed, so that results repeat.
    fn evaluations(count: f32, method: Method, size: Size, networks: &Networks) -> Self {
        let each = match method {
            Method::Playouts => PLAYOUTS_PER_EVALUATION,
            _ => {
                let lightness = LIGHT_NETWORK / networks.macs(method, size) as f32;
                lightness.sqrt().min(MOST_WORK * lightness).min(1.0)
            }
        };
        Self { simulations: Some(count * each), seconds: None }
    }

    /// The effort for a whole game.
    pub fn for_game(size: Size, networks: &Networks) -> Self {
        Self::evaluations(8000.0 + 200.0 * size.area() as f32, networks.strongest(size), size, networks)
    }

    /// The effort for one position of the screen.
    pub fn for_screen(size: Size, networks: &Networks) -> Self {
        Self::evaluations(SCREEN, networks.available(Method::Network, size), size, networks)
    }

    /// The effort for an answer that a player waits for. A model gets a second at most.
    pub fn at_a_glance(size: Size, networks: &Networks) -> Self {
        let count = 2700.0 / size.mean_side().max(9) as f32;
        match networks.strongest(size) {
            Method::Model => Self { simulations: Some(count), seconds: Some(1.0) },
            method => Self::evaluations(count, method, size, networks),
        }
    }

    pub fn times(self, factor: f32) -> Self {
        let scale = |amount: Option<f32>| amount.map(|amount| amount * factor);
        Self { simulations: scale(self.simulations), seconds: scale(self.seconds) }
    }

    /// The limits of a search that starts now.
    pub fn limits(self) -> Limits {
        Limits {
            simulations: self.simulations.map(|count| (count.round() as u64).max(2)),
            pace: self.seconds.map(|time| Pace::exactly(Instant::now(), Duration::from_secs_f32(time))),
        }
    }
}

/// The seconds of each thread's time that the searches of a review may take: 9 on 9x9, and 55 on 19x19.
/// Whoever asks for a model wants its judgement, so that gets three times as long.
pub fn time_limit(size: Size, networks: &Networks) -> f32 {
    let seconds = 9.0 + size.area().saturating_sub(81) as f32 * (46.0 / 280.0);
    if networks.model.is_some() { 3.0 * seconds } else { seconds }
}
