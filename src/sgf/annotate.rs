//! Adds comments, marks and variations to a record. It inserts into the text and rebuilds nothing,
//! so all that the record held stays, whether tengen understands it or not.

use std::ops::Range;

use super::read::short_name;
use super::syntax::{self, Item};
use super::write::{coordinates, escape, move_node};
use crate::rules::{Color, Move, Point};

/// What to add to one move.
pub struct Note {
    /// Counted from 1 along the main line.
    pub number: usize,
    pub comment: Vec<String>,
    pub label: Option<(Point, char)>,
    /// An alternative to the move, and the comment on its first move.
    pub variation: Option<(Vec<(Color, Move)>, String)>,
}

/// Where things stand in the text.
struct Node {
    start: usize,
    /// The number of brackets that are open around it.
    depth: usize,
    /// The last value of each property that can occur only once.
    values: Vec<([u8; 3], Range<usize>)>,
}

/// The main line of one game.
#[derive(Default)]
struct Outline {
    nodes: Vec<Node>,
    /// For each move, the index of its node.
    moves: Vec<usize>,
    /// Where the main line's brackets close, innermost first.
    closings: Vec<usize>,
}

struct Edit {
    replaced: Range<usize>,
    text: String,
}

fn insert(at: usize, text: String) -> Edit {
    Edit { replaced: at..at, text }
}

impl Node {
    fn value(&self, name: &[u8; 3]) -> Option<Range<usize>> {
        self.values.iter().rfind(|(own, _)| own == name).map(|(_, range)| range.clone())
    }

    fn add(&self, property: String) -> Edit {
        insert(self.start + 1, property)
    }
}

impl Outline {
    /// The first game after `from`.
    fn read(text: &str, from: usize) -> Option<Self> {
        let (mut outline, mut depth) = (Self::default(), 0);
        let visit = |item| {
            match item {
                Item::Open => depth += 1,
                Item::Close(at) => outline.closings.push(from + at),
                Item::Node(at) => outline.nodes.push(Node { start: from + at, depth, values: Vec::new() }),
                Item::Value(name, value) => outline.take(short_name(name), value, text),
            }
            Ok(())
        };
        syntax::main_line(&text[from..], visit).ok()?;
        Some(outline)
    }

    fn take(&mut self, name: [u8; 3], value: &str, text: &str) {
        let Some(node) = self.nodes.last_mut() else { return };
        let start = value.as_ptr().addr() - text.as_ptr().addr();
        match &name {
            b"B  " | b"W  " => self.moves.push(self.nodes.len() - 1),
            b"C  " | b"LB " | b"CA " => node.values.push((name, start..start + value.len())),
            _ => {}
        }
    }

    fn closing(&self, depth: usize) -> usize {
        self.closings[self.closings.len() - depth]
    }

    /// The text has been decoded, so whatever it declared no longer holds.
    fn declare_utf8(&self) -> Option<Edit> {
        let root = self.nodes.first()?;
        Some(match self.nodes.iter().find_map(|node| node.value(b"CA ")) {
            Some(replaced) => Edit { replaced, text: "UTF-8".into() },
            None => root.add("CA[UTF-8]".into()),
        })
    }

    fn add_note(&self, note: &Note, text: &str, edits: &mut Vec<Edit>) {
        let Some(&index) = self.moves.get(note.number.wrapping_sub(1)) else { return };
        let node = &self.nodes[index];
        let comment = note.comment.iter().map(|line| escape(line)).collect::<Vec<_>>().join("\n");
        edits.push(match node.value(b"C  ") {
            Some(own) => insert(own.end, format!("\n\n{comment}")),
            None => node.add(format!("C[{comment}]")),
        });
        if let Some((point, letter)) = note.label {
            let place = coordinates(point);
            let is_taken =
                |(name, range): &(_, Range<usize>)| name == b"LB " && text[range.clone()].starts_with(&place);
            edits.extend((!node.values.iter().any(is_taken)).then(|| match node.value(b"LB ") {
                Some(own) => insert(own.end + 1, format!("[{place}:{letter}]")),
                None => node.add(format!("LB[{place}:{letter}]")),
            }));
        }
        // A move in the root can have no alternative.
        let Some(((moves, comment), parent)) = note.variation.as_ref().zip(self.nodes[..index].last()) else {
            return;
        };
        let mut nodes: Vec<String> = moves.iter().map(|&(color, mv)| move_node(color, mv)).collect();
        nodes.iter_mut().take(1).for_each(|first| *first += &format!("C[{}]", escape(comment)));
        let (variation, end) = (format!("\n({})", nodes.concat()), self.closing(parent.depth));
        if parent.depth == node.depth {
            edits.extend([insert(node.start, "(".into()), insert(end, format!("){variation}"))]);
        } else {
            edits.push(insert(end, variation));
        }
    }
}

