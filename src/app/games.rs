//! The stored games: their list, finding one by its number, and turning one into a record.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::store::{SavedGame, Slot, Store, StoredGame};
use super::text::{Language, say};
use crate::records::{self, Record};
use crate::rules::{ByColor, Color, Game, Rules, Size};
use crate::study::review::{MAX_MOVES, Stages};
use crate::system::printable;

/// Replays stop before the move with this number. One move too many is enough for a review to refuse a
/// record, and the limit bounds the memory.
pub const REPLAY_LIMIT: usize = MAX_MOVES + 2;

/// How a user names a stored game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    Number(usize),
    /// The newest game, by when it was played.
    Last,
}

impl FromStr for Which {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_last = |language: &Language| language.text("games-last").eq_ignore_ascii_case(text);
        let last = Language::BOTH.iter().any(is_last).then_some(Self::Last);
        last.or(text.parse().ok().map(Self::Number)).ok_or("give a game's number, or last")
    }
}

impl Which {
    /// The stored game that a user means where a file could be named too. A file of that name comes first.
    pub fn in_place_of(file: &Path) -> Option<Self> {
        file.to_str()?.parse().ok().filter(|_| !file.is_file())
    }
}

/// How a stored game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Unfinished,
    /// The user has declined to continue it, and may still do so.
    SetAside,
    Won,
    Lost,
    Drawn,
    /// The rules have ended it without a result, as in a triple ko.
    NoResult,
    /// It is over, but the user had no side in it, or its record names no winner.
    Over,
}

impl State {
    pub fn of(game: &StoredGame) -> Self {
        let Some(result) = game.result() else { return Self::Unfinished };
        match (result.winner(), game.player()) {
            (Some(winner), Some(player)) if winner == player => Self::Won,
            (Some(_), Some(_)) => Self::Lost,
            (None, _) if result.no_result => Self::NoResult,
            (None, _) if result.is_draw() => Self::Drawn,
            (None, _) if game.played().is_some() => Self::SetAside,
            _ => Self::Over,
        }
    }
}

/// One stored game, as the list of games shows it.
pub struct Entry {
    pub number: usize,
    /// See [`date`].
    pub date: Option<String>,
    pub size: Size,
    /// The user's colour, if the user had a side.
    pub color: Option<Color>,
    /// The computer's level or the other player's name. If the user had no side, it tells who played.
    pub opponent: String,
    pub moves: usize,
    pub state: State,
    /// The state and the result, in words.
    pub outcome: String,
    pub points: u32,
}

/// Lists the stored games, newest first.
pub fn list(store: &mut Store, language: Language) -> Vec<Entry> {
    let entry = |slot: &Slot, game: &StoredGame| Entry {
        number: slot.number,
        date: date(slot, game),
        size: game.size(),
        color: game.player(),
        opponent: opponent(game, language),
        moves: game.move_count(),
        state: State::of(game),
        outcome: outcome(game, language),
        points: game.result().map_or(0, |result| result.points),
    };
    store.slots().iter().map(|(slot, game)| entry(slot, game)).collect()
}

/// When a played game began, in UTC and as `2024-05-03 18:30`, or as much of the date as an imported record gives.
pub fn date(slot: &Slot, game: &StoredGame) -> Option<String> {
    match game {
        StoredGame::Played(_) => slot.begun(),
        StoredGame::Imported(game) => game.date.as_ref().map(printable),
    }
}

fn opponent(game: &StoredGame, language: Language) -> String {
    match game {
        StoredGame::Played(game) => match game.opponent() {
            Some(computer) => language.level(computer.level),
            None => say!(language, "games-two-players"),
        },
        StoredGame::Imported(imported) => {
            let names = imported.players.each_ref().map(|name| if name.is_empty() { "N.N." } else { name });
            game.player()
                .map_or_else(|| printable(names.join(" – ")), |user| printable(ByColor(names)[!user]))
        }
    }
}

fn outcome(game: &StoredGame, language: Language) -> String {
    let result = game.result().map(|result| printable(result.outcome)).unwrap_or_default();
    match State::of(game) {
        State::Unfinished => say!(language, "games-unfinished"),
        State::SetAside => say!(language, "games-set-aside"),
        State::Won => say!(language, "games-won", result = result),
        State::Lost => say!(language, "games-lost", result = result),
        State::Drawn => say!(language, "games-drawn"),
        State::NoResult => say!(language, "games-no-result"),
        State::Over => result,
    }
}

/// Finds a stored game, for reading only.
pub fn find(store: &mut Store, which: Which, language: Language) -> Result<(Slot, StoredGame), String> {
    let mut games = store.slots().into_iter();
    match which {
        Which::Last => games.next().ok_or_else(|| say!(language, "games-no-last")),
        Which::Number(number) => games
            .find(|(slot, _)| slot.number == number)
            .ok_or_else(|| say!(language, "games-no-such", number = number)),
    }
}

/// Finds a played game and locks it, so that it can be played on.
pub fn claim(store: &mut Store, which: Which, language: Language) -> Result<(Slot, SavedGame), String> {
    let (slot, game) = find(store, which, language)?;
    let number = slot.number;
    game.played().ok_or_else(|| say!(language, "games-only-review", number = number))?;
    store.claim(slot).ok_or_else(|| say!(language, "games-in-use", number = number))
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

/// Writes a played game as SGF.
pub fn record(saved: &SavedGame, language: Language) -> String {
    records::write(&saved.game(), &info(saved, language)) + "\n"
}

/// The record of a stored game, with its comments and variations.
pub fn stored_record(
    store: &mut Store,
    slot: &Slot,
    game: &StoredGame,
    language: Language,
) -> Result<Record, records::Error> {
    match (store.record_path(slot), game) {
        (Some(path), _) => Record::open(&path),
        (None, StoredGame::Played(saved)) => Record::new(record(saved, language).into()),
        (None, StoredGame::Imported(_)) => Err(records::Error::Io(std::io::ErrorKind::NotFound.into())),
    }
}

/// The name that a stored game's record has as a file.
pub fn file_name(slot: &Slot) -> PathBuf {
    PathBuf::from(format!("{}.sgf", slot.id().display()))
}

/// A stored game as an SGF file: its name and its bytes.
pub fn export(store: &mut Store, which: Which, language: Language) -> Result<(PathBuf, Vec<u8>), String> {
    let (slot, game) = find(store, which, language)?;
    let bytes = stored_record(store, &slot, &game, language).and_then(|record| record.to_file());
    let unreadable = |cause| {
        say!(language, "games-unreadable", number = slot.number, cause = language.record_error(&cause))
    };
    Ok((file_name(&slot), bytes.map_err(unreadable)?))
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

/// Like [`read`], for all the moves that a review covers.
pub fn read_stages(record: &Record, rules: Option<Rules>) -> Result<Stages, records::Error> {
    let last = read(record, Some(REPLAY_LIMIT), rules)?;
    let (mut earlier, _) = record.stages(REPLAY_LIMIT, last.komi)?;
    earlier.iter_mut().for_each(|game| game.rules = last.rules);
    Ok(Stages::new(earlier, last))
}

/// The moves of a stored game. `None` means that an imported game's record can no longer be read.
pub fn stages(store: &mut Store, slot: &Slot, game: &StoredGame) -> Option<Stages> {
    match game {
        StoredGame::Played(saved) => Some(saved.game().into()),
        StoredGame::Imported(_) => read_stages(&Record::open(&store.record_path(slot)?).ok()?, None).ok(),
    }
}
