//! The network's own answer for one position, as hosts show it: no cache, no search, no temperature.

use super::{Ownership, Priors, Value, softmax};
use crate::net::{Network, Scratch};
use crate::rules::{Move, PointMap, Position, Symmetry};

pub struct Look {
    pub value: Value,
    /// The standard deviation of the final score.
    pub spread: f32,
    pub priors: Priors,
    pub ownership: Ownership,
}

impl Look {
    /// The mean over `symmetries`.
    pub fn new(network: &Network, position: &Position, symmetries: &[Symmetry]) -> Self {
        let (size, mover, share) = (position.board.size(), position.to_move, 1.0 / symmetries.len() as f32);
        let legal = position.legal_points().map(Move::Play).chain([Move::Pass]);
        let (mut priors, mut ownership) = (Priors::from_iter(legal.map(|mv| (mv, 0.0))), PointMap::new(0.0));
        let (mut scratch, mut win, mut lead, mut spread) = (Scratch::new(size), 0.0, 0.0, 0.0);
        for &symmetry in symmetries {
            let output = network.run(position, symmetry, &mut scratch);
            let seen_at =
                |mv: Move| size.ordinal(mv.point().map_or(mv, |point| symmetry.apply(size, point).into()));
            let mut seen: Priors = priors.iter().map(|&(mv, _)| (mv, output.policy[seen_at(mv)])).collect();
            softmax(&mut seen, 1.0);
            priors.iter_mut().zip(seen).for_each(|((_, mean), (_, prior))| *mean += share * prior);
            for point in size.points() {
                ownership[point] += share * mover.sign() * output.ownership[seen_at(point.into())];
            }
            win += share * output.win;
            lead += share * output.lead;
            spread += share * output.spread;
        }
        Self { value: Value::of(mover, win, lead), spread, priors, ownership }
    }
}
