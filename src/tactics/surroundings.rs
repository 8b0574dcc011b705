//! Encloses a group on a real board, so that the solver can read it out.
//!
//! Few groups are walled in without a gap. So the caller says which stones and which territory it takes
//! as settled, and the group may move a few steps into that territory before it counts as closed.

use super::groups::{chains_beside, liberties, whole_chains};
use super::solver::Enclosure;
use crate::rules::{Board, ByColor, Cell, Color, MAX_AREA, PointSet, Region};

/// A pocket of up to this many points stays in play, even beyond the group's reach.
const LARGEST_POCKET: usize = 4;

/// What is taken as settled around a group.
#[derive(Clone, Copy, Default)]
pub struct Surroundings {
    /// The stones that each side is taken to keep. A group cannot move through them.
    pub walls: ByColor<PointSet>,
    /// The other points of each side. Beyond the group's reach, they count as that side's wall.
    pub territory: ByColor<PointSet>,
    /// Points of the walls and the territory that stay settled in any case, as by Benson's test.
    pub safe: ByColor<PointSet>,
}

/// How much of its surroundings a group may contest.
#[derive(Clone, Copy)]
pub struct Reach {
    /// How many steps it may move from its stones.
    pub steps: usize,
    /// Whether a step onto a stone reaches that stone's whole chain.
    pub follows_chains: bool,
    /// Whether small pockets, and walls that are short of liberties, are brought into play too.
    pub finds_weaknesses: bool,
    /// There is no enclosure if it would have more empty points than this.
    pub most_empties: usize,
}

impl Reach {
    /// Everything that is settled stays so.
    pub const NONE: Self =
        Self { steps: 0, follows_chains: false, finds_weaknesses: false, most_empties: MAX_AREA };
}

impl Surroundings {
    /// Among the points that a side holds, its own stones are walls and the others are territory.
    pub fn held(board: &Board, held: &ByColor<PointSet>) -> Self {
        let walls = ByColor::from_fn(|color| held[color].within(&board.points_with(color)));
        Self {
            walls,
            territory: ByColor::from_fn(|color| held[color].without(&walls[color])),
            ..Self::default()
        }
    }

    /// The enclosure of `stones`, which are of one colour, unless it is too large.
    pub fn enclose(&self, board: &Board, stones: &PointSet, reach: Reach) -> Option<Enclosure> {
        let open =
            board.select(|cell| cell != Cell::Edge).without(&self.walls.0[0]).without(&self.walls.0[1]);
        let mut near = *stones;
        for _ in 0..reach.steps {
            near = near.with(&near.grown().within(&open));
            if reach.follows_chains {
                near = near.with(&whole_chains(board, &near));
            }
        }
        if reach.finds_weaknesses {
            near = near.with(&pockets(board, &open, &near));
        }
        let held = ByColor::from_fn(|color| {
            let in_play =
                if reach.finds_weaknesses { near.with(&weak_walls(board, color, &near)) } else { near };
            self.walls[color].with(&self.territory[color]).without(&in_play.without(&self.safe[color]))
        });
        let empties = board.points_with(Cell::Empty);
        Enclosure::new(board, stones, &held)
            .filter(|enclosure| enclosure.area().within(&empties).len() <= reach.most_empties)
    }
}

/// The small parts of the `open` board that are cut off just beyond the `near` points.
fn pockets(board: &Board, open: &PointSet, near: &PointSet) -> PointSet {
    let parts = Region::split(board.size(), |point| open.contains(point) && !near.contains(point));
    let is_pocket = |part: &&Region| part.points.len() <= LARGEST_POCKET && part.border.meets(near);
    parts.iter().filter(is_pocket).flat_map(|part| part.points.iter()).collect()
}

/// The chains of `color` beside the `near` points that have fewer than two liberties elsewhere, and those
/// liberties. Such a chain can be captured from inside, so it has to look after itself.
fn weak_walls(board: &Board, color: Color, near: &PointSet) -> PointSet {
    let (wall, mut weak) = (chains_beside(board, near, color), PointSet::default());
    for chain in wall.parts_with(wall) {
        let elsewhere = liberties(board, &chain).without(near);
        if elsewhere.len() < 2 {
            weak = weak.with(&chain).with(&elsewhere);
        }
    }
    weak
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::diagram;

    #[test]
    fn a_group_may_move_through_a_gap_as_far_as_its_reach() {
        let board = diagram::board(
            ". . . . . . .
             . . . . . . .
             . . . . . . .
             . . . . . . .
             O O O O O O O
             X X O O O O O
             . X . . . . .",
        );
        let stones = board.points_with(Color::Black);
        let rest = board.size().points().filter(|point| point.row() < 5 || point.column() > 1).collect();
        let surroundings = Surroundings::held(&board, &ByColor([PointSet::default(), rest]));
        let empties = |reach| {
            let area = surroundings.enclose(&board, &stones, reach)?.area();
            Some(board.size().names(area.without(&stones).iter()))
        };
        let two_steps = Reach { steps: 2, ..Reach::NONE };
        assert_eq!(empties(Reach::NONE).unwrap(), "A1");
        assert_eq!(empties(two_steps).unwrap(), "A1 C1 D1");
        assert_eq!(empties(Reach { finds_weaknesses: true, ..two_steps }).unwrap(), "A1 C1 D1 E1 F1 G1");
        assert_eq!(empties(Reach { most_empties: 2, ..two_steps }), None);
    }
}
