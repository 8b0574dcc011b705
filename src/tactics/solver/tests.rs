use proptest::prelude::*;

use super::*;
use crate::rules::Color::{Black, White};
use crate::rules::diagram::{point, seeded};
use crate::rules::{Move, Point, PointSet, Size};
use crate::tactics::life;

/// The lower left of a 9x9 board. Black's `X` are the target. White's `O` and all that is not drawn
/// are held, and `o` is a white stone that can be captured.
fn corner(diagram: &str) -> (Board, Enclosure) {
    let rows: Vec<&str> = diagram.split_whitespace().rev().collect();
    let cell = |point: Point| rows.get(8 - point.row()).and_then(|row| row.chars().nth(point.column()));
    let stone = |point| match cell(point) {
        Some('X') => Some(Black),
        Some('O' | 'o') => Some(White),
        _ => None,
    };
    let board = Board::with_stones(Size::NINE, stone).unwrap();
    let held = Size::NINE.points().filter(|&point| matches!(cell(point), None | Some('O'))).collect();
    let enclosure =
        Enclosure::new(&board, &board.stones(Black).collect(), &ByColor([PointSet::default(), held]));
    (board, enclosure.unwrap())
}

/// With Black first, and with White first.
fn winners(diagram: &str, goal: Goal, threats: [u8; 2]) -> [Color; 2] {
    let (board, enclosure) = corner(diagram);
    let mut solver = Solver::new(&enclosure, goal, ByColor(threats));
    Color::BOTH.map(|first| solver.winner(&board, first, || true).unwrap())
}

#[test]
fn the_l_group_is_dead_even_with_ko_threats() {
    assert_eq!(winners(".OOOO .XXXO ...XO ....O", Goal::Capture, [2, 0]), [White; 2]);
}

#[test]
fn on_the_second_line_six_die_eight_live_and_seven_depend_on_the_turn() {
    let row = |stones: usize| format!("O{} {}", "X".repeat(stones), ".".repeat((stones + 2).min(9)));
    assert_eq!(winners(&row(6), Goal::Capture, [0; 2]), [White; 2]);
    assert_eq!(winners(&row(7), Goal::Capture, [0; 2]), [Black, White]);
    assert_eq!(winners(&row(8), Goal::TwoEyes, [0; 2]), [Black; 2]);
}

#[test]
fn a_seki_is_neither_captured_nor_two_eyed() {
    let seki = "OOOOOOO XXXXXXO .ooo.XO";
    assert_eq!(winners(seki, Goal::Capture, [0, 2]), [Black; 2]);
    assert_eq!(winners(seki, Goal::TwoEyes, [2, 0]), [White; 2]);
}

#[test]
fn bent_four_in_the_corner_is_a_ko_that_the_attacker_takes_first() {
    let bent_four = "OOO XXO .XOOO oXXXO oo.XO";
    assert_eq!(winners(bent_four, Goal::Capture, [0; 2]), [White; 2]);
    assert_eq!(winners(bent_four, Goal::Capture, [1, 0]), [Black; 2]);
}

#[test]
fn a_ko_ban_on_the_board_is_obeyed() {
    // White takes the ko of a bent four.
    let (mut board, enclosure) = corner("OOO XXOOO .XXXO Xo.XO");
    board.play_unchecked(White, point(&board, "A2").into());
    let mut solver = Solver::new(&enclosure, Goal::Capture, ByColor::default());
    assert_eq!(solver.winner(&board, Black, || true), Some(White));
    board.play_unchecked(White, Move::Pass);
    assert_eq!(solver.winner(&board, Black, || true), Some(Black));
}

