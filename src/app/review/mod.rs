//! Reviews for people: it finds the game, has `study` review it, and puts the findings into sentences, JSON,
//! notes for the record, and the store.

mod batch;
mod json;
mod overview;
mod page;
mod pending;
mod report;
mod saved;
mod source;
mod subject;
mod variation;
pub mod words;

pub use self::batch::{Batch, Explore, Finished, Request};
pub use self::page::PageFormat;
pub use self::pending::{Pending, Progress, appraiser};
pub use self::report::{Report, numbers};
pub use self::saved::{catch_up, own_mistakes};
pub use self::source::Source;
pub use self::subject::Subject;

/// How many mistakes a review looks for by default if it is to be explored or stored.
pub const MISTAKES_EXPLORED: usize = 5;
