//! A record as it was read from a file, and what can be asked of it.

use std::path::Path;

use super::annotate::{self, Note};
use super::error::Error;
use super::header::Header;
use super::syntax::{self, Item};
use super::text::Text;
use super::write::{Info, write};
use super::{convert, read};
use crate::rules::{Game, Komi};
use crate::system::files;

const MAX_BYTES: usize = 16 << 20;

/// A file's SGF, or the SGF that a file in another format was converted to.
pub struct Record {
    text: Text,
    is_converted: bool,
}

/// Why an existing file cannot take the notes on a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupied {
    /// It holds another game, or is no record at all.
    OtherContent,
    /// It holds the game, but not as SGF.
    OtherFormat,
}

impl Record {
    pub fn open(path: &Path) -> Result<Self, Error> {
        // This is checked first, because opening a pipe would wait for a writer.
        if !path.metadata()?.is_file() {
            return Err(Error::NotAFile);
        }
        Self::new(files::read_at_most(path, MAX_BYTES)?.ok_or(Error::TooLarge)?)
    }

    pub fn new(bytes: Vec<u8>) -> Result<Self, Error> {
        let text = Text::new(bytes);
        if text.is_binary() {
            return Err(Error::NotText);
        }
        Ok(match convert::to_sgf(&text)? {
            Some(sgf) => Self { text: Text::utf8(sgf), is_converted: true },
            None => Self { text, is_converted: false },
        })
    }

    pub(super) fn text(&self) -> &Text {
        &self.text
    }

    /// Whether the file is in another format than SGF.
    pub(super) fn is_converted(&self) -> bool {
        self.is_converted
    }

    /// The game from its last set-up stones up to, but not including, move number `before`.
    /// `komi` serves if the record of an even game names none.
    pub fn game(&self, before: Option<usize>, komi: Komi) -> Result<Game, Error> {
        read::game(&self.text, before, komi)
    }

    /// The games that set-up stones have ended before the one that [`game`](Self::game) returns.
    /// Each has at least one move.
    pub fn earlier_games(&self, before: usize, komi: Komi) -> Result<Vec<Game>, Error> {
        let mut games = Vec::new();
        let last = read::replay(&self.text, Some(before), komi, &mut |game| games.push(game))?;
        games.iter_mut().for_each(|game| (game.komi, game.rules) = (last.komi, last.rules));
        Ok(games)
    }

    /// The players and the result.
    pub fn info(&self) -> Result<Info, Error> {
        Ok(Header::read(&self.text)?.info())
    }

    /// The number of moves on the main line, with those before any set-up stones.
    pub fn count_moves(&self) -> usize {
        let mut moves = 0;
        _ = syntax::main_line(&self.text, |item| {
            moves += usize::from(matches!(item, Item::Value(value) if syntax::is_move(&value.name)));
            Ok(())
        });
        moves
    }

    /// Whether the file holds nothing but what [`write`] gives, so that nobody has added to it.
    pub fn is_as_written(&self) -> bool {
        let (Ok(game), Ok(info)) = (self.game(None, Komi::STANDARD), self.info()) else { return false };
        self.text.bytes().trim_ascii_end() == write(&game, &info).as_bytes()
    }

    /// The file with these notes in place of the unchanged ones of an earlier review.
    pub fn annotate(&self, notes: &[Note]) -> Result<Vec<u8>, Error> {
        annotate::annotate(&Text::new(annotate::strip(&self.text)?), notes)
    }

    /// Looks at the file that is to take the notes on this record. If that holds the same game, it is
    /// returned, and is the one to annotate. `None` means that writing the file loses nothing.
    pub fn copy_at(&self, path: &Path) -> Result<Option<Self>, Occupied> {
        if !files::has_content(path) {
            return Ok(None);
        }
        match Self::open(path).ok().filter(|other| read::same_play(&self.text, &other.text)) {
            Some(other) if other.is_converted => Err(Occupied::OtherFormat),
            Some(other) => Ok(Some(other)),
            None => Err(Occupied::OtherContent),
        }
    }
}
