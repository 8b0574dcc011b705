//! The stored games: their list, finding one by its number, and turning one into a record.

use super::store::{SavedGame, Slot, Store};
use super::text::{Language, say};
use crate::records::{self, Record};
use crate::rules::{ByColor, Color, Game, Rules, Size};
use crate::system::printable;

/// One stored game, as the list of games shows it.
pub struct Entry {
    /// The newest game has the number 1.
    pub number: usize,
    /// The date and time at which the game began, in UTC, if its file name still tells.
    pub begun: Option<String>,
    pub size: Size,
    /// The user's colour, or `None` in a game of two players.
    pub color: Option<Color>,
    pub opponent: String,
    pub moves: usize,
    pub outcome: String,
}

/// Lists the stored games, newest first.
pub fn list(store: &mut Store, language: Language) -> Vec<Entry> {
    let entry = |(number, (slot, game)): (usize, (Slot, SavedGame))| Entry {
        number,
        begun: slot.begun(),
        size: game.size,
        color: game.opponent().map(|computer| !computer.color),
        opponent: match game.opponent() {
            Some(computer) => language.level(computer.level),
            None => say!(language, "games-two-players"),
        },
        moves: game.game().moves().len(),
        outcome: outcome(&game, language),
    };
    (1..).zip(store.slots()).map(entry).collect()
}

/// Finds a game by its number in the list and locks it, so that it can be played on.
pub fn claim(store: &mut Store, number: usize, language: Language) -> Result<(Slot, SavedGame), String> {
    let (slot, _) = find(store, number, language)?;
    store.claim(slot).ok_or_else(|| say!(language, "games-in-use", number = number))
}

/// Finds a game by its number in the list, for reading only.
pub fn find(store: &mut Store, number: usize, language: Language) -> Result<(Slot, SavedGame), String> {
    let games = store.slots();
    let count = games.len();
    let found = number.checked_sub(1).and_then(|index| games.into_iter().nth(index));
    found.ok_or_else(|| say!(language, "games-no-such", number = number, count = count))
}

/// The players' names and the result, for the head of a record.
pub fn info(saved: &SavedGame, language: Language) -> records::Info {
    let name = |color| match saved.opponent() {
        Some(computer) if computer.color == color => format!("tengen ({})", computer.level),
        _ => language.color(color),
    };
    let result = saved.result.as_ref().map(|result| result.outcome.clone()).unwrap_or_default();
    records::Info { players: ByColor::from_fn(name), result, ..Default::default() }
}

/// Writes a stored game as SGF.
pub fn record(saved: &SavedGame, language: Language) -> String {
    records::write(&saved.game(), &info(saved, language)) + "\n"
}

/// Replays a record up to just before move number `before`. The record's own rules apply unless `rules`
/// names others.
pub fn read(record: &Record, before: Option<usize>, rules: Option<Rules>) -> Result<Game, records::Error> {
    // The rules come first, as they supply the komi of a record that names none.
    let rules = rules.unwrap_or(record.game(before, Rules::CHINESE.usual_komi)?.rules);
    let mut game = record.game(before, rules.usual_komi)?;
    game.rules = rules;
    Ok(game)
}

fn outcome(game: &SavedGame, language: Language) -> String {
    let Some(result) = &game.result else { return say!(language, "games-unfinished") };
    let outcome = printable(&result.outcome);
    match (result.winner(), game.opponent()) {
        (None, _) if result.is_draw() => say!(language, "games-drawn"),
        (None, _) => say!(language, "games-set-aside"),
        (Some(_), None) => outcome,
        (Some(winner), Some(computer)) if winner == computer.color => {
            say!(language, "games-lost", result = outcome)
        }
        (Some(_), Some(_)) => say!(language, "games-won", result = outcome),
    }
}
