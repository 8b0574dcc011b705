//! The moves that led to a board, with what it takes to go back through them.

use super::{Board, Color, History, Ko, Move, Point, Rules, Suicide, mix};

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("occupied")]
    Occupied,
    /// The stone would have no liberty.
    #[error("suicide")]
    Suicide,
    /// The position would repeat.
    #[error("superko")]
    Superko,
}

/// Whether `color` may play on `point` without a suicide or any repetition. Every rule set allows such a move.
pub(super) fn check_strictly(
    board: &Board,
    history: &History,
    color: Color,
    point: Point,
) -> Result<(), Illegal> {
    if !board.is_empty(point) {
        Err(Illegal::Occupied)
    } else if board.is_suicide(color, point) {
        Err(Illegal::Suicide)
    } else if history.contains(board.hash_after(color, point)) {
        Err(Illegal::Superko)
    } else {
        Ok(())
    }
}

/// One move of the log.
#[derive(Clone, Copy)]
pub struct Turn {
    pub color: Color,
    pub mv: Move,
    /// The hash of the board on which the move was played.
    pub hash_before: u64,
    /// How many entries the history and the list of removed stones had before the move.
    history_len: u32,
    removed_len: u32,
}

/// A log belongs to one board and one [`History`]. Its methods take both, and keep all three in step.
#[derive(Clone, Default)]
pub struct MoveLog {
    turns: Vec<Turn>,
    /// Every stone that has left the board, with its owner, in the order of the moves.
    removed: Vec<(Color, Point)>,
}

impl MoveLog {
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The index of the pass that has taken the button, if the rules have one.
    pub fn button_pass(&self, rules: Rules) -> Option<usize> {
        rules.button.then(|| self.turns.iter().position(|turn| turn.mv == Move::Pass))?
    }

    /// The moves since the button was taken, or else all. Taking it starts the game anew as far as repetitions
    /// and passes go, because no earlier position can come back with the button in it.
    pub fn turns_since_button(&self, rules: Rules) -> &[Turn] {
        &self.turns[self.button_pass(rules).map_or(0, |index| index + 1)..]
    }

    /// How many of `color`'s stones have left the board.
    pub(super) fn stones_lost(&self, color: Color) -> usize {
        self.removed.iter().filter(|(owner, _)| *owner == color).count()
    }

    /// How many opposing stones the last move has captured.
    pub(super) fn last_captures(&self) -> usize {
        let Some(last) = self.turns.last() else { return 0 };
        self.removed[last.removed_len as usize..].iter().filter(|(owner, _)| *owner != last.color).count()
    }

    /// Whether the last move has left a board that had not stood before.
    pub(super) fn ends_in_a_new_board(&self, history: &History) -> bool {
        self.turns.last().is_none_or(|last| (last.history_len as usize) < history.len())
    }

    /// A hash of the boards in the latest run of captures, or 0 if there is none. Three stones in a row that
    /// capture nothing end a run. Multiple kos, eternal life and sending two to return one are all such runs.
    pub(super) fn key_of_latest_captures(&self) -> u64 {
        let (mut key, mut boards, mut quiet_stones, mut removed) = (0, 0, 0, self.removed.len() as u32);
        for turn in self.turns.iter().rev() {
            boards = mix(boards ^ turn.hash_before);
            if std::mem::replace(&mut removed, turn.removed_len) > turn.removed_len {
                (key, quiet_stones) = (boards, 0);
            } else if turn.mv != Move::Pass {
                quiet_stones += 1;
            }
            if quiet_stones == 3 {
                break;
            }
        }
        key
    }

    /// Whether `rules` let `color` play on `point`.
    #[inline]
    pub(super) fn check(
        &self,
        board: &Board,
        history: &History,
        rules: &Rules,
        color: Color,
        point: Point,
    ) -> Result<(), Illegal> {
        check_strictly(board, history, color, point)
            .or_else(|reason| self.check_exception(board, rules, color, point, reason))
    }

    /// Whether `rules` allow a stone that the strictest rules refuse for this `reason`.
    #[cold]
    fn check_exception(
        &self,
        board: &Board,
        rules: &Rules,
        color: Color,
        point: Point,
        reason: Illegal,
    ) -> Result<(), Illegal> {
        let may_die = || match rules.suicide {
            Suicide::Never => false,
            Suicide::SeveralStones => board.chain_len_after(color, point) > 1,
            Suicide::Always => true,
        };
        let hash = match reason {
            Illegal::Superko => board.hash_after(color, point),
            Illegal::Suicide if may_die() => board.hash_after_suicide(color, point),
            _ => return Err(reason),
        };
        let faced_by_opponent = |turn: &Turn| turn.color != color && turn.hash_before == hash;
        let turns = self.turns_since_button(*rules);
        let repeats = match rules.ko {
            Ko::Positional => hash == board.hash() || turns.iter().rev().any(|turn| turn.hash_before == hash),
            Ko::Situational => turns.iter().rev().any(faced_by_opponent),
            Ko::Simple => turns.last().is_some_and(faced_by_opponent),
            Ko::Free => false,
        };
        if repeats { Err(Illegal::Superko) } else { Ok(()) }
    }

    /// Plays a pass, or a stone on an empty point. A chain that is left without a liberty is removed.
    pub(super) fn play(&mut self, board: &mut Board, history: &mut History, color: Color, mv: Move) {
        let (history_len, removed_len) = (history.len() as u32, self.removed.len() as u32);
        self.turns.push(Turn { color, mv, hash_before: board.hash(), history_len, removed_len });
        let empties = board.empties().len();
        board.play_unchecked(color, mv);
        let Move::Play(point) = mv else { return };
        // The board lists the points of captured stones after those that were empty before.
        self.removed.extend(board.empties()[empties - 1..].iter().map(|&stone| (!color, stone)));
        if board.sums(point).is_empty() {
            self.removed.extend(board.chain(point).map(|stone| (color, stone)));
            board.remove_chain(color, point);
        }
        history.push(board.hash());
    }

    /// Forgets all but the first `len` moves. The caller restores the board.
    pub(super) fn truncate(&mut self, history: &mut History, len: usize) {
        if let Some(first) = self.turns.get(len) {
            history.truncate(first.history_len as usize);
            self.removed.truncate(first.removed_len as usize);
            self.turns.truncate(len);
        }
    }

    /// The board as `to_move` found it `age` moves before `now`, with the ko that it could not retake.
    /// It is set up afresh, so it does not depend on the order in which its stones were played.
    pub fn earlier_board(&self, now: &Board, age: usize, to_move: Color) -> Board {
        let (size, kept) = (now.size(), self.turns.len() - age);
        let mut stones = now.stone_map();
        let mut removed = &self.removed[..];
        for turn in self.turns[kept..].iter().rev() {
            let (earlier, by_this_move) = removed.split_at(turn.removed_len as usize);
            by_this_move.iter().for_each(|&(owner, point)| stones[point] = Some(owner));
            turn.mv.point().into_iter().for_each(|point| stones[point] = None);
            removed = earlier;
        }
        let mut board = Board::with_stones(size, |point| stones[point]).expect("it stood on the board");
        // There is a ko if a single stone has just taken a single stone, and could be taken back.
        if let Some(&Turn { color, mv: Move::Play(played), removed_len, .. }) = self.turns[..kept].last()
            && let [(owner, taken)] = removed[removed_len as usize..]
            && (color, owner) == (!to_move, to_move)
            && board.chain_len(played) == 1
            && board.in_atari(played)
        {
            board.set_ko(taken);
        }
        board
    }
}
