//! The part of the board on which a group's life is fought out, as bit masks.
//!
//! Each side's stones fit into one 128-bit word, so the solver can afford to look at every move of
//! every node. Points outside the area are "held": they count as stones that cannot be captured.

use crate::rules::{Board, ByColor, Color, Point, PointSet, Region};

/// One bit for each point of the rectangle around the area. A spare bit after each line keeps a shift
/// from wrapping round to the next.
type Bits = u128;

/// A group, and the points that it can reach before it meets a held one.
pub struct Enclosure {
    defender: Color,
    /// The points of the area, each with its bit.
    points: Vec<(Point, Bits)>,
    /// The number of bits from one line to the next.
    stride: usize,
    area: Bits,
    target: Bits,
    /// The points of the area that touch a point held by each side.
    beside_held: ByColor<Bits>,
    /// The points with at least one, and at least two, diagonals that spoil an eye from the start:
    /// those held by the attacker, and the edge, which counts once.
    spoiled: [Bits; 2],
    /// Whether the area surrounds held points. A group that goes all the way round them can live with
    /// eyes that look false.
    is_ring: bool,
}

#[derive(Clone, Copy)]
pub(super) struct State {
    pub stones: ByColor<Bits>,
    pub to_move: Color,
    /// Where the mover may not retake a ko, if anywhere.
    pub ban: Bits,
    pub threats: ByColor<u8>,
}

/// What can be said of a position without a search.
pub(super) enum Glance {
    /// The group is gone, or has no room for two eyes or a seki.
    Dead,
    /// It has two eyes, or has joined held stones.
    Alive,
    /// The fight goes on. `room` counts the points that could still be in an eye, and `moves` are the
    /// empty points that still matter.
    Open { room: u32, moves: Bits },
}

impl Enclosure {
    /// `target` is the stones in question, of one colour; they live if any of them does. Each `held`
    /// point counts as a stone of that side which is never captured, whatever stands on it.
    ///
    /// Returns `None` without a target, or if the area does not fit into a rectangle of about 120
    /// points, such as 10x11 or 19x6.
    pub(in crate::tactics) fn new(
        board: &Board,
        target: &PointSet,
        held: &ByColor<PointSet>,
    ) -> Option<Self> {
        let defender = board.stone(target.iter().next()?)?;
        let free = board.size().points().collect::<PointSet>().without(&held.0[0]).without(&held.0[1]);
        let area = free.with(target).flooded_from(target);

        let extent = |axis: fn(Point) -> usize| {
            let first = area.iter().map(axis).min()?;
            Some((area.iter().map(axis).max()? + 1 - first, move |point| axis(point) - first))
        };
        let mut axes = [extent(Point::row)?, extent(Point::column)?];
        axes.sort_by_key(|&(length, _)| length);
        let [(lines, line), (length, place)] = axes;
        let stride = length + 1;
        if lines * stride > Bits::BITS as usize {
            return None;
        }
        let points: Vec<_> =
            area.iter().map(|point| (point, 1 << (line(point) * stride + place(point)))).collect();
        let touches_held = |point: Point, color: Color| {
            point.neighbors().into_iter().any(|other| held[color].contains(other) && !area.contains(other))
        };
        let size = board.size();
        let spoilers = |point: Point| {
            let is_wall = |&other: &Point| held[!defender].contains(other) && !area.contains(other);
            point.diagonals().into_iter().filter(is_wall).count() + usize::from(size.height(point) == 0)
        };
        let outside = Region::split(size, |point| !area.contains(point));
        Some(Self {
            spoiled: [1, 2].map(|least| select(&points, |point| spoilers(point) >= least)),
            is_ring: outside.iter().any(|part| part.points.iter().all(|point| size.height(point) > 0)),
            defender,
            stride,
            area: select(&points, |_| true),
            target: select(&points, |point| target.contains(point)),
            beside_held: ByColor::from_fn(|color| select(&points, |point| touches_held(point, color))),
            points,
        })
    }

    /// The owner of the group.
    pub fn defender(&self) -> Color {
        self.defender
    }

    /// Where both sides may play, with the stones that stand there.
    pub fn area(&self) -> PointSet {
        self.points.iter().map(|&(point, _)| point).collect()
    }

    pub(super) fn state(&self, board: &Board, to_move: Color, threats: ByColor<u8>) -> State {
        let stones =
            ByColor::from_fn(|color| select(&self.points, |point| board.stone(point) == Some(color)));
        let is_banned = |point| point == board.ko() && board.around(point).is_enclosed_by(!to_move);
        State { stones, to_move, ban: select(&self.points, is_banned), threats }
    }

