use proptest::prelude::*;

use super::*;
use crate::rules::{Move, Size, Symmetry, diagram};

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

/// Checks a drawn board under Japanese rules in every symmetry. Dead stones are `x` and `o`, the points that
/// are surrounded but count for nobody are `?`, and `!` is a dead white stone on such a point.
fn assert_unscored(drawn: &str) {
    let board = diagram::board(&drawn.replace('?', ".").replace('!', "o").to_uppercase());
    let size = board.size();
    for symmetry in Symmetry::ALL {
        let marked = |marks: &str| -> PointSet {
            let cells = size.points().zip(drawn.split_whitespace());
            cells
                .filter(|(_, cell)| marks.contains(cell))
                .map(|(point, _)| symmetry.apply(size, point))
                .collect()
        };
        let (turned, dead) = (board.turned(symmetry, false), marked("xo!"));
        let [plain, refereed] =
            [Rules::CHINESE, Rules::JAPANESE].map(|rules| count(&turned, &dead, Komi::STANDARD, rules).owner);
        let unscored = size.points().filter(|&point| plain[point] != refereed[point]);
        assert_eq!(size.names(unscored), size.names(marked("?!").iter()), "{drawn}");
    }
}

#[test]
fn a_false_eye_counts_only_if_the_stones_behind_it_have_an_eye() {
    assert_unscored(
        ". . X O . . . . . . .
         . . X O O O O O O O .
         . . X X O X X O O O .
         . . X ? X X ? X . O .",
    );
    assert_unscored(
        ". . X O . . . . . . .
         . . X O O O O O O O .
         . . X X O X X X X O .
         . . X . X X . X X O .",
    );
}

#[test]
fn a_stone_thrown_into_a_false_eye_costs_two_points() {
    assert_unscored(
        ". . . X O . . . .
         . . . X O . . . .
         . . . X O O O O .
         . . X X X O O O .
         . . X ? ! X . O .",
    );
}

#[test]
fn two_false_eyes_in_a_ring_are_true_ones() {
    assert_unscored(
        ". X X X X X O . .
         X O O O O X O . .
         X O . O O X O . .
         X O O . O X O . .
         X O O O X X O . .
         X X X X . X O . .",
    );
}

#[test]
fn a_single_space_counts_if_it_can_be_made_into_two_eyes() {
    for space in ["X . . . X X", "X . o o . .", ". o o o o .", "X ? ! ? X X", "X ? ! ! ! ?", "X ? ? X X X"] {
        assert_unscored(&format!(". . . . . . . .\nO O O O O O O O\nX X X X X X X O\n{space} X O"));
    }
}

#[test]
fn a_space_behind_a_gap_is_an_eye_unless_the_opponent_can_push_through() {
    let drawn = |eye: &str, beside: &str| {
        format!(". . . . . . . . .\nO O O O O O O O .\nX X X X X {beside} O O .\n{eye} X . . . . . O .")
    };
    assert_unscored(&drawn(".", "X"));
    assert_unscored(&drawn("?", "X").replace("X X X X X X", "X X X O O O"));
}

#[test]
fn each_living_group_pays_the_tax_and_a_seki_pays_with_its_eyes() {
    // Black has two groups, and White one. In the upper left each side has an eye in a seki.
    let game = diagram::game(
        ". X . O . O X . .
         X X X O O O X . .
         O O O X X X X . .
         . . O O O O X X X
         . . . . . O O O O
         O O O O O O . . .
         X X X X X O . . .
         . X . . X O . . .",
    );
    let points = |tax| {
        let count = count(game.board(), &PointSet::default(), game.komi, Rules { tax, ..Rules::CHINESE });
        Color::BOTH.map(|color| count.points(color))
    };
    assert_eq!([Tax::None, Tax::Seki, Tax::All].map(points), [[30, 41], [29, 40], [25, 38]]);
}

proptest! {
    #![proptest_config(diagram::seeded(96))]

    #[test]
    fn a_position_is_counted_like_its_game(
        rules in "koPOSITIONALscore(AREA|TERRITORY)tax(NONE|SEKI|ALL)sui0button[01]",
        (columns, rows) in (2..8_usize, 2..8_usize),
        steps in prop::collection::vec(any::<u16>(), 0..120),
        dying in prop::collection::vec(any::<u16>(), 0..3),
    ) {
        let mut game = Game::new(Size::of(columns, rows).unwrap(), Komi::STANDARD);
        game.rules = Rules::named(&rules).unwrap();
        let mut position = game.position(Color::Black);
        for step in steps {
            let moves: Vec<Move> = position.legal_moves().collect();
            let mv = moves[usize::from(step) % moves.len()];
            game.play(position.to_move, mv).unwrap();
            position.play_unchecked(mv);
            prop_assert_eq!((position.follows_pass(), position.has_ended()), (game.passes() > 0, game.passes() > 1));
        }
        let points = Vec::from_iter(game.size().points());
        let marked = dying.iter().map(|&at| points[usize::from(at) % points.len()]).collect();
        let dead = crate::tactics::groups::whole_chains(game.board(), &marked);
        let score = game.count(&dead).score();
        prop_assert_eq!([position.count(&dead).score(), game.position(game.to_move()).count(&dead).score()], [score; 2]);
    }
}
