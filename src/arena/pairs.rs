//! Statistics for two engines: the confidence interval of the score, and the sequential test (SPRT).
//!
//! The two games of a pair share an opening, so the pair is the independent sample. Both the
//! interval and the test come from one likelihood over its five outcomes, with no normal
//! approximation, so they hold for a handful of pairs and for a clean sweep too.

/// The normal quantile of a 95% interval.
pub const Z: f64 = 1.96;
/// A pair's score for each of its outcomes.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs gave an engine 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u32; 5]);

pub fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// Finds the boundary between `inside`, where `holds` is true, and `outside`, where it is false.
fn bisect(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..45 {
        let middle = (inside + outside) / 2.0;
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}

impl Pairs {
    /// The score and the count of each outcome that has occurred.
    pub fn outcomes(self) -> impl Iterator<Item = (f64, f64)> {
        SCORES.into_iter().zip(self.0.map(f64::from)).filter(|&(_, count)| count > 0.0)
    }

    pub fn count(self) -> u32 {
        self.0.iter().sum()
    }

    pub fn score(self) -> Option<f64> {
        let points: f64 = self.outcomes().map(|(score, count)| score * count).sum();
        (self.count() > 0).then(|| points / f64::from(self.count()))
    }

    /// How much log-likelihood is lost by requiring the expected score to be `mean`. The likeliest distribution
    /// with that mean divides each outcome's frequency by `1 + tilt * (score - mean)`, where `tilt` is the
    /// Lagrange multiplier of the requirement.
    fn misfit(self, mean: f64) -> f64 {
        let offsets = || self.outcomes().map(|(score, count)| (score - mean, count));
        let rises =
            |tilt: f64| offsets().map(|(offset, n)| n * offset / (1.0 + tilt * offset)).sum::<f64>() > 0.0;
        let tilt = bisect(-1.0 / (1.0 - mean), 1.0 / mean, rises);
        offsets().map(|(offset, count)| count * (tilt * offset).ln_1p()).sum()
    }

    /// The score, and the ends of its 95% likelihood interval.
    pub fn interval(self) -> Option<[f64; 3]> {
        let score = self.score()?;
        let towards =
            |end| if score == end { end } else { bisect(score, end, |mean| self.misfit(mean) < Z * Z / 2.0) };
        Some([score, towards(0.0), towards(1.0)])
    }
}

/// A sequential probability ratio test between two Elo differences.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    elos: [f64; 2],
    /// The chances of accepting the higher difference when the lower is true, and the reverse.
    errors: [f64; 2],
}

impl Sprt {
    pub fn log_likelihood_ratio(self, pairs: Pairs) -> f64 {
        let [low, high] = self.elos.map(|elo| pairs.misfit(expected_score(elo)));
        low - high
    }

    /// Wald's lower and upper bound. The test ends when the log-likelihood ratio reaches either.
    pub fn bounds(self) -> [f64; 2] {
        let [alpha, beta] = self.errors;
        [(beta / (1.0 - alpha)).ln(), ((1.0 - beta) / alpha).ln()]
    }

    /// The difference that is accepted, if the test has decided.
    pub fn verdict(self, pairs: Pairs) -> Option<f64> {
        let (ratio, [lower, upper]) = (self.log_likelihood_ratio(pairs), self.bounds());
        (ratio <= lower || ratio >= upper).then(|| self.elos[usize::from(ratio >= upper)])
    }
}

