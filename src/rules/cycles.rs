//! How play ends where the ko rule would let it go round for ever.
//!
//! These are KataGo's rules. A cycle of stones alone, such as a triple ko, ends the game without a result. A cycle
//! with a pass in it gains nothing, so it ends play as two passes do.

use super::{Ko, Move, Turn};

impl Ko {
    pub fn allows_cycles(self) -> bool {
        matches!(self, Self::Simple | Self::Free)
    }
}

/// Whether the last of `turns` is a stone after which the board, with this `hash`, stands for the third time
/// with the same side to move. Positions from before the latest pass do not count.
pub fn is_third_occurrence(turns: &[Turn], hash: u64) -> bool {
    let Some(last) = turns.last() else { return false };
    let since_a_pass = turns.iter().rev().take_while(|turn| turn.mv != Move::Pass);
    since_a_pass.filter(|turn| turn.color != last.color && turn.hash_before == hash).nth(1).is_some()
}

/// If the last of `turns` is a pass, the move that followed each earlier pass of that side on the same board.
pub fn answers_to_the_same_pass(turns: &[Turn]) -> impl Iterator<Item = &Turn> {
    let pass = turns.last().filter(|last| last.mv == Move::Pass);
    pass.into_iter().flat_map(|pass| {
        let is_same =
            |turn: &Turn| (turn.mv, turn.color, turn.hash_before) == (pass.mv, pass.color, pass.hash_before);
        turns.windows(2).filter(move |pair| is_same(&pair[0])).map(|pair| &pair[1])
    })
}
