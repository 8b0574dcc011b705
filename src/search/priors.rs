//! Corrects an evaluator's priors where it is known to be blind: in long ladders and in cycles.

use crate::eval::Priors;
use crate::rules::{Move, Point, Position};
use crate::tactics::ladder;

/// A smaller chain may be running as a sacrifice.
const FEWEST_STONES: usize = 3;
/// Caps the prior of a move that runs in a lost ladder. The cap is this number divided by the size of the chain.
const FLIGHT: f32 = 0.05;
/// The least prior of a move that goes on round a cycle.
const REPETITION: f32 = 0.3;

/// Gives one move this prior, and scales the others so that the sum stays 1.
fn set(priors: &mut Priors, chosen: Move, new: f32) {
    let others = sum_of_others(priors, chosen);
    for (mv, prior) in priors.iter_mut().filter(|_| others > 0.0) {
        *prior = if *mv == chosen { new } else { *prior / others * (1.0 - new) };
    }
}

fn sum_of_others(priors: &Priors, chosen: Move) -> f32 {
    priors.iter().filter(|&&(mv, _)| mv != chosen).map(|&(_, prior)| prior).sum()
}

/// Raises the prior of each move that brings back an earlier board, where no superko forbids that. Such a move may
/// void a lost game, and yet look absurd to a network, as the sacrifice in an eternal life does.
pub fn encourage_cycles(position: &Position, priors: &mut Priors) {
    if !position.rules.ko.allows_cycles() {
        return;
    }
    for index in 0..priors.len() {
        let (mv, prior) = priors[index];
        let repeats = |point| !position.is_always_legal(point) && position.is_placeable(point);
        if prior < REPETITION && mv.point().is_some_and(repeats) {
            set(priors, mv, REPETITION);
        }
    }
}

/// Cuts the prior of each move that runs on in a lost ladder. During a ko it is left alone,
/// because it makes a good threat.
pub fn discourage_flights(position: &Position, priors: &mut Priors) {
    let board = &position.board;
    if board.ko() != Point::NOWHERE {
        return;
    }
    let is_fleeing = |&head: &Point| {
        board.stone(head) == Some(position.to_move)
            && board.in_atari(head)
            && board.chain_len(head) >= FEWEST_STONES
            && board.liberties_after::<3>(position.to_move, board.last_liberty(head)).len() == 2
    };
    for head in board.heads().filter(is_fleeing).filter(|&head| ladder::is_caught(board, head)) {
        let (flight, most) = (Move::Play(board.last_liberty(head)), FLIGHT / board.chain_len(head) as f32);
        if sum_of_others(priors, flight) < 1.0 - most {
            set(priors, flight, most);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Color, diagram};

    /// What is left of a prior of 0.9 for White's flight.
    fn flight(third_row: &str) -> f32 {
        let game = diagram::game(&format!(
            ". . X . . . .
             . X O X . . .
             . X O O X . .
             . . X . . . .
             {third_row}
             . . . . . . .
             . . . . . . ."
        ));
        let mut priors = vec![(diagram::point(game.board(), "D4").into(), 0.9), (Move::Pass, 0.1)];
        discourage_flights(&game.position(Color::White), &mut priors);
        assert!((priors[0].1 + priors[1].1 - 1.0).abs() < 1e-6);
        priors[0].1
    }

    #[test]
    fn a_flight_is_discouraged_unless_a_stone_breaks_the_ladder() {
        assert!(flight(". . . . . . .") < 0.02);
        assert_eq!(flight(". . . . . O ."), 0.9);
    }
}
