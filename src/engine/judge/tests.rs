use super::*;
use crate::rules::diagram::{board, point};
use crate::rules::{Color, PointMap, PointSet, Symmetry};

/// An L group in White's territory, and a stone in Black's.
const DEAD_CORNER: &str = "
    . . . . . O X . .
    . . O . . O X . .
    . . . . . O X O .
    . . . . . O X . .
    . . . . . O X . .
    . O O O O O X . .
    . X X X O O X . .
    . . . X O O X . .
    . . . . . O X . .";

fn judge() -> Judge {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    Judge::new(Arc::new(Networks::built_in()), Arc::new(pool))
}

/// The verdict after the proofs, from an estimate that is drawn too: `X` and `O` own a point for certain.
fn overruled(diagram: &str, beliefs: &str) -> [String; 2] {
    let board = board(diagram);
    let mut estimate = Estimate { ownership: PointMap::new(0.0), shared: PointSet::default() };
    for (point, belief) in board.size().points().zip(beliefs.split_whitespace()) {
        estimate.ownership[point] = f32::from(belief == "X") - f32::from(belief == "O");
    }
    proofs::overrule(&board, &mut estimate, &|| false);
    let Judgement { dead, seki, .. } = verdict(&board, &estimate);
    [dead, seki].map(|stones| board.size().names(stones.iter()))
}

/// Beliefs about a 7x7 board whose upper part is White's.
fn under_white(lower_rows: &str) -> String {
    "O ".repeat(49 - lower_rows.split_whitespace().count()) + lower_rows
}

fn below_a_white_wall(lower_rows: &str) -> String {
    format!("{} O O O O O O O {lower_rows}", ". ".repeat(42 - lower_rows.split_whitespace().count()))
}

#[test]
fn a_proof_of_death_overrules_a_confident_estimate() {
    let nakade = below_a_white_wall(
        "X X X X O . .
         . O . X O . .",
    );
    let beliefs = under_white(
        "X X X X O O O
         X X X X O O O",
    );
    assert_eq!(overruled(&nakade, &beliefs), ["A2 B2 C2 D2 D1", ""]);
}

#[test]
fn a_proof_of_life_overrules_it_too_and_kills_the_stones_inside() {
    let straight_six = below_a_white_wall(
        "X X X X X X X
         O . . . . . X",
    );
    assert_eq!(overruled(&straight_six, &under_white("")), ["A1", ""]);
    let straight_four = below_a_white_wall(
        "X X X X X O .
         . . . . X O .",
    );
    assert_eq!(overruled(&straight_four, &under_white("")), ["", ""]);
}

#[test]
fn a_seki_is_found_whichever_side_was_believed_to_win() {
    let seki = below_a_white_wall(
        "X X X X X X O
         . O O O . X O",
    );
    for beliefs in ["", "X X X X X X O X X X X X X O"] {
        assert_eq!(overruled(&seki, &under_white(beliefs)), ["", "A2 B2 C2 D2 E2 F2 B1 C1 D1 F1"]);
    }
}

#[test]
fn a_doubtful_stone_alone_in_a_finished_territory_is_dead() {
    let board = board(DEAD_CORNER);
    let mut estimate = Estimate { ownership: PointMap::new(0.0), shared: PointSet::default() };
    estimate.give(Color::White, &board.size().points().collect());
    estimate.give(Color::Black, &board.size().points().filter(|point| point.column() > 5).collect());
    let stone = point(&board, "H7");
    for (belief, status) in [(0.0, Status::Dead), (-0.8, Status::Alive)] {
        estimate.ownership[stone] = belief;
        assert_eq!(verdict(&board, &estimate).status(stone), status);
    }
}

#[test]
fn every_figure_turns_with_the_board_and_its_colors() {
    let symmetrical = ". . . . . . .  . X . . . X .  . . . . . . .  . . . O . . .  . . . . . . .  . X . . . X .  . . . . . . .";
    for diagram in [DEAD_CORNER, symmetrical] {
        let (plain, swapped) =
            (board(diagram), board(&diagram.replace('X', "x").replace('O', "X").replace('x', "O")));
        let (size, symmetry) = (plain.size(), Symmetry::ALL[5]);
        let turned = Board::with_stones(size, |point| swapped.stone(symmetry.apply(size, point))).unwrap();
        let [first, second] = [&plain, &turned].map(|board| judge().judge(board, || true));
        for point in size.points() {
            let origin = symmetry.apply(size, point);
            assert_eq!(
                (first.status(origin), first.ownership[origin]),
                (second.status(point), -second.ownership[point])
            );
        }
    }
}

#[test]
fn a_judgement_that_was_cut_short_is_not_remembered() {
    let (board, mut judge) = (board(DEAD_CORNER), judge());
    let (rough, full) = (judge.judge(&board, || false), judge.judge(&board, || true));
    assert_ne!(rough.ownership, full.ownership);
    assert_eq!(board.size().names(full.dead.iter()), "H7 B3 C3 D3 D2");
    assert_eq!(judge.judge(&board, || false).ownership, full.ownership);
}

#[test]
fn stones_inside_a_doubtful_group_are_dead_unless_the_group_is() {
    let board = board(
        ". . . . . . .
         . . . . . . .
         O O O O O O O
         X X X X X X X
         X X X X X X X
         X X X X X X X
         . O . . . O .",
    );
    let (captives, group) = ("B1 F1", board.size().names(board.stones(Color::Black)));
    for (belief, dead) in [(0.4, captives), (0.0, captives), (-0.2, captives), (-0.4, &group)] {
        let mut estimate = Estimate { ownership: PointMap::new(belief), shared: PointSet::default() };
        estimate.give(Color::White, &board.size().points().filter(|point| point.row() < 3).collect());
        assert_eq!(board.size().names(verdict(&board, &estimate).dead.iter()), dead, "{belief}");
    }
}
