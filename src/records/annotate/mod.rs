//! Adds comments, marks and variations to a record. It inserts into the bytes and rebuilds nothing,
//! so all that the record held stays, whether tengen understands it or not.

mod outline;
mod strip;
#[cfg(test)]
mod tests;

pub use strip::strip;

use self::outline::Outline;
use super::Error;
use super::text::{Edit, Text, to_ascii};
use super::write::{coordinates, escape, move_node};
use crate::rules::{Color, Move};

/// What to add to one move.
pub struct Note {
    /// Counted from 1 along the main line. 0 is the root, unless that holds a move with a note.
    pub number: usize,
    /// The first line starts with [`SIGNATURE`](Self::SIGNATURE). The last one names the points of the
    /// variation, by which a later review can tell that nobody has added to it.
    pub comment: Vec<String>,
    /// An alternative to the move, and the signed comment on its first move, whose point gets the mark.
    pub variation: Option<(Vec<(Color, Move)>, String)>,
}

impl Note {
    pub const SIGNATURE: &str = "tengen: ";
    pub const MARK: char = 'A';
}

fn insert(at: usize, text: String) -> Edit {
    Edit { replaced: at..at, text }
}

fn add_note(note: &Note, index: usize, outline: &Outline, text: &Text, edits: &mut Vec<Edit>) {
    let node = &outline.nodes[index];
    let comment = note.comment.iter().map(|line| escape(line)).collect::<Vec<_>>().join("\n");
    edits.push(match (node.values(b"C  ").last(), node.last_value_end.filter(|_| index == 0)) {
        (Some(own), _) => insert(own.range.end, format!("\n\n{comment}")),
        // The header stays in front, where other programs look for the format and the encoding.
        (None, Some(end)) => insert(end, format!("]C[{comment}")),
        (None, None) => insert(node.inside, format!("C[{comment}]")),
    });
    // A move in the root can have no alternative.
    let Some(((moves, comment), parent)) = note.variation.as_ref().zip(outline.nodes[..index].last()) else {
        return;
    };
    let mut first_extras = format!("C[{}]", escape(comment));
    if let Some(place) = moves.first().and_then(|(_, mv)| mv.point()).map(coordinates) {
        let label = format!("[{place}:{}]", Note::MARK);
        let mut labels = node.values(b"LB ");
        if labels.any(|own| text.bytes()[own.range.clone()].starts_with(place.as_bytes())) {
            // The point is taken, so the mark goes on the variation's own stone.
            first_extras += &format!("LB{label}");
        } else {
            edits.push(match node.values(b"LB ").last() {
                Some(own) => insert(own.range.end, format!("]{}", label.trim_end_matches(']'))),
                None => insert(node.inside, format!("LB{label}")),
            });
        }
    }
    let mut nodes: Vec<String> = moves.iter().map(|&(color, mv)| move_node(color, mv)).collect();
    nodes.iter_mut().take(1).for_each(|first| *first += &first_extras);
    let (variation, end) = (format!("\n({})", nodes.concat()), outline.closing(parent.depth));
    if parent.depth == node.depth {
        edits.extend([insert(node.start, "(".into()), insert(end, format!("){variation}"))]);
    } else {
        edits.push(insert(end, variation));
    }
}

pub fn annotate(text: &Text, notes: &[Note]) -> Result<Vec<u8>, Error> {
    let outline = Outline::read(text)?;
    let place = |note: &Note| note.number.checked_sub(1).map_or(Some(0), |at| outline.moves.get(at).copied());
    let mut notes: Vec<_> = notes.iter().filter_map(|note| Some((place(note)?, note))).collect();
    // Where several brackets close in one place, that of the latest move is innermost.
    notes.sort_by_key(|(_, note)| std::cmp::Reverse(note.number));
    notes.dedup_by_key(|(index, _)| *index);
    let mut edits = Vec::new();
    notes.into_iter().for_each(|(index, note)| add_note(note, index, &outline, text, &mut edits));

    // Without `CA`, other programs would take what is beyond ASCII for Latin-1.
    if !text.is_declared && edits.iter().any(|edit| !edit.text.is_ascii()) {
        let has_charset = outline.nodes.iter().any(|node| node.values(b"CA ").next().is_some());
        if text.is_plain_utf8() && !has_charset {
            edits.insert(0, insert(outline.nodes[0].inside, "CA[UTF-8]".into()));
        } else {
            edits.iter_mut().for_each(|edit| edit.text = to_ascii(&edit.text));
        }
    }
    // A node without properties ends where the next one's bracket opens.
    edits.sort_by_key(|edit| (edit.replaced.start, edit.text == "("));
    Ok(text.edited(&edits))
}
