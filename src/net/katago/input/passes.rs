//! When play ends by KataGo's rules, which decides how much of the history its networks see.

use crate::rules::{Color, Move, Position, Turn, is_third_occurrence};

pub struct Passes<'a> {
    /// The latest moves, as far back as the colours alternate. KataGo forgets those before.
    turns: &'a [Turn],
    /// How many of the `turns` do not count toward the end of play, as the last of them has taken the button.
    until_button: usize,
    to_move: Color,
    hash: u64,
    /// Without superko, play also ends where it would otherwise go round for ever.
    ends_cycles: bool,
}

impl<'a> Passes<'a> {
    pub fn new(position: &'a Position) -> Self {
        let (all, to_move) = (position.log.turns(), position.to_move);
        let movers = [!to_move, to_move].into_iter().cycle();
        let in_turn = all.iter().rev().zip(movers).take_while(|(turn, mover)| turn.color == *mover).count();
        let ends_cycles = position.rules.ko.allows_cycles();
        let until_button = in_turn.saturating_sub(position.log.turns_since_button(position.rules).len());
        Self {
            turns: &all[all.len() - in_turn..],
            until_button,
            to_move,
            hash: position.board.hash(),
            ends_cycles,
        }
    }

    /// Whether a pass would end the game or, under territory rules, its main phase.
    pub fn would_end_play(&self) -> bool {
        self.pass_ends_play(&self.turns[self.until_button..], self.to_move, self.hash)
    }

    /// Whether a pass would be the second in a row, and end play for no other reason.
    pub fn would_end_by_agreement(&self) -> bool {
        let turns = &self.turns[self.until_button..];
        turns.iter().rev().take_while(|turn| turn.mv == Move::Pass).count() == 1
            && !self.repeats_a_pass(turns, self.to_move, self.hash)
    }

    /// Up to `most` of the latest moves, the oldest first. If play went on after it had ended, they start
    /// with the move that ended it.
    pub fn latest_moves(&self, most: usize) -> &'a [Turn] {
        let oldest = self.turns.len().saturating_sub(most);
        let last_end = (oldest..self.turns.len()).rfind(|&index| self.ended_play(index));
        &self.turns[last_end.unwrap_or(oldest)..]
    }

    fn ended_play(&self, index: usize) -> bool {
        let (before, Turn { color, mv, hash_before, .. }) = (&self.turns[..index], self.turns[index]);
        if mv == Move::Pass {
            return self.pass_ends_play(&before[self.until_button.min(index)..], color, hash_before);
        }
        // A position that comes up for the third time since the last pass ends the game without a result.
        let hash = self.turns.get(index + 1).map_or(self.hash, |next| next.hash_before);
        self.ends_cycles && is_third_occurrence(&self.turns[..=index], hash)
    }

    fn pass_ends_play(&self, before: &[Turn], color: Color, hash: u64) -> bool {
        before.last().is_some_and(|turn| turn.mv == Move::Pass) || self.repeats_a_pass(before, color, hash)
    }

    /// Whether `color` has passed on this board before, where that ends play.
    fn repeats_a_pass(&self, before: &[Turn], color: Color, hash: u64) -> bool {
        self.ends_cycles
            && before.iter().any(|turn| (turn.mv, turn.color, turn.hash_before) == (Move::Pass, color, hash))
    }
}
