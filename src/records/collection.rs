//! All the games of a file, which SGF calls a collection.

use std::path::Path;

use super::annotate::{self, Addition, Note, Variation};
use super::error::Error;
use super::read;
use super::record::Record;
use crate::system::files;

/// It has at least one record. A game that is broken has a record too, which gives the error when it is read.
pub struct Collection {
    games: Vec<Record>,
}

/// Why an existing file cannot take the notes on a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupied {
    /// It holds another game, or is no record at all.
    OtherContent,
    /// It holds the game, but not as SGF.
    OtherFormat,
}

impl From<Record> for Collection {
    fn from(file: Record) -> Self {
        Self { games: file.split() }
    }
}

impl Collection {
    pub fn games(&self) -> &[Record] {
        &self.games
    }

    /// The whole file, with these notes on one of its games.
    pub fn annotate(&self, index: usize, notes: &[Note]) -> Result<Vec<u8>, Error> {
        Ok(self.with_game(index, &self.games[index].annotate(notes)?))
    }

    /// Adds a variation to one of the games. If that has worked, the result holds the whole file.
    pub fn add_variation(&self, index: usize, variation: &Variation) -> Result<Addition, Error> {
        Ok(match annotate::add_variation(self.games[index].text(), variation)? {
            Addition::Added(game) => Addition::Added(self.with_game(index, &game)),
            other => other,
        })
    }

    /// The whole file, with other bytes for one of its games.
    fn with_game(&self, index: usize, bytes: &[u8]) -> Vec<u8> {
        let mut parts: Vec<&[u8]> = self.games.iter().map(|game| game.text().saved()).collect();
        parts[index] = bytes;
        parts.concat()
    }

    /// Looks at the file that is to take the notes on one of these games. If that holds all of them, it is the
    /// one to annotate, and is returned with the game's index in it. `None` means that writing the file
    /// loses nothing.
    pub fn copy_at(&self, index: usize, path: &Path) -> Result<Option<(Self, usize)>, Occupied> {
        if !files::has_content(path) {
            return Ok(None);
        }
        let copy = Self::from(Record::open(path).map_err(|_| Occupied::OtherContent)?);
        let is_same = |(own, other): (&Record, &Record)| {
            own.text().saved() == other.text().saved() || read::same_play(own.text(), other.text())
        };
        let place = match &self.games[..] {
            [only] => copy.games.iter().position(|other| is_same((only, other))),
            all if all.len() <= copy.games.len() => all.iter().zip(&copy.games).all(is_same).then_some(index),
            _ => None,
        };
        match place {
            Some(place) if copy.games[place].is_converted() => Err(Occupied::OtherFormat),
            Some(place) => Ok(Some((copy, place))),
            None => Err(Occupied::OtherContent),
        }
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, ISO_2022_JP, SHIFT_JIS};
    use proptest::prelude::*;

    use super::*;
    use crate::rules::{Color, Komi};

    fn collection(file: impl AsRef<[u8]>) -> Collection {
        Record::new(file.as_ref().into()).unwrap().into()
    }

    /// Black's name in each game, once that has become a file of its own.
    fn names(collection: &Collection) -> Vec<String> {
        let alone = collection.games().iter().map(|game| Record::new(game.to_file().unwrap()).unwrap());
        alone.map(|game| game.info().unwrap().players[Color::Black].clone()).collect()
    }

    #[test]
    fn each_game_keeps_its_text_in_every_encoding_also_when_it_is_annotated() {
        let file = |label: &str| {
            format!(
                "Hi\n(;{label}SZ[5]PB[江戸];B[aa](;W[bb])(;W[cc]))\n(see) (;SZ[5]PB[Al];B[bb])(;PB[表];B[cc])"
            )
        };
        let utf16 = format!("\u{feff}{}", file("")).encode_utf16().flat_map(u16::to_be_bytes).collect();
        let legacy = [SHIFT_JIS, ISO_2022_JP]
            .map(|encoding| encoding.encode(&file(&format!("CA[{}]", encoding.name()))).0.into_owned());
        for file in [file("").into_bytes(), file("CA[GBK]").into_bytes(), utf16].into_iter().chain(legacy) {
            let mut games = collection(file);
            for index in [1, 2, 0, 1] {
                let note = Note { number: 1, comment: vec!["tengen: größer".into()], variation: None };
                games = collection(games.annotate(index, &[note]).unwrap());
                assert_eq!(names(&games), ["江戸", "Al", "表"]);
            }
            for text in games.games().iter().map(Record::text) {
                assert_eq!(text.decode(0..text.bytes().len()).matches("tengen: gr").count(), 1);
            }
        }
    }

    #[test]
    fn files_that_were_joined_keep_their_own_encodings() {
        let parts = [GBK.encode("(;CA[GBK]PB[古力];B[aa])").0, b"(;CA[latin1]PB[M\xfcller];B[aa])".into()];
        let file = [&parts.concat(), "(;PB[Zoë];B[aa])".as_bytes()].concat();
        assert_eq!(names(&collection(file)), ["古力", "Müller", "Zoë"]);
    }

    #[test]
    fn a_broken_game_spoils_no_other_and_its_line_counts_from_the_start_of_the_file() {
        let games =
            collection("(;SZ[5];B[aa])\n(;SZ[5];B[aa](;W[bb])\n(;SZ[5]\n;B[aa]?)\n(;SZ[5];B[aa];W[bb])");
        let read = |game: &Record| match game.game(None, Komi::STANDARD) {
            Ok(game) => game.moves().len().to_string(),
            Err(error) => error.to_string(),
        };
        assert_eq!(
            Vec::from_iter(games.games().iter().map(read)),
            [
                "1",
                "the record is cut off: unexpected end of file",
                "invalid SGF: unexpected '?' on line 4",
                "2"
            ]
        );
    }

    proptest! {
        #![proptest_config(crate::rules::diagram::seeded(500))]

        #[test]
        fn the_games_add_up_to_the_file(file in r"(\(;SZ\[5\]|;B\[aa\]|C\[é|[()\];\n\\]){0,24}", wide: bool) {
            let utf16 = || format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
            let bytes: Vec<u8> = if wide { utf16() } else { file.clone().into() };
            let games = collection(&bytes);
            prop_assert_eq!(Vec::from_iter(games.games().iter().map(|game| game.text().saved())).concat(), bytes);
        }
    }
}