#[test]
fn the_right_answers_are_the_moves_after_which_their_player_wins() {
    let right_answers = |diagram, color: Color| {
        let (board, enclosure) = corner(diagram);
        let mut solver = Solver::new(&enclosure, Goal::Capture, ByColor::default());
        let wins = |&point: &Point| {
            let mut after = board.clone();
            after.play_unchecked(color, point.into());
            solver.winner(&after, !color, || true) == Some(color)
        };
        Size::NINE.names(enclosure.area().iter().filter(|&point| board.is_empty(point)).filter(wins))
    };
    let bulky_five = "OXXXXO OX..XX OX...X";
    assert_eq!(right_answers(bulky_five, White), "D1");
    assert_eq!(right_answers("OXXXXXX OX....X", Black), "D1 E1");
}

#[test]
fn there_is_no_winner_beyond_the_node_limit() {
    let (board, enclosure) = corner(".OOOO .XXXO ...XO ....O");
    let (mut solver, mut nodes) = (Solver::new(&enclosure, Goal::Capture, ByColor::default()), 0);
    let fifty_nodes = || {
        nodes += 1;
        nodes <= 50
    };
    assert_eq!((solver.winner(&board, Black, fifty_nodes), nodes), (None, 51));
    assert_eq!(solver.winner(&board, Black, || true), Some(White));
}

#[test]
fn an_open_board_is_no_enclosure() {
    let mut board = Board::new(Size::new(13).unwrap());
    board.play_unchecked(Black, point(&board, "D4").into());
    assert!(Enclosure::new(&board, &board.stones(Black).collect(), &ByColor::default()).is_none());
}

/// Whether the goal can be reached, by listing every position on the real board and working backwards.
fn by_exhaustion(start: &Board, area: PointSet, goal: Goal, first: Color) -> Color {
    let target: PointSet = start.stones(Black).collect();
    let seeker = if goal == Goal::Capture { White } else { Black };
    let mut numbers = BTreeMap::from([((start.hash(), start.ko(), first), 0)]);
    let mut waiting = std::collections::VecDeque::from([(start.clone(), first)]);
    let (mut nodes, mut reached) = (Vec::new(), Vec::new());
    while let Some((board, mover)) = waiting.pop_front() {
        let is_gone = target.iter().all(|stone| board.stone(stone) != Some(Black));
        let has_two_eyes = || {
            board
                .stones(Black)
                .any(|stone| target.contains(stone) && life::safe_area(&board, Black).contains(stone))
        };
        let is_reached = if goal == Goal::Capture { is_gone } else { has_two_eyes() };
        let stones = area.iter().filter(|&point| board.is_empty(point) && board.allows(mover, point));
        let moves = stones.map(Move::Play).chain([Move::Pass]).filter(|_| !is_gone && !is_reached);
        let number = |mv| {
            let (mut after, count) = (board.clone(), numbers.len());
            after.play_unchecked(mover, mv);
            *numbers.entry((after.hash(), after.ko(), !mover)).or_insert_with(|| {
                waiting.push_back((after, !mover));
                count
            })
        };
        nodes.push((mover, moves.map(number).collect::<Vec<_>>()));
        reached.push(is_reached);
    }
    loop {
        let before = reached.clone();
        for (at, (mover, next)) in nodes.iter().enumerate().rev().filter(|(_, (_, next))| !next.is_empty()) {
            let mut next = next.iter().map(|&next| reached[next]);
            reached[at] = if *mover == seeker { next.any(|is| is) } else { next.all(|is| is) };
        }
        if reached == before {
            return if reached[0] { seeker } else { !seeker };
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_solver_agrees_with_an_exhaustive_search(top in "[X.]X[X.]X[X.]", bottom in "[.Xo]\\.[.o]\\.[.Xo]") {
        let diagram = format!("OOOOOO {top}O {bottom}O");
        let (board, enclosure) = corner(&diagram);
        for goal in [Goal::Capture, Goal::TwoEyes] {
            let exhaustive = Color::BOTH.map(|first| by_exhaustion(&board, enclosure.area(), goal, first));
            prop_assert_eq!(winners(&diagram, goal, [0; 2]), exhaustive, "{:?}", goal);
        }
    }
}
