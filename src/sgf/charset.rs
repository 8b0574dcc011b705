//! Finds the encoding of a file. It matters even for the moves: in Shift-JIS, Big5 and GBK
//! the second byte of a character can look like `\` or `]`, and then hides or ends a value.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::syntax;

/// Guessing is slow, and this much text is enough for it.
const SAMPLE_BYTES: usize = 1 << 18;

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Some(encoding) =
        Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or_else(|| bare_utf16(bytes))
    {
        return encoding.decode(bytes).0;
    }
    let declared = declared(bytes);
    if let Ok(text) = std::str::from_utf8(bytes)
        && declared != Some(ISO_2022_JP)
    {
        return text.into();
    }
    // Files often declare nothing, or the wrong thing. A wrong reading breaks the syntax or swallows
    // values, so the one that shows the most is right. Ties go to the first.
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], false);
    let guess = detector.guess(None, Utf8Detection::Deny);
    let candidates = declared.into_iter().chain([guess, WINDOWS_1252, SHIFT_JIS, GBK, BIG5]);
    let best = candidates.rev().max_by_key(|encoding| {
        let ((text, _, lossy), mut items) = (encoding.decode(bytes), 0_usize);
        let count = |_| {
            items += 1;
            Ok(())
        };
        let whole = syntax::main_line(&text, count).is_ok();
        (whole, items, !lossy || Some(*encoding) == declared && *encoding != UTF_8)
    });
    best.unwrap_or(WINDOWS_1252).decode(bytes).0
}

/// SGF is mostly ASCII, so in UTF-16 every other byte of its start is 0.
fn bare_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let label = &bytes[bytes.windows(3).position(|window| window == b"CA[")? + 3..];
    Encoding::for_label_no_replacement(label.split(|&byte| byte == b']').next()?)
}
