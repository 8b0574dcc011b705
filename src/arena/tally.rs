//! Counts the games of a running match or of journals. It recognises engines across matches, leaves out
//! repeated games, and joins the two games of each opening into a pair.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::journal::{Ending, Entry, Plan, Terms, difference};
use super::pairs::Pairs;
use super::ratings::Results;
use crate::rules::Color;

const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

#[derive(Default)]
pub struct Engine {
    /// The name that it was given, or else `first`, `second` and so on.
    pub label: String,
    pub command: String,
    pub is_named: bool,
    /// How many earlier engines of its match have the same command. This tells such engines apart.
    twin: usize,
    pub forfeits: u32,
    pub seconds: f64,
    pub moves: u64,
}

/// The games between two engines, from the side of the one that comes first in the tally.
#[derive(Clone, Copy, Default)]
pub struct Pairing {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub pairs: Pairs,
}

impl Pairing {
    pub fn games(self) -> u32 {
        self.wins + self.losses + self.draws
    }
}

/// Identifies a game or a pair by all the engines of its match, the seed, the two that play, and its number.
type Slot = (Vec<usize>, u64, [usize; 2], u64);

#[derive(Default)]
pub struct Tally {
    pub engines: Vec<Engine>,
    pub pairings: BTreeMap<[usize; 2], Pairing>,
    /// A line of the summary for each forfeit, and below for each repeated game.
    pub forfeits: Vec<String>,
    pub repeats: Vec<String>,
    pub void: u32,
    pub disputed: u32,
    terms: Option<Terms>,
    /// The games that have been added.
    taken: HashSet<Slot>,
    /// For each pair that has only one game so far, the half points that the earlier engine won in it.
    waiting: HashMap<Slot, usize>,
    /// The name of the first game with the same players, moves and result.
    courses: HashMap<String, String>,
}

impl Tally {
    /// Returns the tally's index for each engine of `plan`, and adds those that are new. An engine is recognised
    /// by its name, or by its command if it has no name.
    pub fn enroll(&mut self, plan: &Plan) -> Vec<usize> {
        let mut enroll = |(place, command): (usize, &String)| {
            let name = plan.names.get(place);
            let twin = plan.commands[..place].iter().filter(|&earlier| earlier == command).count();
            let known = self.engines.iter().position(|engine| match name {
                Some(name) => engine.is_named && engine.label == *name,
                None => !engine.is_named && engine.command == *command && engine.twin == twin,
            });
            known.unwrap_or_else(|| {
                let number = self.engines.len();
                let ordinal =
                    ORDINALS.get(number).map_or_else(|| format!("no.{}", number + 1), |&word| word.into());
                let (label, command) = (name.cloned().unwrap_or(ordinal), command.clone());
                self.engines.push(Engine {
                    label,
                    command,
                    is_named: name.is_some(),
                    twin,
                    ..Engine::default()
                });
                number
            })
        };
        plan.commands.iter().enumerate().map(&mut enroll).collect()
    }

    /// Counts a game, and returns the name of the game that it repeats, if any. A game's name is its number
    /// followed by `source`, which says what file it is from.
    pub fn add(&mut self, entry: &Entry, source: &str) -> Result<Option<String>, String> {
        let (game, plan) = (entry.game.get(), &entry.plan);
        let terms = self.terms.get_or_insert_with(|| plan.terms.clone());
        if let Some(difference) = difference(&plan.terms, terms) {
            return Err(format!("game {game} was played with {difference}"));
        }
        let field = self.enroll(plan);
        let (black, white) = (field[entry.black.engine], field[entry.white.engine]);
        let both = [black.min(white), black.max(white)];
        if black == white {
            return Err(format!("game {game} has one name for both engines"));
        }
        if !self.taken.insert((field.clone(), plan.seed, both, game)) {
            return Err(format!(
                "game {game} of seed {} comes twice: each match needs its own --seed",
                plan.seed
            ));
        }
        for (engine, side) in [(black, &entry.black), (white, &entry.white)] {
            self.engines[engine].seconds += side.seconds;
            self.engines[engine].moves += u64::from(side.moves);
        }

        let name = format!("game {game}{source}");
        let winner = entry.winner().map(|color| if color == Color::Black { black } else { white });
        if entry.end == Ending::Forfeit {
            // A forfeit never counts as a repeat. Early crashes look alike, and an engine must not gain by that.
            let loser = &mut self.engines[if winner == Some(black) { white } else { black }];
            loser.forfeits += 1;
            self.forfeits.push(format!("{name}, lost by {}. {}", loser.label, entry.remark));
        } else {
            let course = format!("{black} {white} {};{};{}", entry.setup, entry.moves, entry.result);
            if let Some(earlier) = self.courses.get(&course) {
                self.repeats.push(format!("{name} repeats {earlier}"));
                return Ok(Some(earlier.clone()));
            }
            self.courses.insert(course, name);
        }
        self.void += u32::from(entry.end == Ending::Void);
        self.disputed += u32::from(entry.end == Ending::Dispute);

        let pairing = self.pairings.entry(both).or_default();
        let halves = winner.map_or(1, |winner| 2 * usize::from(winner == both[0]));
        *[&mut pairing.losses, &mut pairing.draws, &mut pairing.wins][halves] += 1;
        let pair = (field, plan.seed, both, game.div_ceil(2));
        match self.waiting.remove(&pair) {
            Some(partner) => pairing.pairs.0[partner + halves] += 1,
            None => _ = self.waiting.insert(pair, halves),
        }
        Ok(None)
    }

