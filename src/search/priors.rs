//! Corrects an evaluator's priors where it is known to be blind: in ladders and in cycles.

use crate::eval::Priors;
use crate::rules::{Move, Point, Position};
use crate::tactics::{ladder, thorough_ladder};

/// A smaller chain may be running as a sacrifice.
const FEWEST_STONES: usize = 3;
/// Caps the prior of a move that runs in a lost ladder. The cap is this number divided by the size of the chain.
const FLIGHT: f32 = 0.05;
/// The least priors of the atari that starts a hidden ladder, and of each liberty of the chain that it would catch.
const CHASE: f32 = 0.4;
const GUARD: f32 = 0.05;
/// The least prior of a move that goes on round a cycle.
const REPETITION: f32 = 0.3;

/// Gives one move this prior, and scales the others so that the sum stays 1.
fn set(priors: &mut Priors, chosen: Move, new: f32) {
    let others = sum_of_others(priors, chosen);
    for (mv, prior) in priors.iter_mut().filter(|_| others > 0.0) {
        *prior = if *mv == chosen { new } else { *prior / others * (1.0 - new) };
    }
}

/// Gives a move at least this prior, if it is among the legal ones.
fn raise(priors: &mut Priors, chosen: Move, least: f32) {
    if priors.iter().any(|&(mv, prior)| mv == chosen && prior < least) {
        set(priors, chosen, least);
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

/// Points out the ladders in which the chain captures stones on its way, and is caught all the same. The input of
/// tengen's own networks shows no such ladder, so the search has to play it out to see that it works.
pub fn reveal_ladders(position: &Position, priors: &mut Priors) {
    let board = &position.board;
    for head in board.heads().filter(|&head| board.chain_len(head) > 1) {
        let Some(liberties) = board.two_liberties(head) else { continue };
        let atari = liberties.into_iter().find(|&atari| thorough_ladder::catches(board, head, atari));
        match atari.filter(|_| ladder::catching_ataris(board, head).next().is_none()) {
            Some(_) if board.stone(head) == Some(position.to_move) => {
                liberties.into_iter().for_each(|liberty| raise(priors, liberty.into(), GUARD));
            }
            Some(atari) => raise(priors, atari.into(), CHASE),
            None => {}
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
    fn a_snapback_is_shown_to_both_sides_and_a_plain_ladder_is_left_to_the_network() {
        let priors_of_c7_and_d7 = |top_row: &str, mover| {
            let rest = format!("X O O O X O .\nX X X X X O .\n{}", ". . . . . . .\n".repeat(4));
            let game = diagram::game(&format!("{top_row}\n{rest}"));
            let [c7, d7] = ["C7", "D7"].map(|name| diagram::point(game.board(), name).into());
            let mut priors = vec![(c7, 0.0), (d7, 0.0), (Move::Pass, 1.0)];
            reveal_ladders(&game.position(mover), &mut priors);
            [0, 1].map(|index| (100.0 * priors[index].1).round())
        };
        assert_eq!(priors_of_c7_and_d7("X O . . O O .", Color::Black), [0.0, 40.0]);
        assert_eq!(priors_of_c7_and_d7("X O . . O O .", Color::White), [5.0, 5.0]);
        assert_eq!(priors_of_c7_and_d7("X O . . X O .", Color::Black), [0.0, 0.0]);
    }

    #[test]
    fn a_flight_is_discouraged_unless_a_stone_breaks_the_ladder() {
        assert!(flight(". . . . . . .") < 0.02);
        assert_eq!(flight(". . . . . O ."), 0.9);
    }
}
