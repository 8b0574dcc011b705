use super::Kind::*;
use super::*;
use crate::eval::{Ownership, Value};
use crate::rules::{Color, Move, diagram};
use crate::study::review::Look;

/// The causes of a black move. `moves` are the one played, the better one and the reply.
///
/// The diagram also says what the searches expect. `X` and `O` live; `x` and `o` change hands with
/// the move, as does `?`; `b` and `w` are territory, and `#` is a black stone that is dead anyway.
/// `y` and `p` are black and white stones that live, but fare a little worse for Black. `+` is an open point
/// that would have been Black's, and `-` one that has become White's.
fn causes(drawn: &str, moves: &str) -> Vec<(Kind, String, String)> {
    causes_with_lines(drawn, &moves.replace(' ', ","))
}

/// The same, with commas between the move played, the better line and the line after the move.
fn causes_with_lines(drawn: &str, lines: &str) -> Vec<(Kind, String, String)> {
    let stones =
        drawn.replace(['x', '#', 'y'], "X").replace(['o', 'p'], "O").replace(['?', 'b', 'w', '+', '-'], ".");
    let (mut game, cells) = (diagram::game(&stones), drawn.split_whitespace().collect::<String>());
    let size = game.size();
    let line = |names: &str| names.split_whitespace().map(|name| size.parse_move(name).unwrap()).collect();
    let lines: Vec<Vec<Move>> = lines.split(',').map(line).collect();
    let look = |line: &[Move], changing: f32| {
        let mut ownership = Ownership::new(0.0);
        for (point, cell) in size.points().zip(cells.chars()) {
            ownership[point] = match cell {
                'X' | 'b' => 0.9,
                'O' | 'w' | '#' => -0.9,
                'x' | 'o' | '?' => changing,
                'y' => 0.6 + changing / 4.0,
                'p' => -0.6 + changing / 4.0,
                '+' => changing.max(0.0),
                '-' => changing.min(0.0),
                _ => 0.0,
            };
        }
        Look::plain(Value { win: 0.5, lead: 0.0 }, ownership, line.to_vec())
    };
    let (before, looks) = (game.position(Color::Black), [look(&lines[1], 0.9), look(&lines[2], -0.9)]);
    game.play(Color::Black, lines[0][0]).unwrap();
    let after = game.position(Color::White);
    let found = find(&Case::new(&before, lines[0][0], &after, [&looks[0], &looks[1]], 4.0));
    found
        .iter()
        .map(|cause| (cause.kind, size.names(cause.stones().iter()), size.name(cause.point)))
        .collect()
}

#[track_caller]
fn expect(drawn: &str, moves: &str, kind: Kind, stones: &str, point: &str) {
    let mut found = causes(drawn, moves);
    // On these small boards, most moves elsewhere are near the edge.
    // And the better move nearly always does something for an area.
    let asides = [TooLow, MissedCorner, MissedTerritory, MissedReduction, LostArea];
    found.retain(|(other, ..)| !asides.contains(other) || *other == kind);
    assert_eq!(found, [(kind, stones.into(), point.into())]);
}

#[track_caller]
fn refute(drawn: &str, moves: &str, kinds: &[Kind]) {
    let found = causes(drawn, moves);
    assert!(found.iter().all(|(kind, ..)| !kinds.contains(kind)), "{found:?}");
}

#[test]
fn an_atari_counts_only_if_it_bears_on_the_loss() {
    let drawn = ". X . . . . .
                 X X . . O . .
                 . . . O X . .
                 . . . . O . .
                 . X . . . . .
                 X O . . . . O
                 . X . . . O .";
    expect(drawn, "C4 F5 D3", LeftInAtari, "E5", "F5");
    expect(&drawn.replace("O X . .", "O x ? ."), "C4 D3 F5", LeftInAtari, "E5", "F5");
    expect(drawn, "C4 C2 D3", MissedCapture, "B2", "C2");
    expect(drawn, "A7 D4 D3", FilledEye, "B7 A6 B6", "A7");
    expect(drawn, "pass D4 D3", PassedEarly, "", "D4");
    expect(&drawn.replacen(". X . . . . .", ". X . . . O .", 1), "G7 D4 G6", SelfAtari, "G7", "G6");
    assert_eq!(causes(drawn, "C4 D4 D3"), []);
}

