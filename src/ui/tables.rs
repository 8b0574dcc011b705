//! Lays out the list of games, the statistics and the list of problems as text.

use crate::app::games::Entry;
use crate::app::problems::Group;
use crate::app::stats::{LevelResults, Statistics, Trend, Wins};
use crate::app::text::{Language, say};

/// A sparkline shows at most this many of the latest values.
const MOST_BARS: usize = 30;

/// The message that heads a table names its columns, with `|` between them.
fn columns(heading: &str) -> Vec<String> {
    heading.split('|').map(String::from).collect()
}

/// How many cells of the terminal a text takes. A Chinese, Japanese or Korean letter takes two.
fn cells_of(text: &str) -> usize {
    ratatui::text::Span::raw(text).width()
}

/// The newest game comes last, where it stays in sight at the end of a long list.
pub fn games(games: &[Entry], language: Language) -> String {
    if games.is_empty() {
        return say!(language, "games-none");
    }
    let row = |game: &Entry| {
        vec![
            game.number.to_string(),
            game.date.clone().unwrap_or_default(),
            game.size.dimensions(),
            game.color.map_or("-".into(), |color| language.color(color)),
            game.opponent.clone(),
            game.moves.to_string(),
            game.outcome.clone(),
        ]
    };
    let mut rows = vec![columns(&say!(language, "games-columns"))];
    rows.extend(games.iter().rev().map(row));
    let width = |column: usize| rows.iter().map(|row| cells_of(&row[column])).max().unwrap_or(0) + 2;
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&widths).map(|(cell, &width)| cell.clone() + &" ".repeat(width - cells_of(cell)));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    format!("{}\n{}", rows.iter().map(line).collect::<String>(), say!(language, "games-usage"))
}

pub fn problems(groups: &[Group], language: Language) -> String {
    let row = |Group { kind, name, tally }: &Group| {
        let (grade, flag) = match kind {
            Some((grade, topic)) => (grade.to_string(), format!("--topic {}", topic.name())),
            None => (String::new(), "--mine".into()),
        };
        vec![
            grade,
            name.clone(),
            flag,
            format!("{}/{}", tally.solved, tally.all),
            tally.returning.to_string(),
        ]
    };
    let rows = [columns(&say!(language, "problems-columns"))].into_iter().chain(groups.iter().map(row));
    let line =
        |row: Vec<String>| format!("{:<7}{:<20}{:<22}{:>9}{:>16}", row[0], row[1], row[2], row[3], row[4]);
    rows.map(line).collect::<Vec<_>>().join("\n")
}

pub fn statistics(statistics: &Statistics, language: Language) -> String {
    let mut parts = vec![
        say!(language, "total-points", points = statistics.points()),
        levels(&statistics.levels, language),
        next_opponents(statistics, language),
    ];
    parts.extend(statistics.trend.as_ref().map(|figures| trend(figures, language)));
    parts.extend(statistics.habit.as_ref().map(|habit| format!("{}\n  {}", habit.heading, habit.cause)));
    parts.join("\n\n")
}

fn next_opponents(statistics: &Statistics, language: Language) -> String {
    let home = say!(language, "even-match", level = language.level(statistics.next_opponent));
    statistics.next_elsewhere.iter().fold(home, |text, &(size, level)| {
        text + "\n"
            + &say!(language, "even-match-on", size = size.dimensions(), level = language.level(level))
    })
}

fn levels(levels: &[LevelResults], language: Language) -> String {
    let line = |name: &str, cells: &[String]| {
        cells.iter().fold(format!("{name:<8}"), |line, cell| format!("{line}{cell:>12}"))
    };
    let heading = columns(&say!(language, "stats-columns"));
    let mut lines = vec![line(&heading[0], &heading[1..])];
    for &LevelResults { ref name, won, lost, drawn, points } in levels {
        lines.push(line(
            name,
            &[won + lost + drawn, won, lost, drawn, points].map(|figure| figure.to_string()),
        ));
    }
    lines.join("\n")
}

fn trend(Trend { recent, earlier, ratings, losses }: &Trend, language: Language) -> String {
    let mut lines = vec![say!(language, "trend")];
    if let Some(Wins { won, games }) = recent {
        lines.push(say!(language, "trend-won", won = won, count = games));
    }
    if let Some(Wins { won, games }) = earlier {
        lines.push(say!(language, "trend-won-before", won = won, count = games));
    }
    if ratings.len() > 1 {
        lines.push(say!(language, "trend-rating", course = sparkline(ratings, language)));
    }
    for (size, means) in losses {
        lines.push(say!(
            language,
            "trend-loss",
            size = size.dimensions(),
            course = sparkline(means, language)
        ));
    }
    if losses.is_empty() {
        lines.push(say!(language, "trend-no-review"));
    }
    lines.join("\n  ")
}

/// Draws the latest values, oldest first, as in `600 → 820  ▁▃▂█`.
fn sparkline(values: &[f32], language: Language) -> String {
    let values = &values[values.len().saturating_sub(MOST_BARS)..];
    let (low, high) =
        values.iter().fold((f32::MAX, f32::MIN), |(low, high), &value| (low.min(value), high.max(value)));
    let bar = |value: &f32| {
        ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█']
            [(7.0 * (value - low) / (high - low).max(0.1)).round() as usize]
    };
    match values {
        [first, .., last] => {
            format!(
                "{} → {}  {}",
                language.number(*first),
                language.number(*last),
                String::from_iter(values.iter().map(bar))
            )
        }
        _ => language.number(low),
    }
}
