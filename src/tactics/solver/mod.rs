//! Proves the life or death of an enclosed group, by depth-first proof-number search.
//!
//! One side has a [`Goal`] to reach, and the other wins by holding it off for ever, so a repetition
//! counts for the latter. A group is in seki if it can neither be captured nor make two eyes. It
//! stands in ko if the winner depends on who has the ko threats.

mod enclosure;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};

pub use enclosure::Enclosure;

use self::enclosure::{Glance, State, each};
use crate::rules::{Board, ByColor, Color, mix};

/// The cost of proving what is false.
const NEVER: u32 = u32::MAX / 2;
/// A longer line ends the search without a result.
const LONGEST_LINE: usize = 400;
/// A group with about this many points for eyes is guessed to be safe.
const AMPLE_ROOM: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The attacker must take the whole target. A seki is the defender's win.
    Capture,
    /// The defender must make two eyes or connect to its wall. A seki is the attacker's win.
    TwoEyes,
}

/// The proof and disproof numbers of a position. They estimate the work that it takes to prove a win
/// and a loss for the side to move, and are 0 once that result is proved.
#[derive(Clone, Copy)]
struct Costs {
    win: u32,
    loss: u32,
    /// Whether the proof takes for granted that the goal is out of reach from a repeated position.
    assumes: bool,
}

impl Costs {
    fn proved(mover_wins: bool, assumes: bool) -> Self {
        let (win, loss) = if mover_wins { (0, NEVER) } else { (NEVER, 0) };
        Self { win, loss, assumes }
    }

    fn is_proved(self) -> bool {
        self.win == 0 || self.loss == 0
    }
}

/// The search leaves a position once one of its costs has reached its bound.
#[derive(Clone, Copy)]
struct Bounds {
    win: u32,
    loss: u32,
}

/// A position in the current line.
struct Node {
    children: Vec<(State, Costs)>,
    bounds: Bounds,
}

enum Step {
    /// Work on this position, which is the node's first child.
    Descend(State, Bounds),
    /// Leave the node with these costs.
    Return(Costs),
}

impl Node {
    fn next_step(&mut self) -> Step {
        let Self { children, bounds } = self;
        // Among proved wins, one that assumes nothing comes first.
        children.sort_by_key(|(_, costs)| (costs.loss, costs.assumes));
        let Some(&(child, best)) = children.first() else { return Step::Return(Costs::proved(false, false)) };
        if best.loss == 0 {
            return Step::Return(Costs::proved(true, best.assumes));
        }
        let open = children.iter().filter(|(_, costs)| costs.win > 0);
        let Some(hardest) = open.clone().map(|(_, costs)| costs.win).max() else {
            return Step::Return(Costs::proved(false, children.iter().any(|(_, costs)| costs.assumes)));
        };
        // The textbook adds up the children's costs. In Go that would count the many transpositions again
        // and again, so each child but the hardest adds only 1.
        let others = open.count() as u32 - 1;
        let costs = Costs { win: best.loss, loss: hardest + others, assumes: false };
        if costs.win >= bounds.win || costs.loss >= bounds.loss {
            return Step::Return(costs);
        }
        // The search stays with the best child until it is a quarter worse than the second best, which
        // saves switching back and forth.
        let second = children.get(1).map_or(NEVER, |(_, costs)| costs.loss + costs.loss / 4 + 1);
        Step::Descend(child, Bounds { win: bounds.loss - others, loss: bounds.win.min(second) })
    }
}

/// A solver keeps what it has proved, so later positions of the same fight are cheap to ask about.
pub struct Solver<'a> {
    enclosure: &'a Enclosure,
    /// The side that has the goal.
    seeker: Color,
    threats: ByColor<u8>,
    table: HashMap<u64, Costs>,
    /// The keys of the positions in the current line.
    line: Vec<u64>,
    /// The positions that were met again within a line.
    repeated: BTreeMap<u64, State>,
}

impl<'a> Solver<'a> {
    /// `threats` are each side's ko threats elsewhere on the board. Each lets it retake a ko at once.
    /// A side that has none left must first play in the enclosure or pass.
    pub fn new(enclosure: &'a Enclosure, goal: Goal, threats: ByColor<u8>) -> Self {
        let seeker = if goal == Goal::TwoEyes { enclosure.defender() } else { !enclosure.defender() };
        Self {
            enclosure,
            seeker,
            threats,
            table: HashMap::new(),
            line: Vec::new(),
            repeated: BTreeMap::new(),
        }
    }

