//! How much a review searches.

use std::time::{Duration, Instant};

use crate::engine::{Method, Networks, Settings};
use crate::rules::Size;
use crate::search::{Limits, Pace};

/// On the small boards that use playouts, this many stand for one network evaluation. A playout tells
/// less, and also costs less.
const PLAYOUTS_PER_EVALUATION: f32 = 12.0;
/// A network that costs up to this many times the small one's arithmetic gets the full number of
/// evaluations, as even a slow core has time for that.
const HEADROOM: f32 = 2.25;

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

    /// A large network gets fewer evaluations. Its cost is counted and not timed, so that results repeat.
    /// One of KataGo's networks may be a thousand times as slow, so it gets `seconds` of a thread at most.
    fn evaluations(count: f32, seconds: f32, size: Size, networks: &Networks) -> Self {
        let each = match networks.strongest(size) {
            Method::Playouts => PLAYOUTS_PER_EVALUATION,
            Method::Model => return Self { simulations: Some(count), seconds: Some(seconds) },
            _ => share_of_evaluations(networks.cost_of_own(size)),
        };
        Self { simulations: Some(count * each), seconds: None }
    }

    /// The effort for a whole game. One slow core keeps within [`time_limit`], and more cores make a
    /// review both quicker and deeper.
    pub fn for_game(size: Size, threads: usize, networks: &Networks) -> Self {
        let count = (6400.0 + 400.0 * size.mean_side() as f32) * (threads as f32).sqrt();
        Self::evaluations(count, time_limit(size, networks) * threads as f32, size, networks)
    }

    /// The effort for an answer that a player waits for.
    pub fn at_a_glance(size: Size, networks: &Networks) -> Self {
        Self::evaluations(2700.0 / size.mean_side().max(9) as f32, 1.0, size, networks)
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

fn share_of_evaluations(cost: f32) -> f32 {
    (HEADROOM / cost).min(1.0)
}

/// The seconds of each thread's time that the searches of a review may take: 9 on 9x9, and 55 on 19x19.
/// Whoever asks for a model wants its judgement, so that gets three times as long.
pub fn time_limit(size: Size, networks: &Networks) -> f32 {
    let seconds = 9.0 + size.area().saturating_sub(81) as f32 * (46.0 / 280.0);
    if networks.model.is_some() { 3.0 * seconds } else { seconds }
}
