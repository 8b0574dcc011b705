//! The user's rating on each board size, which chooses the level and the handicap for `auto`, and
//! the points that a win earns.

use std::collections::BTreeMap;

use super::store::SavedGame;
use crate::engine::{Profile, Rank};
use crate::rules::{Color, Game, Size};

/// Elo's K-factor, which is the most that one result can move the rating. It starts large, so that a
/// new user's level is found quickly, and falls to its last value as games are played.
const FIRST_STRIDE: f32 = 400.0;
const LAST_STRIDE: f32 = 120.0;

/// The first move is worth this much komi, and a handicap stone twice as much.
const FAIR_KOMI: f32 = 7.0;

/// The points for a win without help: 100, 300 and 1000 against the named levels. Other ratings are
/// interpolated between those.
pub fn prize(level: Profile) -> u32 {
    let [easy, medium, hard] = Profile::NAMED.map(|named| u32::from(named.elo));
    let elo = u32::from(level.elo);
    let ((from, low), (to, high)) = match elo {
        _ if elo <= easy => ((0, 0), (easy, 100)),
        _ if elo <= medium => ((easy, 100), (medium, 300)),
        _ => ((medium, 300), (hard, 1000)),
    };
    low + (high - low) * (elo - from) / (to - from)
}

/// A handicap of so many `stones`, in a game in which the `user` has this colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handicap {
    pub user: Color,
    pub stones: usize,
}

/// The Elo ratings that follow from the stored games.
pub struct Ratings {
    /// The rating on 9x9 over time: first that of `easy`, then the rating after each game that counts.
    pub home: Vec<f32>,
    /// The same for the boards that have a rating of their own. Each starts from the rating that the user then had on 9x9.
    others: BTreeMap<Size, Vec<f32>>,
}

impl Ratings {
    pub fn new() -> Self {
        Self { home: vec![Profile::EASY.elo.into()], others: BTreeMap::new() }
    }

    /// `games` must be newest first.
    pub fn from_games(games: &[SavedGame]) -> Self {
        let mut ratings = Self::new();
        games.iter().rev().for_each(|game| _ = ratings.count(game));
        ratings
    }

    /// Returns the new rating that the game has moved, or `None` if it does not count. A game against a rank
    /// counts for its board, if that has a rating of its own. For 9x9, even games on it count, and so does every
    /// other game against `auto`.
    pub fn count(&mut self, game: &SavedGame) -> Option<f32> {
        let (opponent, result) = (game.opponent()?, game.result.as_ref().filter(|_| game.from.is_none())?);
        let score = match result.winner() {
            Some(winner) => f32::from(winner != opponent.color),
            None => result.is_draw().then_some(0.5)?,
        };
        let elo = f32::from(opponent.level.elo);
        if opponent.level.rank.is_some() && has_its_own_rating(game.size) {
            let elo = elo + head_start(&game.start().ok()?, opponent.color);
            let course = self.others.entry(game.size).or_insert_with(|| vec![latest(&self.home)]);
            course.push(next_rating(course, elo, score));
            Some(latest(course))
        } else {
            let is_even =
                game.size == Size::NINE && game.handicap.is_empty() && (5.0..=8.0).contains(&game.komi);
            let rating = (opponent.auto || is_even).then(|| next_rating(&self.home, elo, score))?;
            // The rating is clamped to the range of the levels. Otherwise a long run of wins or losses
            // would take as many games to undo.
            self.home.push(Profile::at(rating as u16).elo.into());
            Some(latest(&self.home))
        }
    }

    fn on(&self, size: Size) -> f32 {
        latest(self.others.get(&size).unwrap_or(&self.home))
    }

    /// The level that has the user's own rating on 9x9, rounded to tens.
    pub fn home_opponent(&self) -> Profile {
        Profile::at((latest(&self.home) / 10.0).round() as u16 * 10)
    }

    /// The rank that is nearest to the user's on each other board size that has been played.
    pub fn other_opponents(&self) -> impl Iterator<Item = (Size, Profile)> {
        self.others.iter().map(|(&size, course)| (size, Profile::of(Rank::nearest(latest(course)))))
    }

    /// The level against which the `user` has even chances from this `start`.
    pub fn opponent(&self, start: &Game, user: Color) -> Profile {
        if !has_its_own_rating(start.size()) {
            return self.home_opponent();
        }
        Profile::of(Rank::nearest(self.on(start.size()) + head_start(start, user)))
    }

    /// A handicap is due where no level is weak enough for the user, or no rank is strong enough.
    pub fn handicap_due(&self, size: Size) -> Option<Handicap> {
        let (user, stones) = if has_its_own_rating(size) {
            let gap = self.on(size) - f32::from(Rank::nearest(self.on(size)).elo());
            (if gap < 0.0 { Color::Black } else { Color::White }, (gap.abs() / stone(size)).ceil() as usize)
        } else {
            // This rating cannot fall below the weakest level's, so each further loss there adds a stone.
            let lowest = f32::from(Profile::at(0).elo);
            (Color::Black, self.home.iter().rev().take_while(|&&rating| rating <= lowest).count())
        };
        let most = (size.area() / 16).min(9);
        Some(Handicap { user, stones: stones.min(most) }).filter(|handicap| handicap.stones >= 2)
    }
}

/// Boards below 7x7 go by the rating on 9x9. On them the komi decides a game, so ranks and handicaps mean little.
fn has_its_own_rating(size: Size) -> bool {
    size != Size::NINE && size.area() >= 7 * 7
}