    /// Who wins with best play, on the enclosure's board or after any moves in its area. A move is
    /// right if its player is the winner after it.
    ///
    /// `go_on` is called before each node, so the caller can count and limit them. If it returns false,
    /// the search ends without a winner.
    pub fn winner(
        &mut self,
        board: &Board,
        to_move: Color,
        mut go_on: impl FnMut() -> bool,
    ) -> Option<Color> {
        let root = self.enclosure.state(board, to_move, self.threats);
        loop {
            self.table.retain(|_, costs| !costs.assumes);
            self.repeated.clear();
            self.line.clear();
            let (winner, assumes) = self.solve(&root, &mut go_on)?;
            if !assumes || self.assumptions_hold(&mut go_on)? {
                return Some(winner);
            }
        }
    }

    /// Checks that the goal is indeed out of reach from each repeated position. If it is not, the table
    /// now holds that proof, and the next search will not make the same assumption.
    fn assumptions_hold(&mut self, go_on: &mut dyn FnMut() -> bool) -> Option<bool> {
        while let Some((_, state)) = self.repeated.pop_first() {
            if self.solve(&state, go_on)?.0 == self.seeker {
                return Some(false);
            }
        }
        Some(true)
    }

    /// Returns the winner, and whether the proof makes an assumption about a repeated position.
    fn solve(&mut self, state: &State, go_on: &mut dyn FnMut() -> bool) -> Option<(Color, bool)> {
        let mut costs = self.look_up(state);
        if !costs.is_proved() {
            costs = self.search(state, go_on)?;
        }
        Some((if costs.win == 0 { state.to_move } else { !state.to_move }, costs.assumes))
    }

    /// Works on a position until it is proved. The line of play is kept on the heap, so that its length
    /// does not depend on the calling thread's stack.
    fn search(&mut self, root: &State, go_on: &mut dyn FnMut() -> bool) -> Option<Costs> {
        let mut nodes: Vec<Node> = Vec::new();
        let mut step = Step::Descend(*root, Bounds { win: NEVER, loss: NEVER });
        loop {
            match step {
                Step::Descend(state, bounds) => {
                    if self.line.len() == LONGEST_LINE || !go_on() {
                        return None;
                    }
                    self.line.push(key(&state));
                    nodes.push(Node { children: self.children(&state), bounds });
                }
                Step::Return(costs) => {
                    nodes.pop();
                    self.table.insert(self.line.pop()?, costs);
                    let Some(parent) = nodes.last_mut() else { return Some(costs) };
                    parent.children[0].1 = costs;
                }
            }
            step = nodes.last_mut()?.next_step();
        }
    }

    /// The positions after each move. The list stops early at a move that is known to win.
    fn children(&mut self, state: &State) -> Vec<(State, Costs)> {
        let enclosure = self.enclosure;
        let Glance::Open { moves, .. } = enclosure.glance(state) else { unreachable!("it would be proved") };
        // The seeker's pass would be answered by a pass, which gains only the right to retake a ko.
        let may_pass = state.to_move != self.seeker || state.ban != 0;
        let pass = may_pass.then_some(State { to_move: !state.to_move, ban: 0, ..*state });
        let mut children = Vec::with_capacity(moves.count_ones() as usize + 1);
        for child in each(moves).filter_map(|stone| enclosure.play(state, stone)).chain(pass) {
            let costs = self.look_up(&child);
            children.push((child, costs));
            if costs.loss == 0 && !costs.assumes {
                break;
            }
        }
        children
    }

    fn look_up(&mut self, state: &State) -> Costs {
        let key = key(state);
        if self.line.contains(&key) {
            self.repeated.insert(key, *state);
            return Costs::proved(state.to_move != self.seeker, true);
        }
        let defends = state.to_move == self.enclosure.defender();
        self.table.get(&key).copied().unwrap_or_else(|| match self.enclosure.glance(state) {
            Glance::Dead => Costs::proved(!defends, false),
            Glance::Alive => Costs::proved(defends, false),
            Glance::Open { room, moves } => {
                // These first guesses were chosen to need few nodes on textbook corner and side shapes.
                let to_live = 1 + 4 * AMPLE_ROOM.saturating_sub(room);
                let to_kill = 1 + room * room + 2 * moves.count_ones();
                let (win, loss) = if defends { (to_live, to_kill) } else { (to_kill, to_live) };
                Costs { win, loss, assumes: false }
            }
        })
    }
}

fn key(state: &State) -> u64 {
    let [black, white] = state.threats.0;
    let rest = u32::from_le_bytes([black, white, state.ban.trailing_zeros() as u8, state.to_move as u8]);
    let halves = state.stones.0.into_iter().flat_map(|stones| [stones as u64, (stones >> 64) as u64]);
    halves.fold(mix(rest.into()), |key, half| mix(key ^ half))
}
