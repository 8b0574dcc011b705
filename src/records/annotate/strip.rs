//! Takes an earlier review's notes out of a record. They are known by their wording, so whatever
//! somebody has written beside them or changed in them stays.

use std::ops::Range;

use super::outline::{Branch, Node, Outline};
use crate::records::header::Header;
use crate::records::syntax::{Value, is_move};
use crate::records::text::{Edit, Text, to_ascii};
use crate::records::write::coordinates;
use crate::records::{Error, Note};
use crate::rules::Size;

/// Whether `line` is `template` with something in place of each `{}`.
fn fits(line: &str, template: &str) -> bool {
    let mut fixed = template.split("{}");
    let start = line.strip_prefix(fixed.next().unwrap_or_default());
    start.and_then(|rest| fixed.try_fold(rest, |rest, words| Some(rest.split_once(words)?.1))) == Some("")
}

struct Stripper<'a> {
    text: &'a Text,
    size: Size,
    wording: Vec<String>,
}

impl Stripper<'_> {
    /// Where notes stand in a comment, each with the line breaks before it.
    fn notes(&self, comment: &Value) -> Vec<Range<usize>> {
        let (bytes, mut start) = (self.text.bytes(), comment.range.start);
        let (mut notes, mut in_note) = (Vec::<Range<usize>>::new(), false);
        for line in bytes[comment.range.clone()].split(|&byte| byte == b'\n') {
            let end = start + line.strip_suffix(b"\r").unwrap_or(line).len();
            let is_signed = line.starts_with(b"tengen");
            in_note = (in_note || is_signed) && {
                // Editors escape more than they need to.
                let words = to_ascii(&self.text.decode(start..end)).replace('\\', "");
                self.wording.iter().any(|template| fits(&words, template))
            };
            if in_note {
                let before = &bytes[comment.range.start..start];
                let breaks =
                    ["\n\n", "\r\n\r\n", "\r\n", "\n"].iter().find(|end| before.ends_with(end.as_bytes()));
                let from = start - breaks.map_or(0, |breaks| breaks.len());
                match notes.last_mut() {
                    Some(last) if last.end >= from => last.end = end,
                    _ => notes.push(from..end),
                }
            }
            start += line.len() + 1;
        }
        notes
    }

    fn is_all_notes(&self, comment: &Value) -> bool {
        self.text.bytes()[comment.range.start].is_ascii_alphabetic()
            && self.notes(comment).first() == Some(&comment.range)
    }

    /// The points that the last line of the node's last note names, as SGF writes them.
    fn named_points(&self, node: &Node) -> Vec<String> {
        let note = node.values(b"C  ").flat_map(|comment| self.notes(comment)).last().unwrap_or_default();
        let note = self.text.decode(note);
        let words = note.lines().last().unwrap_or_default().split([' ', ',', '.']);
        words.filter_map(|word| self.size.parse_point(word).ok()).map(coordinates).collect()
    }

    /// Whether a branch has a note and the named points, and besides at most the mark.
    fn is_untouched(&self, branch: &Branch, named: &[String]) -> bool {
        let value = |value: &Value| self.text.decode(value.range.clone());
        let (moves, others): (Vec<_>, Vec<_>) = branch.values.iter().partition(|value| is_move(&value.name));
        let is_note = |other: &&Value| &other.name == b"C  " && self.is_all_notes(other);
        let is_mark = |other: &&Value| &other.name == b"LB " && Some(value(other).into()) == mark(named);
        !branch.forks
            && others.iter().any(is_note)
            && others.iter().all(|other| is_note(other) || is_mark(other))
            && moves
                .into_iter()
                .map(value)
                .filter(|point| !["", "tt"].contains(&&**point))
                .eq(named.iter().cloned())
    }

    fn strip_node(&self, node: &Node, branches: &[Branch], removed: &mut Vec<Range<usize>>) {
        for comment in node.values(b"C  ") {
            if self.is_all_notes(comment) {
                removed.push(whole(comment, node));
            } else {
                removed.extend(self.notes(comment));
            }
        }
        let named = self.named_points(node);
        let mut marked_node = false;
        for branch in branches.iter().filter(|branch| self.is_untouched(branch, &named)) {
            let Range { start, end } = branch.range;
            removed.push(start - usize::from(self.text.bytes()[start - 1] == b'\n')..end);
            let first_move = branch.values.iter().find(|value| is_move(&value.name));
            marked_node |= first_move.is_some_and(|mv| !mv.range.is_empty())
                && !branch.values.iter().any(|value| &value.name == b"LB ");
        }
        let is_mark = |label: &&Value| Some(self.text.decode(label.range.clone()).into()) == mark(&named);
        removed.extend(
            node.values(b"LB ").find(is_mark).filter(|_| marked_node).map(|label| whole(label, node)),
        );
    }
}

fn mark(points: &[String]) -> Option<String> {
    points.first().map(|place| format!("{place}:{}", Note::MARK))
}

/// A value with its brackets, and with the name if it is the property's only one.
fn whole(value: &Value, node: &Node) -> Range<usize> {
    let is_alone = node.values(&value.name).filter(|other| other.name_at == value.name_at).count() == 1;
    (if is_alone { value.name_at } else { value.range.start - 1 })..value.range.end + 1
}

/// The brackets that a variation has put around the rest of the main line stay: they change nothing.
pub fn strip(text: &Text, wording: &[String]) -> Result<Vec<u8>, Error> {
    let outline = Outline::read(text)?;
    let wording = wording.iter().map(|template| to_ascii(template)).collect();
    let stripper = Stripper { text, size: Header::read(text)?.size()?, wording };
    // The branches come in the order in which the main line unwinds.
    let (mut branches, mut removed) = (&outline.branches[..], Vec::new());
    for (index, node) in outline.nodes.iter().enumerate() {
        let (later, own) = branches.split_at(branches.partition_point(|branch| branch.beside > index));
        stripper.strip_node(node, own, &mut removed);
        branches = later;
    }
    removed.sort_by_key(|range| range.start);
    Ok(text.edited(
        &removed.into_iter().map(|replaced| Edit { replaced, text: String::new() }).collect::<Vec<_>>(),
    ))
}
