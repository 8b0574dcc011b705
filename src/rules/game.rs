//! A game: a set-up position and the moves after it, with superko and unlimited undo.

use super::{Board, ByColor, Color, History, Komi, Move, Point, PointMap, Position, Size, position};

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

/// Which moves to accept from others. tengen's own moves always follow `Chinese`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruleset {
    /// Positional superko.
    Chinese,
    /// Simple ko.
    Japanese,
    /// Situational superko.
    Aga,
    /// Situational superko, and suicide of several stones.
    NewZealand,
    /// For game records: any repetition, and suicide of several stones.
    Any,
}

#[derive(Clone)]
struct Turn {
    color: Color,
    mv: Move,
    hash_before: u64,
    /// The lengths of `Game::history` and `Game::removed` before the turn.
    history_len: u32,
    removed_len: u32,
}

#[derive(Clone)]
pub struct Game {
    pub komi: Komi,
    /// How many of the set-up stones were placed as a handicap.
    pub handicap: u16,
    to_move: Color,
    setup: Vec<(Color, Point)>,
    board: Board,
    history: History,
    turns: Vec<Turn>,
    removed: Vec<(Color, Point)>,
}

impl Game {
    pub fn new(size: Size, komi: Komi) -> Self {
        Self::from_board(Board::new(size), komi)
    }

    /// Starts from a set-up position, with Black to move.
    pub fn from_board(board: Board, komi: Komi) -> Self {
        Self {
            komi,
            handicap: 0,
            to_move: Color::Black,
            setup: board.size().points().filter_map(|point| Some((board.stone(point)?, point))).collect(),
            history: History::new(board.hash()),
            board,
            turns: Vec::new(),
            removed: Vec::new(),
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn size(&self) -> Size {
        self.board.size()
    }

    pub fn setup(&self) -> &[(Color, Point)] {
        &self.setup
    }

    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (Color, Move)> + ExactSizeIterator {
        self.turns.iter().map(|turn| (turn.color, turn.mv))
    }

    pub fn last_move(&self) -> Option<(Color, Move)> {
        self.moves().next_back()
    }

    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// Either side may play at any time; this only says who is expected to.
    pub fn set_to_move(&mut self, color: Color) {
        self.to_move = color;
    }

    /// The number of passes since the last stone.
    pub fn passes(&self) -> usize {
        self.moves().rev().take_while(|&(_, mv)| mv == Move::Pass).count()
    }

    /// How many opposing stones have left the board, for each side.
    pub fn prisoners(&self) -> ByColor<usize> {
        ByColor::from_fn(|captor| self.removed.iter().filter(|(color, _)| *color != captor).count())
    }

    pub fn check(&self, color: Color, mv: Move) -> Result<(), Illegal> {
        mv.point().map_or(Ok(()), |point| position::check(&self.board, &self.history, color, point))
    }

    pub fn check_under(&self, rules: Ruleset, color: Color, mv: Move) -> Result<(), Illegal> {
        let (Err(reason), Move::Play(point)) = (self.check(color, mv), mv) else { return Ok(()) };
        let hash = match reason {
            Illegal::Superko => self.board.hash_after(color, point),
            Illegal::Suicide
                if matches!(rules, Ruleset::NewZealand | Ruleset::Any)
                    && self.board.chain_len_after(color, point) > 1 =>
            {
                let mut board = self.board.clone();
                board.play_unchecked(color, mv);
                board.remove_chain(color, point);
                board.hash()
            }
            _ => return Err(reason),
        };
        let faced_by_opponent = |turn: &Turn| turn.color != color && turn.hash_before == hash;
        let repeats = match rules {
            Ruleset::Chinese => true,
            Ruleset::Japanese => self.turns.last().is_some_and(faced_by_opponent),
            Ruleset::Aga | Ruleset::NewZealand => self.turns.iter().any(faced_by_opponent),
            Ruleset::Any => false,
        };
        if repeats { Err(Illegal::Superko) } else { Ok(()) }
    }

    pub fn play(&mut self, color: Color, mv: Move) -> Result<(), Illegal> {
        self.play_under(Ruleset::Chinese, color, mv)
    }

    pub fn play_under(&mut self, rules: Ruleset, color: Color, mv: Move) -> Result<(), Illegal> {
        self.check_under(rules, color, mv)?;
        let (history_len, removed_len) = (self.history.len() as u32, self.removed.len() as u32);
        self.turns.push(Turn { color, mv, hash_before: self.board.hash(), history_len, removed_len });
        self.to_move = !color;
        let Move::Play(point) = mv else {
            self.board.play_unchecked(color, mv);
            return Ok(());
        };
        for &head in self.board.victims(color, point).iter() {
            self.removed.extend(self.board.chain(head).map(|stone| (!color, stone)));
        }
        self.board.play_unchecked(color, mv);
        if self.board.sums(point).is_empty() {
            self.removed.extend(self.board.chain(point).map(|stone| (color, stone)));
            self.board.remove_chain(color, point);
        }
        self.history.push(self.board.hash());
        Ok(())
    }

    /// Takes back the last move and returns it. Set-up stones stay.
    pub fn undo(&mut self) -> Option<(Color, Move)> {
        let turn = self.turns.pop()?;
        self.to_move = turn.color;
        self.history.truncate(turn.history_len as usize);
        if let Move::Play(played) = turn.mv {
            let mut stones = PointMap::new(None);
            for (color, point) in self.removed.drain(turn.removed_len as usize..) {
                stones[point] = Some(color);
            }
            let before = |point| stones[point].or(self.board.stone(point)).filter(|_| point != played);
            self.board = Board::with_stones(self.size(), before).expect("this position stood on the board");
        }
        Some((turn.color, turn.mv))
    }

    /// The game as it stands, for `to_move` to play. It depends on the moves alone, not on any that
    /// were taken back.
    pub fn position(&self, to_move: Color) -> Position {
        let mut recent = [None; 3];
        let mut mover = to_move;
        for (slot, (color, mv)) in recent.iter_mut().zip(self.moves().rev()) {
            mover = !mover;
            if color != mover {
                break;
            }
            *slot = Some(mv);
        }
        let board =
            Board::with_stones(self.size(), |point| self.board.stone(point)).expect("it is on the board");
        Position { board, history: self.history.clone(), to_move, komi: self.komi, recent }
    }
}
