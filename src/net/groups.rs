//! Rough groups and their eyes, for the network's input. A small network cannot add up eyes and liberties
//! along a group that winds across the board. Trained weights depend on every rule here.

use crate::rules::{Board, Cell, Color, Point, PointSet};
use crate::tactics::life::View;

/// Eyes are counted in quarters.
pub const EYE: usize = 4;
/// How far a side's room reaches from its stones.
const REACH: usize = 3;
/// The longest chain that counts as a prisoner just because it is shut in.
const LONGEST_PRISONER: usize = 6;

/// What belongs to one colour.
pub struct Side {
    pub stones: PointSet,
    /// The empty points, and the opposing stones that it can expect to capture.
    pub open: PointSet,
    prisoners: PointSet,
    /// The open points that are nearer to it than to the opponent.
    pub room: PointSet,
    /// The room that can become an eye, and the part of that which does even if the opponent moves first.
    pub likely_eyes: PointSet,
    pub sure_eyes: PointSet,
    /// Empty points between two of its chains, and those of them at which a cut fails.
    joints: PointSet,
    firm_joints: PointSet,
}

/// How closely stones have to hang together.
#[derive(Clone, Copy)]
pub enum Bond {
    /// They cannot be cut apart.
    Firm,
    /// They share room.
    Loose,
    /// A move would join them.
    Possible,
    /// No opposing wall is between them.
    Unblocked,
}

impl Side {
    /// `caught` has the stones of both colours that a ladder takes.
    pub fn new(board: &Board, view: &View, caught: &PointSet) -> Self {
        let &View { color, stones, opposing, empties, shut_in } = view;
        let (near, shut_in) = (stones.grown(), shut_in.within(&opposing));
        let mut prisoners = opposing.within(caught);
        prisoners.extend(shut_in.iter().filter(|&stone| board.chain_len(stone) <= LONGEST_PRISONER));
        let (open, foes) = (empties.with(&prisoners), opposing.without(&prisoners));

        let (mut ours, mut theirs) = (stones, foes);
        for _ in 0..REACH {
            theirs = theirs.with(&theirs.grown().within(&open).without(&ours));
            ours = ours.with(&ours.grown().within(&open).without(&theirs));
        }
        let (room, exposed) = (ours.within(&open), theirs.grown());
        let (mut likely_eyes, mut sure_eyes) = (room, room.without(&exposed));
        for point in room.within(&near).within(&exposed.grown()).iter() {
            let on_diagonals =
                |set: &PointSet| point.diagonals().iter().filter(|&&at| set.contains(at)).count();
            let edge = usize::from(board.around(point).touches(Cell::Edge));
            let spoilers = on_diagonals(&foes) + edge;
            if spoilers >= 2 {
                likely_eyes.remove(point);
            }
            if spoilers >= 1 && on_diagonals(&theirs) + edge >= 2 {
                sure_eyes.remove(point);
            }
        }
        let (joints, firm_joints) = joints(board, color, &empties.within(&near));
        Self { stones, open, prisoners, room, likely_eyes, sure_eyes, joints, firm_joints }
    }

    /// Each group's stones, with the points that hold them together.
    pub fn groups(&self, bond: Bond) -> impl Iterator<Item = PointSet> + use<> {
        let firm = self.stones.with(&self.prisoners).with(&self.firm_joints);
        let glued = match bond {
            Bond::Firm => firm,
            Bond::Loose => firm.with(&self.room),
            Bond::Possible => firm.with(&self.room).with(&self.joints),
            Bond::Unblocked => firm.with(&self.open),
        };
        glued.parts_with(self.stones)
    }

    /// The worth of some eye points, up to three eyes.
    pub fn eyes(&self, points: PointSet) -> usize {
        let worth = |space: PointSet| match (space.len(), space.meets(&self.prisoners)) {
            (..=2, _) => EYE,
            (..=6, true) => EYE + 1,
            (3, false) => EYE + 2,
            (..=6, false) => EYE + 3,
            (..=9, _) => 2 * EYE,
            _ => 3 * EYE,
        };
        points.parts_with(points).take(3).map(worth).sum::<usize>().min(3 * EYE)
    }
}

/// The liberties that two chains share, and those that are protected or have a twin.
fn joints(board: &Board, color: Color, liberties: &PointSet) -> (PointSet, PointSet) {
    let (mut all, mut firm) = <(PointSet, PointSet)>::default();
    let mut pairs: Vec<([Point; 2], Point)> = Vec::new();
    for point in liberties.iter().filter(|&point| board.around(point).neighbors(color.into()) >= 2) {
        let chains = board.chains_beside(point, color);
        if chains.len() < 2 {
            continue;
        }
        all.insert(point);
        if board.is_self_atari(!color, point) {
            firm.insert(point);
        }
        for (at, &first) in chains.iter().enumerate() {
            for &second in &chains[..at] {
                let pair = [first.min(second), first.max(second)];
                if let Some(&(_, twin)) = pairs.iter().find(|known| known.0 == pair) {
                    firm.extend([point, twin]);
                }
                pairs.push((pair, point));
            }
        }
    }
    (all, firm)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::diagram::{board, point};

    fn black(board: &Board) -> Side {
        Side::new(board, &View::both(board, Color::Black)[0], &PointSet::default())
    }

    /// The sure and the likely eyes of the loose group on the top edge, in quarters.
    fn eyes(rows: [&str; 3]) -> [usize; 2] {
        let side =
            black(&board(&format!("{}\nO O O O O O O\n{}", rows.join("\n"), ". . . . . . .\n".repeat(3))));
        let group = side.groups(Bond::Loose).next().unwrap();
        [side.sure_eyes, side.likely_eyes].map(|points| side.eyes(group.within(&points)))
    }

    #[test]
    fn eyes_count_by_their_shape() {
        let wall = "O O O O O O O";
        assert_eq!(eyes([". X . X O . .", "X X X X O . .", wall]), [8, 8]);
        assert_eq!(eyes([". . X X O . .", "X X X X O . .", wall]), [4, 4]);
        assert_eq!(eyes([". . . X O . .", "X X X X O . .", wall]), [6, 6]);
        assert_eq!(eyes([". O O . X O .", "X X X X X O .", wall]), [5, 5]);
    }

    #[test]
    fn a_false_eye_is_none_and_one_that_can_be_spoilt_is_not_sure() {
        assert_eq!(eyes([". X . X O . .", "X X X O O . .", "O O O O O O O"]), [4, 4]);
        assert_eq!(eyes([". X . X O . .", "X X X . O . .", "O O O O O O O"]), [4, 8]);
    }

    #[test]
    fn looser_bonds_join_more_stones_but_never_through_a_wall() {
        let board = board(
            "X . . O . . X
             . X . O . . .
             . . . O . . .
             . X . O . . .
             O . O O . . .
             . X . O . . .
             . O . O . . .",
        );
        let joined = |bond| {
            let group = black(&board).groups(bond).next().unwrap();
            ["A7", "B6", "B4", "B2", "G7"].map(|name| u8::from(group.contains(point(&board, name))))
        };
        assert_eq!(joined(Bond::Firm), [1, 1, 0, 0, 0]);
        assert_eq!(joined(Bond::Loose), [1, 1, 1, 0, 0]);
        assert_eq!(joined(Bond::Possible), [1, 1, 1, 1, 0]);
        assert_eq!(joined(Bond::Unblocked), [1, 1, 1, 1, 0]);
    }
}
