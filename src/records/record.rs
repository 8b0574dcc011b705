//! A record as it was read from a file, and what can be asked of it.

use std::collections::BTreeMap;
use std::path::Path;

use super::annotate::{self, Note};
use super::error::Error;
use super::header::Header;
use super::outline::{Outline, with_property};
use super::remarks::Remarks;
use super::syntax::{self, Item};
use super::text::Text;
use super::write::{Info, write};
use super::{convert, read};
use crate::rules::{Game, Komi};
use crate::system::files;

pub const MAX_BYTES: usize = 16 << 20;

/// A file's SGF, or the SGF that a file in another format was converted to. What it tells is about the
/// first game. [`Collection`](super::Collection) gives a record for each game of a file.
pub struct Record {
    text: Text,
    /// The file's own bytes, if it is in another format than SGF.
    original: Option<Vec<u8>>,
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
        if bytes.len() > MAX_BYTES {
            return Err(Error::TooLarge);
        }
        let text = Text::new(bytes);
        if text.is_binary() {
            return Err(Error::NotText);
        }
        Ok(match convert::to_sgf(&text)? {
            Some(sgf) => Self { text: Text::utf8(sgf), original: Some(text.into_saved()) },
            None => Self { text, original: None },
        })
    }

    pub(super) fn text(&self) -> &Text {
        &self.text
    }

    /// Whether the file is in another format than SGF.
    pub(super) fn is_converted(&self) -> bool {
        self.original.is_some()
    }

    pub fn original(&self) -> Option<&[u8]> {
        self.original.as_deref()
    }

    /// A record for each game. The text around the games goes with them, so that together they are the file.
    pub(super) fn split(self) -> Vec<Self> {
        if self.is_converted() {
            return vec![self];
        }
        let starts = syntax::later_starts(&self.text);
        self.text.split(&starts).into_iter().map(|text| Self { text, original: None }).collect()
    }

    /// The SGF as a file of its own. Its bytes are unchanged, except that a game which relied on the rest of
    /// its file for the encoding now names it.
    pub fn to_file(&self) -> Result<Vec<u8>, Error> {
        let (text, alone) = (&self.text, Text::new(self.text.saved().to_vec()));
        if alone.decode(0..alone.bytes().len()) == text.decode(0..text.bytes().len()) {
            return Ok(alone.into_saved());
        }
        let named = || Ok(with_property(text, "CA", text.encoding().name())?.into_saved());
        text.with_byte_order_mark().map_or_else(named, Ok)
    }

    /// The game from its last set-up stones up to, but not including, move number `before`.
    /// `komi` serves if the record of an even game names none.
    pub fn game(&self, before: Option<usize>, komi: Komi) -> Result<Game, Error> {
        read::game(&self.text, before, komi)
    }

    /// Like [`game`](Self::game), but first come the games that set-up stones have ended before that one.
    /// Each of those has at least one move.
    pub fn stages(&self, before: usize, komi: Komi) -> Result<(Vec<Game>, Game), Error> {
        let mut games = Vec::new();
        let last = read::replay(&self.text, Some(before), komi, &mut |game| games.push(game))?;
        games.iter_mut().for_each(|game| (game.komi, game.rules) = (last.komi, last.rules));
        Ok((games, last))
    }

    /// The day on which the game began, as `2024-05-03`, or only its year or month.
    pub fn date(&self) -> Result<Option<String>, Error> {
        Ok(Header::read(&self.text)?.date())
    }

    pub fn remarks(&self) -> Result<Remarks, Error> {
        Remarks::read(&self.text)
    }

    /// The comments on the main line, each under the number of moves that have been played up to it. The
    /// notes of an earlier review are left out.
    pub fn comments(&self) -> Result<BTreeMap<usize, String>, Error> {
        let text = self.text.with_content(annotate::strip(&self.text)?);
        let (outline, mut comments) = (Outline::read(&text)?, BTreeMap::<usize, String>::new());
        for (index, node) in outline.nodes.iter().enumerate() {
            for value in node.values(b"GC ").chain(node.values(b"C  ")) {
                let words = syntax::unescape(&text.decode(value.range.clone()));
                let comment =
                    comments.entry(outline.moves.partition_point(|&node| node <= index)).or_default();
                comment.extend([words.trim(), "\n"]);
            }
        }
        comments.retain(|_, comment| !comment.trim().is_empty());
        Ok(comments)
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
        annotate::annotate(&self.text.with_content(annotate::strip(&self.text)?), notes)
    }
}
