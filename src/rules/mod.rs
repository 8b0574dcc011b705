//! The rules of Go: the board, games, rule sets, the count and clocks.
//!
//! A [`Board`] holds stones and chains. A [`Game`] adds the moves, the rule set and undo. A [`Position`]
//! is one moment of a game, in the form that the search plays on.

mod board;
mod clock;
mod color;
mod count;
pub mod cycles;
#[cfg(test)]
pub mod diagram;
mod draw;
mod game;
pub mod handicap;
mod history;
mod liberties;
mod lookahead;
mod move_log;
mod neighborhood;
#[cfg(test)]
pub mod plain;
mod point;
mod point_map;
mod position;
mod region;
mod rule_names;
mod ruleset;
mod score;
mod size;
mod symmetry;
#[cfg(test)]
mod tests;
mod zobrist;

pub use board::{Board, NoLiberty};
pub use clock::{Clock, Overtime, TimeControl};
pub use color::{ByColor, Cell, Color};
pub use count::Count;
pub use cycles::is_third_occurrence;
pub use draw::{draw, read_diagram};
pub use game::Game;
pub use history::History;
pub use move_log::{Illegal, MoveLog, Turn};
pub use neighborhood::Neighborhood;
pub use point::{Move, Point};
pub use point_map::{PointList, PointMap, PointSet};
pub use position::Position;
pub use region::Region;
pub use rule_names::Worded;
pub use ruleset::{Compensation, Counting, Ko, Rules, Suicide, Tax};
pub use score::{Komi, Score};
pub use size::{MAX_AREA, Size, VertexError};
pub use symmetry::Symmetry;
pub use zobrist::{key_of_moves, mix};
