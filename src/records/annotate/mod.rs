//! Adds comments, labels and variations to a record. It inserts into the bytes and rebuilds nothing,
//! so all that the record held stays, whether tengen understands it or not.

mod branch;
mod note;
mod receipt;
mod strip;
#[cfg(test)]
mod tests;

pub use branch::{Addition, Variation, add_variation};
pub use note::Note;
pub use strip::strip;

use self::receipt::{Receipt, text_checksum};
use super::error::Error;
use super::outline::{Node, Outline};
use super::text::{Edit, Text, to_ascii};
use super::write::{coordinates, escape, move_node, one_line};
use crate::rules::{Color, Move};

/// Collects the insertions for the notes of one review.
struct Annotator<'a> {
    text: &'a Text,
    outline: &'a Outline,
    /// Whether the file's encoding is too uncertain for letters beyond ASCII.
    keeps_to_ascii: bool,
    edits: Vec<Edit>,
}

impl Annotator<'_> {
    /// The lines as a reader of the file will see them, which is what their checksum must cover.
    fn spell(&self, lines: &[String]) -> String {
        let words = lines.iter().map(|line| one_line(line)).collect::<Vec<_>>().join("\n");
        if self.keeps_to_ascii || !self.text.can_encode(&words) { to_ascii(&words) } else { words }
    }

    fn add_note(&mut self, note: &Note, index: usize) {
        let (node, words) = (&self.outline.nodes[index], self.spell(&note.comment));
        let comment = words.split('\n').map(escape).collect::<Vec<_>>().join("\n");
        self.edits.push(match node.values(b"C  ").next_back() {
            Some(own) => Edit::insert(own.range.end, format!("\n\n{comment}")),
            // The header stays in front, where other programs look for the format and the encoding.
            None if index == 0 => node.append("C", &comment),
            None => Edit::insert(node.inside, format!("C[{comment}]")),
        });
        let lines = words.split('\n').count();
        let mut receipt = Receipt { lines, comment: text_checksum(&words), variation: None, label: None };
        // A move in the root can have no alternative.
        if let Some((moves, comment)) = note.variation.as_ref().filter(|_| index > 0) {
            let mut properties = vec![("C", self.spell(std::slice::from_ref(comment)))];
            if let Some(place) = moves.first().and_then(|(_, mv)| mv.point()).map(coordinates) {
                if self.add_label(node, &place) {
                    receipt.label = Some(place);
                } else {
                    properties.push(("LB", Note::label(&place)));
                }
            }
            receipt.variation = Some(self.add_variation(index, moves, &properties));
        }
        self.edits.push(node.append(&receipt::PROPERTY.escape_ascii().to_string(), &receipt.to_string()));
    }

    /// Returns false, and adds nothing, if the point has a label already.
    fn add_label(&mut self, node: &Node, place: &str) -> bool {
        if node.values(b"LB ").any(|own| self.text.bytes()[own.range.clone()].starts_with(place.as_bytes())) {
            return false;
        }
        let label = Note::label(place);
        self.edits.push(match node.values(b"LB ").next_back() {
            Some(own) => Edit::insert(own.range.end, format!("][{label}")),
            None => Edit::insert(node.inside, format!("LB[{label}]")),
        });
        true
    }

    /// Adds the last alternative to a node, with `properties` on its first move. Returns its checksum.
    fn add_variation(&mut self, index: usize, moves: &[(Color, Move)], properties: &[(&str, String)]) -> u32 {
        let mut nodes: Vec<String> = moves.iter().map(|&(color, mv)| move_node(color, mv)).collect();
        if let Some(first) = nodes.first_mut() {
            first.extend(properties.iter().map(|(name, value)| format!("{name}[{}]", escape(value))));
        }
        self.edits.extend(branch::insertions(self.outline, index, &nodes.concat()));
        branch::checksum_of_moves(moves, properties)
    }
}

pub fn annotate(text: &Text, notes: &[Note]) -> Result<Vec<u8>, Error> {
    let outline = Outline::read(text)?;
    let place = |note: &Note| note.number.checked_sub(1).map_or(Some(0), |at| outline.moves.get(at).copied());
    let mut notes: Vec<_> = notes.iter().filter_map(|note| Some((place(note)?, note))).collect();
    // Where several brackets close in one place, that of the latest move is innermost.
    notes.sort_by_key(|(_, note)| std::cmp::Reverse(note.number));
    notes.dedup_by_key(|(index, _)| *index);

    // Without `CA`, other programs would take what is beyond ASCII for Latin-1.
    let can_declare = text.is_plain_utf8() && outline.first(b"CA ").is_none();
    let keeps_to_ascii = !text.is_declared && !can_declare;
    let mut annotator = Annotator { text, outline: &outline, keeps_to_ascii, edits: Vec::new() };
    notes.into_iter().for_each(|(index, note)| annotator.add_note(note, index));
    let mut edits = annotator.edits;
    if !text.is_declared && edits.iter().any(|edit| !edit.text.is_ascii()) {
        edits.insert(0, Edit::insert(outline.nodes[0].inside, "CA[UTF-8]".into()));
    }
    // A node without properties ends where the next one's bracket opens, so the bracket must come last.
    edits.sort_by_key(|edit| edit.text == "(");
    Ok(text.edited(edits))
}
