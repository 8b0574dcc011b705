//! The user's rating, which chooses the level for `auto`, and the points that a win earns.

use super::store::SavedGame;
use crate::engine::Profile;
use crate::rules::Size;

/// Elo's K-factor, which is the most that one result can move the rating. It starts large, so that a
/// new user's level is found quickly, and falls to its last value as games are played.
const FIRST_STRIDE: f32 = 400.0;
const LAST_STRIDE: f32 = 120.0;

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

/// The opponent's rating and the user's score (1, 0.5 or 0), if the game counts for the rating. Games
/// against `auto` count, and so do even games on 9x9.
fn evidence(game: &SavedGame) -> Option<(f32, f32)> {
    let (opponent, result) = (game.opponent()?, game.result.as_ref()?);
    let is_even = game.size == Size::NINE && game.handicap.is_empty() && (5.0..=8.0).contains(&game.komi);
    let score = match result.winner() {
        Some(winner) => f32::from(winner != opponent.color),
        None => result.is_draw().then_some(0.5)?,
    };
    ((opponent.auto || is_even) && game.from.is_none()).then_some((opponent.level.elo.into(), score))
}

/// The user's Elo rating over time: first that of `easy`, then the rating after each game that counts.
/// `games` must be newest first.
pub fn ratings(games: &[SavedGame]) -> Vec<f32> {
    let mut ratings = vec![f32::from(Profile::EASY.elo)];
    for (earlier, (opponent, score)) in games.iter().rev().filter_map(evidence).enumerate() {
        let rating = ratings[earlier];
        let stride = (FIRST_STRIDE * 8.0 / (8.0 + earlier as f32)).max(LAST_STRIDE);
        let expected = 1.0 / (1.0 + 10_f32.powf((opponent - rating) / 400.0));
        // The rating is clamped to the range of the levels. Otherwise a long run of wins or losses
        // would take as many games to undo.
        ratings.push(Profile::at((rating + stride * (score - expected)).round() as u16).elo.into());
    }
    ratings
}

/// The level that has the user's own rating, rounded to tens.
pub fn even_match(games: &[SavedGame]) -> Profile {
    let rating = ratings(games).pop().unwrap_or_default();
    Profile::at((rating / 10.0).round() as u16 * 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(level: Profile, outcome: &str) -> SavedGame {
        serde_json::from_value(serde_json::json!({
            "version": 1, "size": 9, "komi": 7.5, "handicap": [], "moves": [], "resumed_at": [],
            "computer": { "level": level.to_string(), "color": "white", "auto": true },
            "hints_used": 0, "undo_used": false, "result": { "outcome": outcome, "points": 0 },
        }))
        .unwrap()
    }

    #[test]
    fn auto_finds_the_strength_at_which_a_player_starts_to_lose() {
        for strength in [300, 1000, 2300] {
            let mut games = vec![game(Profile::HARD, "Void")];
            for _ in 0..25 {
                let level = even_match(&games);
                games.insert(0, game(level, if level.elo < strength { "B+R" } else { "W+R" }));
            }
            assert!(even_match(&games).elo.abs_diff(strength) <= 70, "{strength}");
        }
    }

    #[test]
    fn a_stronger_level_is_worth_more() {
        assert_eq!(Profile::NAMED.map(prize), [100, 300, 1000]);
        assert!(Profile::steps().map(prize).is_sorted_by(|lower, higher| lower < higher));
    }
}
