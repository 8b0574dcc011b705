//! Reads who played a game, and how it ended.

use super::error::Error;
use super::syntax::{self, Item, Value};
use super::text::Text;
use super::write::Info;
use crate::rules::Color;

/// Longer names and results are cut to this length, so that they fit into a report.
const MOST_CHARACTERS: usize = 60;

/// Returns a value on one line, without its escapes.
fn simple_text(value: &str) -> String {
    let text: String = syntax::unescape(value).chars().take(MOST_CHARACTERS).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn read(text: &Text) -> Result<Info, Error> {
    let mut info = Info::default();
    syntax::main_line(text, |item| {
        let Item::Value(Value { name, range, .. }) = item else { return Ok(()) };
        let field = match &name {
            b"PB " => &mut info.players[Color::Black],
            b"PW " => &mut info.players[Color::White],
            b"RE " => &mut info.result,
            _ => return Ok(()),
        };
        if field.is_empty() {
            *field = simple_text(&text.decode(range));
        }
        Ok(())
    })?;
    Ok(info)
}
