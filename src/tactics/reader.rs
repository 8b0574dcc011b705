//! The one search behind every question of the form "can these stones be captured?".
//!
//! The attacker needs one move that works, and the defender one that escapes. A [`Style`] says which
//! moves are worth trying and when a position is decided. The search does not recurse and keeps its
//! boards on the heap, so a line may be equally long on every thread.

use std::cell::RefCell;

use crate::rules::{Board, Color, Move};

/// Where the search stands in a line.
#[derive(Clone, Copy)]
pub struct Turn {
    pub mover: Color,
    /// Whether the mover is the attacker.
    pub attacks: bool,
    /// The number of moves played since the start of the reading.
    pub depth: u16,
    /// How many more moves the attacker may make that are not ataris. A ladder has none.
    pub quiet_moves: u8,
}

impl Turn {
    /// The start of a ladder.
    pub fn first(mover: Color, attacks: bool) -> Self {
        Self { mover, attacks, depth: 0, quiet_moves: 0 }
    }
}

/// A move to try.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub mv: Move,
    /// Whether it uses up one of the attacker's quiet moves.
    pub is_quiet: bool,
}

impl<T: Into<Move>> From<T> for Attempt {
    fn from(mv: T) -> Self {
        Self { mv: mv.into(), is_quiet: false }
    }
}

/// A way of reading. It must bound the length of a line and the size of the search itself.
pub trait Style {
    /// Returns whether the stones are captured, if that is clear without a move. Otherwise it adds the
    /// moves to try to `attempts`, the best first.
    fn examine(&mut self, board: &Board, turn: Turn, attempts: &mut Vec<Attempt>) -> Option<bool>;

    /// Asked just before a move is played. It must refuse an occupied point and a suicide.
    fn admits(&mut self, board: &Board, turn: Turn, mv: Move) -> bool;
}

/// A position in the current line that still has moves to try.
struct Branch {
    turn: Turn,
    /// Its moves start at this index of `Stacks::attempts`, and end where the next branch's start.
    first: usize,
    next: usize,
}

/// The memory of a reading. Each thread keeps its own, so that later readings allocate nothing.
#[derive(Default)]
struct Stacks {
    /// The board of each branch, and then spare ones.
    boards: Vec<Board>,
    branches: Vec<Branch>,
    attempts: Vec<Attempt>,
}

thread_local! {
    static STACKS: RefCell<Stacks> = RefCell::default();
}

/// Whether the attacker captures the stones that `style` watches, with best play by both sides.
pub fn is_captured(style: &mut impl Style, board: &Board, turn: Turn) -> bool {
    STACKS.with_borrow_mut(|stacks| {
        stacks.attempts.clear();
        style.examine(board, turn, &mut stacks.attempts).unwrap_or_else(|| stacks.search(style, board, turn))
    })
}

impl Stacks {
    /// Tries the moves that were listed for the `root`.
    fn search(&mut self, style: &mut impl Style, root: &Board, turn: Turn) -> bool {
        self.branches.clear();
        self.branches.push(Branch { turn, first: 0, next: 0 });
        match self.boards.first_mut() {
            Some(board) => board.copy_from(root),
            None => self.boards.extend_from_slice(std::slice::from_ref(root)),
        }
        loop {
            let Some(is_captured) = self.try_next_move(style) else { continue };
            // A side that has found what it wants need not try its other moves.
            while let Some(branch) = self.branches.pop_if(|branch| branch.turn.attacks == is_captured) {
                self.attempts.truncate(branch.first);
            }
            if self.branches.is_empty() {
                return is_captured;
            }
        }
    }

    /// Takes one step from the deepest branch. If that ends a line, it returns whether the stones are
    /// captured there.
    fn try_next_move(&mut self, style: &mut impl Style) -> Option<bool> {
        let level = self.branches.len() - 1;
        let Branch { turn, first, next } = self.branches[level];
        let admitted = (next..self.attempts.len())
            .find(|&at| style.admits(&self.boards[level], turn, self.attempts[at].mv));
        let attempt = admitted.map(|at| self.attempts[at]);
        match admitted.filter(|at| at + 1 < self.attempts.len()) {
            Some(at) => {
                self.branches[level].next = at + 1;
                self.copy_board(level);
            }
            // The last move decides the branch, so it takes the branch's place and its board. A plain
            // ladder is therefore read on a single board.
            None => {
                self.branches.pop();
                self.attempts.truncate(first);
            }
        }
        let Some(Attempt { mv, is_quiet }) = attempt else { return Some(!turn.attacks) };

        let board = &mut self.boards[self.branches.len()];
        board.play_unchecked(turn.mover, mv);
        let turn = Turn {
            mover: !turn.mover,
            attacks: !turn.attacks,
            depth: turn.depth + 1,
            quiet_moves: turn.quiet_moves - u8::from(is_quiet),
        };
        let first = self.attempts.len();
        let verdict = style.examine(board, turn, &mut self.attempts);
        match verdict {
            Some(_) => self.attempts.truncate(first),
            None => self.branches.push(Branch { turn, first, next: first }),
        }
        verdict
    }

    /// Copies the board of one level to the next.
    fn copy_board(&mut self, level: usize) {
        if self.boards.len() == level + 1 {
            self.boards.extend_from_within(level..);
        } else {
            let (upper, lower) = self.boards.split_at_mut(level + 1);
            lower[0].copy_from(&upper[level]);
        }
    }
}
