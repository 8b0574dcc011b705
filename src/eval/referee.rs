//! Holds the built-in evaluators, which count by plain area, to the game's own count.
//!
//! The komi of a position already allows for prisoners and the button. What is left depends on the groups:
//! the eyes of a seki, the group tax, and false eyes. The evaluator's ownership says which stones are dead.

use super::Value;
use crate::net::Output;
use crate::rules::{Board, Color, Count, Counting, Komi, Move, Point, PointSet, Position, Rules, Tax, mix};
use crate::tactics::territory;

/// From this ownership on, a chain counts as alive or dead, and a point as part of a group.
const DECIDED: f32 = 0.5;

/// What tells apart two positions with the same key that [`overrule`] treats differently.
pub fn key(position: &Position) -> u64 {
    let rules = position.rules;
    if rules.counts_plain_area() {
        0
    } else {
        mix(1 + 2 * rules.tax as u64 + u64::from(position.has_ended()))
    }
}

/// A network's win rate and lead for the side to move, under the position's rules. `seen_at` gives a point's
/// place in the `output`.
pub fn overrule(position: &Position, output: &Output, seen_at: impl Fn(Move) -> usize) -> [f32; 2] {
    let (board, mover) = (&*position.board, position.to_move);
    if position.rules.counts_plain_area() {
        return [output.win, output.lead];
    }
    let ownership = |point: Point| mover.sign() * output.ownership[seen_at(point.into())];
    let for_black = match dead_on_a_closed_board(board, ownership) {
        Some(dead) if position.has_ended() => {
            let value = result(position, &dead);
            return [value.win_of(mover), value.lead_of(mover)];
        }
        Some(dead) => correction(position, board, &dead),
        None if position.rules.tax == Tax::All => expected_tax(board, ownership),
        None => 0.0,
    };
    output.with_more_points(mover.sign() * for_black)
}

/// The value of a game that has ended with these stones dead.
pub fn result(position: &Position, dead: &PointSet) -> Value {
    let lead = position.count(dead).score().lead_of(Color::Black);
    Value { win: 0.5 + lead.clamp(-0.5, 0.5), lead }
}

/// What the tax adds to Black's lead on a `board` to which the position has led. False eyes are left out, as
/// an estimate by area already expects the moves that fill them.
pub fn correction(position: &Position, board: &Board, dead: &PointSet) -> f32 {
    let rules = Rules { counting: Counting::Area, ..position.rules };
    let counts =
        [territory::count(board, dead, position.komi, rules), Count::new(board, dead, position.komi)];
    let [taxed, plain] = counts.map(|count| count.score().lead_of(Color::Black));
    taxed - plain
}

/// The dead stones, if every chain is decided and hardly a point is neutral. Before that, a group without two
/// eyes is one that has yet to make them.
fn dead_on_a_closed_board(board: &Board, ownership: impl Fn(Point) -> f32) -> Option<PointSet> {
    let mut dead = PointSet::default();
    for head in board.heads() {
        let vitality = board.stone(head)?.sign() * board.chain_mean(head, &ownership);
        if vitality.abs() < DECIDED {
            return None;
        } else if vitality < 0.0 {
            dead.extend(board.chain(head));
        }
    }
    (Count::new(board, &dead, Komi::STANDARD).neutral <= board.size().area() / 10 + 2).then_some(dead)
}

/// What the group tax will add to Black's lead, if each area that holds a stone becomes one group.
fn expected_tax(board: &Board, ownership: impl Fn(Point) -> f32) -> f32 {
    let groups = |color: Color| {
        let area: PointSet =
            board.size().points().filter(|&point| color.sign() * ownership(point) > DECIDED).collect();
        area.parts_with(area.within(&board.points_with(color))).count() as f32
    };
    Tax::PER_GROUP as f32 * (groups(Color::White) - groups(Color::Black))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Game, MAX_AREA, Size, diagram};

    /// Black has two eyes in the seki at the top. Below it, Black has one living group and White two.
    const SEKI: &str = ". X . O O O . X .
                        X X X O O O X X X
                        O O O X X X O O O
                        . . O X . X O . .
                        O O O X X X O O O
                        . . O X . X O . .
                        O O O X X X O O O
                        . . O X . X O . .
                        . . O X . X O . .";

    fn game(rules: Rules, passes: usize) -> Game {
        let mut game = diagram::game(SEKI);
        game.rules = rules;
        (0..passes).for_each(|_| game.play(game.to_move(), Move::Pass).unwrap());
        game
    }

    /// What becomes of an even estimate for Black, in which every stone lives with this `certainty`.
    fn overruled(game: &Game, certainty: f32) -> [f32; 2] {
        let (seen_at, mut ownership) = (|mv: Move| Size::NINE.ordinal(mv), [0.0; MAX_AREA]);
        for point in Size::NINE.points() {
            ownership[seen_at(point.into())] =
                game.board().stone(point).map_or(0.0, |color| certainty * color.sign());
        }
        let output = Output { policy: [0.0; MAX_AREA + 1], ownership, win: 0.5, lead: 0.0, spread: 2.0 };
        overrule(&game.position(Color::Black), &output, seen_at)
    }

    #[test]
    fn a_finished_game_has_the_score_of_its_count_unless_stones_are_in_doubt() {
        for rules in [Rules::JAPANESE, Rules { tax: Tax::None, ..Rules::JAPANESE }, Rules::STONE_SCORING] {
            let ended = game(rules, 2);
            let score = ended.count(&PointSet::default()).score();
            assert_eq!(overruled(&ended, 1.0), [0.0, score.lead_of(Color::Black)], "{rules}");
            assert_eq!(overruled(&ended, 0.2)[1], 0.0);
        }
    }

    #[test]
    fn the_tax_is_charged_before_the_end() {
        let [none, seki, all] = [Tax::None, Tax::Seki, Tax::All]
            .map(|tax| overruled(&game(Rules { tax, ..Rules::CHINESE }, 0), 1.0));
        assert_eq!([none[1], seki[1], all[1]], [0.0, -2.0, 0.0]);
        assert!(seki[0] < 0.2, "{seki:?}");
    }
}
