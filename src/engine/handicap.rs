//! How `hard` allows for a weaker opponent when it gives a handicap.
//!
//! Against perfect play White is lost, and all moves look alike. So one of KataGo's networks is told that White is
//! the stronger player, and tengen's own expects Black to give most of its lead away. Both fade as White catches up.
//! They change in steps, because each change drops the search's tree.

use super::networks::Networks;
use crate::eval::{Look, ModelOptions};
use crate::rules::{Color, Game, Position, Size, Symmetry};

/// KataGo's default for the advantage that White assumes for each point of deficit on 19x19.
pub const USUAL_ADVANTAGE_PER_POINT: f32 = 0.045;
/// KataGo's networks were hardly trained beyond this advantage.
const MOST_ADVANTAGE: f32 = 2.75;
const ADVANTAGE_STEP: f32 = 0.25;
const POINTS_STEP: i32 = 4;
/// So many points of the deficit get no allowance, so that White still seeks a fight. An advantage does that by
/// itself, so it leaves fewer.
const LEFT_TO_WIN: f32 = 15.0;
const LEFT_WITH_A_MODEL: f32 = 5.0;

/// The options with which White plays in this position of the game. They depend on no earlier search, so they
/// outlast a host that sets the game up again before each move. A `per_point` of 0 changes nothing.
pub fn options(
    usual: ModelOptions,
    networks: &Networks,
    game: &Game,
    position: &Position,
    per_point: f32,
) -> ModelOptions {
    let size = game.size();
    if game.handicap_stones() < 2 || size.shorter_side() < 8 || per_point == 0.0 || usual.advantage != 0.0 {
        return usual;
    }
    let deficit = Look::new(networks.own.on(size), position, Symmetry::IDENTITY).forecast.value.lead;
    if networks.model.is_some() {
        let advantage = advantage(size, per_point * (deficit - LEFT_WITH_A_MODEL));
        return ModelOptions { advantage, advantage_for: Some(Color::White), ..usual };
    }
    let points = (deficit - LEFT_TO_WIN).max(0.0) as i32;
    ModelOptions { head_start: points / POINTS_STEP * POINTS_STEP, ..usual }
}

/// A point is harder to make up on a smaller board. KataGo scales by the ratio of the areas to the power 3/4.
fn advantage(size: Size, on_19x19: f32) -> f32 {
    let root = (361.0 / size.area() as f32).sqrt();
    ((on_19x19 * root * root.sqrt()).clamp(0.0, MOST_ADVANTAGE) / ADVANTAGE_STEP).round() * ADVANTAGE_STEP
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Komi, handicap};

    #[test]
    fn the_allowance_is_larger_for_a_larger_handicap_and_none_in_an_even_game() {
        let (networks, size) = (Networks::built_in(), Size::new(13).unwrap());
        let head_start = |game: Game, per_point| {
            options(ModelOptions::default(), &networks, &game, &game.position(Color::White), per_point)
                .head_start
        };
        let given = |stones| handicap::free_game(size, Komi::HANDICAP, stones).unwrap();
        let [two, five] = [2, 5].map(|stones| head_start(given(stones), USUAL_ADVANTAGE_PER_POINT));
        assert!(two < 8 && (24..48).contains(&five), "{two} {five}");
        assert_eq!(head_start(given(5), 0.0), 0);
        assert_eq!(head_start(Game::new(size, Komi::from_halves(-40)), USUAL_ADVANTAGE_PER_POINT), 0);
    }

    #[test]
    fn the_advantage_is_larger_on_a_smaller_board_and_has_its_bounds() {
        let on = |lines, on_19x19| advantage(Size::new(lines).unwrap(), on_19x19);
        assert_eq!([on(19, 1.1), on(13, 1.1), on(9, 1.1), on(9, -1.0)], [1.0, 2.0, MOST_ADVANTAGE, 0.0]);
    }
}
