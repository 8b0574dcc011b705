//! The points and results of the finished games against the computer.

use super::language::Language;
use super::messages::say;
use super::standing;
use super::store::{Opponent, SavedGame};
use crate::engine::Profile;

/// A row for each named level, then for `auto` and each rating that has been played.
pub fn report(games: &[SavedGame], language: Language) -> String {
    let label =
        |opponent: Opponent| if opponent.auto { "auto".into() } else { language.level(opponent.level) };
    let mut finished: Vec<_> =
        games.iter().filter_map(|game| game.opponent().zip(game.result.as_ref())).collect();
    finished.retain(|(_, result)| result.winner().is_some() || result.is_draw());
    finished.sort_by_key(|(opponent, _)| (!opponent.auto, opponent.level.elo));

    let mut rows = Vec::from(Profile::NAMED.map(|level| (language.level(level), [0_u64; 5])));
    for (opponent, result) in finished {
        let label = label(opponent);
        let row = rows.iter().position(|(own, _)| *own == label).unwrap_or_else(|| {
            rows.push((label, [0; 5]));
            rows.len() - 1
        });
        let [played, won, lost, drawn, points] = &mut rows[row].1;
        *played += 1;
        *result.winner().map_or(drawn, |winner| if winner == opponent.color { lost } else { won }) += 1;
        *points += u64::from(result.points);
    }

    let total: u64 = rows.iter().map(|(_, [.., points])| points).sum();
    let line = |label: &str, cells: Vec<String>| {
        cells.iter().fold(format!("{label:<8}"), |line, cell| format!("{line}{cell:>12}")) + "\n"
    };
    let heading = say!(language, "stats-columns");
    let heading: Vec<String> = heading.split('|').map(String::from).collect();
    let table: String = rows
        .iter()
        .map(|(label, figures)| line(label, figures.map(|figure| figure.to_string()).into()))
        .collect();
    format!(
        "{}\n\n{}{table}\n{}",
        say!(language, "total-points", points = total),
        line(&heading[0], heading[1..].into()),
        say!(language, "even-match", level = language.level(standing::even_match(games))),
    )
}
