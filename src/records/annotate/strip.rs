//! Takes an earlier review's notes out of a record. Only a part that still matches its receipt goes,
//! so whatever somebody has changed or written beside it stays.

use std::ops::Range;

use super::branch::checksum_of_branch;
use super::note::Note;
use super::receipt::{self, Receipt, text_checksum};
use crate::records::error::Error;
use crate::records::outline::{Branch, Node, Outline};
use crate::records::syntax::{Value, unescape};
use crate::records::text::{Edit, Text};

/// Where the lines that the receipt names stand in a comment, without the last one's line end.
fn find_lines(text: &Text, comment: &Value, receipt: &Receipt) -> Option<Range<usize>> {
    let mut start = comment.range.start;
    let locate = |line: &[u8]| {
        let range = start..start + line.strip_suffix(b"\r").unwrap_or(line).len();
        start += line.len() + 1;
        range
    };
    let lines: Vec<_> =
        text.bytes()[comment.range.clone()].split(|&byte| byte == b'\n').map(locate).collect();
    let mut runs = lines.windows(receipt.lines).map(|run| run[0].start..run[run.len() - 1].end);
    runs.rfind(|run| text_checksum(&unescape(&text.decode(run.clone()))) == receipt.comment)
}

/// The note in a node's comment with the empty line before it, or the whole property if it holds no more.
fn find_comment(text: &Text, node: &Node, receipt: &Receipt) -> Option<Range<usize>> {
    let (comment, note) =
        node.values(b"C  ").rev().find_map(|comment| Some((comment, find_lines(text, comment, receipt)?)))?;
    if note == comment.range {
        return Some(node.extent(comment));
    }
    let before = &text.bytes()[comment.range.start..note.start];
    let gap = ["\n\n", "\r\n\r\n"].into_iter().find(|gap| before.ends_with(gap.as_bytes()));
    Some(note.start - gap.map_or(0, str::len)..note.end)
}

/// The unchanged variation with the line break before it.
fn find_variation(text: &Text, branches: &[Branch], receipt: &Receipt) -> Option<Range<usize>> {
    let checksum = Some(receipt.variation?);
    let branch = branches.iter().rfind(|branch| checksum_of_branch(text, branch) == checksum);
    let Range { start, end } = branch?.range;
    Some(start - usize::from(text.bytes()[start - 1] == b'\n')..end)
}

fn find_label(text: &Text, node: &Node, receipt: &Receipt) -> Option<Range<usize>> {
    let added = Note::label(receipt.label.as_ref()?);
    node.values(b"LB ")
        .find(|label| text.decode(label.range.clone()) == added)
        .map(|label| node.extent(label))
}

/// The brackets that a variation has put around the rest of the main line stay, as they change nothing.
pub fn strip(text: &Text) -> Result<Vec<u8>, Error> {
    let outline = Outline::read(text)?;
    let (mut branches, mut removed) = (&outline.branches[..], Vec::new());
    for (index, node) in outline.nodes.iter().enumerate() {
        // The branches come in the order in which the main line's brackets close, so the last node's are first.
        let (later, own) = branches.split_at(branches.partition_point(|branch| branch.beside > index));
        branches = later;
        let parse = |value: &Value| Receipt::parse(&text.decode(value.range.clone()));
        let mut receipts = node.values(receipt::PROPERTY).filter_map(|value| Some((value, parse(value)?)));
        let Some((value, receipt)) = receipts.next_back() else { continue };
        removed.push(node.extent(value));
        removed.extend(find_comment(text, node, &receipt));
        removed.extend(find_variation(text, own, &receipt));
        removed.extend(find_label(text, node, &receipt));
    }
    Ok(text.edited(removed.into_iter().map(|replaced| Edit { replaced, text: String::new() }).collect()))
}
