//! The user's results in the finished games against the computer and in the imported ones, and their trend.

use std::collections::BTreeMap;

use super::games::{self, State};
use super::rating::Ratings;
use super::review::{own_mistakes, words};
use super::store::{Slot, Store, StoredGame};
use super::text::{Language, say};
use crate::engine::Profile;
use crate::rules::Size;
use crate::study::review::Mistake;

/// The number of games that count as recent.
const RECENT: usize = 10;

pub struct Statistics {
    /// A row for each named level, then one for `auto` and for each rank and rating that has been played,
    /// and one for the imported games if there are any.
    pub levels: Vec<LevelResults>,
    /// The level that `auto` would choose for the next game on 9x9.
    pub next_opponent: Profile,
    /// The same for an even game on each other board size that has a rating.
    pub next_elsewhere: Vec<(Size, Profile)>,
    /// The games that count, oldest first, for charts.
    pub history: Vec<Milestone>,
    /// `None` until there is a game that counts.
    pub trend: Option<Trend>,
    pub habit: Option<Habit>,
}

/// A game that counts, and how the user stood after it.
pub struct Milestone {
    pub number: usize,
    /// See [`games::date`].
    pub date: Option<String>,
    pub size: Size,
    pub state: State,
    /// The totals up to and including this game. An imported game that has no known result adds to none.
    pub total: Wins,
    pub points: u64,
    /// If the game has moved a rating, the board size that this is for and its new value.
    pub rating: Option<(Size, f32)>,
    /// The user's mean loss per move, if the game has been reviewed. A stronger network finds more to lose, so
    /// on each board size only the reviews by the network of the newest reviewed game count.
    pub mean_loss: Option<f32>,
}

#[derive(Default)]
pub struct LevelResults {
    pub name: String,
    pub won: u64,
    pub lost: u64,
    pub drawn: u64,
    pub points: u64,
}

#[derive(Clone, Copy, Default)]
pub struct Wins {
    pub won: usize,
    pub games: usize,
}

pub struct Trend {
    /// `None` if no game has a known result.
    pub recent: Option<Wins>,
    /// The wins in as many games before the recent ones.
    pub earlier: Option<Wins>,
    /// The user's rating on 9x9 at the start and after each rated game, rounded to tens as `auto` rounds it.
    pub ratings: Vec<f32>,
    /// The mean losses of the history, by board size.
    pub losses: BTreeMap<Size, Vec<f32>>,
}

/// The kind of mistake that the ten newest reviewed games show most often.
pub struct Habit {
    /// Says how often it was made, and names its latest example.
    pub heading: String,
    /// Explains that example.
    pub cause: String,
}

impl Statistics {
    pub fn gather(store: &mut Store, language: Language) -> Self {
        let stored = store.slots();
        let mut ratings = Ratings::new();
        let history = history(&stored, store, &mut ratings);
        let reviewed: Vec<_> =
            stored.iter().filter(|(slot, _)| store.has_review(slot)).take(RECENT).collect();
        let mut mistakes = Vec::new();
        for (slot, game) in reviewed {
            mistakes
                .extend(own_mistakes(store, slot, game).into_iter().map(|mistake| (slot.number, mistake)));
        }
        Self {
            levels: levels(&stored, language),
            next_opponent: ratings.home_opponent(),
            next_elsewhere: ratings.other_opponents().collect(),
            trend: (!history.is_empty()).then(|| trend(&history, &ratings)),
            history,
            habit: habit(&mistakes, language),
        }
    }

    pub fn points(&self) -> u64 {
        self.levels.iter().map(|level| level.points).sum()
    }
}

/// A game counts if it is over and the user had a side in it. One that began from a record does not, as it
/// may have been won from the start.
fn counts(game: &StoredGame) -> bool {
    let is_over = !matches!(State::of(game), State::Unfinished | State::SetAside);
    is_over && game.player().is_some() && game.played().is_none_or(|played| played.from.is_none())
}

/// Goes through the `stored` games, which are newest first, and enters them in the `ratings` too.
fn history(stored: &[(Slot, StoredGame)], store: &mut Store, ratings: &mut Ratings) -> Vec<Milestone> {
    let (mut counted, mut networks) = (Vec::new(), BTreeMap::new());
    for (slot, game) in stored.iter().filter(|(_, game)| counts(game)) {
        let review = store.review(slot);
        let review =
            review.filter(|it| *networks.entry(game.size()).or_insert(it.network.clone()) == it.network);
        counted.push((slot, game, review.map(|review| review.mean_loss)));
    }
    let (mut total, mut points) = (Wins::default(), 0);
    let milestone = |(slot, game, mean_loss): (&Slot, &StoredGame, _)| {
        let (state, size, rated_at_home) = (State::of(game), game.size(), ratings.home.len());
        total.games += usize::from(state != State::Over);
        total.won += usize::from(state == State::Won);
        points += game.result().map_or(0, |result| u64::from(result.points));
        let rating = game.played().and_then(|played| ratings.count(played));
        let rating =
            rating.map(|rating| (if ratings.home.len() > rated_at_home { Size::NINE } else { size }, rating));
        Milestone {
            number: slot.number,
            date: games::date(slot, game),
            size,
            state,
            total,
            points,
            rating,
            mean_loss,
        }
    };
    counted.into_iter().rev().map(milestone).collect()
}

fn levels(stored: &[(Slot, StoredGame)], language: Language) -> Vec<LevelResults> {
    let mut games: Vec<_> = stored.iter().map(|(_, game)| game).filter(|game| counts(game)).collect();
    let opponent = |game: &StoredGame| game.played()?.opponent();
    games.sort_by_cached_key(|game| opponent(game).map_or((true, u16::MAX), |it| (!it.auto, it.level.elo)));

    let empty_row = |name| LevelResults { name, ..Default::default() };
    let mut rows = Vec::from(Profile::NAMED.map(|level| empty_row(language.level(level))));
    for game in games {
        let name = match opponent(game) {
            Some(opponent) if opponent.auto => "auto".into(),
            Some(opponent) => language.level(opponent.level),
            None => say!(language, "stats-imported"),
        };
        let index = rows.iter().position(|row| row.name == name).unwrap_or_else(|| {
            rows.push(empty_row(name));
            rows.len() - 1
        });
        let row = &mut rows[index];
        match State::of(game) {
            State::Won => row.won += 1,
            State::Lost => row.lost += 1,
            State::Drawn | State::NoResult => row.drawn += 1,
            State::Over | State::Unfinished | State::SetAside => {}
        }
        row.points += game.result().map_or(0, |result| u64::from(result.points));
    }
    rows
}

fn trend(history: &[Milestone], ratings: &Ratings) -> Trend {
    let results: Vec<State> =
        history.iter().map(|game| game.state).filter(|&state| state != State::Over).collect();
    let wins = |run: &[State]| Wins {
        won: run.iter().filter(|&&state| state == State::Won).count(),
        games: run.len(),
    };
    let mut runs = results.rchunks(RECENT).map(wins);
    let mut losses = BTreeMap::<Size, Vec<f32>>::new();
    for (size, loss) in history.iter().filter_map(|game| Some((game.size, game.mean_loss?))) {
        losses.entry(size).or_default().push(loss);
    }
    let ratings = ratings.home.iter().map(|rating| (rating / 10.0).round() * 10.0).collect();
    Trend { recent: runs.next(), earlier: runs.next(), ratings, losses }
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
