//! Proves that a chain in the open can be captured, against every defence on the whole board.
//!
//! The hunter may give any number of ataris, but make only so many other, quiet moves: on or around
//! the chain's liberties, or to mend a stone beside it. That keeps the search small. The hunter never
//! starts a ko, so a capture is unconditional.

use crate::rules::{Board, Color, Move, Point, PointSet};

/// No ladder on the problems' board is longer.
const LONGEST_LINE: u32 = 48;

pub struct Reader {
    hunter: Color,
    /// To capture any of them is enough.
    target: Vec<Point>,
    /// All points, from the target outwards.
    order: Vec<Point>,
    /// Boards to use again, as filling one costs far less than making one.
    spare: Vec<Box<Board>>,
    pub nodes: u32,
    most_nodes: u32,
}

/// The board's points, those nearest to the `target` first.
pub fn outwards(board: &Board, target: &PointSet) -> Vec<Point> {
    let mut points: Vec<Point> = board.size().points().collect();
    points.sort_by_cached_key(|&point| target.iter().map(|stone| stone.distance(point)).min());
    points
}

impl Reader {
    pub fn new(board: &Board, hunter: Color, target: &PointSet, most_nodes: u32) -> Self {
        Self {
            hunter,
            target: target.iter().collect(),
            order: outwards(board, target),
            spare: Vec::new(),
            nodes: 0,
            most_nodes,
        }
    }

    /// Whether the hunter captures with at most `quiet` quiet moves. `None` if that takes too long to read.
    pub fn captures(&mut self, board: &Board, to_move: Color, quiet: usize) -> Option<bool> {
        self.nodes = 0;
        if self.target.iter().any(|&stone| board.stone(stone) != Some(!self.hunter)) {
            return Some(true);
        }
        let is_caught =
            if to_move == self.hunter { self.attack(board, quiet, 0) } else { self.hold(board, quiet, 0) };
        (self.nodes < self.most_nodes).then_some(is_caught)
    }

    /// The liberties of the target's chains that have at most `most`, which is below 6.
    fn liberties(&self, board: &Board, most: usize) -> PointSet {
        let mut found = PointSet::default();
        for liberties in self.target.iter().map(|&stone| board.liberties::<6>(stone)) {
            found.extend(liberties.iter().copied().filter(|_| liberties.len() <= most));
        }
        found
    }

    /// The hunter moves.
    fn attack(&mut self, board: &Board, quiet: usize, depth: u32) -> bool {
        self.nodes += 1;
        let hunter = self.hunter;
        if self.liberties(board, 1).iter().any(|point| board.allows(hunter, point)) {
            return true;
        }
        if depth >= LONGEST_LINE || self.nodes >= self.most_nodes {
            return false;
        }
        let ataris = self.liberties(board, 2);
        if ataris.iter().any(|point| self.works(board, point, quiet, depth)) {
            return true;
        }
        let Some(left) = quiet.checked_sub(1) else { return false };
        // With a liberty for each quiet move that is left, and two more, the target is just within reach.
        let mut moves = self.liberties(board, quiet + 2);
        let with_time_to_spare = self.liberties(board, left + 2);
        if !with_time_to_spare.is_empty() {
            moves.extend(
                with_time_to_spare.iter().flat_map(Point::ring).filter(|&point| board.is_empty(point)),
            );
            moves.extend(self.target.iter().flat_map(|&stone| weak_spots(board, stone)));
        }
        moves.iter().any(|point| !ataris.contains(point) && self.works(board, point, left, depth))
    }

    fn works(&mut self, board: &Board, point: Point, quiet: usize, depth: u32) -> bool {
        let is_caught = |reader: &mut Self, next: &Board| {
            next.ko() == Point::NOWHERE && reader.hold(next, quiet, depth + 1)
        };
        self.read_after(board, self.hunter, point.into(), is_caught) == Some(true)
    }

    /// `None` if the move is illegal.
    fn read_after(
        &mut self,
        board: &Board,
        color: Color,
        mv: Move,
        read: impl FnOnce(&mut Self, &Board) -> bool,
    ) -> Option<bool> {
        is_legal(board, color, mv).then(|| {
            let mut next = self.spare.pop().unwrap_or_else(|| board.clone().into());
            next.copy_from(board);
            next.play_unchecked(color, mv);
            let result = read(self, &next);
            self.spare.push(next);
            result
        })
    }

    /// The target's owner moves. Returns whether it is caught all the same.
    fn hold(&mut self, board: &Board, quiet: usize, depth: u32) -> bool {
        let mut urgent = self.liberties(board, quiet + 2);
        if urgent.is_empty() {
            return false;
        }
        self.target
            .iter()
            .for_each(|&stone| urgent.extend(board.counter_captures::<8>(stone).iter().copied()));
        let fails = |reader: &mut Self, mv: Move| {
            reader.read_after(board, !reader.hunter, mv, |reader, next| reader.attack(next, quiet, depth + 1))
                != Some(false)
        };
        if !urgent.iter().all(|point| fails(self, point.into())) {
            return false;
        }
        // Only extending or capturing answers an atari.
        !self.liberties(board, 1).is_empty()
            || fails(self, Move::Pass)
                && (0..self.order.len()).all(|index| {
                    let point = self.order[index];
                    urgent.contains(point) || fails(self, point.into())
                })
    }
}

/// The liberties of the chains around this one that have at most two.
fn weak_spots(board: &Board, stone: Point) -> impl Iterator<Item = Point> {
    let around = board.chain(stone).flat_map(Point::neighbors);
    let hunters = around
        .filter(move |&other| board.stone(other).is_some_and(|color| Some(color) != board.stone(stone)));
    let liberties =
        hunters.map(|hunter| board.liberties::<3>(hunter)).filter(|liberties| !liberties.is_full());
    liberties.flat_map(|liberties| (0..liberties.len()).map(move |index| liberties[index]))
}

fn is_legal(board: &Board, color: Color, mv: Move) -> bool {
    mv.point().is_none_or(|point| board.is_empty(point) && board.allows(color, point))
}

/// The board after a move, if that is legal.
pub fn after(board: &Board, color: Color, mv: Move) -> Option<Board> {
    is_legal(board, color, mv).then(|| {
        let mut next = board.clone();
        next.play_unchecked(color, mv);
        next
    })
}
