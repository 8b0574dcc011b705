//! Puts a tally into words: the standing after each game, and the summary at the end.

use super::pairs::{Pairs, Sprt, elo};
use super::ratings;
use super::tally::{Engine, Pairing, Tally};
use crate::system::printable;

/// The most games that one list names.
const LISTED: usize = 50;

/// What to report about the games, beyond the standings.
#[derive(Debug, Default)]
pub struct Report {
    /// A test whose verdict also ends a running match.
    pub sprt: Option<Sprt>,
    /// An engine's name or command, and the rating that it is given.
    pub anchor: Option<(String, f64)>,
}

/// Rounds to an integer, which unlike a float never prints as `-0`.
fn whole(number: f64) -> i64 {
    number.round() as i64
}

fn standing(Pairing { wins, losses, draws, .. }: Pairing) -> String {
    format!("{wins} wins, {losses} losses, {draws} draws")
}

/// If one engine has won every game, the estimate is infinite, so only a bound is given.
fn elo_difference(pairs: Pairs) -> Option<String> {
    let scores = pairs.interval()?;
    let [estimate, low, high] = scores.map(|score| whole(elo(score)));
    Some(match scores[0] {
        1.0 => format!("above {low:+} (95% interval; no game lost)"),
        0.0 => format!("below {high:+} (95% interval; no game won)"),
        _ => format!("{estimate:+} ± {} (95% interval {low:+} to {high:+})", (high - low + 1) / 2),
    })
}

fn ratio(sprt: Sprt, pairs: Pairs) -> String {
    let [lower, upper] = sprt.bounds();
    format!("LLR {:.2} ({lower:.2}, {upper:.2})", sprt.log_likelihood_ratio(pairs))
}

fn list(games: &[String]) -> impl Iterator<Item = String> {
    let rest = games.len().checked_sub(LISTED).filter(|&rest| rest > 0);
    games
        .iter()
        .take(LISTED)
        .map(|game| format!("  {game}"))
        .chain(rest.map(|rest| format!("  and {rest} more")))
}

fn pairing_line(tally: &Tally, [a, b]: [usize; 2]) -> String {
    format!(
        "{} against {}: {}",
        tally.engines[a].label,
        tally.engines[b].label,
        standing(tally.between(a, b))
    )
}

impl Report {
    /// Refuses a test or an anchor that does not suit the tally's engines.
    pub fn check(&self, tally: &Tally) -> Result<(), String> {
        if self.sprt.is_some() && tally.engines.len() != 2 {
            return Err(format!("--sprt compares two engines, and there are {}", tally.engines.len()));
        }
        match &self.anchor {
            Some((name, _)) if self.anchored(tally).is_none() => {
                let labels: Vec<_> = tally.engines.iter().map(|engine| &engine.label).collect();
                Err(format!("--anchor names {name:?}, which is none of {labels:?}"))
            }
            _ => Ok(()),
        }
    }

    fn anchored(&self, tally: &Tally) -> Option<usize> {
        let (name, _) = self.anchor.as_ref()?;
        tally.engines.iter().position(|engine| engine.label == *name || engine.command == *name)
    }

