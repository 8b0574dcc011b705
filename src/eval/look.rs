//! A network's own answer for one position, as hosts show it: no cache, no search, no temperature.

use super::{Forecast, Ownership, Priors, Value, add_suicides, softmax};
use crate::net::{Network, Scratch};
use crate::rules::{Move, PointMap, Position, Size, Symmetry};

pub struct Look {
    pub forecast: Forecast,
    pub priors: Priors,
    pub ownership: Ownership,
}

impl Look {
    /// What one of tengen's own networks says.
    pub fn new(network: &Network, position: &Position, symmetry: Symmetry) -> Self {
        let (size, mover) = (position.board.size(), position.to_move);
        let (mut scratch, mut ownership) = (Scratch::new(size), PointMap::new(0.0));
        let output = network.run(position, symmetry, &mut scratch);
        let moves = position.placeable_points().map(Move::Play).chain([Move::Pass]);
        let mut priors: Priors = moves.map(|mv| (mv, output.policy[symmetry.ordinal(size, mv)])).collect();
        softmax(&mut priors, 1.0);
        add_suicides(position, &mut priors);
        for point in size.points() {
            ownership[point] = mover.sign() * output.ownership[symmetry.ordinal(size, point.into())];
        }
        let forecast = Forecast::plain(Value::of(mover, output.win, output.lead), output.spread);
        Self { forecast, priors, ownership }
    }

    /// The mean of several looks at one position. It keeps the uncertainty of the first.
    pub fn mean(size: Size, mut looks: impl Iterator<Item = Self>) -> Option<Self> {
        let mut mean = looks.next()?;
        for (look, count) in looks.zip(2..) {
            let share = 1.0 / count as f32;
            let blend = |mean: &mut f32, next: f32| *mean += share * (next - *mean);
            mean.forecast.value = mean.forecast.value.towards(look.forecast.value, share);
            blend(&mut mean.forecast.score, look.forecast.score);
            blend(&mut mean.forecast.spread, look.forecast.spread);
            blend(&mut mean.forecast.no_result, look.forecast.no_result);
            mean.priors.iter_mut().zip(look.priors).for_each(|((_, mean), (_, prior))| blend(mean, prior));
            size.points().for_each(|point| blend(&mut mean.ownership[point], look.ownership[point]));
        }
        Some(mean)
    }
}
