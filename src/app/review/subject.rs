//! A game that is to be reviewed.

use crate::records::Info;
use crate::study::review::{Focus, Stages};

#[derive(Clone)]
pub struct Subject {
    pub stages: Stages,
    pub info: Info,
    pub focus: Focus,
}