const LADDER: &str = ". . . . . . .
                      . . O . . . .
                      . O x . . . .
                      . O ? . . . .
                      . . . . . . .
                      . . . . . . .
                      . . . . . . .";

#[test]
fn a_ladder_is_named_only_if_it_works() {
    expect(LADDER, "F6 D5 D5", AllowedLadder, "C5", "D5");
    // The move itself breaks it.
    refute(LADDER, "F2 D5 D5", &[AllowedLadder, AllowedCapture]);
    let running = LADDER.replace("O x .", "O # O").replace('?', "w");
    expect(&running, "C4 E3 C3", RanInLadder, "C5 C4", "C3");

    let chasing = LADDER.replace('O', "X").replace('x', "o");
    expect(&chasing, "F6 D5 D5", MissedLadder, "C5", "D5");
    let broken = ". . . . . . .
                  . . X . . . .
                  . X O . . . .
                  . X . . . . .
                  . . . . . . .
                  . . . . . O .
                  . . . . . . .";
    expect(broken, "D5 E3 C4", BrokenLadder, "C5", "C4");
    refute(&broken.replace(". . . . . O .", ". . . . . . ."), "D5 E3 C4", &[BrokenLadder]);
}

#[test]
fn a_short_chase_and_a_double_atari_are_no_ladders() {
    let edge = ". . . . . . .
                . . . . . . .
                . . . . . . .
                . . . . . . .
                . . . . . . .
                . ? ? O . . .
                . O x ? . . .";
    expect(edge, "E5 C2 C2", AllowedCapture, "C1", "C2");
    expect(&edge.replace('O', "X").replace('x', "o"), "E5 C2 C2", MissedAtari, "C1", "C2");
    let double = ". . . . . . .
                  . X . . . . .
                  . . O . . . .
                  . . X O . . .
                  . . ? X O . .
                  . . ? . . X .
                  . . . . . . .";
    expect(&double.replace(". . X O . . .", ". . x O . . ."), "F6 C3 C3", AllowedDoubleAtari, "C4 D3", "C3");
}

#[test]
fn a_cut_must_part_two_chains_and_survive() {
    let drawn = ". . . . . . .
                 . . . . . . .
                 . . x . . . .
                 . . x O O . .
                 . . ? X X . .
                 . . . . . . .
                 . . . . . . .";
    expect(drawn, "F6 C3 C3", AllowedCut, "C5 C4 D3 E3", "C3");
    let swapped = drawn.replace('O', "#").replace('X', "O").replace('#', "X").replace('x', "o");
    expect(&swapped, "F6 C3 C3", MissedCut, "C5 C4 D3 E3", "C3");
    // With a tiger's mouth, and with the other corner still open.
    refute(drawn, "C2 C3 C3", &[AllowedCut]);
    refute(&drawn.replace("O O", ". O"), "F6 C3 C3", &[AllowedCut]);
}

#[test]
fn only_the_solver_calls_a_group_dead() {
    let three = ". . . . . . .
                 . . . . . . .
                 . . . . . . .
                 . . . . . . .
                 O O O O O . .
                 x x x x O . .
                 ? ? ? x O . .";
    expect(three, "E5 B1 B1", GroupDied, "A2 B2 C2 D2 D1", "B1");
    let swapped = three.replace('O', "X").replace('x', "o");
    expect(&swapped, "E5 B1 B1", MissedKill, "A2 B2 C2 D2 D1", "B1");
    // Four in a row live, whatever the searches believe.
    let four =
        three.replace("O O O O O .", "O O O O O O").replace("x O .", "x x O").replace("? x x", "? ? x");
    refute(&four, "E5 B1 B1", &[GroupDied]);
    let loose = ". . . . . . .
                 . . . . . . .
                 . . . O . . .
                 . O ? ? ? O .
                 . . x x ? . .
                 . . ? ? . . .
                 . . . . . . .";
    expect(loose, "F6 E3 E3", GroupInDanger, "C3 D3", "E3");
    expect(&loose.replace('O', "X").replace('x', "o"), "F6 E3 E3", MissedAttack, "C3 D3", "E3");
}

