//! The result of a match: score, Elo and the sequential test.

use std::time::Duration;

use super::NAMES;
use super::referee::{End, Record};
use crate::rules::Color;

/// The normal quantile of a 95% interval.
const Z: f64 = 1.96;

/// From the first engine's side. Forfeits and void games stay out of the score.
#[derive(Default)]
pub struct Tally {
    wins: u32,
    losses: u32,
    draws: u32,
    forfeits: [u32; 2],
    void: u32,
    disputed: u32,
    thinking: [(Duration, u32); 2],
    /// Whether the sequential test has decided for the higher difference.
    verdict: Option<bool>,
}

/// The two Elo differences that a sequential probability ratio test decides between.
#[derive(Clone, Copy, Debug)]
pub struct Sprt([f64; 2]);

impl std::str::FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 2000.0);
        let bounds = text.split_once(',').and_then(|(low, high)| Some([elo(low)?, elo(high)?]));
        bounds
            .filter(|[low, high]| low < high)
            .map(Self)
            .ok_or("give two Elo differences within ±2000, the lower first, such as 0,30")
    }
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

impl Tally {
    pub fn add(&mut self, record: &Record, first: Color) {
        for (total, color) in self.thinking.iter_mut().zip([first, !first]) {
            *total = (total.0 + record.thinking[color].0, total.1 + record.thinking[color].1);
        }
        self.disputed += u32::from(matches!(record.end, End::Disputed(_)));
        let winner = match record.end {
            End::Counted(score) | End::Disputed(score) => score.winner(),
            End::Resigned(loser) => Some(!loser),
            End::Forfeited(loser, _) => return self.forfeits[usize::from(loser != first)] += 1,
            End::MoveLimit => return self.void += 1,
        };
        *match winner {
            None => &mut self.draws,
            Some(winner) if winner == first => &mut self.wins,
            Some(_) => &mut self.losses,
        } += 1;
    }

    pub fn standing(&self) -> String {
        format!("{} wins, {} losses, {} draws", self.wins, self.losses, self.draws)
    }

    /// The points won and lost, a draw being half of each.
    fn points(&self) -> [f64; 2] {
        [self.wins, self.losses].map(|games| f64::from(games) + f64::from(self.draws) / 2.0)
    }

    /// The score and its Wilson interval, which also holds near 0% and 100%.
    fn score(&self) -> Option<[f64; 3]> {
        let [won, lost] = self.points();
        let games = Some(won + lost).filter(|&games| games > 0.0)?;
        let center = (won + Z * Z / 2.0) / (games + Z * Z);
        let margin = Z * (won * lost / games + Z * Z / 4.0).sqrt() / (games + Z * Z);
        Some([
            won / games,
            if won > 0.0 { center - margin } else { 0.0 },
            if lost > 0.0 { center + margin } else { 1.0 },
        ])
    }

    fn log_likelihood_ratio(&self, Sprt(bounds): Sprt) -> f64 {
        let [won, lost] = self.points();
        let [low, high] = bounds.map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        won * (high / low).ln() + lost * ((1.0 - high) / (1.0 - low)).ln()
    }

    /// Whether the test has decided, with 5% errors either way. The first decision stands.
    pub fn conclude(&mut self, sprt: Sprt) -> bool {
        let ratio = self.log_likelihood_ratio(sprt);
        self.verdict = self.verdict.or((ratio.abs() >= 19_f64.ln()).then_some(ratio > 0.0));
        self.verdict.is_some()
    }

    pub fn summary(&self, sprt: Option<Sprt>) -> String {
        let mut lines = vec![format!("first engine: {}", self.standing())];
        if let Some(scores) = self.score() {
            let ([score, low, high], [elo, elo_low, elo_high]) =
                (scores.map(|score| 100.0 * score), scores.map(elo));
            lines.push(format!("score: {score:.1}% (95% interval {low:.1} to {high:.1})"));
            lines.push(format!(
                "Elo: {elo:+.0} ± {:.0} (95% interval {elo_low:+.0} to {elo_high:+.0})",
                (elo_high - elo_low) / 2.0
            ));
        }
        lines.push(format!(
            "forfeits, not in the score: first {}, second {}",
            self.forfeits[0], self.forfeits[1]
        ));
        lines.push(format!(
            "void at the move limit: {}; counted despite a dispute: {}",
            self.void, self.disputed
        ));
        let pace = |side: usize| {
            format!(
                "{} {:.3}",
                NAMES[side],
                self.thinking[side].0.as_secs_f64() / f64::from(self.thinking[side].1.max(1))
            )
        };
        lines.push(format!("seconds a move: {}, {}", pace(0), pace(1)));
        lines.extend(sprt.map(|sprt| match self.verdict {
            Some(higher) => format!("SPRT: accepted {:+} Elo", sprt.0[usize::from(higher)]),
            None => format!("SPRT: undecided, log-likelihood ratio {:.2}", self.log_likelihood_ratio(sprt)),
        }));
        lines.join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(wins: u32, losses: u32) -> Tally {
        Tally { wins, losses, ..Tally::default() }
    }

    #[test]
    fn the_summary_gives_elo_with_its_margin() {
        let summary = tally(75, 25).summary(None);
        assert!(summary.contains("score: 75.0% (95% interval 65.7 to 82.5)"), "{summary}");
        assert!(summary.contains("Elo: +191 ± 78 (95% interval +113 to +269)"), "{summary}");
        assert!(tally(40, 0).summary(None).contains("100.0% (95% interval 91.2 to 100.0)"));
    }

    #[test]
    fn the_sequential_test_waits_for_evidence() {
        let verdict = |wins, losses| {
            let mut tally = tally(wins, losses);
            tally.conclude("0,100".parse().unwrap());
            tally.verdict
        };
        assert_eq!([verdict(12, 8), verdict(30, 10), verdict(40, 40)], [None, Some(true), Some(false)]);
    }
}
