//! The options that analysis adds to a search: banned moves, a wider root and longer lines.

use crate::rules::{ByColor, Color, Move, Point, PointMap, Size};

#[derive(Clone, Debug, PartialEq)]
pub struct Focus {
    pub bans: Bans,
    /// Above 1, it flattens the priors of the first moves, so that more of them get tried.
    pub root_temperature: f32,
    /// With a model, how much worse than the root an untried first move is taken to be, on the scale of a win rate.
    pub root_reduction: f32,
    /// The most moves in a candidate's line.
    pub longest_line: usize,
    /// Whether a full tree is pruned so that it can grow on. That halts the search for a moment, which a
    /// game's clock may not allow.
    pub sheds: bool,
}

impl Focus {
    pub const GAME: Self = Self {
        bans: Bans(None),
        root_temperature: 1.0,
        root_reduction: 0.05,
        longest_line: 16,
        sheds: false,
    };
    pub const STUDY: Self = Self { sheds: true, ..Self::GAME };
}

/// For each side and move, the number of plies from the root before it may be tried. A byte is enough,
/// because no line is longer than 200 plies.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bans(Option<Box<ByColor<PointMap<u8>>>>);

fn cell(mv: Move) -> Point {
    mv.point().unwrap_or(Point::NOWHERE)
}

impl Bans {
    /// Of several bans on one move, the longest counts.
    pub fn avoid(&mut self, color: Color, moves: impl IntoIterator<Item = Move>, plies: u32) {
        for mv in moves {
            let until = self.0.get_or_insert_with(|| ByColor::from_fn(|_| PointMap::new(0)).into());
            until[color][cell(mv)] = until[color][cell(mv)].max(plies.try_into().unwrap_or(u8::MAX));
        }
    }

    /// Bans all other moves, the pass among them.
    pub fn allow_only(&mut self, size: Size, color: Color, moves: &[Move], plies: u32) {
        let mut is_allowed = PointMap::new(false);
        moves.iter().for_each(|&mv| is_allowed[cell(mv)] = true);
        self.avoid(color, size.moves().filter(|&mv| !is_allowed[cell(mv)]), plies);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Whether `color` may try this move at this `depth`. The root's own moves are at depth 0.
    #[inline]
    pub fn permit(&self, color: Color, mv: Move, depth: usize) -> bool {
        self.0.as_ref().is_none_or(|until| depth >= until[color][cell(mv)].into())
    }
}
