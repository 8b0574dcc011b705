//! Counts a finished board as a referee does, who leaves out the eyes of a seki and the false eyes that have
//! yet to be filled. Which stones are dead is given.
//!
//! `sides` lifts the dead stones and finds the groups. `group` finds a group's eyes and false eyes, and
//! `eye_space` reads how many eyes one enclosed space can give.

mod eye_space;
mod group;
mod sides;
#[cfg(test)]
mod tests;

use self::sides::Sides;
use crate::rules::{Board, Color, Count, Counting, Game, Komi, PointSet, Position, Rules, Tax};

impl Game {
    /// The count under the game's rules.
    pub fn count(&self, dead: &PointSet) -> Count {
        count(self.board(), dead, self.komi, self.rules).on_the_terms_of(self)
    }
}

impl Position {
    /// A count with the same score as [`Game::count`]. It is made by area, which the position's komi allows for.
    pub fn count(&self, dead: &PointSet) -> Count {
        let button = self.has_button().then_some(self.to_move);
        Count { button, ..count(&self.board, dead, self.komi_so_far(), self.rules) }
    }
}

/// The area count of a board, less what the `rules` do not score.
pub fn count(board: &Board, dead: &PointSet, komi: Komi, rules: Rules) -> Count {
    let mut count = Count::new(board, dead, komi);
    if !rules.counts_plain_area() {
        let (sides, mut unscored) = (Sides::new(board, dead), PointSet::default());
        for group in Color::BOTH.into_iter().flat_map(|color| sides.groups(color)) {
            // A seki keeps its neutral points, so it never has to fill a false eye. Under area rules, a
            // group that does loses nothing by it.
            if group.eyes < 2 && rules.tax != Tax::None {
                unscored = unscored.with(&group.territory);
            } else if group.eyes == 2 && rules.counting == Counting::Territory {
                unscored = unscored.with(&group.to_be_filled);
            }
        }
        count.deduct(&sides.living.0[0].with(&sides.living.0[1]), &unscored, board.size(), rules.tax);
    }
    count
}

/// The living stones of each black and white group that touch, and have just one eye each. If both live, that
/// is by seki, even where they share no liberty.
pub fn one_eyed_rivals(board: &Board, dead: &PointSet) -> Vec<[PointSet; 2]> {
    let sides = Sides::new(board, dead);
    let [black, white] = Color::BOTH.map(|color| {
        Vec::from_iter(sides.groups(color).filter(|group| group.eyes == 1).map(|group| group.stones))
    });
    let pairs = black.iter().flat_map(|&black| white.iter().map(move |&white| [black, white]));
    pairs.filter(|[black, white]| black.grown().meets(white)).collect()
}
