//! The user's results in the finished games against the computer, and their trend.

use std::collections::BTreeMap;

use super::rating::Ratings;
use super::review::{own_mistakes, words};
use super::store::{GameResult, Opponent, SavedGame, Store};
use super::text::{Language, say};
use crate::engine::Profile;
use crate::rules::Size;
use crate::study::review::Mistake;

/// The number of games that count as recent.
const RECENT: usize = 10;

pub struct Statistics {
    /// A row for each named level, then one for `auto` and for each rank and rating that has been played.
    pub levels: Vec<LevelResults>,
    /// The level that `auto` would choose for the next game on 9x9.
    pub next_opponent: Profile,
    /// The same for an even game on each other board size that has a rating.
    pub next_elsewhere: Vec<(Size, Profile)>,
    /// `None` until a game has been finished.
    pub trend: Option<Trend>,
    pub habit: Option<Habit>,
}

#[derive(Default)]
pub struct LevelResults {
    pub name: String,
    pub won: u64,
    pub lost: u64,
    pub drawn: u64,
    pub points: u64,
}

#[derive(Clone, Copy)]
pub struct Wins {
    pub won: usize,
    pub games: usize,
}

pub struct Trend {
    pub recent: Wins,
    /// The wins in as many games before the recent ones.
    pub earlier: Option<Wins>,
    /// The user's rating on 9x9 at the start and after each rated game, rounded to tens as `auto` rounds it.
    pub ratings: Vec<f32>,
    /// The mean loss per move in each reviewed game, by board size and oldest first. A stronger network
    /// finds more to lose, so only the reviews by the network of the latest game count.
    pub losses: BTreeMap<Size, Vec<f32>>,
}

/// The kind of mistake that the reviews of the recent games found most often.
pub struct Habit {
    /// Says how often it was made, and names its latest example.
    pub heading: String,
    /// Explains that example.
    pub cause: String,
}

impl Statistics {
    pub fn gather(store: &mut Store, language: Language) -> Self {
        let (mut games, mut losses) = (Vec::new(), BTreeMap::<Size, Vec<f32>>::new());
        let (mut mistakes, mut latest_networks) = (Vec::new(), BTreeMap::new());
        for (number, (slot, game)) in (1..).zip(store.slots()) {
            if number <= RECENT {
                mistakes
                    .extend(own_mistakes(store, &slot, &game).into_iter().map(|mistake| (number, mistake)));
            }
            if let Some(review) = store.review(&slot).filter(|_| finished(&game).is_some())
                && *latest_networks.entry(game.size).or_insert(review.network.clone()) == review.network
            {
                losses.entry(game.size).or_default().insert(0, review.mean_loss);
            }
            games.push(game);
        }
        let ratings = Ratings::from_games(&games);
        Self {
            levels: levels(&games, language),
            next_opponent: ratings.home_opponent(),
            next_elsewhere: ratings.other_opponents().collect(),
            trend: trend(&games, &ratings, losses),
            habit: habit(&mistakes, language),
        }
    }

    pub fn points(&self) -> u64 {
        self.levels.iter().map(|level| level.points).sum()
    }
}

/// The opponent and the result of a game that counts. A game that began from a record does not, as it
/// may have been won from the start.
fn finished(game: &SavedGame) -> Option<(Opponent, &GameResult)> {
    game.opponent().zip(game.result.as_ref().filter(|result| result.is_final() && game.from.is_none()))
}

fn levels(games: &[SavedGame], language: Language) -> Vec<LevelResults> {
    let mut finished: Vec<_> = games.iter().filter_map(finished).collect();
    finished.sort_by_key(|(opponent, _)| (!opponent.auto, opponent.level.elo));

    let empty_row = |name| LevelResults { name, ..Default::default() };
    let mut rows = Vec::from(Profile::NAMED.map(|level| empty_row(language.level(level))));
    for (opponent, result) in finished {
        let name = if opponent.auto { "auto".into() } else { language.level(opponent.level) };
        let index = rows.iter().position(|row| row.name == name).unwrap_or_else(|| {
            rows.push(empty_row(name));
            rows.len() - 1
        });
        let row = &mut rows[index];
        match result.winner() {
            Some(winner) if winner == opponent.color => row.lost += 1,
            Some(_) => row.won += 1,
            None => row.drawn += 1,
        }
        row.points += u64::from(result.points);
    }
    rows
}

fn trend(games: &[SavedGame], ratings: &Ratings, losses: BTreeMap<Size, Vec<f32>>) -> Option<Trend> {
    let is_won = |(opponent, result): (Opponent, &GameResult)| result.winner() == Some(!opponent.color);
    let won: Vec<bool> = games.iter().filter_map(finished).map(is_won).collect();
    let mut runs =
        won.chunks(RECENT).map(|run| Wins { won: run.iter().filter(|&&won| won).count(), games: run.len() });
    let ratings = ratings.home.iter().map(|rating| (rating / 10.0).round() * 10.0).collect();
    Some(Trend { recent: runs.next()?, earlier: runs.next(), ratings, losses })
}

/// Each of the `mistakes` comes with the number of its game, and the newest game comes first.
fn habit(mistakes: &[(usize, Mistake)], language: Language) -> Option<Habit> {
    let causes = || {
        mistakes.iter().filter_map(|(number, mistake)| {
            Some((number, mistake, mistake.causes.first().filter(|cause| cause.kind.is_a_fault())?))
        })
    };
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
    Some(Habit { heading, cause: words::cause(language, size, mistake.before.to_move(), cause) })
}
