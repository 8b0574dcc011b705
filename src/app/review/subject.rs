//! A game that is to be reviewed.

use std::collections::BTreeMap;

use crate::records::Info;
use crate::study::review::{Focus, Stages};

#[derive(Clone)]
pub struct Subject {
    pub stages: Stages,
    pub info: Info,
    /// The record's own comments, by the number of moves played.
    pub comments: BTreeMap<usize, String>,
    pub focus: Focus,
}
