//! The features of a move that need no reading. Each feature has a fitted weight in [`shapes`](super::shapes),
//! and a move's weights add up to its prior. The fitting reads these through `tengen export`.

use std::sync::LazyLock;

use crate::rules::{Board, Cell, Color, Neighborhood, Point, PointMap, Position};
use crate::tactics::ladder;

/// The first index of each kind of feature. Shapes that differ by a symmetry share an index.
const CAPTURE: u16 = 0;
const ESCAPE: u16 = CAPTURE + 13;
const ROOM: u16 = ESCAPE + 13;
const PRESSURE: u16 = ROOM + 8;
const SUPPORT: u16 = PRESSURE + 8;
const FROM_LAST: u16 = SUPPORT + 12;
const FROM_OWN_LAST: u16 = FROM_LAST + 16;
const PLACE: u16 = FROM_OWN_LAST + 16;
const RING: u16 = PLACE + 75;
const CROSS: u16 = RING + 8740;
pub const COUNT: usize = CROSS as usize + 9316;

/// A move has one feature of each kind.
pub type Features = [u16; 10];

/// How a quarter turn and a mirror move the four neighbours, and the four diagonals.
const NEIGHBOR_MOVES: [[usize; 4]; 2] = [[2, 0, 3, 1], [0, 2, 1, 3]];
const DIAGONAL_MOVES: [[usize; 4]; 2] = [[1, 3, 0, 2], [1, 0, 3, 2]];

static RING_CLASS: LazyLock<Vec<u16>> = LazyLock::new(|| classes(DIAGONAL_MOVES));
static CROSS_CLASS: LazyLock<Vec<u16>> = LazyLock::new(|| classes(NEIGHBOR_MOVES));

/// Numbers the codes of four neighbours and four outer cells, up to symmetry.
fn classes(outer_moves: [[usize; 4]; 2]) -> Vec<u16> {
    let shuffle = |byte: usize, to: [usize; 4]| {
        (0..4).map(|from| (byte >> (2 * from) & 3) << (2 * to[from])).sum::<usize>()
    };
    let moved = |code: usize, how: usize| {
        shuffle(code, NEIGHBOR_MOVES[how]) | shuffle(code >> 8, outer_moves[how]) << 8
    };
    let mut classes = vec![u16::MAX; 1 << 16];
    let mut count = 0;
    for mut code in 0..classes.len() {
        if classes[code] == u16::MAX {
            for _ in 0..4 {
                code = moved(code, 0);
                (classes[code], classes[moved(code, 1)]) = (count, count);
            }
            count += 1;
        }
    }
    classes
}

/// The feature of a 3x3 shape with Black to play in its middle.
pub fn ring(shape: Neighborhood) -> u16 {
    RING + RING_CLASS[usize::from(shape.0)]
}

/// The four neighbours and the four points beyond them.
fn cross(board: &Board, color: Color, point: Point) -> u16 {
    let mut code = board.around(point).0 & 0xff;
    for (direction, neighbor) in point.neighbors().into_iter().enumerate() {
        let on_board = board.cell(neighbor) != Cell::Edge;
        let beyond =
            if on_board { board.around(neighbor).0 >> (2 * direction) & 3 } else { Cell::Edge as u16 };
        code |= beyond << (8 + 2 * direction);
    }
    CROSS + CROSS_CLASS[usize::from(Neighborhood(code).seen_by(color).0)]
}

/// What a move on one of a chain's liberties would do to that chain.
#[derive(Clone, Copy, Default)]
struct Fight {
    capture: u8,
    escape: u8,
    pressure: u8,
    support: u8,
}

/// Reads the chains once, for all the moves of a position.
pub struct Survey<'a> {
    position: &'a Position,
    fights: PointMap<Fight>,
}

impl<'a> Survey<'a> {
    pub fn new(position: &'a Position) -> Self {
        let mut survey = Self { position, fights: PointMap::new(Fight::default()) };
        for head in position.board.heads() {
            survey.note_chain(head);
        }
        survey
    }

