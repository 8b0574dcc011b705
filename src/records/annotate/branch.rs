//! Adds an alternative to a move of the main line.

use super::receipt::variation_checksum;
use crate::records::error::Error;
use crate::records::outline::{Branch, Outline};
use crate::records::syntax::{Value, short_name, unescape};
use crate::records::text::{Edit, Text};
use crate::records::write::{coordinates, move_node};
use crate::rules::{Color, Move};

/// A line of the user's own. It gets no receipt, so no review ever takes it out again.
pub struct Variation {
    /// The move that it is an alternative to, counted from 1 along the main line.
    pub number: usize,
    pub moves: Vec<(Color, Move)>,
}

/// What has come of adding a variation.
pub enum Addition {
    /// The file with the variation in it.
    Added(Vec<u8>),
    AlreadyThere,
    /// The move shares its node with the head of the record or with an earlier move, so SGF cannot give it
    /// an alternative.
    NoPlace,
}

/// The insertions that make `nodes` the last alternative to the node with this index.
pub fn insertions(outline: &Outline, index: usize, nodes: &str) -> Vec<Edit> {
    let (parent, node) = (&outline.nodes[index - 1], &outline.nodes[index]);
    let (variation, end) = (format!("\n({nodes})"), outline.closing(parent.depth));
    if parent.depth == node.depth {
        vec![Edit::insert(node.start, "(".into()), Edit::insert(end, format!("){variation}"))]
    } else {
        vec![Edit::insert(end, variation)]
    }
}

/// The checksum of a variation that is to be written, with `properties` on its first move.
pub fn checksum_of_moves(moves: &[(Color, Move)], properties: &[(&str, String)]) -> u32 {
    let played = moves.iter().enumerate().map(|(node, (color, mv))| {
        (node, color.letter().to_string(), mv.point().map(coordinates).unwrap_or_default())
    });
    let others = properties.iter().map(|(name, value)| (0, name.to_string(), value.clone()));
    let named = |(node, name, value): (_, String, _)| (node, short_name(name.as_bytes()), value);
    variation_checksum(moves.len(), played.chain(others).map(named))
}

/// The checksum of a variation in a file, unless it has variations of its own.
pub fn checksum_of_branch(text: &Text, branch: &Branch) -> Option<u32> {
    let read =
        |(node, value): &(usize, Value)| (*node, value.name, unescape(&text.decode(value.range.clone())));
    (!branch.forks).then(|| variation_checksum(branch.nodes, branch.values.iter().map(read)))
}

pub fn add_variation(text: &Text, Variation { number, moves }: &Variation) -> Result<Addition, Error> {
    let outline = Outline::read(text)?;
    let node_of = |number: usize| number.checked_sub(1).and_then(|index| outline.moves.get(index).copied());
    let Some(index) = node_of(*number).filter(|&index| index > node_of(number - 1).unwrap_or(0)) else {
        return Ok(Addition::NoPlace);
    };
    let checksum = Some(checksum_of_moves(moves, &[]));
    if outline.branches.iter().any(|it| it.beside == index && checksum_of_branch(text, it) == checksum) {
        return Ok(Addition::AlreadyThere);
    }
    // Stones that are set up in the move's own node belong to the position, so the variation repeats them.
    let set_up = ["AB", "AW", "AE"].map(|name| {
        let short = short_name(name.as_bytes());
        let ranges = outline.nodes[index].values(&short).map(|value| value.range.clone());
        let values: String = ranges.map(|range| format!("[{}]", text.decode(range))).collect();
        if values.is_empty() { values } else { format!("{name}{values}") }
    });
    let set_up = Some(set_up.concat()).filter(|set_up| !set_up.is_empty()).map(|set_up| format!(";{set_up}"));
    let nodes: String =
        set_up.into_iter().chain(moves.iter().map(|&(color, mv)| move_node(color, mv))).collect();
    Ok(Addition::Added(text.edited(insertions(&outline, index, &nodes))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::records::{Note, Record};
    use crate::rules::Size;

    fn line(number: usize) -> Variation {
        let c3 = Size::new(5).unwrap().parse_move("C3").unwrap();
        Variation { number, moves: vec![(Color::White, c3), (Color::White, Move::Pass)] }
    }

    fn add(sgf: &str, number: usize) -> String {
        match add_variation(&Text::new(sgf.into()), &line(number)).unwrap() {
            Addition::Added(bytes) => String::from_utf8(bytes).unwrap(),
            Addition::AlreadyThere => "there".into(),
            Addition::NoPlace => "no place".into(),
        }
    }

    #[test]
    fn a_variation_comes_last_and_only_once() {
        let once = add("(;SZ[5]XY[z];B[aa];W[bb]C[mine];B[dd])", 2);
        assert_eq!(once, "(;SZ[5]XY[z];B[aa](;W[bb]C[mine];B[dd])\n(;W[cc];W[]))");
        assert_eq!(add(&once, 2), "there");
        assert_eq!(add("(;SZ[5];B[aa](;W[bb])(;W[ee]))", 2), "(;SZ[5];B[aa](;W[bb])(;W[ee])\n(;W[cc];W[]))");
        assert_eq!(add("(;SZ[5];AB[dd][ee]W[bb])", 1), "(;SZ[5](;AB[dd][ee]W[bb])\n(;AB[dd][ee];W[cc];W[]))");
    }

    #[test]
    fn a_move_without_a_node_of_its_own_gets_none() {
        for (sgf, number) in [("(;SZ[5]B[aa];W[bb])", 1), ("(;SZ[5];B[aa]W[bb])", 2), ("(;SZ[5];B[aa])", 2)] {
            assert_eq!(add(sgf, number), "no place");
        }
    }

    #[test]
    fn later_reviews_leave_it_even_if_they_suggest_the_same_moves() {
        let mut sgf = add("(;SZ[5];B[aa];W[bb])", 2).into_bytes();
        for variation in [Some((line(2).moves, "better".into())), None] {
            let note = Note { number: 2, comment: vec!["tengen: note".into()], variation };
            sgf = Record::new(sgf).unwrap().annotate(&[note]).unwrap();
        }
        let sgf = String::from_utf8(sgf).unwrap();
        assert!(sgf.contains("(;W[cc];W[])") && !sgf.contains("better"), "{sgf}");
    }
}
