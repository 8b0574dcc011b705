//! Splits the first game of an SGF text into brackets, nodes and values, and finds the games after it.
//!
//! It accepts the loose forms that servers and people write, but refuses a file in which a missing or
//! extra bracket could hide a move. It does not recurse, so variations may nest to any depth.

use std::ops::Range;

use super::error::Error;
use super::text::Text;
use crate::rules::Color;

/// The capitals of a property's name, padded with spaces or cut to three.
pub type Name = [u8; 3];

/// A piece of SGF, with its offset in [`Text::bytes`].
pub enum Item {
    Open(usize),
    Close(usize),
    Node(usize),
    Value(Value),
}

pub struct Value {
    pub name: Name,
    /// Where the property's name starts. All values of one property share this.
    pub name_at: usize,
    /// The text between the brackets, with the escapes still in it.
    pub range: Range<usize>,
}

/// Keeps the capitals of a name, as FF[3] wrote `AddBlack` for `AB`. A name that has none was typed by
/// hand, and counts in full.
pub fn short_name(name: &[u8]) -> Name {
    let has_capitals = name.iter().any(u8::is_ascii_uppercase);
    let mut letters = name.iter().filter(|byte| !(has_capitals && byte.is_ascii_lowercase()));
    [(); 3].map(|()| letters.next().map_or(b' ', u8::to_ascii_uppercase))
}

/// Whose move a property is, if it is one.
pub fn mover(name: &Name) -> Option<Color> {
    match name {
        b"B  " => Some(Color::Black),
        b"W  " => Some(Color::White),
        _ => None,
    }
}

pub fn is_move(name: &Name) -> bool {
    mover(name).is_some()
}

/// A value without its escapes. An escaped line break is SGF's soft break, which joins the lines.
pub fn unescape(value: &str) -> String {
    let (mut characters, mut plain) = (value.chars().peekable(), String::new());
    while let Some(c) = characters.next() {
        let is_escape = c == '\\';
        match if is_escape { characters.next() } else { Some(c) } {
            Some('\r') if is_escape => _ = characters.next_if_eq(&'\n'),
            Some('\n') if is_escape => {}
            other => plain.extend(other),
        }
    }
    plain
}

/// Whether a value ends like `hello;W[cc`: its own `]` is missing, and it has taken that of a property
/// on which the game depends.
pub fn swallows_property(value: &[u8]) -> bool {
    let Some(bracket) = value.iter().rposition(|&byte| byte == b'[') else { return false };
    let (before, inner) = (value[..bracket].trim_ascii_end(), value[bracket + 1..].trim_ascii());
    let word = before.rsplit(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or_default();
    let is_point = inner.is_empty() || inner.len() == 2 && inner.iter().all(u8::is_ascii_lowercase);
    let is_number = !inner.is_empty() && inner.iter().all(|byte| b"0123456789.,:-".contains(byte));
    let is_any = |names: &[&str]| names.iter().any(|name| value[..bracket].ends_with(name.as_bytes()));
    let starts_node = before[..before.len() - word.len()].trim_ascii_end().ends_with(b";");
    is_point && (is_any(&["B", "W", "AE"]) || starts_node && is_move(&short_name(word)))
        || is_number && is_any(&["SZ", "KM", "HA"])
}

/// Whether a character between properties means nothing. Mail programs put `>` before quoted lines.
fn is_filler(c: char) -> bool {
    c.is_whitespace() || matches!(c, '>' | '\0' | '\u{feff}')
}

#[derive(Clone, Copy)]
struct Scanner<'a> {
    text: &'a Text,
    bytes: &'a [u8],
}

