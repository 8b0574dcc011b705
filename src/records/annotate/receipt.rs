//! The private property by which a later review recognises the notes of an earlier one.
//!
//! Each annotated node gets `TGN[lines comment variation label]`: the number of lines that were added
//! to its comment, their checksum, the checksum of the added variation, and the point of the added
//! label. A `-` stands for a part that was not added. What no longer matches belongs to the user.

use std::fmt;

use crate::records::header::is_pass;
use crate::records::syntax::{Name, is_move};

pub const PROPERTY: &Name = b"TGN";
/// No note is longer. The limit keeps the search for a note linear in the length of a comment.
const MOST_LINES: usize = 64;

pub struct Receipt {
    pub lines: usize,
    pub comment: u32,
    pub variation: Option<u32>,
    /// In SGF's coordinates.
    pub label: Option<String>,
}

impl Receipt {
    pub fn parse(value: &str) -> Option<Self> {
        let [lines, comment, variation, label] = value.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Self {
            lines: lines.parse().ok().filter(|lines| (1..=MOST_LINES).contains(lines))?,
            comment: u32::from_str_radix(comment, 16).ok()?,
            variation: u32::from_str_radix(variation, 16).ok(),
            label: (label != "-").then(|| label.into()),
        })
    }
}

impl fmt::Display for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let variation = self.variation.map_or("-".into(), |sum| format!("{sum:08x}"));
        write!(f, "{} {:08x} {variation} {}", self.lines, self.comment, self.label.as_deref().unwrap_or("-"))
    }
}

/// The checksum of a text without its escapes. It ignores the kind of line end, which editors change.
pub fn text_checksum(text: &str) -> u32 {
    crc32fast::hash(text.replace("\r\n", "\n").as_bytes())
}

/// The checksum of a variation, given each value with the index of its node. It ignores the order of
/// a node's properties and the spelling of a pass, which editors change.
pub fn variation_checksum(nodes: usize, values: impl Iterator<Item = (usize, Name, String)>) -> u32 {
    let line = |(node, name, value): (usize, Name, String)| {
        let value = if is_move(&name) && is_pass(&value) { "" } else { &value };
        format!("{node}/{nodes} {}[{value}]\n", name.escape_ascii())
    };
    let mut lines: Vec<String> = values.map(line).collect();
    lines.sort();
    text_checksum(&lines.concat())
}
