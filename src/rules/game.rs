//! A game: a set-up position and the moves after it, under a rule set, with unlimited undo.

use super::{
    Board, ByColor, Color, History, Ko, Komi, Move, Point, PointMap, Position, Rules, Size, Suicide, position,
};

/// A handicap that nobody declared must be followed by this many moves in turn, if by any.
const PROOF_OF_A_GAME: usize = 20;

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
    pub rules: Rules,
    /// What a handicap command or a record has declared. See [`Game::handicap_stones`].
    pub handicap: u16,
    /// The prisoners that each side took before the set-up position, where a record has moves before it.
    pub earlier_prisoners: ByColor<usize>,
    to_move: Color,
    setup: Vec<(Color, Point)>,
    /// On the heap, because whatever holds a game would otherwise take 10 KiB more of the stack.
    board: Box<Board>,
    history: History,
    turns: Vec<Turn>,
    removed: Vec<(Color, Point)>,
}

impl Game {
    pub fn new(size: Size, komi: Komi) -> Self {
        Self::from_board(Board::new(size), komi)
    }

    /// Starts from a set-up position, with Black to move, under Chinese rules.
    pub fn from_board(board: Board, komi: Komi) -> Self {
        Self {
            komi,
            rules: Rules::CHINESE,
            handicap: 0,
            earlier_prisoners: ByColor::default(),
            to_move: Color::Black,
            setup: board.size().points().filter_map(|point| Some((board.stone(point)?, point))).collect(),
            history: History::new(board.hash()),
            board: Box::new(board),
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

    /// Whether both games have the same set-up position.
    pub fn starts_like(&self, other: &Self) -> bool {
        (self.size(), &self.setup, self.earlier_prisoners)
            == (other.size(), &other.setup, other.earlier_prisoners)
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
        let taken = |captor| self.removed.iter().filter(|(color, _)| *color != captor).count();
        ByColor::from_fn(|captor| self.earlier_prisoners[captor] + taken(captor))
    }

    /// The stones that Black was given: those declared, or else the ones that it played in a row at
    /// the start. A host that goes on with several white stones is setting up a position instead.
    pub fn handicap_stones(&self) -> u16 {
        let is_stone_of = |color| move |&(mover, mv): &(Color, Move)| mover == color && mv != Move::Pass;
        let run = self.moves().take_while(is_stone_of(Color::Black)).count();
        let rest = || self.moves().skip(run);
        let in_turn = || {
            let mut pairs = rest().zip(rest().skip(1)).take(PROOF_OF_A_GAME);
            pairs.all(|(first, second)| first.0 != second.0 || second.1 == Move::Pass)
        };
        if rest().take_while(is_stone_of(Color::White)).nth(1).is_some() {
            0
        } else if self.handicap == 0 && self.setup.is_empty() && run >= 2 && in_turn() {
            run as u16
        } else {
            self.handicap
        }
    }

    /// The points that White gets for the handicap.
    pub fn compensation(&self) -> u16 {
        self.rules.compensation.points(self.handicap_stones())
    }

    pub fn check(&self, color: Color, mv: Move) -> Result<(), Illegal> {
        self.check_under(self.rules, color, mv)
    }

    pub fn check_under(&self, rules: Rules, color: Color, mv: Move) -> Result<(), Illegal> {
        let Move::Play(point) = mv else { return Ok(()) };
        let Err(reason) = position::check(&self.board, &self.history, color, point) else { return Ok(()) };
        let may_die = || match rules.suicide {
            Suicide::Never => false,
            Suicide::SeveralStones => self.board.chain_len_after(color, point) > 1,
            Suicide::Always => true,
        };
        let hash = match reason {
            Illegal::Superko => self.board.hash_after(color, point),
            Illegal::Suicide if may_die() => {
                let mut board = self.board.clone();
                board.play_unchecked(color, mv);
                board.remove_chain(color, point);
                board.hash()
            }
            _ => return Err(reason),
        };
        let faced_by_opponent = |turn: &Turn| turn.color != color && turn.hash_before == hash;
        let repeats = match rules.ko {
            Ko::Positional => self.history.contains(hash),
            Ko::Situational => self.turns.iter().any(faced_by_opponent),
            Ko::Simple => self.turns.last().is_some_and(faced_by_opponent),
            Ko::Free => false,
        };
        if repeats { Err(Illegal::Superko) } else { Ok(()) }
    }

    pub fn play(&mut self, color: Color, mv: Move) -> Result<(), Illegal> {
        self.play_under(self.rules, color, mv)
    }

    pub fn play_under(&mut self, rules: Rules, color: Color, mv: Move) -> Result<(), Illegal> {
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

    /// The game as it stood after its first `moves` moves.
    pub fn after(&self, moves: usize) -> Self {
        let mut game = self.clone();
        (moves..self.moves().len()).for_each(|_| _ = game.undo());
        game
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
            *self.board = Board::with_stones(self.size(), before).expect("this position stood on the board");
        }
        Some((turn.color, turn.mv))
    }

    /// Where `color` has just lost a single stone, to a single stone that it could take back.
    fn ko_for(&self, color: Color) -> Option<Point> {
        let turn = self.turns.last().filter(|turn| turn.color != color)?;
        let (played, &[(owner, taken)]) = (turn.mv.point()?, &self.removed[turn.removed_len as usize..])
        else {
            return None;
        };
        (owner == color && self.board.chain_len(played) == 1 && self.board.in_atari(played)).then_some(taken)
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
        let mut board =
            Board::with_stones(self.size(), |point| self.board.stone(point)).expect("it is on the board");
        board.set_ko(self.ko_for(to_move).unwrap_or(Point::NOWHERE));
        let prisoners = self.prisoners();
        let placed = board.stone_balance() + prisoners[Color::White] as i32 - prisoners[Color::Black] as i32;
        let (komi, counting) = (self.komi.plus(self.compensation().into()), self.rules.counting);
        let mut position = Position {
            board: Box::new(board),
            history: self.history.clone(),
            to_move,
            komi,
            counting,
            recent,
        };
        position.charge_for_stones(placed);
        position
    }
}
