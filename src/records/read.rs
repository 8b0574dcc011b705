//! Turns the main line of a record into a game.

use super::header::{Header, is_pass, read_player};
use super::syntax::{self, Item, Value};
use super::text::Text;
use super::{Error, excerpt};
use crate::rules::{Board, Color, Game, Komi, Move, NoLiberty, Point, PointMap, Rules, Size, handicap};

/// See [`Record::game`](super::Record::game).
pub fn game(text: &Text, before: Option<usize>, komi: Komi) -> Result<Game, Error> {
    let header = Header::read(text)?;
    let (size, stones) = (header.size()?, header.handicap()?);
    let mut replay = Replay::new(size, before);
    if stones >= 2 && header.leaves_out_handicap() {
        match handicap::fixed(size, stones) {
            Some(points) => points.into_iter().for_each(|point| replay.stones()[point] = Some(Color::Black)),
            None if header.first_stone.is_some() => return Err(Error::HandicapPlaces { stones, size }),
            None => {}
        }
    }
    syntax::main_line(text, |item| replay.take(item, text))?;
    replay.end_node()?;
    replay.apply_edits()?;
    let Replay { mut game, player, next_mover, moves, .. } = replay;
    game.komi = header.komi()?.unwrap_or(komi);
    game.rules = header.rules();
    game.handicap = handicap_on_board(&game, stones);
    let after_handicap = (game.handicap > 0 && moves == 0).then_some(Color::White);
    let named = player.filter(|_| next_mover.is_none());
    let named =
        named.map(|name| read_player(&name).ok_or_else(|| Error::Player(excerpt(&name)))).transpose()?;
    if let Some(color) = next_mover.or(named).or(after_handicap) {
        game.set_to_move(color);
    }
    Ok(game)
}

/// `HA` counts only as far as Black really starts with stones, set up or played.
fn handicap_on_board(game: &Game, declared: usize) -> u16 {
    let set_up = game.setup().iter().filter(|(color, _)| *color == Color::Black).count();
    let played = game
        .moves()
        .filter(|&(_, mv)| mv != Move::Pass)
        .take_while(|&(color, _)| color == Color::Black)
        .count();
    let stones = declared.min(set_up + played);
    if stones >= 2 { stones as u16 } else { 0 }
}

/// Plays the nodes through. Set-up stones after the first move make a new starting position.
struct Replay {
    game: Game,
    /// The position with this node's set-up applied, which becomes the game at the next move.
    edited: Option<Box<PointMap<Option<Color>>>>,
    /// This node's move, played once its set-up is known.
    pending: Vec<(Color, Move)>,
    /// Whom a `PL` has named since the last move.
    player: Option<String>,
    moves: usize,
    before: usize,
    /// Who makes the move before which the replay has stopped.
    next_mover: Option<Color>,
}

impl Replay {
    fn new(size: Size, before: Option<usize>) -> Self {
        Self {
            game: Game::new(size, Komi::STANDARD),
            edited: None,
            pending: Vec::new(),
            player: None,
            moves: 0,
            before: before.unwrap_or(usize::MAX),
            next_mover: None,
        }
    }

    fn take(&mut self, item: Item, text: &Text) -> Result<(), Error> {
        if self.next_mover.is_some() {
            return Ok(());
        }
        let Item::Value(Value { name, range, .. }) = item else { return self.end_node() };
        let value = text.decode(range);
        let value = value.trim();
        match &name {
            b"B  " => self.pending.push((Color::Black, self.read_move(value)?)),
            b"W  " => self.pending.push((Color::White, self.read_move(value)?)),
            b"AB " => self.edit(value, Some(Color::Black))?,
            b"AW " => self.edit(value, Some(Color::White))?,
            b"AE " => self.edit(value, None)?,
            b"PL " if !value.is_empty() => self.player = Some(value.into()),
            _ => {}
        }
        Ok(())
    }

    fn read_point(&self, value: &str) -> Result<Point, Error> {
        let &[column @ (b'a'..=b'z' | b'A'..=b'Z'), row @ (b'a'..=b'z' | b'A'..=b'Z')] =
            value.trim().as_bytes()
        else {
            return Err(Error::NotAPoint(excerpt(value)));
        };
        // Capitals stand for lines 27 to 52.
        let line = |letter: u8| usize::from(letter.wrapping_sub(b'a'));
        self.game.size().point(line(row), line(column)).ok_or_else(|| Error::OffBoard(excerpt(value)))
    }

    fn read_move(&self, value: &str) -> Result<Move, Error> {
        if is_pass(value) { Ok(Move::Pass) } else { self.read_point(value).map(Move::Play) }
    }

    /// The position to edit.
    fn stones(&mut self) -> &mut PointMap<Option<Color>> {
        let board = self.game.board();
        self.edited.get_or_insert_with(|| {
            let mut stones = Box::new(PointMap::new(None));
            board.size().points().for_each(|point| stones[point] = board.stone(point));
            stones
        })
    }

    fn edit(&mut self, value: &str, stone: Option<Color>) -> Result<(), Error> {
        if value.is_empty() {
            return Ok(());
        }
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to, size) = (self.read_point(from)?, self.read_point(to)?, self.game.size());
        let stones = self.stones();
        let between = |a: usize, b: usize| a.min(b)..=a.max(b);
        for row in between(from.row(), to.row()) {
            between(from.column(), to.column())
                .filter_map(|column| size.point(row, column))
                .for_each(|point| stones[point] = stone);
        }
        Ok(())
    }

    fn apply_edits(&mut self) -> Result<(), Error> {
        let Some(stones) = self.edited.take() else { return Ok(()) };
        let size = self.game.size();
        let board = Board::with_stones(size, |point| stones[point])
            .map_err(|NoLiberty(point)| Error::NoLiberty(size.name(point)))?;
        let to_move = self.game.to_move();
        self.game = Game::from_board(board, Komi::STANDARD);
        self.game.set_to_move(to_move);
        Ok(())
    }

    fn end_node(&mut self) -> Result<(), Error> {
        for (color, mv) in std::mem::take(&mut self.pending) {
            self.apply_edits()?;
            self.moves += 1;
            if self.moves >= self.before {
                self.next_mover = Some(color);
                break;
            }
            self.player = None;
            let (number, size) = (self.moves, self.game.size());
            let played = self.game.play_under(Rules::LENIENT, color, mv);
            played.map_err(|reason| Error::Illegal { number, vertex: size.name(mv), reason })?;
        }
        Ok(())
    }
}
