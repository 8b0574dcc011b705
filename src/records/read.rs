//! Turns the main line of a record into a game.

use super::error::{Error, excerpt};
use super::header::{Header, is_pass, read_player};
use super::syntax::{self, Item, Value};
use super::text::Text;
use crate::rules::{Board, Color, Game, Komi, Move, NoLiberty, Point, PointMap, Rules, Size, handicap};

/// See [`Record::game`](super::Record::game).
pub fn game(text: &Text, before: Option<usize>, komi: Komi) -> Result<Game, Error> {
    replay(text, before, komi, &mut drop)
}

/// All moves of the main line, with those before any set-up stones.
pub fn moves(text: &Text) -> Result<Vec<(Color, Move)>, Error> {
    let (size, mut moves) = (Header::read(text)?.size()?, Vec::new());
    syntax::main_line(text, |item| {
        if let Item::Value(Value { name, range, .. }) = item
            && let Some(color) = syntax::mover(&name)
        {
            moves.push((color, read_move(size, text.decode(range).trim())?));
        }
        Ok(())
    })?;
    Ok(moves)
}

/// Whether two records have the same moves on their main lines, played from the same positions.
pub fn same_play(first: &Text, second: &Text) -> bool {
    let play = |text: &Text| {
        let mut runs = Vec::new();
        let mut note = |game: Game| {
            let moves: Vec<_> = game.moves().collect();
            if !moves.is_empty() {
                runs.push((game.size(), game.board().hash(), game.setup().len(), moves));
            }
        };
        let last = replay(text, None, Komi::STANDARD, &mut note).ok()?;
        note(last);
        Some(runs)
    };
    play(first).is_some_and(|runs| Some(runs) == play(second))
}

/// Hands each game that set-up stones end to `on_ended`, and returns the last one.
pub fn replay(
    text: &Text,
    before: Option<usize>,
    komi: Komi,
    on_ended: &mut dyn FnMut(Game),
) -> Result<Game, Error> {
    let header = Header::read(text)?;
    let (size, stones) = (header.size()?, header.handicap()?);
    let mut replay = Replay {
        game: Game::new(size, Komi::STANDARD),
        on_ended,
        declared_handicap: stones,
        edited: None,
        pending: Vec::new(),
        player: None,
        moves: 0,
        before: before.unwrap_or(usize::MAX),
        next_mover: None,
    };
    replay.game.earlier_prisoners = header.prisoners();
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
    replay.settle_handicap();
    let Replay { mut game, player, next_mover, moves, .. } = replay;
    let is_handicap = stones > 0 || header.shows_handicap() || game.handicap_stones() > 0;
    game.komi = header.komi()?.unwrap_or(if is_handicap { Komi::HANDICAP } else { komi });
    game.rules = header.rules();
    let after_handicap = (game.handicap > 0 && moves == 0).then_some(Color::White);
    let named = player.filter(|_| next_mover.is_none());
    let named =
        named.map(|name| read_player(&name).ok_or_else(|| Error::Player(excerpt(&name)))).transpose()?;
    if let Some(color) = next_mover.or(named).or(after_handicap) {
        game.set_to_move(color);
    }
    Ok(game)
}

fn read_point(size: Size, value: &str) -> Result<Point, Error> {
    let &[column @ (b'a'..=b'z' | b'A'..=b'Z'), row @ (b'a'..=b'z' | b'A'..=b'Z')] = value.trim().as_bytes()
    else {
        return Err(Error::NotAPoint(excerpt(value)));
    };
    // Capitals stand for lines 27 to 52.
    let line = |letter: u8| usize::from(letter.wrapping_sub(b'a'));
    size.point(line(row), line(column)).ok_or_else(|| Error::OffBoard(excerpt(value)))
}

fn read_move(size: Size, value: &str) -> Result<Move, Error> {
    if is_pass(value) { Ok(Move::Pass) } else { read_point(size, value).map(Move::Play) }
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

/// Plays the nodes through. Set-up stones that change the board end the game so far, and start a new
/// one that keeps its prisoners and its handicap.
struct Replay<'a> {
    game: Game,
    on_ended: &'a mut dyn FnMut(Game),
    declared_handicap: usize,
    /// The position with this node's set-up applied, which becomes the game at the next move.
    edited: Option<Box<PointMap<Option<Color>>>>,
    /// This node's move. It waits for the node's end, as set-up stones may follow it and apply first.
    pending: Vec<(Color, Move)>,
    /// Whom a `PL` has named since the last move.
    player: Option<String>,
    moves: usize,
    before: usize,
    /// Who makes the move before which the replay has stopped.
    next_mover: Option<Color>,
}

impl Replay<'_> {
    fn take(&mut self, item: Item, text: &Text) -> Result<(), Error> {
        if self.next_mover.is_some() {
            return Ok(());
        }
        let Item::Value(Value { name, range, .. }) = item else { return self.end_node() };
        let value = text.decode(range);
        let value = value.trim();
        match &name {
            b"B  " => self.pending.push((Color::Black, read_move(self.game.size(), value)?)),
            b"W  " => self.pending.push((Color::White, read_move(self.game.size(), value)?)),
            b"AB " => self.edit(value, Some(Color::Black))?,
            b"AW " => self.edit(value, Some(Color::White))?,
            b"AE " => self.edit(value, None)?,
            b"PL " if !value.is_empty() => self.player = Some(value.into()),
            _ => {}
        }
        Ok(())
    }

    /// The position that set-up stones change, which starts as a copy of the board.
    fn stones(&mut self) -> &mut PointMap<Option<Color>> {
        self.edited.get_or_insert_with(|| self.game.board().stone_map().into())
    }

    fn edit(&mut self, value: &str, stone: Option<Color>) -> Result<(), Error> {
        if value.is_empty() {
            return Ok(());
        }
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let size = self.game.size();
        let (from, to) = (read_point(size, from)?, read_point(size, to)?);
        let stones = self.stones();
        let between = |a: usize, b: usize| a.min(b)..=a.max(b);
        for row in between(from.row(), to.row()) {
            between(from.column(), to.column())
                .filter_map(|column| size.point(row, column))
                .for_each(|point| stones[point] = stone);
        }
        Ok(())
    }

    /// The handicap is judged by the first moves. Games after later set-up stones inherit it.
    fn settle_handicap(&mut self) {
        if self.game.moves().len() == self.moves {
            self.game.handicap = handicap_on_board(&self.game, self.declared_handicap);
        }
    }

    fn apply_edits(&mut self) -> Result<(), Error> {
        let Some(stones) = self.edited.take() else { return Ok(()) };
        let size = self.game.size();
        let board = Board::with_stones(size, |point| stones[point])
            .map_err(|NoLiberty(point)| Error::NoLiberty(size.name(point)))?;
        if board.hash() == self.game.board().hash() {
            return Ok(());
        }
        self.settle_handicap();
        let mut next = Game::from_board(board, Komi::STANDARD);
        (next.handicap, next.earlier_prisoners) = (self.game.handicap_stones(), self.game.prisoners());
        next.set_to_move(self.game.to_move());
        let ended = std::mem::replace(&mut self.game, next);
        if ended.last_move().is_some() {
            (self.on_ended)(ended);
        }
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
