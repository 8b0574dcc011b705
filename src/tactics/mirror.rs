//! Finds the captures that an opponent who mirrors every move through the centre cannot copy.
//!
//! Mirroring fails only where a chain meets its own image, in the middle of the board. There both chains lose
//! their liberties in step, and the side that moves first captures first.

use std::collections::HashSet;

use super::groups::{liberties, whole_chains};
use crate::rules::{Board, Cell, Color, Move, Point, PointSet, Size, Symmetry};

/// The point opposite `point`.
pub fn image(size: Size, point: Point) -> Point {
    Symmetry::HALF_TURN.apply(size, point)
}

/// Looks for lines in which each stone of one side is mirrored, and its last one captures in the middle.
pub struct Planner {
    color: Color,
    /// The centre point and its neighbours, or the points around the centre if it lies between lines.
    middle: PointSet,
    seen: HashSet<u64>,
    line: Vec<Point>,
    nodes_left: u32,
}

impl Planner {
    pub fn new(size: Size, color: Color, most_nodes: u32) -> Self {
        let middle = size.points().filter(|&point| point.distance(image(size, point)) <= 4).collect();
        Self { color, middle, seen: HashSet::new(), line: Vec::new(), nodes_left: most_nodes }
    }

    /// Up to `most` lines of exactly so many stones, without the mirrored replies. No stone but the last leaves its
    /// chain in atari, because an opponent would capture that and forget about mirroring.
    pub fn lines(&mut self, board: &Board, stones: usize, most: usize) -> Vec<Vec<Point>> {
        let mut found = Vec::new();
        self.seen.clear();
        self.extend(board, stones, &mut |line| {
            found.push(line.to_vec());
            found.len() < most
        });
        found
    }

    /// Returns whether to go on, as `report` does.
    fn extend(&mut self, board: &Board, stones: usize, report: &mut dyn FnMut(&[Point]) -> bool) -> bool {
        let (color, size) = (self.color, board.size());
        let targets = self.middle.within(&board.points_with(!color));
        let is_in_reach = |&stone: &Point| liberties(board, &board.chain(stone).collect()).len() <= stones;
        let reachable = whole_chains(board, &targets.iter().filter(is_in_reach).collect());
        if reachable.is_empty() && !targets.is_empty() {
            return true;
        }
        // The image of a target's liberty is a liberty of the mover's own chain in the race.
        let attacks = liberties(board, &reachable);
        let others = attacks.iter().map(|point| image(size, point)).chain(self.middle.iter());
        let others = PointSet::from_iter(others).within(&board.points_with(Cell::Empty)).without(&attacks);
        let mut next = Box::new(board.clone());
        for point in attacks.iter().chain(others.iter()).filter(|&point| board.allows(color, point)) {
            let Some(left) = self.nodes_left.checked_sub(1) else { return false };
            self.nodes_left = left;
            next.copy_from(board);
            next.play_unchecked(color, point.into());
            let has_captured = targets.iter().any(|stone| next.is_empty(stone));
            let reply = Move::Play(image(size, point));
            self.line.push(point);
            let goes_on = if has_captured || stones == 1 {
                !(has_captured && stones == 1) || report(&self.line)
            } else if !next.in_atari(point) && next.is_legal(!color, reply) && self.seen.insert(next.hash()) {
                next.play_unchecked(!color, reply);
                self.extend(&next, stones - 1, report)
            } else {
                true
            };
            self.line.pop();
            if !goes_on {
                return false;
            }
        }
        true
    }
}
