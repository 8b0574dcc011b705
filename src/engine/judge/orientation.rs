//! Picks a standard view of a board among the sixteen that turning, mirroring and swapping colours give.
//!
//! Samples and node limits would each come out a little differently on a turned board. So the judge
//! works on the standard view, and turns the result back.

use super::estimate::Estimate;
use crate::rules::{Board, Point, PointMap, Symmetry};

#[derive(Clone, Copy)]
struct Turn {
    symmetry: Symmetry,
    swaps_colors: bool,
}

pub struct Orientation {
    pub board: Board,
    /// Every turn that leads to this view. A symmetrical board has more than one.
    turns: Vec<Turn>,
}

impl Orientation {
    pub fn of(board: &Board) -> Self {
        let turns = [false, true]
            .into_iter()
            .flat_map(|swaps_colors| Symmetry::ALL.map(|symmetry| Turn { symmetry, swaps_colors }));
        let mut turned: Vec<(Board, Turn)> =
            turns.map(|turn| (board.turned(turn.symmetry, turn.swaps_colors), turn)).collect();
        turned.sort_by_key(|(board, _)| board.hash());
        let board = turned[0].0.clone();
        let turns =
            turned.iter().filter(|(other, _)| other.hash() == board.hash()).map(|&(_, turn)| turn).collect();
        Self { board, turns }
    }

    /// Carries an estimate back to the original board. Points that mirror each other on a symmetrical
    /// board get the same figures.
    pub fn turn_back(&self, estimate: &Estimate) -> Estimate {
        let size = self.board.size();
        let mut ownership = PointMap::new(0.0);
        for point in size.points() {
            let values = self.turns.iter().map(|turn| {
                let value = estimate.ownership[turn.symmetry.apply(size, point)];
                if turn.swaps_colors { -value } else { value }
            });
            // The rounding of a mean would depend on the order of the turns. That of a midpoint does not.
            ownership[point] =
                values.clone().fold(f32::MAX, f32::min).midpoint(values.fold(f32::MIN, f32::max));
        }
        let is_shared = |&point: &Point| {
            self.turns.iter().all(|turn| estimate.shared.contains(turn.symmetry.apply(size, point)))
        };
        Estimate { ownership, shared: size.points().filter(is_shared).collect() }
    }
}
