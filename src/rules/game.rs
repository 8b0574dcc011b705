//! A game: a set-up position and the moves after it, under a rule set, with unlimited undo.

use super::{
    Board, ByColor, Color, History, Illegal, Komi, Move, MoveLog, Point, Position, Rules, Size, cycles,
};

/// Opening black moves count as an undeclared handicap only if the colours alternate for this many moves
/// after them, or for all that there are.
const MOVES_IN_TURN: usize = 20;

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
    log: MoveLog,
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
            log: MoveLog::default(),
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
        self.log.turns().iter().map(|turn| (turn.color, turn.mv))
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

    /// The number of passes since the last stone. One that has taken the button does not count.
    pub fn passes(&self) -> usize {
        self.log.turns_since_button(self.rules).iter().rev().take_while(|turn| turn.mv == Move::Pass).count()
    }

    /// Who has taken the button.
    pub fn button(&self) -> Option<Color> {
        self.log.button_pass(self.rules).map(|index| self.log.turns()[index].color)
    }

    /// Whether the last move has ended the game without a result, by going round a cycle such as a triple ko for
    /// the second time. That needs rules without superko. Further moves are accepted, as they are after two passes.
    pub fn has_no_result(&self) -> bool {
        self.rules.ko.allows_cycles() && cycles::is_third_occurrence(self.log.turns(), self.board.hash())
    }

    /// How many opposing stones have left the board, for each side.
    pub fn prisoners(&self) -> ByColor<usize> {
        ByColor::from_fn(|captor| self.earlier_prisoners[captor] + self.log.stones_lost(!captor))
    }

    /// How many opposing stones the last move has captured.
    pub fn last_captures(&self) -> usize {
        self.log.last_captures()
    }

    /// The stones that Black was given: those declared, or else the ones that it played in a row at
    /// the start. A host that goes on with several white stones is setting up a position instead.
    pub fn handicap_stones(&self) -> u16 {
        let is_stone_of = |color| move |&(mover, mv): &(Color, Move)| mover == color && mv != Move::Pass;
        let run = self.moves().take_while(is_stone_of(Color::Black)).count();
        let rest = || self.moves().skip(run);
        let in_turn = || {
            let mut pairs = rest().zip(rest().skip(1)).take(MOVES_IN_TURN);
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

    /// Whether the game's rules allow a move, and if not, why.
    pub fn check(&self, color: Color, mv: Move) -> Result<(), Illegal> {
        self.check_under(self.rules, color, mv)
    }

    pub fn check_under(&self, rules: Rules, color: Color, mv: Move) -> Result<(), Illegal> {
        mv.point().map_or(Ok(()), |point| self.log.check(&self.board, &self.history, &rules, color, point))
    }

    /// Plays a move if the game's rules allow it. An illegal move changes nothing.
    pub fn play(&mut self, color: Color, mv: Move) -> Result<(), Illegal> {
        self.play_under(self.rules, color, mv)
    }

    pub fn play_under(&mut self, rules: Rules, color: Color, mv: Move) -> Result<(), Illegal> {
        self.check_under(rules, color, mv)?;
        self.log.play(&mut self.board, &mut self.history, color, mv);
        self.to_move = !color;
        Ok(())
    }

    /// The game as it stood after its first `moves` moves.
    pub fn after(&self, moves: usize) -> Self {
        let mut game = self.clone();
        game.go_back_to(moves);
        game
    }

    /// Takes back the last move and returns it. Set-up stones stay.
    pub fn undo(&mut self) -> Option<(Color, Move)> {
        let last = self.last_move()?;
        self.go_back_to(self.log.turns().len() - 1);
        Some(last)
    }

    fn go_back_to(&mut self, moves: usize) {
        if let Some(first_undone) = self.log.turns().get(moves) {
            self.to_move = first_undone.color;
            *self.board = self.log.earlier_board(&self.board, self.log.turns().len() - moves, self.to_move);
            self.log.truncate(&mut self.history, moves);
        }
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
        let board = Box::new(self.log.earlier_board(&self.board, 0, to_move));
        let prisoners = self.prisoners();
        let placed = board.stone_balance() + prisoners[Color::White] as i32 - prisoners[Color::Black] as i32;
        let (komi, rules) = (self.komi.plus(self.compensation().into()), self.rules);
        let (history, log) = (self.history.clone(), self.log.clone());
        let mut position = Position { board, history, log, to_move, komi, rules, recent };
        position.charge_for_stones(placed);
        position.komi = position.komi.with_button(self.button());
        position
    }
}
