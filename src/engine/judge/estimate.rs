//! The judge's belief about each point. The samples set it, and the proofs correct it.

use crate::eval::Ownership;
use crate::rules::{Board, ByColor, Color, Point, PointSet, Region};

/// A point or a chain is in doubt if its ownership or vitality is nearer to 0 than this.
pub const OPEN: f32 = 0.5;
/// The largest eye of a group in seki. A larger space would be room for two eyes.
const LARGEST_EYE: usize = 6;

pub struct Estimate {
    /// All stones of a chain have the same ownership.
    pub ownership: Ownership,
    /// Empty points that neither side can fill without a sacrifice.
    pub shared: PointSet,
}

impl Estimate {
    /// A stone's ownership from its owner's side: -1 if it is always captured, and 1 if it always lives.
    pub fn vitality(&self, board: &Board, stone: Point) -> f32 {
        board.stone(stone).map_or(0.0, |owner| owner.sign() * self.ownership[stone])
    }

    pub fn is_surely_owned_by(&self, color: Color, point: Point) -> bool {
        color.sign() * self.ownership[point] > OPEN
    }

    /// Makes these points `color`'s for certain.
    pub fn give(&mut self, color: Color, points: &PointSet) {
        points.iter().for_each(|point| self.ownership[point] = color.sign());
    }

    /// The shared points that have living stones of both colours beside them.
    pub fn seki_liberties(&self, board: &Board) -> PointSet {
        let lives_beside = |point: Point, color: Color| {
            board.neighbors_with(point, color.into()).any(|stone| self.is_surely_owned_by(color, stone))
        };
        self.shared
            .iter()
            .filter(|&point| Color::BOTH.into_iter().all(|color| lives_beside(point, color)))
            .collect()
    }

    /// The living chains beside the [`Self::seki_liberties`], and the chains that share an eye with them.
    /// Chains that are `safe` live by themselves, and so are not in seki.
    pub fn seki_stones(&self, board: &Board, dead: &PointSet, safe: &ByColor<PointSet>) -> PointSet {
        let (mut seki, liberties) = (PointSet::default(), self.seki_liberties(board));
        let spaces = Region::split(board.size(), |point| board.is_empty(point) || dead.contains(point));
        for color in Color::BOTH {
            let is_own = |point| {
                board.stone(point) == Some(color) && !dead.contains(point) && !safe[color].contains(point)
            };
            let mut members: PointSet = board.stones(color).filter(|&stone| is_own(stone)).collect();
            let is_eye =
                |space: &&Region| space.points.len() <= LARGEST_EYE && space.border.iter().all(is_own);
            members.extend(spaces.iter().filter(is_eye).flat_map(|space| space.points.iter()));
            for group in Region::split(board.size(), |point| members.contains(point)) {
                if group.border.meets(&liberties) {
                    seki.extend(group.points.iter().filter(|&point| is_own(point)));
                }
            }
        }
        seki
    }
}
