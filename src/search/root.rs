//! What a search with one of KataGo's networks knows about the root's moves before it tries them.

use std::cmp::Reverse;

use super::job::Job;
use super::tree::{Edge, Edges, Node, Tree};
use crate::eval::Ownership;
use crate::rules::{Board, Color, Move, Point, PointSet, Position, Symmetry};
use crate::tactics::life;

/// From this ownership on, a point is as good as decided.
const DECIDED: f32 = 0.95;
/// The points by which a move that only prolongs the game is held back.
const IDLE_MOVE: f32 = 0.5;

/// A move that is not searched, because the position's symmetry makes it the same as another.
pub struct Mirror {
    pub original: Move,
    /// Turns the original into this move.
    pub symmetry: Symmetry,
}

#[derive(Default)]
pub struct RootMoves {
    pub mirrors: Vec<Mirror>,
    mirrored: PointSet,
    /// In utility, for each move in reading order with the pass last. Empty if there are none.
    penalties: Vec<f32>,
}

impl RootMoves {
    /// `per_point` is the utility of a point.
    pub fn new(tree: &Tree, edges: Edges, job: &Job, ownership: &Ownership, per_point: f32) -> Self {
        let (position, size) = (job.position, job.position.board.size());
        let safe = life::safe_area(&position.board, position.to_move);
        let stones = size.points().map(|point| idleness(position, point, ownership, &safe));
        // Under territory rules a neutral point is worth nothing, but people expect it to be filled.
        // With a button, the same goes for an even number of them.
        let pass = if position.charges_for_a_stone() { 2.0 / 3.0 } else { 0.0 };
        let penalties = stones.chain([pass]).map(|share| share * IDLE_MOVE * per_point).collect();
        let mut moves = Self { penalties, ..Self::default() };
        // Bans further down the tree need not be symmetric.
        if job.focus.bans.is_empty() {
            moves.merge_mirrors(tree, edges, job);
        }
        moves
    }

    fn merge_mirrors(&mut self, tree: &Tree, edges: Edges, job: &Job) {
        let (position, size) = (job.position, job.position.board.size());
        let state = |point: Point| (position.board.stone(point), position.is_legal(point));
        let keeps =
            |symmetry: &Symmetry| size.points().all(|at| state(at) == state(symmetry.apply(size, at)));
        let symmetries: Vec<Symmetry> = Symmetry::ALL[1..].iter().copied().filter(keeps).collect();
        // Of each set of mirror images, the one that an earlier search has tried most stays.
        let mut open: Vec<Edge> = edges.iter().filter(|edge| job.is_open(edge.mv())).collect();
        open.sort_by_key(|&edge| Reverse(tree.child(edge).map_or(0, Node::visits)));
        for original in open.iter().filter_map(|edge| edge.mv().point()) {
            if self.mirrored.contains(original) {
                continue;
            }
            for &symmetry in &symmetries {
                let image = symmetry.apply(size, original);
                if image != original && job.is_open(image.into()) && !self.mirrored.contains(image) {
                    self.mirrored.insert(image);
                    self.mirrors.push(Mirror { original: original.into(), symmetry });
                }
            }
        }
    }

    pub fn is_mirrored(&self, mv: Move) -> bool {
        mv.point().is_some_and(|point| self.mirrored.contains(point))
    }

    pub fn penalty(&self, job: &Job, mv: Move) -> f32 {
        self.penalties.get(job.position.board.size().ordinal(mv)).copied().unwrap_or(0.0)
    }
}

/// From 0 to 1, how surely a stone here changes nothing. Once a game is decided all moves have the same value,
/// and without this a search would fill its own territory as readily as pass. In a ko any move may be a threat.
fn idleness(position: &Position, point: Point, ownership: &Ownership, safe: &PointSet) -> f32 {
    let (board, mover) = (&position.board, position.to_move);
    let owned = mover.sign() * ownership[point];
    if owned.abs() < DECIDED || board.ko() != Point::NOWHERE || !board.is_empty(point) {
        return 0.0;
    }
    let has_a_use =
        if owned > 0.0 { tidies_up(board, mover, point, safe) } else { board.captures(mover, point) };
    if has_a_use { 0.0 } else { (owned.abs() - DECIDED) / (1.0 - DECIDED) }
}

/// Whether a stone in its own area takes a liberty from dead stones, or connects chains that are not safe yet.
fn tidies_up(board: &Board, color: Color, point: Point, safe: &PointSet) -> bool {
    board.around(point).touches((!color).into())
        || !safe.contains(point) && board.chains_beside(point, color).len() > 1
}
