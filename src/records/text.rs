//! The bytes of a record, and their encoding.
//!
//! Records are parsed and edited as bytes, and only single values are decoded. So a wrong `CA`, or a
//! wrong answer of the detector, neither loses a move nor damages the text when notes are added.

use std::borrow::Cow;
use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};

/// Detection is slow, and this much text is enough for it.
const SAMPLE_BYTES: usize = 1 << 18;

pub struct Text {
    saved: Vec<u8>,
    /// The content as UTF-8, for UTF-16 and ISO-2022-JP, whose bytes cannot be parsed as ASCII.
    recoded: Option<String>,
    encoding: &'static Encoding,
    /// Whether the file names its encoding, and has not been saved as UTF-8 since.
    pub is_declared: bool,
    /// Whether [`bytes`](Self::bytes) are UTF-8, whatever the file says.
    pub is_utf8: bool,
    /// For one of a file's several games, the number of lines that come before it.
    lines_before: usize,
}

/// Replaces a range of [`Text::bytes`].
pub struct Edit {
    pub replaced: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn insert(at: usize, text: String) -> Self {
        Self { replaced: at..at, text }
    }
}

/// The encoding that SGF's `CA` or UGF's `Lang` line names.
fn labelled(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = |key: &[u8]| Some(bytes.windows(key.len()).position(|window| window == key)? + key.len());
    let label = &bytes[start(b"CA[").or_else(|| start(b"\nLang="))?..];
    Encoding::for_label(label.split(|byte| b"]\n".contains(byte)).next()?).map(Encoding::output_encoding)
}

fn detected(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], false);
    detector.guess(None, Utf8Detection::Allow)
}

fn is_utf8_beyond_ascii(bytes: &[u8]) -> bool {
    !bytes.is_ascii() && str::from_utf8(bytes).is_ok()
}

/// Spells German letters in ASCII, and replaces any others by `?`.
pub fn to_ascii(text: &str) -> String {
    let spellings =
        [("ä", "ae"), ("ö", "oe"), ("ü", "ue"), ("Ä", "Ae"), ("Ö", "Oe"), ("Ü", "Ue"), ("ß", "ss")];
    let text = spellings.iter().fold(text.to_owned(), |text, (letter, ascii)| text.replace(letter, ascii));
    text.replace(|c: char| !c.is_ascii(), "?")
}

impl Text {
    pub fn new(saved: Vec<u8>) -> Self {
        // An editor that saves a record as UTF-8 leaves its old `CA` in place.
        let label = labelled(&saved).filter(|&label| label == UTF_8 || !is_utf8_beyond_ascii(&saved));
        let declared = Encoding::for_bom(&saved).map(|(encoding, _)| encoding).or(label);
        let encoding = declared.unwrap_or_else(|| detected(&saved));
        Self::in_encoding(saved, encoding, declared.is_some())
    }

    fn in_encoding(saved: Vec<u8>, encoding: &'static Encoding, is_declared: bool) -> Self {
        let recoded =
            (!encoding.is_ascii_compatible()).then(|| encoding.decode_without_bom_handling(&saved).0.into());
        let is_utf8 = recoded.is_some() || str::from_utf8(&saved).is_ok();
        Self { saved, recoded, encoding, is_declared, is_utf8, lines_before: 0 }
    }

    /// A text that is known to be UTF-8, whatever its `CA` says.
    pub fn utf8(text: String) -> Self {
        Self::in_encoding(text.into(), UTF_8, true)
    }

    /// Other content in the same encoding.
    pub fn with_content(&self, saved: Vec<u8>) -> Self {
        Self::in_encoding(saved, self.encoding, self.is_declared)
    }

    /// Cuts the text before each of these offsets, which must rise. The parts' saved bytes add up to the file.
    pub fn split(self, cuts: &[usize]) -> Vec<Self> {
        if cuts.is_empty() {
            return vec![self];
        }
        let is_unicode = self.is_utf8 && !self.saved.is_ascii();
        let ends = cuts.iter().copied().map(self.saved_offsets()).chain([self.saved.len()]);
        let (mut start, mut lines_before) = (0, 0);
        let part = |end: usize| {
            let saved = self.saved[std::mem::replace(&mut start, end)..end].to_vec();
            let label = labelled(&saved);
            // Files that were joined end to end each keep their own encoding.
            let stands_alone = label.is_some()
                || is_utf8_beyond_ascii(&saved)
                || self.encoding == UTF_8 && !saved.is_ascii();
            let mut part = if stands_alone && !is_unicode {
                Self::new(saved)
            } else {
                Self::in_encoding(
                    saved,
                    self.encoding,
                    self.recoded.is_some() || label == Some(self.encoding),
                )
            };
            part.lines_before = lines_before;
            lines_before = part.line(part.bytes().len()) - 1;
            part
        };
        ends.map(part).collect()
    }