    pub fn is_decided(&self, tally: &Tally) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict(tally.between(0, 1).pairs).is_some())
    }

    /// The standing between two engines, for the line that announces a game of theirs.
    pub fn progress(&self, tally: &Tally, both: [usize; 2]) -> String {
        let pairing = tally.between(both[0], both[1]);
        let standing = if tally.engines.len() == 2 { standing(pairing) } else { pairing_line(tally, both) };
        standing + &self.sprt.map_or(String::new(), |sprt| format!("; {}", ratio(sprt, pairing.pairs)))
    }

    pub fn summary(&self, tally: &Tally) -> String {
        let each = |figure: &dyn Fn(&Engine) -> String| {
            let figures = tally.engines.iter().map(|engine| format!("{} {}", engine.label, figure(engine)));
            figures.collect::<Vec<_>>().join(", ")
        };
        let mut lines = if tally.engines.len() == 2 { head_to_head(tally) } else { pairings(tally) };
        if tally.engines.len() > 2 || self.anchor.is_some() {
            lines.extend(self.table(tally));
        }
        let single: u32 =
            tally.pairings.values().map(|pairing| pairing.games() - 2 * pairing.pairs.count()).sum();
        if single > 0 {
            lines.push(format!("games without their partner, and so not in the score or Elo: {single}"));
        }
        lines.push(format!("forfeits, counted as losses: {}", each(&|engine| engine.forfeits.to_string())));
        lines.extend(list(&tally.forfeits));
        lines.push(format!("repeated games, counted once: {}", tally.repeats.len()));
        lines.extend(list(&tally.repeats));
        lines.push(format!(
            "void by a cycle or at the move limit: {}; counted despite a dispute: {}",
            tally.void, tally.disputed
        ));
        let pace = |engine: &Engine| format!("{:.3}", engine.seconds / engine.moves.max(1) as f64);
        lines.push(format!("seconds a move: {}", each(&pace)));
        lines.extend(tally.engines.iter().map(|engine| format!("{} is: {}", engine.label, engine.command)));
        lines.extend(self.sprt.map(|sprt| {
            let pairs = tally.between(0, 1).pairs;
            let verdict =
                sprt.verdict(pairs).map_or("undecided".into(), |elo| format!("accepted {elo:+} Elo"));
            format!("SPRT: {verdict}, {}", ratio(sprt, pairs))
        }));
        lines.iter().map(|line| printable(line) + "\n").collect()
    }

    fn table(&self, tally: &Tally) -> Vec<String> {
        let engines = &tally.engines;
        let ratings = match ratings::fit(engines.len(), &tally.results(), self.anchored(tally)) {
            Ok(ratings) => ratings,
            Err(apart) => {
                return vec![format!(
                    "no ratings: no pairs of games link {} to {}",
                    engines[apart].label, engines[0].label
                )];
            }
        };
        let mut order: Vec<_> = (0..engines.len()).collect();
        order.sort_by(|&a, &b| ratings[b].elo.total_cmp(&ratings[a].elo));
        let width =
            engines.iter().map(|engine| engine.label.chars().count()).fold("engine".len(), usize::max);
        let origin = self.anchor.as_ref().map_or(0.0, |&(_, rating)| rating);
        let row = |number: usize| {
            let games: u32 = (0..engines.len()).map(|other| tally.between(number, other).games()).sum();
            let (elo, margin) = (whole(origin + ratings[number].elo), whole(ratings[number].margin));
            format!("{:width$}  {elo:6} ± {margin:<4} {games:6}", engines[number].label)
        };
        std::iter::once(format!("{:width$}     Elo ± 95%   games", "engine"))
            .chain(order.into_iter().map(row))
            .collect()
    }
}

fn head_to_head(tally: &Tally) -> Vec<String> {
    let (first, pairing) = (&tally.engines[0], tally.between(0, 1));
    let mut lines = vec![format!(
        "{}{}: {}",
        first.label,
        if first.is_named { "" } else { " engine" },
        standing(pairing)
    )];
    lines.push(format!("pairs with 0, ½, 1, 1½ and 2 points: {:?}", pairing.pairs.0));
    lines.extend(pairing.pairs.interval().map(|scores| {
        let [score, low, high] = scores.map(|score| 100.0 * score);
        format!("score: {score:.1}% (95% interval {low:.1} to {high:.1})")
    }));
    lines.extend(elo_difference(pairing.pairs).map(|elo| format!("Elo: {elo}")));
    lines
}

fn pairings(tally: &Tally) -> Vec<String> {
    let line = |(&both, pairing): (_, &Pairing)| {
        pairing_line(tally, both)
            + &elo_difference(pairing.pairs).map_or(String::new(), |elo| format!("; Elo {elo}"))
    };
    tally.pairings.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::journal::{self, tests::STORED};
    use super::*;

    #[test]
    fn the_elo_difference_is_always_finite() {
        let text = |pairs| elo_difference(Pairs(pairs)).unwrap();
        assert_eq!(text([0, 0, 0, 0, 20]), "above +399 (95% interval; no game lost)");
        assert_eq!(text([20, 0, 0, 0, 0]), "below -399 (95% interval; no game won)");
        // Independent games, whose Wilson interval runs from +171 to +210.
        assert_eq!(text([50, 0, 300, 0, 450]), "+191 ± 20 (95% interval +171 to +211)");
        assert!(text([0, 0, 1, 0, 0]).starts_with("+0 ± "));
    }

    proptest! {
        #![proptest_config(crate::rules::diagram::seeded(256))]

        #[test]
        fn a_damaged_file_is_refused_or_can_be_summed(place in 0..STORED.len(), byte in prop_oneof![b'0'..=b'9', any::<u8>()]) {
            let mut bytes = STORED.as_bytes().to_vec();
            bytes[place] = byte;
            let mut tally = Tally::default();
            if journal::parse(&bytes).is_ok_and(|(entries, _)| entries.iter().all(|entry| tally.add(entry, "").is_ok())) {
                let summary = Report::default().summary(&tally);
                prop_assert!(summary.contains("forfeits") && !summary.contains("NaN"), "{}", summary);
            }
        }
    }
}
