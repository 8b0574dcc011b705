//! Measures how fast the engine searches with its present board size, rules, networks and threads.

use std::time::{Duration, Instant};

use super::{Engine, Profile, Query};
use crate::eval::Look;
use crate::rules::{Color, Game, Move, Position, Symmetry};
use crate::search::{Focus, Limits};

/// The work of some searches, and the time that they took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Speed {
    pub positions: usize,
    pub visits: u64,
    pub time: Duration,
}

impl Engine {
    pub const BENCHMARK_POSITIONS: usize = 10;

    /// Searches positions from the first half of a game at full strength, each from scratch, until `go_on` returns
    /// false. The game is the same each time, and the engine's own game stays as it is.
    pub fn benchmark(&mut self, visits: u64, mut go_on: impl FnMut() -> bool) -> Speed {
        let mut game = Game::new(self.game().size(), self.game().komi);
        game.rules = self.game().rules;
        let (mut position, mut speed) = (game.position(Color::Black), Speed::default());
        let moves_between = game.size().area().div_ceil(2 * Self::BENCHMARK_POSITIONS);
        while speed.positions < Self::BENCHMARK_POSITIONS && go_on() {
            self.analyser.forget();
            // The evaluation of the root is the first visit.
            let query = self.query(&position, Profile::HARD, Limits::of(visits.saturating_sub(1)));
            let started = Instant::now();
            let report = self.analyser.search(Query { focus: &Focus::STUDY, ..query }, &mut go_on);
            speed.time += started.elapsed();
            speed.visits += 1 + report.simulations;
            speed.positions += 1;
            for _ in 0..moves_between {
                self.likeliest_stone(&position).inspect(|&mv| position.play_unchecked(mv));
            }
        }
        speed
    }

    fn likeliest_stone(&self, position: &Position) -> Option<Move> {
        let network = self.resources().networks.own.on(position.board.size());
        let priors = Look::new(network, position, Symmetry::IDENTITY).priors;
        let stones = priors.into_iter().filter(|&(mv, _)| mv != Move::Pass);
        stones.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(mv, _)| mv)
    }
}
