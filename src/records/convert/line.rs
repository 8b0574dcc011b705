//! Splits a file into numbered lines, so that an error can say where it is.

use std::str::FromStr;

use crate::records::error::{Error, excerpt};
use crate::rules::Size;

/// A line without the blanks around it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub format: &'static str,
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn is_not(self, expected: &'static str) -> Error {
        Error::Line { format: self.format, line: self.number, found: excerpt(self.text), expected }
    }

    pub fn parse<T: FromStr>(self, expected: &'static str) -> Result<T, Error> {
        self.text.trim().parse().map_err(|_| self.is_not(expected))
    }

    pub fn size(self) -> Result<Size, Error> {
        self.text.trim().parse().map_err(|_| Error::Size(excerpt(self.text)))
    }
}

pub fn lines<'a>(content: &'a str, format: &'static str) -> impl Iterator<Item = Line<'a>> + Clone {
    let end = if content.contains('\n') { '\n' } else { '\r' };
    // Mail programs quote with `>`, and DOS ends a file with 0x1A.
    let trim =
        |text: &'a str| text.trim_start_matches(['\u{feff}', '>']).trim_end_matches(['\0', '\x1a']).trim();
    content.split(end).zip(1..).map(move |(text, number)| Line { format, number, text: trim(text) })
}
