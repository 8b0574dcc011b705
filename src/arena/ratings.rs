//! Ratings for several engines: Bradley and Terry's model, fitted by maximum likelihood.

use std::collections::BTreeMap;

use super::pairs::{Pairs, Z, expected_score};

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// Each engine of a pairing starts with this many wins. That keeps the rating of an unbeaten engine finite.
const PRIOR_GAMES: f64 = 0.1;
/// The variance of four pairs between equal engines. It steadies the measured variance while pairs are few.
const PRIOR_VARIANCE: f64 = 0.5;

/// Each pairing's results, from the side of the engine named first.
pub type Results = BTreeMap<[usize; 2], Pairs>;

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// Half the 95% interval.
    pub margin: f64,
}

/// Rates the engines relative to `anchor`, or else to their mean. If no chain of pairings links some engine to
/// the first, no fit exists, and the error is that engine.
pub fn fit(engines: usize, results: &Results, anchor: Option<usize>) -> Result<Vec<Rating>, usize> {
    let mut linked: Vec<_> = (0..engines).map(|engine| engine == 0).collect();
    while let Some(&[a, b]) = results.keys().find(|&&[a, b]| linked[a] != linked[b]) {
        (linked[a], linked[b]) = (true, true);
    }
    if let Some(apart) = linked.iter().position(|linked| !linked) {
        return Err(apart);
    }

    let (mut elos, mut covariance) = (vec![0.0; engines], Vec::new());
    for _ in 0..100 {
        // Only differences between ratings are determined, so the curvature alone has no inverse. Adding 1 to
        // every entry pins the mean of the ratings, and leaves the variance of any difference as it is.
        let (mut slope, mut curvature) = (vec![0.0; engines], vec![vec![1.0; engines]; engines]);
        for (&[a, b], pairs) in results {
            let (games, expected) = (2.0 * f64::from(pairs.count()), expected_score(elos[a] - elos[b]));
            let points = games * pairs.score().unwrap_or_default() + PRIOR_GAMES;
            let games = games + 2.0 * PRIOR_GAMES;
            for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                slope[own] += sign * (points - games * expected);
                curvature[own][own] += games * expected * (1.0 - expected);
                curvature[own][other] -= games * expected * (1.0 - expected);
            }
        }
        covariance = invert(curvature);
        // This is a step of Newton's method. It is limited to one logit, since a longer one may overshoot.
        let steps: Vec<_> = covariance.iter().map(|row| dot(row, &slope)).collect();
        let longest = steps.iter().fold(1.0, |longest, step| step.abs().max(longest));
        elos.iter_mut().zip(steps).for_each(|(elo, step)| *elo += ELO_PER_LOGIT * step / longest);
    }

    let dispersion = dispersion(results, &elos);
    let rate = |engine| {
        let origin = |other| anchor.map_or(1.0 / engines as f64, |anchor| f64::from(other == anchor));
        let weights: Vec<_> = (0..engines).map(|other| f64::from(other == engine) - origin(other)).collect();
        let variance: f64 =
            covariance.iter().zip(&weights).map(|(row, weight)| weight * dot(row, &weights)).sum();
        Rating { elo: dot(&elos, &weights), margin: Z * ELO_PER_LOGIT * (dispersion * variance).sqrt() }
    };
    Ok((0..engines).map(rate).collect())
}

/// The variance of the pairs around the fit, as a multiple of that of independent games without draws.
fn dispersion(results: &Results, elos: &[f64]) -> f64 {
    let (mut measured, mut independent) = (PRIOR_VARIANCE, PRIOR_VARIANCE);
    for (&[a, b], pairs) in results {
        let expected = expected_score(elos[a] - elos[b]);
        measured += pairs.outcomes().map(|(score, count)| count * (score - expected).powi(2)).sum::<f64>();
        independent += f64::from(pairs.count()) * expected * (1.0 - expected) / 2.0;
    }
    measured / independent
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Inverts a matrix by Gauss-Jordan elimination. It needs no pivoting, as the matrix is positive definite.
fn invert(mut rows: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for i in 0..rows.len() {
        let divisor = std::mem::replace(&mut rows[i][i], 1.0);
        let pivot: Vec<_> = rows[i].iter().map(|value| value / divisor).collect();
        for row in &mut rows {
            let factor = std::mem::take(&mut row[i]);
            row.iter_mut().zip(&pivot).for_each(|(value, by)| *value -= factor * by);
        }
        rows[i] = pivot;
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::super::pairs::{elo, tests::simulate};
    use super::*;
    use crate::eval::Random;

    #[test]
    fn a_chain_of_matches_adds_up() {
        let three_to_one = Pairs([100, 0, 600, 0, 900]);
        let ratings = fit(3, &[([0, 1], three_to_one), ([1, 2], three_to_one)].into(), Some(2)).unwrap();
        let [_, low, high] = three_to_one.interval().unwrap().map(elo);
        let near = |a: f64, b: f64| (a - b).abs() < 0.2;
        assert!(
            near(ratings[0].elo, 2.0 * elo(0.75)) && near(ratings[1].margin, (high - low) / 2.0),
            "{ratings:?}"
        );
        assert!(near(ratings[0].margin, 2_f64.sqrt() * ratings[1].margin) && ratings[2].margin == 0.0);
    }

    #[test]
    fn sweeps_stay_finite_and_strangers_are_named() {
        let sweep = Pairs([0, 0, 0, 0, 5000]);
        let ratings = fit(3, &[([0, 1], sweep), ([0, 2], sweep), ([1, 2], sweep)].into(), None).unwrap();
        assert!(
            ratings[0].elo > 1000.0 && ratings[1].elo.abs() < 1.0 && ratings[0].margin < 1500.0,
            "{ratings:?}"
        );
        assert_eq!(fit(4, &[([0, 1], sweep), ([2, 3], sweep)].into(), None).unwrap_err(), 2);
    }

    #[test]
    fn the_margins_cover_the_truth_95_times_in_100() {
        let (truths, mut random) = ([-150.0, -50.0, 20.0, 180.0], Random::new(3, 0));
        for bias in [0.0, 0.9] {
            let mut tournament = || {
                let mut results = Results::new();
                for [a, b] in [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]].repeat(25) {
                    let outcome = simulate(&mut random, expected_score(truths[a] - truths[b]), bias, 0.0);
                    results.entry([a, b]).or_default().0[outcome] += 1;
                }
                let ratings = fit(4, &results, None).unwrap();
                ratings
                    .iter()
                    .zip(truths)
                    .filter(|(rating, truth)| (rating.elo - truth).abs() < rating.margin)
                    .count()
            };
            let covered: usize = (0..250).map(|_| tournament()).sum();
            assert!((925..=975).contains(&covered), "{bias}: {covered}");
        }
    }
}