/// Takes a text that [`parse`](super::parse) accepts, and returns it as UTF-8 with the notes added.
pub fn annotate(text: &str, notes: &[Note]) -> String {
    let mut edits = Vec::new();
    let games =
        std::iter::successors(Outline::read(text, 0), |game| Outline::read(text, game.closing(1) + 1));
    for (number, game) in games.enumerate() {
        edits.extend(game.declare_utf8());
        // Where several brackets close in one place, that of the latest move is innermost.
        let mut notes: Vec<&Note> = notes.iter().filter(|_| number == 0).collect();
        notes.sort_by_key(|note| std::cmp::Reverse(note.number));
        notes.dedup_by_key(|note| game.moves.get(note.number.wrapping_sub(1)));
        notes.iter().for_each(|note| game.add_note(note, text, &mut edits));
    }
    // A node without properties ends where the next one's bracket opens.
    edits.sort_by_key(|edit| (edit.replaced.start, edit.text == "("));
    let (mut annotated, mut copied) = (String::new(), 0);
    for Edit { replaced, text: added } in edits {
        annotated.extend([&text[copied..replaced.start], &added]);
        copied = replaced.end;
    }
    annotated + &text[copied..]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::{Komi, Size};

    fn note(number: usize) -> Note {
        let point = Size::NINE.point(8, 8).unwrap();
        let variation = Some((vec![(Color::Black, point.into()), (Color::White, Move::Pass)], "v".into()));
        Note { number, comment: vec!["a]".into()], label: Some((point, 'A')), variation }
    }

    #[test]
    fn notes_join_what_a_node_holds_and_variations_become_siblings() {
        let text = "mail (;CA[latin1]SZ[9];B[aa]C[own]LB[bb:x](;W[cc];B[dd])(;W[ee]))(;SZ[5])";
        let expected = "mail (;CA[UTF-8]SZ[9](;B[aa]C[own\n\na\\]]LB[bb:x][ii:A](;C[a\\]]LB[ii:A]W[cc];B[dd])(;W[ee])\
                        \n(;B[ii]C[v];W[]))\n(;B[ii]C[v];W[]))(;CA[UTF-8]SZ[5])";
        assert_eq!(annotate(text, &[note(1), note(2)]), expected);
    }

    proptest! {
        #![proptest_config(crate::rules::diagram::seeded(512))]

        #[test]
        fn the_game_and_every_character_survive(
            body in r"(;|;[BW]\[\]|[BW]\[\]|C\[[(;é]?\]|LB\[aa:1\]|\(;|\)|\n){0,14}\){0,3}",
            numbers in prop::collection::vec(0..6_usize, 0..4),
        ) {
            let text = format!("(;SZ[9]{body})");
            let moves = |text: &str| {
                crate::sgf::parse(text, None, Komi::STANDARD).ok().map(|game| game.moves().collect::<Vec<_>>())
            };
            if let Some(before) = moves(&text) {
                let annotated = annotate(&text, &numbers.into_iter().map(note).collect::<Vec<_>>());
                prop_assert_eq!(moves(&annotated), Some(before));
                let mut rest = annotated.chars();
                prop_assert!(text.chars().all(|c| rest.any(|kept| kept == c)));
            }
        }
    }
}
