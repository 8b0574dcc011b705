//! SGF's brackets. Walks the first game of a text without recursion, and hands over its main line.

use super::Error;

pub enum Item<'a> {
    /// A bracket around the main line opens.
    Open,
    /// One of those closes at this offset.
    Close(usize),
    /// A node starts at this offset.
    Node(usize),
    /// The name as written, and one value with its escapes still in it.
    Value(&'a str, &'a str),
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

/// Mail programs put `>` before the lines that they quote.
fn is_filler(c: char) -> bool {
    c.is_whitespace() || matches!(c, '>' | '\0' | '\u{feff}')
}

fn starts_with_property(text: &str) -> bool {
    let after_name = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    after_name.len() < text.len() && after_name.trim_start_matches(is_filler).starts_with('[')
}

/// Where the first game opens. Brackets in the text around it are told apart by what follows them.
fn find_start(text: &str) -> Option<usize> {
    let mut from = 0;
    while let Some(offset) = text[from..].find('(') {
        let start = from + offset;
        let rest = text[start..].trim_start_matches(|c| is_filler(c) || c == '(' || c == ';');
        let opening = &text[start..text.len() - rest.len()];
        let has_node = opening.contains(';');
        let alone = has_node && from == 0 && text[..start].chars().all(is_filler);
        if alone
            || starts_with_property(rest) && (has_node || rest.starts_with(|c: char| c.is_ascii_uppercase()))
        {
            // Earlier brackets belong to the text or to empty nodes: the main line is the same.
            return opening.rfind('(').map(|last| start + last);
        }
        from = start + opening.len();
    }
    None
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&mut self) -> Result<char, Error> {
        self.at = self.text.len() - self.rest().trim_start_matches(is_filler).len();
        self.rest().chars().next().ok_or(Error::CutOff)
    }

    fn unexpected(&self, found: char) -> Error {
        let before = &self.text[..self.at];
        Error::Unexpected { found, line: 1 + before.matches('\n').count().max(before.matches('\r').count()) }
    }

    fn name(&mut self) -> &'a str {
        let rest = self.rest();
        let name = &rest[..rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len())];
        self.at += name.len();
        name
    }

    /// Reads from `[` to its `]`. Some programs do not escape the `]` of `name [5k]: hello`, so one
    /// that closes an inner `[` and is not followed by more SGF is text.
    fn value(&mut self) -> Result<&'a str, Error> {
        let text = &self.rest()[1..];
        let (mut bytes, mut inner_open) = (text.bytes().enumerate(), false);
        while let Some((offset, byte)) = bytes.next() {
            match byte {
                b'\\' => inner_open &= bytes.next().is_none_or(|(_, escaped)| escaped != b']'),
                b'[' => inner_open = true,
                b']' if inner_open && !continues_as_sgf(&text[offset + 1..]) => inner_open = false,
                b']' => {
                    self.at += offset + 2;
                    return Ok(&text[..offset]);
                }
                _ => {}
            }
        }
        Err(Error::CutOff)
    }
}

fn continues_as_sgf(text: &str) -> bool {
    let text = text.trim_start_matches(is_filler);
    text.starts_with(['[', ';', '(', ')']) || starts_with_property(text)
}

/// Checks the whole first game, and calls `visit` for what lies on its first variation.
pub fn main_line<'a>(
    text: &'a str,
    mut visit: impl FnMut(Item<'a>) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut scanner = Scanner { text, at: find_start(text).ok_or(Error::NotSgf)? };
    let (mut depth, mut name) = (0_usize, None);
    // The brackets of the main line that are still open, once it has ended.
    let mut unwinding = None;
    loop {
        let (next, at) = (scanner.peek()?, scanner.at);
        let item = match next {
            '[' => Item::Value(name.ok_or_else(|| scanner.unexpected(next))?, scanner.value()?),
            '(' => Item::Open,
            ')' => Item::Close(at),
            ';' => Item::Node(at),
            _ if next.is_ascii_alphabetic() => {
                name = Some(scanner.name());
                match scanner.peek()? {
                    '[' => continue,
                    other => return Err(scanner.unexpected(other)),
                }
            }
            _ => return Err(scanner.unexpected(next)),
        };
        if next != '[' {
            (scanner.at, name) = (at + 1, None);
        }
        if unwinding.is_none_or(|open| next == ')' && depth == open) {
            unwinding = (next == ')').then(|| depth - 1);
            visit(item)?;
        }
        depth = depth + usize::from(next == '(') - usize::from(next == ')');
        if depth == 0 {
            return Ok(());
        }
    }
}
