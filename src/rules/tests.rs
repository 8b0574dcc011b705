//! Checks the rules against known counts, drawn positions and the plain game.

use proptest::prelude::*;

use super::diagram::{self, seeded, sizes};
use super::plain::{PlainGame, stones};
use super::*;

fn assert_agreement(game: &Game, plain: &PlainGame, color: Color) {
    let board = game.board();
    assert_eq!(stones(board), plain.stones());
    for (at, point) in game.size().points().enumerate() {
        let after = plain.after(color, at);
        assert_eq!(game.check(color, point.into()).err(), after.clone().err());
        if board.stone(point).is_some() {
            let (chain, liberties) = plain.chain_and_liberties(plain.stones(), at);
            assert_eq!((board.chain_len(point), board.chain(point).count()), (chain.len(), chain.len()));
            assert_eq!(board.liberties::<4>(point).len(), liberties.len().min(4));
            assert_eq!(board.two_liberties(point).is_some(), liberties.len() == 2);
            assert_eq!(board.in_atari(point), liberties.len() == 1);
            assert!(
                !board.in_atari(point)
                    || liberties.contains(&game.size().ordinal(board.last_liberty(point).into()))
            );
        } else if let Ok(after) = after {
            let liberties = plain.chain_and_liberties(&after, at).1.len();
            let captures = after.iter().flatten().count() <= plain.stones().iter().flatten().count();
            assert_eq!(board.liberties_after::<4>(color, point).len(), liberties.min(4));
            assert_eq!(board.captures(color, point), captures);
            assert_eq!(board.is_self_atari(color, point), liberties == 1 && !captures);
            let empty_neighbors =
                plain.neighbors(at).iter().filter(|&&next| plain.stones()[next].is_none()).count();
            assert_eq!(board.around(point).neighbors(Cell::Empty) as usize, empty_neighbors);
        }
    }
}

