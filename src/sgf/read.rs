//! Turns the main line of a record into a game.

use super::Error;
use super::syntax::{self, Item};
use crate::rules::{Board, Color, Game, Komi, Move, NoLiberty, Point, PointMap, Rules, Size};

/// See [`load`](super::load).
pub fn parse(text: &str, before: Option<usize>, komi: Komi) -> Result<Game, Error> {
    let header = Header::read(text)?;
    let mut replay = Replay::new(header.size()?, before);
    syntax::main_line(text, |item| replay.take(item))?;
    replay.end_node()?;
    replay.apply_edits()?;
    let Replay { mut game, player, next_mover, moves, .. } = replay;
    game.komi = header.komi()?.unwrap_or(komi);
    game.rules = header.rules();
    game.handicap = header.handicap(&game);
    let after_handicap = (game.handicap > 0 && moves == 0).then_some(Color::White);
    if let Some(color) = next_mover.or(player).or(after_handicap) {
        game.set_to_move(color);
    }
    Ok(game)
}

/// The moves on the main line. A game has fewer if set-up stones came after its first move.
pub fn count_moves(text: &str) -> usize {
    let mut moves = 0;
    _ = syntax::main_line(text, |item| {
        moves +=
            usize::from(matches!(item, Item::Value(name, _) if matches!(&short_name(name), b"B  " | b"W  ")));
        Ok(())
    });
    moves
}

/// The capitals of a name: FF[3] wrote `AddBlack` for `AB`. A name with none was typed by hand.
pub(super) fn short_name(name: &str) -> [u8; 3] {
    let has_capitals = name.bytes().any(|byte| byte.is_ascii_uppercase());
    let mut letters = name.bytes().filter(|byte| !(has_capitals && byte.is_ascii_lowercase()));
    [(); 3].map(|()| letters.next().map_or(b' ', |letter| letter.to_ascii_uppercase()))
}

/// The start of a value, for an error message.
fn excerpt(value: &str) -> String {
    value.chars().take(16).collect()
}

/// The properties of the whole game, wherever on the main line they first stand.
#[derive(Default)]
struct Header<'a> {
    game_type: Option<&'a str>,
    size: Option<&'a str>,
    komi: Option<&'a str>,
    handicap: Option<&'a str>,
    rules: Option<&'a str>,
    from_fox: bool,
}

impl<'a> Header<'a> {
    fn read(text: &'a str) -> Result<Self, Error> {
        let mut header = Self::default();
        syntax::main_line(text, |item| {
            if let Item::Value(name, value) = item {
                header.take(name, value.trim());
            }
            Ok(())
        })?;
        match header.game_type {
            Some(other) if other.parse() != Ok(1) && !other.eq_ignore_ascii_case("go") => {
                Err(Error::NotGo(excerpt(other)))
            }
            _ => Ok(header),
        }
    }

    fn take(&mut self, name: &str, value: &'a str) {
        let field = match &short_name(name) {
            b"GM " => &mut self.game_type,
            b"SZ " => &mut self.size,
            b"KM " => &mut self.komi,
            b"HA " => &mut self.handicap,
            b"RU " => &mut self.rules,
            b"AP " => return self.from_fox |= value.starts_with("foxwq"),
            _ => return,
        };
        *field = field.or(Some(value).filter(|value| !value.is_empty()));
    }

    fn size(&self) -> Result<Size, Error> {
        let text = self.size.unwrap_or("19");
        let (columns, rows) = text.split_once([':', 'x']).unwrap_or((text, text));
        columns
            .trim()
            .parse()
            .ok()
            .filter(|_| columns.trim() == rows.trim())
            .ok_or_else(|| Error::Size(excerpt(text)))
    }

    /// Reads the number at the start, so that `7,5` and `6.5 points` work. No number is no komi.
    fn komi(&self) -> Result<Option<Komi>, Error> {
        let text = self.komi.unwrap_or_default();
        let number: String =
            text.chars().take_while(|c| c.is_ascii_digit() || "+-−.,eE".contains(*c)).collect();
        let Ok(mut points) = number.replace(',', ".").replace('−', "-").parse::<f64>() else {
            return Ok(None);
        };
        if self.from_fox && points.abs() >= 25.0 {
            // Fox counts in hundredths, and under Chinese rules in stones, which are worth two points.
            points /= 100.0;
            let chinese = self.rules.is_some_and(|rules| rules.eq_ignore_ascii_case("chinese"));
            if chinese && points.abs() < 5.0 || (2.0 * points).fract() != 0.0 {
                points *= 2.0;
            }
        }
        Komi::from_points(points).map(Some).ok_or_else(|| Error::Komi(excerpt(text)))
    }

    fn rules(&self) -> Rules {
        let known = self.rules.map_or(Some(Rules::CHINESE), Rules::from_record);
        known.unwrap_or_else(|| {
            log::warn!("the record's rules {:?} are unknown", excerpt(self.rules.unwrap_or_default()));
            Rules::CHINESE
        })
    }

    /// `HA` counts only as far as Black really starts with stones, set up or played.
    fn handicap(&self, game: &Game) -> u16 {
        let set_up = game.setup().iter().filter(|(color, _)| *color == Color::Black).count();
        let played = game
            .moves()
            .filter(|&(_, mv)| mv != Move::Pass)
            .take_while(|&(color, _)| color == Color::Black)
            .count();
        let stones = self.handicap.and_then(|text| text.parse().ok()).unwrap_or(0).min(set_up + played);
        if stones >= 2 { stones as u16 } else { 0 }
    }
}

/// Plays the nodes through. Set-up stones after the first move make a new starting position.
struct Replay {
    game: Game,
    /// The position with this node's set-up applied, which becomes the game at the next move.
    edited: Option<Box<PointMap<Option<Color>>>>,
    /// This node's move, played once its set-up is known.
    pending: Vec<(Color, Move)>,
    /// Whom a `PL` has named since the last move.
    player: Option<Color>,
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

    fn take(&mut self, item: Item) -> Result<(), Error> {
        if self.next_mover.is_some() {
            return Ok(());
        }
        let Item::Value(name, value) = item else { return self.end_node() };
        let value = value.trim();
        match &short_name(name) {
            b"B  " => self.pending.push((Color::Black, self.read_move(value)?)),
            b"W  " => self.pending.push((Color::White, self.read_move(value)?)),
            b"AB " => self.edit(value, Some(Color::Black))?,
            b"AW " => self.edit(value, Some(Color::White))?,
            b"AE " => self.edit(value, None)?,
            b"PL " => {
                self.player = Color::parse(value)
                    .or(value.parse().ok().and_then(|n: usize| Color::BOTH.get(n.wrapping_sub(1)).copied()))
            }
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
        let passes = value.is_empty() || value == "tt" || value.eq_ignore_ascii_case("pass");
        if passes { Ok(Move::Pass) } else { self.read_point(value).map(Move::Play) }
    }

    fn edit(&mut self, value: &str, stone: Option<Color>) -> Result<(), Error> {
        if value.is_empty() {
            return Ok(());
        }
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to, board) = (self.read_point(from)?, self.read_point(to)?, self.game.board());
        let stones = self.edited.get_or_insert_with(|| {
            let mut stones = Box::new(PointMap::new(None));
            board.size().points().for_each(|point| stones[point] = board.stone(point));
            stones
        });
        let between = |a: usize, b: usize| a.min(b)..=a.max(b);
        for row in between(from.row(), to.row()) {
            between(from.column(), to.column())
                .filter_map(|column| board.size().point(row, column))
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
