//! Works out marks from the board of a view.

use super::{Mark, View};
use crate::eval::Ownership;
use crate::rules::{ByColor, Color, Count, PointSet};

/// A point is shown as one side's once its ownership, which runs from -1 to 1, is this far from 0.
const LIKELY: f32 = 0.5;

impl View {
    pub fn mark(&mut self, points: &PointSet, mark: Mark) {
        points.iter().for_each(|point| self.marks[point] = Some(mark));
    }

    /// Marks the points from which the last move has taken stones, unless they have another mark.
    pub fn mark_captures(&mut self) {
        let mut before = self.game.clone();
        let Some((mover, _)) = before.undo() else { return };
        let [then, now] = [&before, &self.game].map(|game| game.board().points_with(!mover));
        then.without(&now)
            .iter()
            .for_each(|point| _ = self.marks[point].get_or_insert(Mark::Captured(!mover)));
    }

    /// Marks the territory and the dead stones of a count.
    pub fn mark_count(&mut self, count: &Count, dead: &PointSet) {
        for &point in self.game.board().empties() {
            self.marks[point] = count.owner[point].map(Mark::Territory);
        }
        self.mark(dead, Mark::Dead);
    }

    /// Marks the likely territory and the stones that look dead, and counts those points for each side.
    pub fn mark_ownership(&mut self, ownership: &Ownership) -> ByColor<usize> {
        let (board, mut territory) = (self.game.board(), ByColor::<usize>::default());
        for point in board.size().points() {
            let share = if board.is_empty(point) {
                ownership[point]
            } else {
                board.chain_mean(point, |stone| ownership[stone])
            };
            let owner = Color::BOTH.into_iter().find(|color| color.sign() * share >= LIKELY);
            let owner = owner.filter(|&owner| board.stone(point) != Some(owner));
            self.marks[point] =
                owner.map(|owner| if board.is_empty(point) { Mark::Territory(owner) } else { Mark::Dead });
            owner.inspect(|&owner| territory[owner] += 1);
        }
        territory
    }
}