    pub fn between(&self, a: usize, b: usize) -> Pairing {
        self.pairings.get(&[a.min(b), a.max(b)]).copied().unwrap_or_default()
    }

    pub fn results(&self) -> Results {
        let pairs = self.pairings.iter().map(|(&both, pairing)| (both, pairing.pairs));
        pairs.filter(|(_, pairs)| pairs.count() > 0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::journal::tests::stored;
    use super::*;

    /// Game `number`, in which the first engine has Black if that is odd.
    fn game(number: u64, moves: &str, result: &str) -> Entry {
        let end = if result.ends_with('F') { Ending::Forfeit } else { Ending::Count };
        let model = stored().swap_remove(1 - number as usize % 2);
        Entry { game: number.try_into().unwrap(), moves: moves.into(), result: result.into(), end, ..model }
    }

    fn tally(entries: &[Entry]) -> Result<Tally, String> {
        let mut tally = Tally::default();
        entries.iter().try_for_each(|entry| tally.add(entry, "").map(drop)).map(|()| tally)
    }

    #[test]
    fn games_pair_up_in_whatever_order_they_end() {
        let games = [
            game(3, "a", "B+R"),
            game(2, "b", "0"),
            game(5, "c", "W+R"),
            game(4, "d", "W+F"),
            game(1, "e", "W+R"),
        ];
        let Pairing { wins, losses, draws, pairs } = tally(&games).unwrap().between(0, 1);
        assert_eq!((wins, losses, draws, pairs), (2, 2, 1, Pairs([0, 1, 0, 0, 1])));
    }

    #[test]
    fn a_repeat_counts_once_unless_it_is_a_forfeit() {
        let games = [
            game(1, "a", "B+R"),
            game(2, "a", "B+R"),
            game(3, "a", "B+R"),
            game(4, "", "W+F"),
            game(6, "", "W+F"),
        ];
        let tally = tally(&games).unwrap();
        assert_eq!(tally.repeats, ["game 3 repeats game 1"]);
        assert_eq!(
            (tally.between(0, 1).games(), tally.between(0, 1).pairs.count(), tally.engines[1].forfeits),
            (4, 1, 2)
        );
    }

    #[test]
    fn an_engine_is_the_same_in_any_seat_of_any_match() {
        let mut reversed = game(1, "b", "B+R");
        reversed.plan.commands.reverse();
        let tally = tally(&[game(1, "a", "B+R"), reversed]).unwrap();
        assert_eq!((tally.engines.len(), tally.between(0, 1).wins, tally.between(0, 1).losses), (2, 1, 1));
    }

    #[test]
    fn the_same_seed_or_other_terms_cannot_be_summed() {
        let mut other = game(2, "b", "B+R");
        other.plan.terms.komi = 6.5;
        for (second, cause) in [(game(1, "b", "W+R"), "its own --seed"), (other, "komi 6.5, not 7.5")] {
            assert!(tally(&[game(1, "a", "B+R"), second]).err().unwrap().ends_with(cause));
        }
    }
}