#[test]
fn a_wasted_move_is_told_by_where_it_stands() {
    let drawn = "b b X O w w w
                 b b X O w # w
                 b b X O w w w
                 b b X O O O O
                 X X X . . . .
                 . . . . . . .
                 . . . . . . .";
    expect(drawn, "A6 D2 D2", OwnTerritory, "", "A6");
    expect(drawn, "E7 D2 D2", OpposingTerritory, "", "E7");
    expect(drawn, "F7 D2 D2", AddedToDead, "F6", "F7");
    refute(&drawn.replace("X X X .", ". X X ."), "A6 D2 D2", &[OwnTerritory]);
    let large = drawn.replace(". . . . . . .", ". . . ? ? ? .");
    expect(&large, "A2 E2 E2", SmallMove, "", "E2");
    expect(&large, "D2 E3 E3", OpenBorder, "", "E3");
    expect(&".".repeat(49), "A2 D4 D4", TooLow, "", "A2");
    refute(&".".repeat(49), "C3 D4 D4", &[TooLow]);
}

#[test]
fn the_better_move_is_named_for_the_stones_whose_prospects_it_changes() {
    let drawn = ". . . . . . .
                 . . . . . . .
                 . . . . . . .
                 . . + + . . .
                 . y + y . . .
                 . . + + . . .
                 . . . . . . .";
    expect(drawn, "C5 C3 F6", MissedConnection, "B3 D3", "C3");
    expect(drawn, "C5 C4 F6", MissedDefence, "B3 D3", "C4");
    expect(&drawn.replace('y', "p"), "C5 C4 F6", MissedPressure, "B3 D3", "C4");
    // Stones that are as safe as before, and a better move that is far from them.
    refute(&drawn.replace('y', "X"), "C5 C3 F6", &[MissedConnection, MissedDefence]);
    refute(drawn, "C5 F6 F5", &[MissedDefence]);
}

#[test]
fn the_better_move_is_named_for_the_area_that_it_changes() {
    let board = |rows: &str| format!("{rows}{}", ".".repeat(54));
    let kinds =
        |rows, moves| causes(&board(rows), moves).into_iter().map(|(kind, ..)| kind).collect::<Vec<_>>();
    assert_eq!(kinds("+++...... +++...... +++......", "D6 C7 G3"), [MissedCorner]);
    assert_eq!(kinds("...+++... ...+++... ...+++...", "E6 E7 G3"), [MissedTerritory]);
    assert_eq!(kinds("---...... ---...... ---......", "D6 C7 G3"), [MissedReduction]);
    // Here the points went elsewhere, and only that can be said.
    let elsewhere = causes(&board(".......-. ......--- .......-."), "D6 C7 G3");
    assert_eq!(elsewhere, [(LostArea, String::new(), "H8".into())]);
    assert_eq!(kinds("......... ......... .........", "D6 C7 G3"), []);
}

#[test]
fn sente_is_lost_only_if_the_better_line_keeps_it_and_the_other_does_not() {
    let is_lost =
        |lines| causes_with_lines(&".".repeat(81), lines).iter().any(|(kind, ..)| *kind == LostSente);
    assert!(is_lost("C3, C7 D7 G3, G7"));
    assert!(is_lost("C3, C7 D7 D6 E7 H2, D3 D4 G8"));
    for lines in ["C3, C7 G3, G7", "C3, C7 D7 G3, D3 G8", "C3, C7 D7, G7", "C3, C7 D7 G3, D3"] {
        assert!(!is_lost(lines), "{lines}");
    }
}