    /// The position after a stone on an empty point, unless that is a suicide, or retakes a ko
    /// with no threat left to spend.
    pub(super) fn play(&self, state: &State, stone: Bits) -> Option<State> {
        let mover = state.to_move;
        let mut threats = state.threats;
        threats[mover] = threats[mover].checked_sub(u8::from(stone == state.ban))?;
        let (own, opposing) = (state.stones[mover] | stone, state.stones[!mover]);
        let (beside, empty) = (self.beside(stone), self.area & !own & !opposing);
        let breathing = |color, stones| self.flood(self.beside(empty) | self.beside_held[color], stones);
        let captured = if beside & opposing == 0 { 0 } else { opposing & !breathing(!mover, opposing) };
        let is_shut_in = beside & empty == 0 && stone & self.beside_held[mover] == 0;
        if is_shut_in && captured == 0 && stone & breathing(mover, own) == 0 {
            return None;
        }
        let mut stones = state.stones;
        (stones[mover], stones[!mover]) = (own, opposing & !captured);
        let is_ko = is_shut_in && beside & own == 0 && captured.is_power_of_two();
        Some(State { stones, to_move: !mover, ban: if is_ko { captured } else { 0 }, threats })
    }

    pub(super) fn glance(&self, state: &State) -> Glance {
        let (defender, attacker) = (self.defender, !self.defender);
        let (own, opposing) = (state.stones[defender], state.stones[attacker]);
        let target = self.target & own;
        if self.flood(self.beside_held[defender], own) & target != 0 {
            return Glance::Alive;
        }
        let wall = self.flood(self.beside_held[attacker], opposing);
        let reach = self.flood(target, self.area & !wall);
        // A point beside the wall is no room for an eye, because the attacker can safely fill it.
        let room = reach & !own & !self.beside_held[attacker] & !self.beside(wall);
        // A seki needs the threat of two eyes too, or the attacker would just go on filling.
        let real = room & !self.false_eyes(wall);
        let points = real.count_ones();
        let is_one_eye = points < 2 || points == 2 && self.beside(real) & real != 0;
        if is_one_eye && reach & self.beside_held[defender] == 0 {
            Glance::Dead
        } else if self.with_two_eyes(own, opposing, room) & target != 0 {
            Glance::Alive
        } else {
            Glance::Open { room: points, moves: reach & !own & !opposing }
        }
    }

    /// The points that can never be a real eye, given the attacker's stones that have joined the wall.
    fn false_eyes(&self, wall: Bits) -> Bits {
        let [mut once, mut twice] = self.spoiled;
        let (above, below) = (wall >> self.stride, wall << self.stride);
        for diagonal in [above << 1, above >> 1, below << 1, below >> 1] {
            twice |= once & diagonal;
            once |= diagonal;
        }
        if self.is_ring { 0 } else { twice }
    }

    /// Benson's test for the defender's stones, whose eyes must lie within `room`.
    fn with_two_eyes(&self, own: Bits, opposing: Bits, room: Bits) -> Bits {
        let (others, empty) = (self.area & !own, self.area & !own & !opposing);
        let mut eyes = room & !self.flood(others & !room | empty & !self.beside(own), others);
        let mut alive = own;
        while self.parts(eyes).nth(1).is_some() {
            let has_two_eyes = |&chain: &Bits| {
                let liberties = self.beside(chain);
                self.parts(eyes).filter(|eye| eye & empty & !liberties == 0).nth(1).is_some()
            };
            let survivors = self.parts(alive).filter(has_two_eyes).fold(0, |all, chain| all | chain);
            if survivors == alive {
                return alive;
            }
            eyes &= !self.flood(self.beside(alive & !survivors), eyes);
            alive = survivors;
        }
        0
    }

    /// The neighbours of any of the points. Some of them may lie outside the area.
    fn beside(&self, points: Bits) -> Bits {
        // The remainder tells the compiler that a shift stays within one half of the word.
        let stride = self.stride % 64;
        points << 1 | points >> 1 | points << stride | points >> stride
    }

    /// The points of `within` that are connected to one of `seeds`.
    fn flood(&self, seeds: Bits, within: Bits) -> Bits {
        let mut reached = seeds & within;
        loop {
            let more = reached | self.beside(reached) & within;
            if more == reached {
                return reached;
            }
            reached = more;
        }
    }

    /// Splits the points into connected parts.
    fn parts(&self, mut points: Bits) -> impl Iterator<Item = Bits> {
        std::iter::from_fn(move || {
            let part = self.flood(each(points).next()?, points);
            points &= !part;
            Some(part)
        })
    }
}

fn select(points: &[(Point, Bits)], test: impl Fn(Point) -> bool) -> Bits {
    points.iter().filter(|&&(point, _)| test(point)).fold(0, |all, (_, bit)| all | bit)
}

/// Yields each of the points as a mask of its own.
pub(super) fn each(mut points: Bits) -> impl Iterator<Item = Bits> {
    std::iter::from_fn(move || {
        let first = points & points.wrapping_neg();
        points ^= first;
        (first != 0).then_some(first)
    })
}
