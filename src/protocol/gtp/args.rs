//! Parses the arguments of one command from left to right, and words the errors for bad ones.

use std::time::Duration;

use crate::rules::{Color, Move, Point, Size, VertexError};

/// The cause of a refusal, which follows the `?` of the reply.
pub type Failure = std::borrow::Cow<'static, str>;

/// Times are cut to this many seconds, because longer ones would overflow the clock's arithmetic.
const LONGEST_TIME: f64 = 1e9;

pub struct Args<'a> {
    rest: &'a str,
    size: Size,
}

/// The error for a bad argument. It quotes only the start of the word, with control characters escaped.
pub fn invalid(what: &str, word: &str) -> Failure {
    let start: String = word.chars().take(20).collect();
    format!("syntax error: invalid {what} {start:?}").into()
}

/// Splits `text` into its first word and the rest.
pub fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

impl<'a> Args<'a> {
    pub fn new(text: &'a str, size: Size) -> Self {
        Self { rest: text.trim(), size }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// Takes an optional argument. If `read` cannot parse the next word, that word stays.
    pub fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let (word, rest) = first_word(self.rest);
        let value = read(Some(word).filter(|word| !word.is_empty())?)?;
        self.rest = rest;
        Some(value)
    }

    pub fn take_if(&mut self, test: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        self.take(|word| test(word).then_some(word))
    }

    pub fn word(&mut self, what: &str) -> Result<&'a str, Failure> {
        self.take(Some).ok_or_else(|| format!("syntax error: missing {what}").into())
    }

    pub fn read<T>(&mut self, what: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Result<T, Failure> {
        let word = self.word(what)?;
        read(word).ok_or_else(|| invalid(what, word))
    }

    /// Takes the rest of the line, spaces included.
    pub fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.rest)
    }

    /// Reads the last argument with `read`, and refuses any after it.
    pub fn last<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Failure>) -> Result<T, Failure> {
        let value = read(self)?;
        self.take(Some).map_or(Ok(value), |extra| Err(invalid("extra argument", extra)))
    }

    /// Reads with `read` until nothing is left.
    pub fn all<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T, Failure>,
    ) -> Result<Vec<T>, Failure> {
        std::iter::from_fn(|| (!self.is_empty()).then(|| read(self))).collect()
    }

    pub fn color(&mut self) -> Result<Color, Failure> {
        self.read("color", Color::parse)
    }

    pub fn count(&mut self) -> Result<u32, Failure> {
        self.read("number", |word| word.parse().ok())
    }

    /// Reads a time in seconds, which may have a fraction.
    pub fn seconds(&mut self) -> Result<Duration, Failure> {
        let read = |word: &str| word.parse::<f64>().ok().filter(|time| time.is_finite() && *time >= 0.0);
        self.read("time", read).map(|time| Duration::from_secs_f64(time.min(LONGEST_TIME)))
    }

    pub fn vertex(&mut self) -> Result<Move, Failure> {
        let word = self.word("vertex")?;
        self.size.parse_move(word).map_err(|cause| match cause {
            VertexError::Malformed => invalid("vertex", word),
            VertexError::OffBoard => format!("{}: {cause}", invalid("vertex", word)).into(),
        })
    }

    pub fn point(&mut self) -> Result<Point, Failure> {
        self.vertex()?.point().ok_or_else(|| invalid("vertex", "pass"))
    }

    pub fn colored_move(&mut self) -> Result<(Color, Move), Failure> {
        Ok((self.color()?, self.vertex()?))
    }
}