fn follow_plain_game(size: Size, steps: &[(u16, u8)], compare_every: usize) {
    let points: Vec<Point> = size.points().collect();
    let mut game = Game::new(size, Komi::STANDARD);
    let mut plain = PlainGame { columns: size.columns(), positions: vec![vec![None; size.area()]] };
    for (number, &(choice, kind)) in steps.iter().enumerate() {
        let color = if kind == 2 { !game.to_move() } else { game.to_move() };
        if kind == 0 {
            assert_eq!(game.undo().is_some(), plain.positions.len() > 1);
            plain.positions.truncate((plain.positions.len() - 1).max(1));
        } else if kind == 1 {
            game.play(color, Move::Pass).unwrap();
            plain.positions.push(plain.stones().to_vec());
        } else {
            let empties: Vec<usize> = (0..size.area()).filter(|&at| plain.stones()[at].is_none()).collect();
            let at = empties[usize::from(choice) % empties.len()];
            let expected = plain.after(color, at).map(|stones| plain.positions.push(stones));
            assert_eq!(game.play(color, points[at].into()), expected);
        }
        assert_eq!(stones(game.board()), plain.stones());
        if number % compare_every == 0 {
            assert_agreement(&game, &plain, game.to_move());
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn small_games_agree_with_a_plain_board(size in sizes(2..=9), steps in prop::collection::vec((any::<u16>(), 0..24_u8), 0..300)) {
        follow_plain_game(size, &steps, 1);
    }

    #[test]
    fn large_games_agree_with_a_plain_board(size in sizes(16..=19), steps in prop::collection::vec((any::<u16>(), 0..99_u8), 0..900)) {
        follow_plain_game(size, &steps, 150);
    }

    #[test]
    fn vertices_read_back_and_nothing_else_is_one(size in sizes(2..=19), text in "\\PC{0,4}|[a-zA-Z][0-9]{1,2}") {
        prop_assert!(size.points().all(|point| size.parse_point(&size.name(point)) == Ok(point)));
        if let Ok(point) = size.parse_point(&text) {
            prop_assert_eq!(size.name(point), text[..1].to_uppercase() + text[1..].trim_start_matches('0'));
        }
    }

    #[test]
    fn rounding_komi_keeps_the_winner(komi in -1000.0..1000.0_f64, black in 0..400_usize, white in 0..400_usize) {
        let score = Score::new(ByColor([black, white]), Komi::from_points(komi).unwrap());
        prop_assert_eq!(score.winner() == Some(Color::Black), black as f64 - white as f64 > komi);
    }
}

/// Counts the colourings that can be built stone by stone without a suicide or a capture.
fn count_positions(game: &Game, points: &[Point]) -> usize {
    let Some((&point, rest)) = points.split_first() else { return 1 };
    let with_stone = |color| {
        let mut game = game.clone();
        let stands = game.play(color, point.into()).is_ok() && game.prisoners() == ByColor([0, 0]);
        if stands { count_positions(&game, rest) } else { 0 }
    };
    count_positions(game, rest) + with_stone(Color::Black) + with_stone(Color::White)
}

#[test]
fn legal_positions_match_the_known_counts() {
    for (size, expected) in [("2", 57), ("3", 12_675), ("2x3", 489), ("4x2", 4125)] {
        let size: Size = size.parse().unwrap();
        let points: Vec<Point> = size.points().collect();
        assert_eq!(count_positions(&Game::new(size, Komi::STANDARD), &points), expected);
    }
}

#[test]
fn neutral_points_count_for_nobody() {
    let board = diagram::board(
        ". . . . X O . . .
         . . . . X O . . .
         . . . . X . O . .
         . . . . X . O . .
         . . . . X . O . .
         . . . . X O . . .
         . . . . X O . . .
         . . . . X O O . .
         . . . . X X O . .",
    );
    let count = Count::new(&board, &PointSet::default(), Komi::STANDARD);
    assert_eq!((count.area(Color::Black), count.area(Color::White), count.neutral), (46, 32, 3));
    assert_eq!(count.score().to_string(), "B+6.5");
}

#[test]
fn komi_has_limits() {
    for text in ["nan", "inf", "1000.5", "-1e9", "", "7,5"] {
        assert!(text.parse::<Komi>().is_err(), "{text}");
    }
    assert_eq!("-1000".parse::<Komi>().unwrap().to_string(), "-1000");
    assert_eq!("6.25".parse::<Komi>().unwrap().to_string(), "6.5");
}

#[test]
fn other_rulesets_accept_what_they_allow() {
    let verdicts = |game: &Game, color, vertex| {
        let mv = game.size().parse_move(vertex).unwrap();
        [Rules::CHINESE, Rules::AGA, Rules::NEW_ZEALAND, Rules::JAPANESE, Rules::LENIENT]
            .map(|rules| game.check_under(rules, color, mv).is_ok())
    };
    let play = |game: &mut Game, color, vertex| {
        game.play_under(Rules::LENIENT, color, game.size().parse_move(vertex).unwrap()).unwrap()
    };
    let start = diagram::game(
        ". X O . .
         X O . O .
         . X O . .
         O O . . .
         . X O . .",
    );
    let mut game = start.clone();
    play(&mut game, Color::Black, "C4");
    assert_eq!(verdicts(&game, Color::White, "B4"), [false, false, false, false, true]);
    play(&mut game, Color::White, "pass");
    play(&mut game, Color::Black, "pass");
    assert_eq!(verdicts(&game, Color::White, "B4"), [false, false, false, true, true]);

    let mut game = start.clone();
    assert_eq!(verdicts(&game, Color::Black, "A1"), [false, false, true, false, true]);
    play(&mut game, Color::Black, "A1");
    assert_eq!(game.prisoners(), ByColor([0, 2]));
    game.undo();
    assert_eq!(stones(game.board()), stones(start.board()));
}

/// Plays moves such as `bE5`.
fn after(mut game: Game, moves: &str) -> Game {
    for word in moves.split_whitespace() {
        game.play(Color::parse(&word[..1]).unwrap(), game.size().parse_move(&word[1..]).unwrap()).unwrap();
    }
    game
}

#[test]
fn a_handicap_is_told_from_a_position_that_is_being_set_up() {
    let empty = Game::new(Size::NINE, Komi::STANDARD);
    let declared = handicap::free_game(Size::NINE, Komi::STANDARD, 3).unwrap();
    for (start, moves, expected) in [
        (&empty, "bC3 bG7", 2),
        (&empty, "bC3 bG7 bC7 wE5 bE3 wpass", 3),
        (&empty, "bC3 bG7 wE5 bE3 bpass wpass", 2),
        (&empty, "bC3 wE5 bG7", 0),
        (&empty, "bC3 wpass bG7", 0),
        (&empty, "bC3 bG7 wE5 wE4", 0),
        (&empty, "bC3 bG7 wE5 bE4 bE3", 0),
        (&declared, "wE5 bE4 bE3", 3),
        (&declared, "wE5 wE4", 0),
    ] {
        assert_eq!(after(start.clone(), moves).handicap_stones(), expected, "{moves}");
    }
    let compensation = |rules| {
        let mut game = declared.clone();
        game.rules = rules;
        (game.compensation(), game.position(Color::White).komi.points())
    };
    assert_eq!(
        [Rules::CHINESE, Rules::AGA, Rules::NEW_ZEALAND].map(compensation),
        [(3, 10.5), (2, 9.5), (0, 7.5)]
    );
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn an_area_count_with_the_positions_komi_is_the_territory_count(steps in prop::collection::vec(any::<u16>(), 0..120)) {
        let mut game = Game::new(Size::new(5).unwrap(), Komi::STANDARD);
        game.rules = Rules { tax: super::Tax::None, ..Rules::JAPANESE };
        let mut position = game.position(Color::Black);
        for step in steps.into_iter().map(Some).chain([None]) {
            let moves: Vec<Move> = position.legal_moves().collect();
            let mv = step.map_or(Move::Pass, |step| moves[usize::from(step) % moves.len()]);
            game.play(position.to_move, mv).unwrap();
            position.play_unchecked(mv);
            prop_assert_eq!(position.key(), game.position(position.to_move).key());
        }
        let none = PointSet::default();
        prop_assert_eq!(Count::new(&position.board, &none, position.komi).score(), Count::new(game.board(), &none, game.komi).on_the_terms_of(&game).score());
    }
}

#[test]
fn a_position_knows_the_ko_point_also_after_an_undo() {
    let start = diagram::game(
        ". X O . .
         X O . O .
         . X O . .
         . . . . .
         . . . . .",
    );
    let mut game = after(start, "bC4 wE1");
    assert_eq!(game.position(Color::Black).board.ko(), Point::NOWHERE);
    game.undo();
    let kos = Color::BOTH.map(|color| game.position(color).board.ko());
    assert_eq!(kos, [Point::NOWHERE, diagram::point(game.board(), "B4")]);
}

/// The boards of a game so far, each with the side to move, and how many of them came before the latest pass.
struct Situations {
    all: Vec<(Vec<Option<Color>>, Color)>,
    before_the_pass: usize,
}

impl Situations {
    fn allow(&self, game: &Game, point: Point) -> bool {
        let (mut after, mover) = (game.clone(), game.to_move());
        let suicide = game.rules.suicide;
        if after.play_under(Rules { suicide, ..Rules::LENIENT }, mover, point.into()).is_err() {
            return false;
        }
        let next = (stones(after.board()), !mover);
        match game.rules.ko {
            Ko::Positional => self.all.iter().all(|earlier| earlier.0 != next.0),
            Ko::Situational => !self.all.contains(&next),
            Ko::Simple => self.all.iter().rev().nth(1) != Some(&next),
            Ko::Free => true,
        }
    }

    fn end_in_a_third_occurrence(&self) -> bool {
        self.all[self.before_the_pass..].iter().filter(|&earlier| Some(earlier) == self.all.last()).count()
            >= 3
    }
}

/// Plays a random game on 2x2, which is full of cycles. It returns how often the game had no result.
fn follow_plain_repetitions(rules: Rules, steps: &[u8]) -> usize {
    let mut game = Game::new(Size::new(2).unwrap(), Komi::STANDARD);
    game.rules = rules;
    let mut position = game.position(Color::Black);
    let mut seen = Situations { all: vec![(stones(game.board()), Color::Black)], before_the_pass: 0 };
    let mut void = 0;
    for &step in steps {
        let legal: Vec<Point> = game.size().points().filter(|&point| seen.allow(&game, point)).collect();
        assert_eq!(PointSet::from_iter(position.legal_points()), legal.iter().copied().collect());
        assert_eq!(position.placeable_points().count() + position.suicides().count(), legal.len());
        let stone = legal.get(usize::from(step) % legal.len().max(1)).filter(|_| step >= 8);
        let mv = stone.map_or(Move::Pass, |&point| point.into());
        game.play(position.to_move, mv).unwrap();
        position.play_unchecked(mv);
        if mv == Move::Pass {
            seen.before_the_pass = seen.all.len();
        }
        seen.all.push((stones(game.board()), game.to_move()));
        let is_void = rules.ko == Ko::Simple && seen.end_in_a_third_occurrence();
        assert_eq!([game.has_no_result(), position.has_no_result()], [is_void; 2]);
        void += usize::from(is_void);
    }
    void
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn repetitions_and_suicides_agree_with_a_list_of_all_boards(steps in prop::collection::vec(any::<u8>(), 400)) {
        for ko in [Ko::Positional, Ko::Situational, Ko::Simple] {
            let void = [Suicide::Never, Suicide::SeveralStones]
                .map(|suicide| follow_plain_repetitions(Rules { ko, suicide, ..Rules::CHINESE }, &steps));
            prop_assert_eq!(void != [0, 0], ko == Ko::Simple);
        }
    }
}