impl Scanner<'_> {
    /// The character that starts here, and its length.
    fn character(self, at: usize) -> Option<(char, usize)> {
        let first = *self.bytes.get(at)?;
        if first.is_ascii() {
            return Some((first.into(), 1));
        }
        let decode = |end: usize| {
            let character = self.text.decode(at..end).parse().ok();
            Some((character.filter(|&c| c != char::REPLACEMENT_CHARACTER)?, end - at))
        };
        (at + 1..=self.bytes.len().min(at + 4)).find_map(decode).or(Some((char::REPLACEMENT_CHARACTER, 1)))
    }

    /// Passes over filler, and over any of `also`.
    fn skip(self, mut at: usize, also: &str) -> usize {
        while let Some((_, len)) = self.character(at).filter(|&(c, _)| is_filler(c) || also.contains(c)) {
            at += len;
        }
        at
    }

    /// The property name that starts here, which may be empty.
    fn word(&self, at: usize) -> &[u8] {
        let rest = &self.bytes[at..];
        let is_name = rest.first().is_some_and(u8::is_ascii_alphabetic);
        &rest[..rest.iter().take_while(|byte| is_name && byte.is_ascii_alphanumeric()).count()]
    }

    /// Where the first value opens, if a property or a further value starts here.
    fn bracket(self, at: usize) -> Option<usize> {
        Some(self.skip(at + self.word(at).len(), "")).filter(|&at| self.bytes.get(at) == Some(&b'['))
    }

    fn is_property(self, at: usize) -> bool {
        self.bracket(at).is_some_and(|bracket| bracket > at)
    }

    /// Whether a game opens here. Brackets in the text around it are told apart by what follows them.
    fn opens_game(self, at: usize) -> bool {
        if self.bytes[at] != b'(' {
            return false;
        }
        let first = self.skip(at + 1, ";");
        self.is_property(first)
            && (self.bytes[at..first].contains(&b';') || self.bytes[first].is_ascii_uppercase())
    }

    /// Whether a game opens here with a property that no variation begins with.
    fn opens_header(self, at: usize) -> bool {
        const NAMES: [&Name; 13] = [
            b"GM ", b"FF ", b"SZ ", b"CA ", b"AP ", b"KM ", b"HA ", b"RU ", b"PB ", b"PW ", b"DT ", b"EV ",
            b"GN ",
        ];
        self.opens_game(at) && NAMES.contains(&&short_name(self.word(self.skip(at + 1, ";"))))
    }

    fn first_game(self) -> Option<usize> {
        // A text that opens with a node is a game, even without a property.
        let node = self.skip(0, "(");
        let opening = self.bytes[..node].iter().rposition(|&byte| byte == b'(');
        let opening = opening.filter(|_| self.bytes.get(node) == Some(&b';'));
        opening.or_else(|| (0..self.bytes.len()).find(|&at| self.opens_game(at)))
    }

    /// Whether a node with a move starts here, and more SGF or nothing follows it.
    fn is_move_node(self, at: usize) -> bool {
        if self.bytes.get(at) != Some(&b';') {
            return false;
        }
        let name = self.skip(at + 1, "");
        let Some(bracket) = self.bracket(name).filter(|_| is_move(&short_name(self.word(name)))) else {
            return false;
        };
        self.bytes[bracket..].iter().take(8).position(|&byte| byte == b']').is_some_and(|len| {
            let next = self.skip(bracket + len + 1, "");
            self.bytes.get(next).is_none_or(|byte| b";()".contains(byte)) || self.is_property(next)
        })
    }

    /// The offsets from `at` up to the next game.
    fn between_games(self, at: usize) -> impl Iterator<Item = usize> {
        (at..self.bytes.len()).take_while(move |&at| !self.opens_game(at))
    }

    /// Whether a value ends here and a variation with a move follows.
    fn ends_before_variation(self, at: usize) -> bool {
        let next = self.skip(at + 1, "");
        self.bytes.get(next) == Some(&b'(') && self.is_move_node(self.skip(next + 1, ""))
    }

    /// Whether a value ends here together with its node.
    fn ends_node(self, at: usize) -> bool {
        self.bytes[at] == b']'
            && (self.bytes.get(self.skip(at + 1, "")) == Some(&b';')
                || self.bytes.get(self.skip(at + 1, "(;")) == Some(&b')')
                || self.ends_before_variation(at))
    }

    /// Moves in the text around the game mean that a bracket is missing or one too many.
    fn check_outside(self, mut offsets: impl Iterator<Item = usize>) -> Result<(), Error> {
        let is_stray = |&at: &usize| self.is_move_node(at);
        offsets.find(is_stray).map_or(Ok(()), |at| Err(Error::StrayMove { line: self.text.line(at) }))
    }

    /// Whether the text from `at` on can be the rest of a game in which `depth` brackets are open.
    fn continues_as_sgf(self, at: usize, mut depth: usize) -> bool {
        let next = self.skip(at, "();");
        for (offset, byte) in (at..).zip(&self.bytes[at..next]) {
            depth = depth + usize::from(*byte == b'(') - usize::from(*byte == b')');
            if depth == 0 {
                return !self.between_games(offset).any(|at| self.ends_node(at));
            }
        }
        let Some(bracket) = self.bracket(next) else { return next == self.bytes.len() };
        let name = self.word(next);
        if name.is_empty() && next != self.skip(at, "") {
            return false;
        }
        // A value that ends in `\]` is SGF quoted inside a comment, unless its property can hold text.
        let takes_text =
            !name.is_empty() && name.iter().all(u8::is_ascii_uppercase) && !is_move(&short_name(name));
        takes_text
            || !self.bytes[bracket..].split(|&byte| byte == b']').next().unwrap_or_default().ends_with(b"\\")
    }

    /// Finds the `]` for the `[` at `open`. Two kinds of `]` end the value only if SGF goes on after them:
    /// - One that closes an inner `[`, as some programs do not escape `name [5k]: hello`.
    /// - Outside UTF-8, one after a byte above 127, escaped or not. In Shift-JIS, Big5 and GBK the second
    ///   byte of a character can look like `]` or `\`, and files often name no encoding or the wrong one.
    fn value(self, open: usize, depth: usize) -> Result<Range<usize>, Error> {
        let (mut inner, mut escaped, mut after_lead) = (0_usize, false, false);
        for (at, &byte) in self.bytes.iter().enumerate().skip(open + 1) {
            if byte == b']' {
                let in_doubt = after_lead || inner > 0 && !escaped;
                let ends = if in_doubt { self.continues_as_sgf(at + 1, depth) } else { !escaped };
                if ends {
                    if swallows_property(&self.bytes[open + 1..at]) {
                        return Err(Error::Unclosed { line: self.text.line(open) });
                    }
                    return Ok(open + 1..at);
                }
                inner = inner.saturating_sub(1);
            }
            inner += usize::from(byte == b'[' && !escaped);
            escaped = byte == b'\\' && !escaped;
            after_lead = !byte.is_ascii() && !self.text.is_utf8 || after_lead && byte == b'\\';
        }
        Err(Error::CutOff)
    }

    fn unexpected(self, at: usize) -> Error {
        self.character(at)
            .map_or(Error::CutOff, |(found, _)| Error::Unexpected { found, line: self.text.line(at) })
    }
}

