//! Decides who plays whom, in which order and from which opening.

use super::journal::Plan;
use super::openings::Openings;
use crate::rules::{ByColor, Game};

pub struct ScheduledGame {
    /// Counts from 1. It does not depend on the length of the match, so that a match can be extended.
    pub number: u64,
    /// Each engine's index among the commands.
    pub engines: ByColor<usize>,
    pub opening: Game,
}

/// Yields the games round by round. In a round, every two engines play a pair of games from the same opening.
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    swap: bool,
    openings: Openings,
    /// The openings of the first and the second game of each pair in this round.
    round: Vec<Game>,
    next: u64,
    pub total: u64,
}

impl Schedule {
    /// Each two engines play `games` games. With more than two engines, that is rounded up to whole pairs.
    pub fn new(plan: &Plan, games: u32, openings: Openings) -> Self {
        let engines = plan.commands.len();
        let hosts = 0..if plan.gauntlet { 1 } else { engines };
        let pairings: Vec<_> = hosts.flat_map(|a| (a + 1..engines).map(move |b| [a, b])).collect();
        let total = match pairings.len() as u64 {
            1 => games.into(),
            several => several * u64::from(games).next_multiple_of(2),
        };
        Self { pairings, swap: plan.swap, openings, round: Vec::new(), next: 0, total }
    }
}

impl Iterator for Schedule {
    type Item = ScheduledGame;

    fn next(&mut self) -> Option<ScheduledGame> {
        if self.next == self.total {
            return None;
        }
        let per_round = 2 * self.pairings.len() as u64;
        let (round, place) = (self.next / per_round, (self.next % per_round) as usize);
        if place == 0 {
            self.round = if self.swap {
                vec![self.openings.next(round); 2]
            } else {
                vec![self.openings.next(2 * round), self.openings.next(2 * round + 1)]
            };
        }
        let ([a, b], leg) = (self.pairings[place / 2], place % 2);
        self.next += 1;
        let engines = ByColor(if self.swap && leg == 1 { [b, a] } else { [a, b] });
        Some(ScheduledGame { number: self.next, engines, opening: self.round[leg].clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::super::journal::tests::stored;
    use super::*;
    use crate::rules::Komi;

    fn schedule(engines: usize, gauntlet: bool, swap: bool, games: u32) -> Vec<ScheduledGame> {
        let plan = Plan { commands: vec![String::new(); engines], gauntlet, swap, ..stored().remove(0).plan };
        let start = Game::new("9".parse().unwrap(), Komi::STANDARD);
        Schedule::new(&plan, games, Openings::random(start, 2, 1)).collect()
    }

    #[test]
    fn each_pairing_plays_with_both_colours_unless_told_otherwise() {
        let seats =
            |schedule: Vec<ScheduledGame>| schedule.iter().map(|game| game.engines.0).collect::<Vec<_>>();
        assert_eq!(seats(schedule(2, false, true, 3)), [[0, 1], [1, 0], [0, 1]]);
        assert_eq!(seats(schedule(3, false, true, 1)), [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]]);
        assert_eq!(seats(schedule(3, true, false, 2)), [[0, 1], [0, 1], [0, 2], [0, 2]]);
    }

    #[test]
    fn an_opening_serves_one_pair() {
        let hashes: Vec<_> =
            schedule(2, false, true, 600).iter().map(|game| game.opening.board().hash()).collect();
        assert!(hashes.chunks(2).all(|pair| pair[0] == pair[1]));
        assert_eq!(hashes.iter().collect::<std::collections::HashSet<_>>().len(), 300);
    }
}
