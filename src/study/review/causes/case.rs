//! The evidence on one mistake: the positions around it, and how it changed the ownership of each point.

use crate::eval::Ownership;
use crate::rules::{Color, Move, Point, PointSet, Position};
use crate::study::review::appraiser::Look;

/// Ownership runs from -1 to 1, so a point that changes hands falls by 2. A smaller fall is noise.
const LEAST_FALL: f32 = 0.12;
/// Stones have changed their prospects once their ownership has fallen by this much.
const STONES_FALL: f32 = 0.5;
/// The part of the board that a cause names must account for this share of the loss.
pub const LEAST_SHARE: f32 = 0.35;

pub struct Case<'a> {
    pub color: Color,
    pub played: Move,
    pub better: Move,
    /// The opponent's best answer to the move that was played.
    pub reply: Move,
    /// How the game might go on from the better move, and from the reply.
    pub lines: [&'a [Move]; 2],
    pub loss: f32,
    pub before: &'a Position,
    pub after: &'a Position,
    /// The position after the better move.
    pub instead: Position,
    /// The ownership that the searches expect before the move, and after it.
    ownership: [&'a Ownership; 2],
}

impl<'a> Case<'a> {
    /// `looks` are the searches of `before` and `after`.
    pub fn new(
        before: &'a Position,
        played: Move,
        after: &'a Position,
        looks: [&'a Look; 2],
        loss: f32,
    ) -> Self {
        let (color, [better, reply]) = (before.to_move, looks.map(|look| look.line[0]));
        let mut instead = before.clone();
        instead.play_unchecked(better);
        let ownership = looks.map(|look| &look.ownership);
        let lines = looks.map(|look| &look.line[..]);
        Self { color, played, better, reply, lines, loss, before, after, instead, ownership }
    }

    /// A point's ownership before the mistake, from -1 for the opponent's to 1 for the player's.
    pub fn hoped(&self, point: Point) -> f32 {
        self.color.sign() * self.ownership[0][point]
    }

    /// A point's ownership after the mistake, on the same scale.
    pub fn left(&self, point: Point) -> f32 {
        self.color.sign() * self.ownership[1][point]
    }

    pub fn fall(&self, point: Point) -> f32 {
        self.hoped(point) - self.left(point)
    }

    /// The connected parts of the board that the move gave away and that include any of these points.
    pub fn stake_at(&self, points: &PointSet) -> PointSet {
        let given_away = self.before.board.size().points().filter(|&point| self.fall(point) >= LEAST_FALL);
        given_away.collect::<PointSet>().flooded_from(points)
    }

    /// How many points of score the move lost on these points.
    pub fn worth(&self, points: &PointSet) -> f32 {
        points.iter().map(|point| self.fall(point)).sum()
    }

    pub fn explains_loss(&self, points: &PointSet) -> bool {
        self.worth(&self.stake_at(points)) >= LEAST_SHARE * self.loss
    }

    /// Whether the fate of these stones has turned against the player, whoever owns them.
    pub fn has_turned(&self, stones: &PointSet) -> bool {
        mean(stones, |stone| self.fall(stone)) >= STONES_FALL && self.explains_loss(stones)
    }
}

pub fn mean(points: &PointSet, value: impl Fn(Point) -> f32) -> f32 {
    points.iter().map(value).sum::<f32>() / points.len().max(1) as f32
}

/// The distance between two points along the lines of the board.
pub fn steps(from: Point, to: Point) -> usize {
    from.row().abs_diff(to.row()) + from.column().abs_diff(to.column())
}
