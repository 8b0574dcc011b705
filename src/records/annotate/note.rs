//! What a review adds to one move of a record.

use crate::rules::{Color, Move};

pub struct Note {
    /// The move, counted from 1 along the main line. 0 is the root, unless that holds a move with a note.
    pub number: usize,
    /// The lines to add to the move's comment.
    pub comment: Vec<String>,
    /// An alternative to the move, and the comment on its first move, whose point is labelled.
    pub variation: Option<(Vec<(Color, Move)>, String)>,
}

impl Note {
    /// Begins each comment, so that readers can tell it from their own.
    pub const SIGNATURE: &str = "tengen: ";
    /// The label of the better move.
    pub const MARK: char = 'A';

    /// The value of `LB` that puts the mark on a point, given in SGF's coordinates.
    pub(super) fn label(place: &str) -> String {
        format!("{place}:{}", Self::MARK)
    }
}