    pub fn saved(&self) -> &[u8] {
        &self.saved
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.encoding
    }

    /// The saved bytes after a byte-order mark, if they are UTF-16, which nothing else can declare.
    pub fn with_byte_order_mark(&self) -> Option<Vec<u8>> {
        self.is_utf16().then(|| [&self.encode("\u{feff}"), self.saved()].concat())
    }

    fn is_utf16(&self) -> bool {
        self.encoding == UTF_16LE || self.encoding == UTF_16BE
    }

    pub fn into_saved(self) -> Vec<u8> {
        self.saved
    }

    /// Whether there are zero bytes among the first letters, as in UTF-16 without a byte-order mark.
    pub fn is_binary(&self) -> bool {
        self.bytes().windows(2).take(64).any(|pair| pair[0] == 0 && pair[1] != 0)
    }

    /// The content, in a form in which each ASCII character is its own byte. All offsets refer to this.
    pub fn bytes(&self) -> &[u8] {
        self.recoded.as_ref().map_or(&self.saved, |text| text.as_bytes())
    }

    /// Whether the file itself is valid UTF-8 or plain ASCII, and names no other encoding.
    pub fn is_plain_utf8(&self) -> bool {
        self.is_utf8 && self.encoding == UTF_8
    }

    pub fn decode(&self, range: Range<usize>) -> Cow<'_, str> {
        let encoding = if self.is_utf8 { UTF_8 } else { self.encoding };
        encoding.decode_without_bom_handling(&self.bytes()[range]).0
    }

    /// The number of the line that holds this offset, whichever line ends the file uses.
    pub fn line(&self, at: usize) -> usize {
        let count = |end| self.bytes()[..at].iter().filter(|&&byte| byte == end).count();
        self.lines_before + 1 + count(b'\n').max(count(b'\r'))
    }

    pub fn with_edits(&self, edits: Vec<Edit>) -> Self {
        Self::new(self.edited(edits))
    }

    /// The file with the edits made, and every other byte as it was. Each edit must begin and end
    /// before an ASCII character or a blank. Edits in the same place keep their order.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Vec<u8> {
        edits.sort_by_key(|edit| edit.replaced.start);
        let (mut edited, mut copied, mut saved_offset) = (Vec::new(), 0, self.saved_offsets());
        for Edit { replaced, text } in &edits {
            edited.extend(&self.saved[copied..saved_offset(replaced.start)]);
            edited.extend(self.encode(text));
            copied = saved_offset(replaced.end);
        }
        edited.extend(&self.saved[copied..]);
        edited
    }

    /// Returns a function that maps offsets in [`bytes`](Self::bytes) to offsets in the file. It decodes
    /// the file once as it goes, so it must be called with offsets in rising order.
    fn saved_offsets(&self) -> impl FnMut(usize) -> usize {
        let (mut decoder, mut read, mut decoded) = (self.encoding.new_decoder_without_bom_handling(), 0, 0);
        move |at| {
            if self.recoded.is_none() {
                return at;
            }
            while decoded <= at && read < self.saved.len() {
                decoded += decoder.decode_to_utf8(&self.saved[read..=read], &mut [0; 16], false).2;
                read += 1;
            }
            // The decoder has just read the ASCII character at the offset, so step back over it.
            read - if self.encoding == ISO_2022_JP { 1 } else { 2 }
        }
    }

    /// Whether the file's encoding has every letter of a text.
    pub fn can_encode(&self, text: &str) -> bool {
        !self.encoding.encode(text).2
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        if self.is_utf16() {
            let order = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return text.encode_utf16().flat_map(order).collect();
        }
        self.encoding.encode(text).0.into()
    }
}