impl std::str::FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Option<Vec<f64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
        let sprt = match numbers.as_deref() {
            Some(&[low, high]) => Some(Self { elos: [low, high], errors: [0.05; 2] }),
            Some(&[low, high, alpha, beta]) => Some(Self { elos: [low, high], errors: [alpha, beta] }),
            _ => None,
        };
        let is_sound = |&Self { elos: [low, high], errors }: &Self| {
            -2000.0 <= low
                && low < high
                && high <= 2000.0
                && errors.iter().all(|rate| (1e-6..0.5).contains(rate))
        };
        sprt.filter(is_sound).ok_or(
            "give two Elo differences within ±2000, the lower first, such as 0,30; \
             two error rates below 0.5 may follow, as in 0,30,0.05,0.1",
        )
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::eval::Random;

    /// A pair's outcome for an engine that expects `score`. The opening favours one colour by up to
    /// `bias`, as a share of the most that it can; `draws` is a share of the most there can be.
    pub fn simulate(random: &mut Random, score: f64, bias: f64, draws: f64) -> usize {
        let shift = bias * score.min(1.0 - score);
        let mut halves = |expected: f64| {
            let (luck, band) = (f64::from(random.fraction()), draws * expected.min(1.0 - expected));
            usize::from(luck < expected - band) + usize::from(luck < expected + band)
        };
        halves(score + shift) + halves(score - shift)
    }

    /// Simulates `runs` tests with each of the two Elo differences as the truth, and counts the wrong verdicts.
    fn errors(sprt: &str, bias: f64, draws: f64, runs: u32) -> [usize; 2] {
        let (sprt, mut random) = (sprt.parse::<Sprt>().unwrap(), Random::new(1, 0));
        sprt.elos.map(|truth| {
            let mut test = || {
                let mut pairs = Pairs::default();
                loop {
                    pairs.0[simulate(&mut random, expected_score(truth), bias, draws)] += 1;
                    if let Some(accepted) = sprt.verdict(pairs) {
                        return accepted;
                    }
                }
            };
            (0..runs).filter(|_| test() != truth).count()
        })
    }

    fn check_error_rates(runs: u32) {
        for (sprt, bias, draws, rates) in [
            ("0,30", 0.0, 0.0, [0.05, 0.05]),
            ("0,30", 0.8, 0.0, [0.05, 0.05]),
            ("-20,20", 0.4, 0.3, [0.05, 0.05]),
            ("0,200", 0.0, 0.0, [0.05, 0.05]),
            ("0,50,0.02,0.1", 0.0, 0.0, [0.02, 0.1]),
        ] {
            let errors = errors(sprt, bias, draws, runs);
            println!("--sprt {sprt}, bias {bias}, draws {draws}: {errors:?} errors in {runs}");
            for (errors, stated) in errors.into_iter().zip(rates.map(|rate| rate * f64::from(runs))) {
                let within_chance = 0.4 * stated..stated + 2.5 * stated.sqrt();
                assert!(within_chance.contains(&(errors as f64)), "{sprt}: {errors}");
            }
        }
    }

    #[test]
    fn the_sequential_test_errs_at_its_stated_rates() {
        check_error_rates(1000);
    }

    #[test]
    #[ignore = "takes a minute; prints the figures of docs/matches.md"]
    fn error_rates_in_the_long_run() {
        check_error_rates(10_000);
    }

    #[test]
    fn the_interval_covers_the_truth_95_times_in_100() {
        let mut random = Random::new(2, 0);
        for (truth, bias, count) in [(0.5, 0.0, 50), (0.6, 0.9, 50), (0.9, 0.0, 30)] {
            let mut covers = || {
                let mut pairs = Pairs::default();
                (0..count).for_each(|_| pairs.0[simulate(&mut random, truth, bias, 0.0)] += 1);
                let [_, low, high] = pairs.interval().unwrap();
                (low..=high).contains(&truth)
            };
            let covered = (0..1000).filter(|_| covers()).count();
            assert!((925..=985).contains(&covered), "{truth}: {covered}");
        }
    }

    #[test]
    fn pairs_of_one_kind_have_the_likelihood_that_the_formula_gives() {
        let [score, low, high] = Pairs([0, 0, 0, 0, 20]).interval().unwrap();
        assert!(score == 1.0 && high == 1.0 && (low - (-Z * Z / 40.0).exp()).abs() < 1e-9, "{low}");
        let ratio = "0,30".parse::<Sprt>().unwrap().log_likelihood_ratio(Pairs([0, 0, 10, 0, 0]));
        assert!((ratio - 10.0 * (2.0 * expected_score(-30.0)).ln()).abs() < 1e-9, "{ratio}");
        assert_eq!(Pairs::default().interval(), None);
    }

    #[test]
    fn unsound_tests_are_refused() {
        for text in ["", "30", "30,0", "5,5", "nan,5", "0,inf", "0,5,0.05", "0,5,0,0.1", "0,5,0.5,0.5"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