    fn note_chain(&mut self, head: Point) {
        let board = &self.position.board;
        let own = board.stone(head) == Some(self.position.to_move);
        let length = [0, 1, 1, 2][(board.chain_len(head) - 1).min(3)];
        let liberties = board.liberties::<4>(head);
        let raise = |note: &mut u8, value: u8| *note = value.max(*note);
        match liberties[..] {
            [liberty] if own => {
                let last = self.position.last_point();
                let fresh =
                    last.is_some_and(|last| board.chains_beside(last, self.position.to_move).contains(&head));
                let hopeful = !ladder::is_caught(board, head);
                raise(
                    &mut self.fights[liberty].escape,
                    1 + 6 * u8::from(hopeful) + 3 * u8::from(fresh) + length,
                );
                for &capture in board.counter_captures::<4>(head).iter() {
                    raise(&mut self.fights[capture].capture, 7 + 3 * u8::from(fresh) + length);
                }
            }
            [liberty] => raise(
                &mut self.fights[liberty].capture,
                1 + 3 * u8::from(!ladder::is_caught(board, head)) + length,
            ),
            [a, b] => {
                for (atari, exit) in [(a, b), (b, a)] {
                    let caught = u8::from(ladder::catches(board, head, atari, exit));
                    let fight = &mut self.fights[atari];
                    if own {
                        raise(&mut fight.support, 2 + caught);
                    } else {
                        raise(&mut fight.pressure, 2 + 3 * caught + length);
                    }
                }
            }
            [_, _, _] => {
                for &liberty in liberties.iter() {
                    let fight = &mut self.fights[liberty];
                    raise(if own { &mut fight.support } else { &mut fight.pressure }, 1);
                }
            }
            _ => {}
        }
    }

    /// The features of a legal stone.
    pub fn features(&self, point: Point) -> Features {
        let Position { board, to_move: color, recent, .. } = self.position;
        let (size, fight) = (board.size(), self.fights[point]);
        let liberties = board.liberties_after::<4>(*color, point).len();
        let room =
            if liberties == 1 { 2 + board.chain_len_after(*color, point).min(5) } else { liberties - 2 };
        let joined = board.chains_beside(point, *color).len().min(2) as u16;
        let distance = |age: usize| {
            recent[age].and_then(|mv| mv.point()).map_or(1, |other| point.distance(other).min(15))
        };
        let [row, column] = size.heights(point).map(|height| height.min(4));
        let stage = (5 * (size.area() - board.empties().len()) / size.area()).min(2);
        [
            CAPTURE + u16::from(fight.capture),
            ESCAPE + u16::from(fight.escape),
            ROOM + room as u16,
            PRESSURE + u16::from(fight.pressure),
            SUPPORT + 4 * joined + u16::from(fight.support),
            FROM_LAST + distance(0) as u16,
            FROM_OWN_LAST + distance(1) as u16,
            PLACE + (25 * stage + 5 * row.min(column) + row.max(column)) as u16,
            ring(board.around(point).seen_by(*color)),
            cross(board, *color, point),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Symmetry, diagram};

    #[test]
    fn the_classes_fill_their_ranges() {
        assert_eq!(RING + RING_CLASS.iter().max().unwrap() + 1, CROSS);
        assert_eq!(usize::from(CROSS + CROSS_CLASS.iter().max().unwrap() + 1), COUNT);
    }

    #[test]
    fn features_follow_the_board_through_symmetries_and_a_colour_swap() {
        let game = diagram::game(
            ". X O . . .
             X X O . O .
             . O X . . .
             . O . X . .
             . . . O X .
             O . . . . .",
        );
        let (size, position) = (game.size(), game.position(Color::Black));
        for symmetry in Symmetry::ALL {
            let mut turned = game.position(Color::White);
            *turned.board = game.board().turned(symmetry, true);
            for point in position.legal_points() {
                let image = symmetry.apply(size, point);
                assert_eq!(Survey::new(&position).features(point), Survey::new(&turned).features(image));
            }
        }
    }
}
