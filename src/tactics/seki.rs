//! Finds the eyes of groups in seki, which Japanese and Korean rules do not count as territory.

use super::life;
use crate::rules::{Board, ByColor, Cell, Color, Count, Game, Point, PointMap, PointSet, Region, Tax};

/// An enclosed space of this many points always holds two eyes.
const LARGE_EYE: usize = 7;

impl Game {
    /// The count under the game's rules. It is defined here because finding a seki takes Benson's test.
    pub fn count(&self, dead: &PointSet) -> Count {
        Count::of_game(self, dead, |count| {
            if self.rules.tax == Tax::None {
                PointSet::default()
            } else {
                eyes_in_seki(self.board(), dead, &count.owner)
            }
        })
    }
}

/// The territory of each group that lives without two eyes, next to an opposing group that has none
/// either. A group reaches across neutral points, so it does not matter whether they were filled.
fn eyes_in_seki(board: &Board, dead: &PointSet, owner: &PointMap<Option<Color>>) -> PointSet {
    let size = board.size();
    let is_territory = |point| owner[point].is_some() && (board.is_empty(point) || dead.contains(point));
    let spaces = Region::split(size, is_territory);
    let short_of_eyes = ByColor::from_fn(|color| {
        let safe = life::safe_area(board, color);
        let mut groups = Region::split(size, |point| owner[point] != Some(!color));
        groups.retain(|group| {
            let own = spaces.iter().filter(|space| space.points.without(&group.points).is_empty());
            own.map(|space| eyes(board, space, |point| owner[point] == Some(!color))).sum::<usize>() < 2
                && !group.points.meets(&safe)
        });
        groups
    });
    let mut found = PointSet::default();
    for color in Color::BOTH {
        let opposing: PointSet = short_of_eyes[!color].iter().flat_map(|group| group.points.iter()).collect();
        for group in &short_of_eyes[color] {
            if group.border.meets(&opposing) {
                found.extend(group.points.iter().filter(|&point| is_territory(point)));
            }
        }
    }
    found
}

/// How many eyes an enclosed space is sure to give if its owner moves first: 0, 1 or 2.
fn eyes(board: &Board, space: &Region, is_opposing: impl Fn(Point) -> bool) -> usize {
    let is_false = |point: Point| {
        let taken = point.diagonals().into_iter().filter(|&other| is_opposing(other)).count();
        taken + usize::from(board.around(point).touches(Cell::Edge)) >= 2
    };
    let splits = |at: Point| {
        board.is_empty(at)
            && Region::split(board.size(), |point| point != at && space.points.contains(point)).len() > 1
    };
    if space.points.iter().all(is_false) {
        0
    } else if space.points.len() >= LARGE_EYE || space.points.iter().any(splits) {
        2
    } else {
        1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Komi, Rules, diagram};

    fn score(game: &Game, rules: Rules, dead: &[&str]) -> String {
        let mut game = game.clone();
        (game.rules, game.komi) = (rules, Komi::from_halves(0));
        game.count(&dead.iter().map(|name| diagram::point(game.board(), name)).collect()).score().to_string()
    }

    #[test]
    fn prisoners_count_by_territory_and_living_stones_by_area() {
        let mut game = diagram::game(
            ". . X O . . .
             . . X O . X .
             . . X O . . .
             X . X O . . .
             O X X O . . .
             . . X O . . .
             . . X O . . .",
        );
        game.play(Color::Black, diagram::point(game.board(), "A2").into()).unwrap();
        assert_eq!(score(&game, Rules::CHINESE, &["F6"]), "W+7.0");
        // Black has 11 points and a prisoner, White 21 and a dead stone.
        assert_eq!(score(&game, Rules::JAPANESE, &["F6"]), "W+10.0");
    }

    #[test]
    fn the_eyes_of_a_seki_count_only_where_the_rules_say_so() {
        // Black's eye has two points and White's one. The outer groups have 5 and 6.
        let game = diagram::game(
            ". . X . O . O X .
             X X X O O O O X .
             O O O X X X X X .
             . . O X X X X X .
             O O O O O O X X .
             . O . O . O X X X
             O O O O O O X X X
             O O O O . O X X X
             O O O O O O X X X",
        );
        assert_eq!(score(&game, Rules::JAPANESE, &[]), "W+1.0");
        assert_eq!(score(&game, Rules { tax: Tax::None, ..Rules::JAPANESE }, &[]), "0");
    }

    #[test]
    fn an_unfilled_neutral_point_makes_no_seki() {
        // Each side has two halves with an eye each, which meet only across neutral points.
        let game = diagram::game(
            ". X X O O . O
             X X X O O O O
             X X X O O O O
             . . . . . . .
             X X X O O O O
             X X X O O O O
             . X X O . . O",
        );
        assert_eq!(score(&game, Rules::JAPANESE, &[]), "W+1.0");
    }
}
