//! Finds the moves of a game that lost most, and why. It returns values, which `app` puts into words.
//!
//! A move's loss is the fall of its player's lead from the position before it to the one after.
//! `appraiser` searches positions, `plan` decides which and how deeply, and `reviewer` runs that plan.
//! `evidence` says how far each loss can be trusted, `episodes` ranks the losses, and `causes` explains them.

mod appraiser;
mod causes;
mod effort;
mod episodes;
mod evidence;
mod findings;
mod finds;
mod grade;
mod plan;
mod reviewer;
mod stages;
#[cfg(test)]
mod tests;
mod verdict;
mod zone;

pub use appraiser::{Appraiser, Look};
pub use causes::{Cause, Kind};
pub use findings::{Find, Findings, Mistake, Phase, SMALLEST_LOSS, Turn};
pub use grade::Grade;
pub use plan::Focus;
pub use reviewer::{MAX_MOVES, Reviewer, Unfit};
pub use stages::Stages;
pub use verdict::Verdict;
pub use zone::Zone;
