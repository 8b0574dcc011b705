//! The reasons for which a record is refused.

use crate::rules::{Illegal, Size};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is a directory or a device, not a file")]
    NotAFile,
    #[error("it is too large: the limit is 16 MiB")]
    TooLarge,
    #[error("not an SGF, GIB, NGF or UGF file: no game found")]
    NotSgf,
    #[error(
        "not an SGF file that can be read: it is binary, or UTF-16 without a byte-order mark; save it as UTF-8"
    )]
    NotText,
    #[error("the record is cut off: unexpected end of file")]
    CutOff,
    #[error("invalid SGF: unexpected {found:?} on line {line}")]
    Unexpected { found: char, line: usize },
    #[error("invalid SGF: a value on line {line} lacks its ], and runs into the next property")]
    Unclosed { line: usize },
    #[error(
        "invalid SGF: a move on line {line} stands outside the game; a bracket is missing or one too many"
    )]
    StrayMove { line: usize },
    #[error("invalid {format}: {found:?} on line {line} is not {expected}")]
    Line { format: &'static str, line: usize, found: String, expected: &'static str },
    #[error("the record is cut off: it has {found} of its {announced} moves")]
    MovesMissing { found: usize, announced: usize },
    #[error("not a Go game: GM is {0:?}")]
    NotGo(String),
    #[error("unplayable size {0:?}: each side has from 2 to 19 lines")]
    Size(String),
    #[error("komi {0:?} is not a number of points from -1000 to 1000")]
    Komi(String),
    #[error("handicap {0:?} is not a number of stones")]
    Handicap(String),
    #[error("the {stones} handicap stones are not given, and have no fixed places on {}", size.dimensions())]
    HandicapPlaces { stones: usize, size: Size },
    #[error("the player to move, {0:?}, is neither B nor W")]
    Player(String),
    #[error("{0:?} is off the board")]
    OffBoard(String),
    #[error("invalid SGF: {0:?} is no point")]
    NotAPoint(String),
    #[error("illegal set-up: the chain at {0} has no liberty")]
    NoLiberty(String),
    #[error("illegal move {number}, at {vertex}: {reason}")]
    Illegal { number: usize, vertex: String, reason: Illegal },
}

/// The start of a value, for an error message.
pub(super) fn excerpt(value: &str) -> String {
    value.chars().take(24).collect()
}
