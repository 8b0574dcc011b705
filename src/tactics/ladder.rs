//! Reads ladders: chases in which every move of the attacker is an atari.
//!
//! A chain that can take one of its attackers counts as free, and so does one whose chase outlasts
//! the budget.

use crate::rules::{Board, Cell, Color, Point};

/// Ataris tried in one reading: enough to cross a 19x19 board, and a bound on the stack.
const BUDGET: u32 = 60;

/// Whether a chain in atari is lost although its owner moves first.
pub fn is_caught(board: &Board, stone: Point) -> bool {
    let Some(owner) = board.stone(stone) else { return false };
    verdict_at_a_glance(board, owner, stone)
        .unwrap_or_else(|| flees_in_vain(&mut board.clone(), owner, stone, &mut { BUDGET }))
}

/// Whether the atari at `atari` catches a chain whose other liberty is `exit`.
pub fn catches(board: &Board, stone: Point, atari: Point, exit: Point) -> bool {
    board.stone(stone).is_some_and(|owner| chases(board, owner, stone, [atari, exit], &mut { BUDGET }))
}

fn verdict_at_a_glance(board: &Board, owner: Color, stone: Point) -> Option<bool> {
    if board.counter_captures::<2>(stone).iter().any(|&point| point != board.ko()) {
        return Some(false);
    }
    match board.liberties_after::<3>(owner, board.last_liberty(stone)).len() {
        0 | 1 => Some(true),
        2 => None,
        _ => Some(false),
    }
}

fn flees_in_vain(board: &mut Board, owner: Color, stone: Point, budget: &mut u32) -> bool {
    board.play_unchecked(owner, board.last_liberty(stone).into());
    board.two_liberties(stone).is_some_and(|[a, b]| {
        chases(board, owner, stone, [a, b], budget) || chases(board, owner, stone, [b, a], budget)
    })
}

fn chases(board: &Board, owner: Color, stone: Point, [atari, exit]: [Point; 2], budget: &mut u32) -> bool {
    let room_at_exit =
        board.around(exit).neighbors(Cell::Empty) - u32::from(exit.neighbors().contains(&atari));
    if *budget == 0 || room_at_exit >= 3 || board.is_suicide(!owner, atari) {
        return false;
    }
    *budget -= 1;
    let mut board = board.clone();
    board.play_unchecked(!owner, atari.into());
    board.in_atari(stone)
        && verdict_at_a_glance(&board, owner, stone)
            .unwrap_or_else(|| flees_in_vain(&mut board, owner, stone, budget))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::diagram::{board, point};

    #[test]
    fn a_ladder_works_until_a_stone_breaks_it() {
        let open = board(
            ". . . . . . .
             . . X . . . .
             . X O X . . .
             . X . . . . .
             . . . . . . .
             . . . . . . .
             . . . . . . .",
        );
        let stone = point(&open, "C5");
        assert!(is_caught(&open, stone));
        let mut broken = open.clone();
        broken.play_unchecked(Color::White, point(&open, "F2").into());
        assert!(!is_caught(&broken, stone));
    }
}
