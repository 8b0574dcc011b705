//! `tengen games`, and the stored games as records.

use std::io::{self, Write};

use super::Surroundings;
use super::language::Language;
use super::messages::say;
use super::play::{Setup, Table};
use super::store::{SavedGame, Slot, Store};
use crate::engine::Profile;
use crate::records::{self, Record};
use crate::rules::{ByColor, Game, Rules};
use crate::system::{Outcome, printable};

#[derive(Debug, clap::Args)]
pub struct Games {
    /// Reopen this game of the list, to go on with it or to review it
    #[arg(value_name = "N")]
    number: Option<usize>,
    #[command(flatten)]
    surroundings: Surroundings,
}

impl Games {
    pub fn run(&self) -> Outcome {
        let Surroundings { home, engine, .. } = &self.surroundings;
        let (language, mut store) = (home.language(), home.store());
        let Some(number) = self.number else {
            let list = list(&store.slots(), language);
            store.print_warnings();
            return Ok(writeln!(io::stdout(), "{list}")?);
        };
        let (slot, _) = find(&mut store, number, language)?;
        let (slot, saved) =
            store.claim(slot).ok_or_else(|| say!(language, "games-in-use", number = number))?;
        let engine = language.start(engine, Profile::EASY)?;
        let mut frontend = self.surroundings.frontend()?;
        let mut table = Table::new(engine, Setup::like(&saved), store, language, frontend.is_full_screen());
        table.reopen(slot, &saved);
        Ok(frontend.run(&mut table)?)
    }
}

/// The newest game has the number 1.
pub fn find(store: &mut Store, number: usize, language: Language) -> Result<(Slot, SavedGame), String> {
    let games = store.slots();
    let count = games.len();
    let found = number.checked_sub(1).and_then(|index| games.into_iter().nth(index));
    found.ok_or_else(|| say!(language, "games-no-such", number = number, count = count))
}

pub fn info(saved: &SavedGame, language: Language) -> records::Info {
    let name = |color| match saved.opponent() {
        Some(computer) if computer.color == color => format!("tengen ({})", computer.level),
        _ => language.color(color),
    };
    let result = saved.result.as_ref().map(|result| result.outcome.clone()).unwrap_or_default();
    records::Info { players: ByColor::from_fn(name), result, ..Default::default() }
}

/// As SGF.
pub fn record(saved: &SavedGame, language: Language) -> String {
    records::write(&saved.game(), &info(saved, language)) + "\n"
}

/// A record's game up to move number `before`, under its own rules unless others are given.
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

fn list(games: &[(Slot, SavedGame)], language: Language) -> String {
    if games.is_empty() {
        return say!(language, "games-none");
    }
    let row = |(number, (slot, game)): (usize, &(Slot, SavedGame))| {
        let opponent = game.opponent();
        vec![
            number.to_string(),
            slot.begun().unwrap_or_default(),
            format!("{0}x{0}", game.size),
            opponent.map_or("-".into(), |computer| language.color(!computer.color)),
            opponent.map_or_else(
                || say!(language, "games-two-players"),
                |computer| language.level(computer.level),
            ),
            game.game().moves().len().to_string(),
            outcome(game, language),
        ]
    };
    // The newest comes last, where a long list leaves it in sight.
    let heading: Vec<String> = say!(language, "games-columns").split('|').map(String::from).collect();
    let numbered = (1..games.len() + 1).zip(games).rev();
    let rows: Vec<Vec<String>> = [heading].into_iter().chain(numbered.map(row)).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0) + 2;
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}"));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    format!("{}\n{}", rows.iter().map(line).collect::<String>(), say!(language, "games-usage"))
}
