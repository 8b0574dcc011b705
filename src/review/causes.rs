//! Reasons for a mistake that the rules alone can prove.

use crate::rules::{Color, Count, Move, Point, PointSet, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The chain with this stone stayed in atari.
    LeftInAtari(Point),
    /// The chain with this stone could have been taken.
    MissedCapture(Point),
    SelfAtari,
    FilledEye,
    PassedEarly,
}

/// The first stone of each chain of `color` that is in atari, the longest chain first.
fn in_atari(position: &Position, color: Color) -> Vec<Point> {
    let board = &position.board;
    let heads = board.heads().filter(|&head| board.stone(head) == Some(color) && board.in_atari(head));
    let mut stones: Vec<Point> = heads.filter_map(|head| board.chain(head).min()).collect();
    stones.sort_by_key(|&stone| (std::cmp::Reverse(board.chain_len(stone)), stone));
    stones
}

/// A fact counts as a cause only if the better move or the opponent's best reply bears on it:
/// a dead stone in atari somewhere explains nothing.
pub fn find(before: &Position, played: Move, better: Move, reply: Move) -> Vec<Cause> {
    let (board, color) = (&before.board, before.to_move);
    let [after_played, after_better] = [played, better].map(|mv| {
        let mut position = before.clone();
        position.play_unchecked(mv);
        position.board
    });
    let is_left = |&stone: &Point| {
        !after_played.is_empty(stone)
            && after_played.in_atari(stone)
            && played != board.last_liberty(stone).into()
            && (!after_better.in_atari(stone) || reply == after_played.last_liberty(stone).into())
    };
    let is_missed = |&stone: &Point| after_better.is_empty(stone) && !after_played.is_empty(stone);
    let fills_eye =
        |point| board.around(point).is_eye_of(color) && board.neighbors_in_atari(point, color).count() == 0;
    let is_open = |point| Count::new(board, &PointSet::default(), before.komi).owner[point].is_none();
    let causes = [
        in_atari(before, color).into_iter().find(is_left).map(Cause::LeftInAtari),
        in_atari(before, !color).into_iter().find(is_missed).map(Cause::MissedCapture),
        played.point().filter(|&point| board.is_self_atari(color, point)).map(|_| Cause::SelfAtari),
        played.point().filter(|&point| fills_eye(point)).map(|_| Cause::FilledEye),
        better.point().filter(|&point| played == Move::Pass && is_open(point)).map(|_| Cause::PassedEarly),
    ];
    causes.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::diagram::{board, point};
    use crate::rules::{Game, Komi};

    #[test]
    fn each_cause_is_named_only_where_it_holds() {
        let board = board(
            ". X . . . O .
             X X . . O X .
             . . . . . O .
             . . . . . . .
             . X . . . . .
             X O . . . . O
             . X . . . O .",
        );
        let position = Game::from_board(board.clone(), Komi::STANDARD).position(Color::Black);
        let causes = |moves: [&str; 3]| {
            let [played, better, reply] = moves.map(|name| board.size().parse_move(name).unwrap());
            find(&position, played, better, reply)
        };
        assert_eq!(causes(["D4", "G6", "D3"]), [Cause::LeftInAtari(point(&board, "F6"))]);
        assert_eq!(causes(["D4", "D3", "G6"]), [Cause::LeftInAtari(point(&board, "F6"))]);
        assert_eq!(causes(["D4", "C2", "D3"]), [Cause::MissedCapture(point(&board, "B2"))]);
        assert_eq!(causes(["G7", "D4", "D3"]), [Cause::SelfAtari]);
        assert_eq!(causes(["A7", "D4", "D3"]), [Cause::FilledEye]);
        assert_eq!(causes(["pass", "D4", "D3"]), [Cause::PassedEarly]);
        assert_eq!(causes(["E4", "D4", "D3"]), []);
    }
}
