//! The points and results of the finished games against the computer.

use super::language::Language;
use super::store::SavedGame;
use super::text;
use crate::engine::Profile;

pub fn report(games: &[SavedGame], language: Language) -> String {
    let mut rows = vec![language.say(&text::STATS_COLUMNS).split('|').map(String::from).collect::<Vec<_>>()];
    let mut total = 0;
    for profile in Profile::ALL {
        let [mut won, mut lost, mut drawn, mut points] = [0_u64; 4];
        for (game, result) in games.iter().filter_map(|game| Some((game, game.result.as_ref()?))) {
            let Some((_, computer)) = game.opponent().filter(|(level, _)| *level == profile) else {
                continue;
            };
            match result.winner() {
                Some(winner) if winner == computer => lost += 1,
                Some(_) => won += 1,
                None if result.is_draw() => drawn += 1,
                None => {}
            }
            points += u64::from(result.points);
        }
        total += points;
        let figures = [won + lost + drawn, won, lost, drawn, points].map(|figure| figure.to_string());
        rows.push([language.level(profile)].into_iter().chain(figures).collect());
    }
    let line = |row: &Vec<String>| {
        row[1..].iter().fold(format!("{:<8}", row[0]), |line, cell| format!("{line}{cell:>12}"))
    };
    format!(
        "{}\n\n{}",
        language.fill(&text::TOTAL_POINTS, &[&total]),
        rows.iter().map(line).collect::<Vec<_>>().join("\n")
    )
}
