//! Puts the errors of the folders below into the user's language. In English they keep their own
//! wording.

use std::error::Error;
use std::io::{self, ErrorKind};

use super::language::Language;
use super::messages::say;
use crate::engine::StartError;
use crate::eval::BadModel;
use crate::records;
use crate::rules::Illegal;

impl Language {
    pub fn io_error(self, error: &io::Error) -> String {
        match (self, error.kind()) {
            (Self::En, _) => error.to_string(),
            (_, ErrorKind::NotFound) => say!(self, "io-not-found"),
            (_, ErrorKind::PermissionDenied) => say!(self, "io-denied"),
            (_, ErrorKind::ReadOnlyFilesystem) => say!(self, "io-read-only"),
            (_, ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => say!(self, "io-full"),
            (_, ErrorKind::AlreadyExists | ErrorKind::NotADirectory) => say!(self, "io-in-the-way"),
            (_, ErrorKind::IsADirectory) => say!(self, "not-a-file"),
            _ => say!(self, "io-other", cause = error.to_string()),
        }
    }

    pub fn json_error(self, error: &serde_json::Error) -> String {
        match self {
            Self::En => error.to_string(),
            _ if error.is_eof() => say!(self, "json-cut-off"),
            _ if error.is_syntax() => say!(self, "json-syntax", line = error.line()),
            _ => say!(self, "json-content"),
        }
    }

    pub fn record_error(self, error: &records::Error) -> String {
        use records::Error::*;
        match error {
            _ if self == Self::En => error.to_string(),
            Io(cause) => self.io_error(cause),
            NotAFile => say!(self, "not-a-file"),
            TooLarge => say!(self, "record-too-large"),
            NotText => say!(self, "record-not-text"),
            NotSgf => say!(self, "record-no-game"),
            CutOff => say!(self, "record-cut-off"),
            Unexpected { found, line } => {
                say!(self, "record-unexpected", found = found.to_string(), line = line)
            }
            Unclosed { line } => say!(self, "record-unclosed", line = line),
            StrayMove { line } => say!(self, "record-stray-move", line = line),
            Line { format, line, found, .. } => {
                say!(self, "record-line", format = format, line = line, found = found)
            }
            MovesMissing { found, announced } => {
                say!(self, "record-moves-missing", found = found, announced = announced)
            }
            NotGo(value) => say!(self, "record-not-go", value = value),
            Size(value) => say!(self, "record-size", value = value),
            Komi(value) => say!(self, "record-komi", value = value),
            Handicap(value) => say!(self, "record-handicap", value = value),
            HandicapPlaces { stones, size } => {
                say!(self, "record-handicap-places", stones = stones, size = size.dimensions())
            }
            Player(value) => say!(self, "record-player", value = value),
            OffBoard(value) => say!(self, "record-off-board", value = value),
            NotAPoint(value) => say!(self, "record-not-a-point", value = value),
            NoLiberty(point) => say!(self, "record-no-liberty", point = point),
            records::Error::Illegal { number, vertex, reason } => {
                say!(self, "record-illegal", number = number, point = vertex, reason = self.illegal(*reason))
            }
        }
    }

    fn illegal(self, reason: Illegal) -> String {
        match reason {
            Illegal::Occupied => say!(self, "illegal-occupied"),
            Illegal::Suicide => say!(self, "illegal-suicide"),
            Illegal::Superko => say!(self, "illegal-superko"),
        }
    }

    /// Says why a network could not be loaded.
    pub fn network_error(self, error: &(dyn Error + 'static)) -> String {
        match self {
            Self::En => error.to_string(),
            _ if error.is::<BadModel>() => say!(self, "bad-model", cause = error.to_string()),
            _ => say!(self, "bad-weights", cause = error.to_string()),
        }
    }

    /// Says why an engine could not be started: for lack of memory or threads, or because of its book.
    pub fn start_error(self, error: &(dyn Error + 'static)) -> String {
        match self {
            Self::En => error.to_string(),
            _ if error.is::<StartError>() => say!(self, "cannot-start"),
            _ => say!(self, "bad-book", cause = error.to_string()),
        }
    }
}
