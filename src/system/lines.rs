//! Reads lines from a source that cannot be trusted to keep them short, such as a pipe or a terminal.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

/// One line, without its LF or CR LF.
#[derive(Debug, PartialEq)]
pub struct Line {
    /// The line's bytes, cut off at the reader's limit.
    pub bytes: Vec<u8>,
    /// Whether the line was longer than the limit, so that `bytes` holds only its start.
    pub too_long: bool,
}

impl Line {
    /// The line as text. Bytes that are not UTF-8 become replacement characters.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }
}

/// An iterator over the lines of a source, which never holds more than one line of a limited length.
///
/// A line that is too long is reported as soon as it passes the limit, even if it never ends. Its rest is
/// skipped when the next line is asked for.
pub struct Lines<R> {
    source: R,
    max_bytes: usize,
    is_inside_long_line: bool,
}

impl<R: BufRead> Lines<R> {
    /// Reads lines of up to `max_bytes`, not counting the line ending. The last line needs no ending.
    pub fn new(source: R, max_bytes: usize) -> Self {
        Self { source, max_bytes, is_inside_long_line: false }
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        if self.is_inside_long_line {
            self.source.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        // Two bytes more than the limit leave room for CR LF.
        if self.source.by_ref().take(self.max_bytes as u64 + 2).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let has_ended = bytes.pop_if(|byte| *byte == b'\n').is_some();
        bytes.pop_if(|byte| *byte == b'\r');
        let too_long = bytes.len() > self.max_bytes;
        self.is_inside_long_line = too_long && !has_ended;
        bytes.truncate(self.max_bytes);
        Ok(Some(Line { bytes, too_long }))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn an_endless_line_is_reported_at_once() {
        let line = Lines::new(io::BufReader::new(io::repeat(b'x')), 3).next().unwrap().unwrap();
        assert_eq!(line, Line { bytes: b"xxx".into(), too_long: true });
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn lines_are_those_of_the_standard_library_cut_at_the_limit(text in "[ab\r\n]{0,40}[a\n]", limit in 0..6usize) {
            let expected = text.lines().map(|line| Line {
                bytes: line.bytes().take(limit).collect(),
                too_long: line.len() > limit,
            });
            let lines = Lines::new(text.as_bytes(), limit).map(Result::unwrap);
            prop_assert_eq!(Vec::from_iter(lines), Vec::from_iter(expected));
        }
    }
}
