//! Looks for the good moves that were hard to find: the network would not have played them at first sight, and
//! a search that may not play them comes out clearly worse.

use super::appraiser::Look;
use super::evidence::Evidence;
use super::findings::{Find, Turn};
use super::grade::Grade;
use crate::rules::{Color, Move};

/// Every other move must be this many points worse.
const LEAST_MARGIN: f32 = 2.0;
/// In wilder positions, a move that surprises the network more often shows its blind spot than the player's skill.
const LEAST_RELIABILITY: f32 = 0.6;
/// So many moves are put to the test, and so many of them are shown.
const MOST_TESTED: usize = 6;
const MOST_SHOWN: usize = 3;

/// Anyone sees a capture, or the way out of an atari.
fn is_hard(evidence: &Evidence, turn: &Turn) -> bool {
    let board = &evidence.positions[turn.look].board;
    let is_quiet =
        |point| Color::BOTH.into_iter().all(|color| board.neighbors_in_atari(point, color).count() == 0);
    turn.played.point().is_some_and(is_quiet)
        && evidence.is_comparable(turn.look)
        && evidence.estimate(turn).reliability >= LEAST_RELIABILITY
        && !evidence.looks[turn.look].obvious_moves.contains(&turn.played)
}

/// The find, if a turn holds up against another move that leads to `lead` for its player.
fn compare(evidence: &Evidence, index: usize, turn: &Turn, (next_best, lead): (Move, f32)) -> Option<Find> {
    let margin = evidence.looks[turn.look + 1].value.lead_of(turn.color) - lead;
    let stands_out = margin >= LEAST_MARGIN && next_best != turn.played;
    (turn.grade() == Grade::Excellent && stands_out).then_some(Find { index, next_best, margin })
}

fn best(finds: impl Iterator<Item = Find>, most: usize) -> Vec<Find> {
    let mut finds: Vec<Find> = finds.collect();
    finds.sort_by(|a, b| b.margin.total_cmp(&a.margin));
    finds.truncate(most);
    finds.sort_by_key(|find| find.index);
    finds
}

/// The turns of one player, or of both, that are worth the test.
pub fn nominees(evidence: &Evidence, turns: &[Turn], color: Option<Color>) -> Vec<usize> {
    let nominee = |(index, turn): (usize, &Turn)| {
        let rival = evidence.looks[turn.look].best_but(turn.played, turn.color);
        // A search that has tried nothing else knows of no rival, and the move may well be the only one.
        let untested = Find { index, next_best: Move::Pass, margin: 0.0 };
        let find =
            rival.map_or(turn.is_best.then_some(untested), |rival| compare(evidence, index, turn, rival))?;
        (color.is_none_or(|color| color == turn.color) && is_hard(evidence, turn)).then_some(find)
    };
    best(turns.iter().enumerate().filter_map(nominee), MOST_TESTED).iter().map(|find| find.index).collect()
}

/// `tests` has the index of each nominee, and the search of its position in which it was banned.
pub fn confirmed(evidence: &Evidence, turns: &[Turn], tests: &[(usize, Look)]) -> Vec<Find> {
    let find = |(index, test): &(usize, Look)| {
        let turn = &turns[*index];
        let find = compare(evidence, *index, turn, (test.line[0], test.value.lead_of(turn.color)));
        find.filter(|_| is_hard(evidence, turn))
    };
    best(tests.iter().filter_map(find), MOST_SHOWN)
}
