//! Proves who wins a problem from a given position. Life and death goes to the solver, and a chain in
//! the open goes to the capture reader.

use super::problem::{Problem, Topic};
use crate::rules::{Board, ByColor, Color, Point, PointSet};
use crate::tactics::capture::Capture;
use crate::tactics::solver::{Enclosure, Goal, Solver};
use crate::tactics::surroundings::{Reach, Surroundings};

/// The assumptions and the budget of a proof.
#[derive(Clone, Copy)]
pub struct Terms {
    /// How many moves other than ataris the attacker of a chain in the open may make.
    pub quiet: u8,
    pub goal: Goal,
    pub ko_threats: ByColor<u8>,
    pub most_nodes: u32,
}

impl Terms {
    /// White wins every ko, and a seki is life.
    pub const USUAL: Self =
        Self { quiet: 1, goal: Goal::Capture, ko_threats: ByColor([0, 2]), most_nodes: 2_000_000 };
    /// Reads one quiet move further, for a learner who captures in a slower way.
    pub const PATIENT: Self = Self { quiet: 2, most_nodes: 200_000, ..Self::USUAL };
    pub const BLACK_WINS_KOS: Self = Self { ko_threats: ByColor([2, 0]), ..Self::USUAL };
}

#[derive(Clone, Copy)]
pub struct Proof {
    pub winner: Color,
    /// The size of the search. A smaller proof is easier for a person to see.
    pub nodes: u32,
}

/// Whether White, who is to move, loses this stone to ataris alone, whatever it tries.
pub fn is_caught(board: &Board, stone: Point) -> bool {
    let mut capture =
        Capture::new(board, Color::Black, &[stone].into_iter().collect(), Terms::USUAL.most_nodes);
    capture.succeeds(board, Color::White, 0) == Some(true)
}

pub struct Referee {
    pub topic: Topic,
    pub target: PointSet,
    enclosure: Option<Enclosure>,
}

impl Referee {
    /// In life and death, the hunter's largest chain is the wall, and counts as safe.
    pub fn new(Problem { topic, board, target, .. }: &Problem) -> Self {
        let hunter = topic.hunter();
        let enclose = || {
            let mut held = ByColor::<PointSet>::default();
            held[hunter] =
                board.chain(board.stones(hunter).max_by_key(|&stone| board.chain_len(stone))?).collect();
            Surroundings::held(board, &held).enclose(board, target, Reach::NONE)
        };
        Self { topic: *topic, target: *target, enclosure: topic.is_life_and_death().then(enclose).flatten() }
    }

    /// The points on which a group's life is decided. A chain in the open has no such area.
    pub fn area(&self) -> Option<PointSet> {
        self.enclosure.as_ref().map(Enclosure::area)
    }

    /// In life and death, the whole group must be gone. In the open, any one of the chains is enough.
    pub fn is_captured(&self, board: &Board) -> bool {
        let is_gone = |stone| board.stone(stone) != Some(!self.topic.hunter());
        if self.enclosure.is_some() {
            self.target.iter().all(is_gone)
        } else {
            self.target.iter().any(is_gone)
        }
    }

    /// Returns `None` if the budget runs out first.
    pub fn prove(&self, board: &Board, to_move: Color, terms: Terms) -> Option<Proof> {
        let hunter = self.topic.hunter();
        let Some(enclosure) = &self.enclosure else {
            let mut capture = Capture::new(board, hunter, &self.target, terms.most_nodes);
            let winner = if capture.succeeds(board, to_move, terms.quiet)? { hunter } else { !hunter };
            return Some(Proof { winner, nodes: capture.nodes });
        };
        let mut nodes = 0;
        let winner = Solver::new(enclosure, terms.goal, terms.ko_threats).winner(board, to_move, || {
            nodes += 1;
            nodes < terms.most_nodes
        })?;
        Some(Proof { winner, nodes })
    }

    /// The answers, if every move can be read out quickly.
    #[cfg(test)]
    pub fn plain_answers(&self, board: &Board, terms: Terms) -> Option<PointSet> {
        self.answers(board, Terms { most_nodes: 20_000, ..terms })
    }

    /// All of Black's winning moves, provided that there are at most two and that a pass does not win.
    #[cfg(test)]
    pub fn answers(&self, board: &Board, terms: Terms) -> Option<PointSet> {
        use crate::rules::Move;
        let wins = |mv| match board.after(Color::Black, mv) {
            Some(next) => self.prove(&next, Color::White, terms).map(|proof| proof.winner == Color::Black),
            None => Some(false),
        };
        if wins(Move::Pass)? {
            return None;
        }
        // To the solver, a stone outside the area is a pass.
        let mut answers = PointSet::default();
        for point in crate::tactics::capture::outwards(board, &self.target) {
            if self.area().is_none_or(|area| area.contains(point)) && wins(point.into())? {
                answers.insert(point);
            }
            if answers.len() > 2 {
                return None;
            }
        }
        Some(answers)
    }
}
