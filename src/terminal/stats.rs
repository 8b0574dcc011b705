//! The points and results of the finished games against the computer, and their trend.

use std::collections::BTreeMap;

use super::language::Language;
use super::messages::say;
use super::review::{own_mistakes, words};
use super::standing;
use super::store::{GameResult, Opponent, SavedGame, Store};
use crate::engine::Profile;
use crate::study::review::Mistake;

/// The results of so many games are compared with those of as many before them.
const RECENT: usize = 10;
/// The most values in a row of bars.
const MOST_BARS: usize = 30;

pub fn report(store: &mut Store, language: Language) -> String {
    let (mut games, mut losses) = (Vec::new(), BTreeMap::<usize, Vec<f32>>::new());
    let mut mistakes = Vec::new();
    for (number, (slot, game)) in (1..).zip(store.slots()) {
        if number <= RECENT {
            mistakes.extend(own_mistakes(store, &slot, &game).into_iter().map(|mistake| (number, mistake)));
        }
        if let Some(review) = store.review(&slot).filter(|_| finished(&game).is_some()) {
            losses.entry(game.size).or_default().insert(0, review.mean_loss);
        }
        games.push(game);
    }
    let trend = trend(&games, &losses, language);
    [table(&games, language)]
        .into_iter()
        .chain(trend)
        .chain(habit(&mistakes, language))
        .collect::<Vec<_>>()
        .join("\n\n")
}

/// The most frequent sort of mistake, by an example from the newest game that has one. The numbers
/// are those of `tengen games`.
fn habit(mistakes: &[(usize, Mistake)], language: Language) -> Option<String> {
    let causes =
        || mistakes.iter().filter_map(|(number, mistake)| Some((number, mistake, mistake.causes.first()?)));
    let count = |kind| causes().filter(|(.., cause)| cause.kind == kind).count();
    let (game, mistake, cause) = causes().rev().max_by_key(|(.., cause)| count(cause.kind))?;
    let size = mistake.before.size();
    let heading = say!(
        language,
        "habit",
        count = count(cause.kind),
        game = game,
        number = mistake.index + 1,
        move = language.move_name(size, mistake.played),
    );
    Some(format!("{heading}\n  {}", words::cause(language, size, mistake.before.to_move(), cause)))
}

/// A game from a record counts nowhere, as it may have been won from the start.
fn finished(game: &SavedGame) -> Option<(Opponent, &GameResult)> {
    game.opponent().zip(game.result.as_ref().filter(|result| result.is_final() && game.from.is_none()))
}

/// The latest values, oldest first, as in `600 → 820  ▁▃▂█`.
fn course(values: &[f32], language: Language) -> String {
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

/// `losses` are the mean losses in reviewed games, by board size and oldest first.
fn trend(games: &[SavedGame], losses: &BTreeMap<usize, Vec<f32>>, language: Language) -> Option<String> {
    let won: Vec<bool> = games
        .iter()
        .filter_map(finished)
        .map(|(opponent, result)| result.winner() == Some(!opponent.color))
        .collect();
    let mut runs = won.chunks(RECENT).map(|run| (run.iter().filter(|&&won| won).count(), run.len()));
    let (won, count) = runs.next()?;
    let mut lines = vec![say!(language, "trend"), say!(language, "trend-won", won = won, count = count)];
    lines
        .extend(runs.next().map(|(won, count)| say!(language, "trend-won-before", won = won, count = count)));
    // To the ten, as `auto` has them.
    let ratings: Vec<f32> =
        standing::ratings(games).iter().map(|rating| (rating / 10.0).round() * 10.0).collect();
    lines.extend(
        (ratings.len() > 1).then(|| say!(language, "trend-rating", course = course(&ratings, language))),
    );
    let loss = |(size, means): (&usize, &Vec<f32>)| {
        say!(language, "trend-loss", size = size, course = course(means, language))
    };
    lines.extend(losses.iter().map(loss).chain(losses.is_empty().then(|| say!(language, "trend-no-review"))));
    Some(lines.join("\n  "))
}

/// A row for each named level, then for `auto` and each rating that has been played.
fn table(games: &[SavedGame], language: Language) -> String {
    let label =
        |opponent: Opponent| if opponent.auto { "auto".into() } else { language.level(opponent.level) };
    let mut finished: Vec<_> = games.iter().filter_map(finished).collect();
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