/// Where the first game opens.
pub fn find_start(text: &Text) -> Option<usize> {
    Scanner { text, bytes: text.bytes() }.first_game()
}

/// Where the games after the first one open.
pub fn later_starts(text: &Text) -> Vec<usize> {
    let (scanner, mut starts) = (Scanner { text, bytes: text.bytes() }, Vec::new());
    let mut next = scanner.first_game();
    while let Some(start) = next {
        let Ok(end) = walk_game(scanner, start, |_, _| Ok(())) else {
            // The brackets of a broken game do not tell where it ends, so from here on the headers must.
            starts.extend((start + 1..scanner.bytes.len()).filter(|&at| scanner.opens_header(at)));
            break;
        };
        next = (end..scanner.bytes.len()).find(|&at| scanner.opens_game(at));
        starts.extend(next);
    }
    starts
}

/// Checks the first game, and hands over each of its items with whether it lies on the first variation.
pub fn walk(text: &Text, visit: impl FnMut(Item, bool) -> Result<(), Error>) -> Result<(), Error> {
    let scanner = Scanner { text, bytes: text.bytes() };
    let start = scanner.first_game().ok_or(Error::NotSgf)?;
    scanner.check_outside(0..start)?;
    walk_game(scanner, start, visit).map(drop)
}

/// Walks the game that opens at `at`, and returns where it ends.
fn walk_game(
    scanner: Scanner,
    mut at: usize,
    mut visit: impl FnMut(Item, bool) -> Result<(), Error>,
) -> Result<usize, Error> {
    let text = scanner.text;
    let (mut depth, mut property, mut after_variation) = (0_usize, None, false);
    // Once the main line has reached its last node, this counts its brackets that are still open.
    let mut unwinding = None;
    loop {
        at = scanner.skip(at, "");
        let next = *scanner.bytes.get(at).ok_or(Error::CutOff)?;
        let item = match (next, property) {
            (b'[', Some((name, name_at))) => {
                Item::Value(Value { name, name_at, range: scanner.value(at, depth)? })
            }
            (b'(', _) => Item::Open(at),
            (b')', _) => Item::Close(at),
            (b';', _) => Item::Node(at),
            _ if scanner.is_property(at) => {
                let name = short_name(scanner.word(at));
                if after_variation && is_move(&name) {
                    return Err(Error::StrayMove { line: text.line(at) });
                }
                property = Some((name, at));
                at += scanner.word(at).len();
                continue;
            }
            _ => return Err(scanner.unexpected(scanner.skip(at + scanner.word(at).len(), ""))),
        };
        (at, property) = match &item {
            Item::Value(value) => (value.range.end + 1, property),
            _ => (at + 1, None),
        };
        let is_main = unwinding.is_none_or(|open| next == b')' && depth == open);
        if is_main {
            unwinding = (next == b')').then(|| depth - 1);
        }
        visit(item, is_main)?;
        after_variation = next == b')' || after_variation && next != b'(';
        depth = depth + usize::from(next == b'(') - usize::from(next == b')');
        if depth == 0 {
            // A stray `)` in a comment can end the game early, and leave its variations outside.
            let torn_off = |at: usize| scanner.bytes[at] == b']' && scanner.ends_before_variation(at);
            let node = |at: usize| if torn_off(at) { scanner.skip(at + 1, "(") } else { at };
            return scanner.check_outside(scanner.between_games(at).map(node)).map(|()| at);
        }
    }
}

/// Like [`walk`], for the first variation alone.
pub fn main_line(text: &Text, mut visit: impl FnMut(Item) -> Result<(), Error>) -> Result<(), Error> {
    walk(text, |item, is_main| if is_main { visit(item) } else { Ok(()) })
}
