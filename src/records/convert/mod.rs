//! The formats of servers that do not use SGF. Each is turned into SGF, so that one reader checks and
//! replays them all. None has a specification: they are read as the servers' files show them.

mod gib;
mod line;
mod ngf;
mod sheet;
#[cfg(test)]
mod tests;
mod ugf;

use super::error::Error;
use super::syntax;
use super::text::Text;

/// Returns `None` if the text is in none of these formats. The content decides, never the file's name.
pub fn to_sgf(text: &Text) -> Result<Option<String>, Error> {
    let end = text.bytes().len();
    let before_sgf = text.decode(0..syntax::find_start(text).unwrap_or(end));
    let read = if gib::begins(&before_sgf) {
        gib::read
    } else if ugf::begins(&before_sgf) {
        ugf::read
    } else if ngf::begins(&before_sgf) {
        ngf::read
    } else {
        return Ok(None);
    };
    read(&text.decode(0..end))?.to_sgf().map(Some)
}