fn latest(course: &[f32]) -> f32 {
    course[course.len() - 1]
}

/// The rating that follows this `course`, after a `score` of 1, 0.5 or 0 against the `opponent`'s rating.
fn next_rating(course: &[f32], opponent: f32, score: f32) -> f32 {
    let (rating, earlier) = (latest(course), course.len() - 1);
    let stride = (FIRST_STRIDE * 8.0 / (8.0 + earlier as f32)).max(LAST_STRIDE);
    let expected = 1.0 / (1.0 + 10_f32.powf((opponent - rating) / 400.0));
    (rating + stride * (score - expected)).round()
}

/// What a handicap stone is worth in Elo: one rank on 19x19, and more the smaller the board.
fn stone(size: Size) -> f32 {
    f32::from(Rank::STEP) * (19.0 * 19.0) / size.area() as f32
}

/// What the handicap and the komi give to `color`, in Elo. It counts whole half stones, so that every
/// usual komi makes an even game.
fn head_start(start: &Game, color: Color) -> f32 {
    let stones: f32 = start.setup().iter().map(|&(owner, _)| owner.sign()).sum();
    let halves = 2.0 * stones + start.to_move().sign() - start.komi.points() / FAIR_KOMI;
    color.sign() * halves.round() / 2.0 * stone(start.size())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Komi, handicap};

    /// A game against `auto`, in which the user has Black and so many handicap `stones`.
    fn game(size: usize, stones: usize, level: Profile, outcome: &str) -> SavedGame {
        serde_json::from_value(serde_json::json!({
            "version": 1, "size": size, "komi": if stones == 0 { 7.5 } else { 0.5 }, "moves": [], "resumed_at": [],
            "handicap": &["C3", "G7", "C7", "G3", "E5"][..stones],
            "computer": { "level": level.to_string(), "color": "white", "auto": true },
            "hints_used": 0, "undo_used": false, "result": { "outcome": outcome, "points": 0 },
        }))
        .unwrap()
    }

    fn size(lines: usize) -> Size {
        Size::new(lines).unwrap()
    }

    fn opponent(games: &[SavedGame], lines: usize) -> Profile {
        Ratings::from_games(games).opponent(&Game::new(size(lines), Komi::STANDARD), Color::Black)
    }

    /// Adds even games that the user wins against any rating below `strength`.
    fn play(games: &mut Vec<SavedGame>, lines: usize, strength: u16, count: usize) {
        for _ in 0..count {
            let level = opponent(games, lines);
            games.insert(0, game(lines, 0, level, if level.elo < strength { "B+R" } else { "W+R" }));
        }
    }

    #[test]
    fn auto_finds_the_strength_at_which_a_player_starts_to_lose_on_each_board() {
        for strengths in [[300, 1250, 650], [1000, 850, 2450], [2300, 1550, 2050]] {
            let mut games = vec![game(9, 0, Profile::HARD, "Void")];
            let boards = [9, 19, 13].into_iter().zip(strengths);
            boards.clone().for_each(|(lines, strength)| play(&mut games, lines, strength, 25));
            for (lines, strength) in boards {
                let level = opponent(&games, lines);
                assert!(level.elo.abs_diff(strength) <= 70, "{strength} on {lines}: {level}");
                assert_eq!(level.rank.is_some(), lines != 9);
            }
        }
    }

    #[test]
    fn games_against_a_rating_count_for_9x9_from_any_board_and_a_new_board_starts_from_there() {
        let games = [game(19, 0, Profile::at(800), "B+R"), game(13, 2, Profile::at(600), "B+R")];
        assert_eq!([9, 19].map(|lines| opponent(&games, lines).to_string()), ["980", "15k"]);
    }

    #[test]
    fn a_handicap_stone_is_a_rank_on_19x19_and_two_on_13x13() {
        let ratings = Ratings { home: vec![1520.0], others: BTreeMap::new() };
        let level = |lines, user| {
            let start = handicap::free_game(size(lines), Komi::HANDICAP, 4).unwrap();
            ratings.opponent(&start, user).to_string()
        };
        let levels = [level(19, Color::Black), level(19, Color::White), level(13, Color::Black)];
        assert_eq!(levels, ["6k", "13k", "2k"]);
        // A loss with five stones costs as much as one against a rank that is far weaker.
        let after_a_loss =
            |stones| Ratings::from_games(&[game(19, stones, Profile::of(Rank::WEAKEST), "W+R")]);
        assert!(after_a_loss(5).on(size(19)) < after_a_loss(0).on(size(19)) - 100.0);
    }

    #[test]
    fn a_handicap_is_due_only_beyond_the_ends_of_the_scale() {
        let due = |lines, strength, count| {
            let mut games = Vec::new();
            play(&mut games, lines, strength, count);
            Ratings::from_games(&games).handicap_due(size(lines)).map(|due| (due.user, due.stones))
        };
        assert_eq!([due(19, 0, 0), due(19, 1500, 20), due(9, 0, 3), due(5, 0, 20)], [None; 4]);
        assert_eq!([due(19, 0, 2), due(9, 0, 4), due(9, 0, 20)], [3, 2, 5].map(|n| Some((Color::Black, n))));
        assert!(matches!(due(19, 9999, 40), Some((Color::White, 2..=9))));
    }

    #[test]
    fn a_stronger_level_is_worth_more() {
        assert_eq!(Profile::NAMED.map(prize), [100, 300, 1000]);
        assert!(Profile::steps().map(prize).is_sorted_by(|lower, higher| lower < higher));
    }
}
