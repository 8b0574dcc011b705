//! Reads how many eyes one enclosed space gives if its owner moves first.
//!
//! The players have agreed that the group lives, so unlike the solver this takes the owner's stones as safe
//! from capture. They then only grow in number, which keeps the reading small enough for the leaves of a search.

use std::collections::HashMap;

use crate::rules::{Board, PointSet};

/// A space is taken to give two eyes if it has this many points that are no false eyes.
const LARGE: usize = 11;
/// So is a space without a flaw that has this many empty points, or this many dead stones.
const MANY_EMPTY: usize = 6;
const MANY_DEAD: usize = 7;
/// After this many positions, the owner gets the benefit of the doubt.
const MOST_POSITIONS: usize = 4000;

pub struct EyeSpace {
    /// Its points that are no false eyes.
    pub true_points: PointSet,
    /// The neutral points beside it, through which the opponent can come in.
    entrances: PointSet,
    /// The entrances and the false eyes. A part of the space is an eye only if it holds none of them.
    flaws: PointSet,
    dead: PointSet,
    wall: PointSet,
}

impl EyeSpace {
    pub fn new(
        board: &Board,
        free: &PointSet,
        wall: &PointSet,
        space: PointSet,
        false_eyes: &PointSet,
    ) -> Self {
        let with_entrances = space.grown().within(free);
        let true_points = space.without(false_eyes);
        Self {
            true_points,
            entrances: with_entrances.without(&space),
            flaws: with_entrances.without(&true_points),
            dead: with_entrances.iter().filter(|&point| !board.is_empty(point)).collect(),
            wall: *wall,
        }
    }

    /// Whether the owner can make so many eyes, which is one or two.
    pub fn gives(&self, eyes: u32) -> bool {
        let (points, dead) = (self.true_points.len(), self.dead.len());
        let is_evident =
            self.flaws.is_empty() && (eyes == 1 || points - dead >= MANY_EMPTY || dead >= MANY_DEAD);
        if is_evident || points >= LARGE || points + self.flaws.len() > Mask::BITS as usize {
            return true;
        }
        points + 1 >= 2 * eyes as usize && Reading::of(self, eyes)
    }
}

/// A set of the points of one space and its entrances, with a bit for each.
type Mask = u32;

/// The members of a set, each as a set of its own.
fn members(mut set: Mask) -> impl Iterator<Item = Mask> {
    std::iter::from_fn(move || {
        let first = set & set.wrapping_neg();
        set ^= first;
        (first != 0).then_some(first)
    })
}

struct Reading {
    neighbors: Vec<Mask>,
    all: Mask,
    entrances: Mask,
    flaws: Mask,
    beside_wall: Mask,
    wanted: u32,
    /// Whether the owner succeeds by moving first, for its stones and the opponent's.
    known: HashMap<(Mask, Mask), bool>,
}

impl Reading {
    fn of(space: &EyeSpace, wanted: u32) -> bool {
        let all = space.true_points.with(&space.flaws);
        let mask = |set: PointSet| {
            all.iter().enumerate().map(|(bit, point)| Mask::from(set.contains(point)) << bit).sum::<Mask>()
        };
        let mut reading = Self {
            neighbors: all.iter().map(|point| mask(point.neighbors().into_iter().collect())).collect(),
            all: mask(all),
            entrances: mask(space.entrances),
            flaws: mask(space.flaws),
            beside_wall: mask(space.wall.grown()),
            wanted,
            known: HashMap::new(),
        };
        reading.succeeds(0, mask(space.dead))
    }

    fn grown(&self, set: Mask) -> Mask {
        members(set).fold(set, |grown, point| grown | self.neighbors[point.trailing_zeros() as usize])
    }

    /// The connected part of `set` that holds `point`.
    fn part(&self, set: Mask, point: Mask) -> Mask {
        let (mut part, mut new) = (0, point);
        while new != 0 {
            part |= new;
            new = self.grown(new) & set & !part;
        }
        part
    }

    fn parts(&self, mut set: Mask) -> impl Iterator<Item = Mask> {
        std::iter::from_fn(move || {
            let part = self.part(set, members(set).next()?);
            set ^= part;
            Some(part)
        })
    }

    /// Whether a chain has a liberty, or is connected to the rest of its side by one of the `anchors`.
    fn breathes(&self, chain: Mask, stones: Mask, anchors: Mask) -> bool {
        chain & anchors != 0 || self.grown(chain) & !stones != 0
    }

    fn has_the_eyes(&self, own: Mask) -> bool {
        self.parts(self.all & !own).filter(|part| part & self.flaws == 0).count() >= self.wanted as usize
    }

    /// Both sides' stones after a stone of the owner's, if that is no suicide.
    fn after(&self, own: Mask, opposing: Mask, point: Mask) -> Option<(Mask, Mask)> {
        let own = own | point;
        let left =
            self.parts(opposing).filter(|&chain| self.breathes(chain, own | opposing, self.entrances)).sum();
        self.breathes(self.part(own, point), own | left, self.beside_wall).then_some((own, left))
    }

    fn succeeds(&mut self, own: Mask, opposing: Mask) -> bool {
        // Two eyes need a point between them.
        if (self.all & !own & !self.flaws).count_ones() + 1 < 2 * self.wanted {
            return false;
        }
        if let Some(&known) = self.known.get(&(own, opposing)) {
            return known;
        }
        let next = Vec::from_iter(
            members(self.all & !own & !opposing).filter_map(|point| self.after(own, opposing, point)),
        );
        let succeeds = self.known.len() >= MOST_POSITIONS
            || next.iter().any(|&(own, _)| self.has_the_eyes(own))
            || next.into_iter().any(|(own, opposing)| self.withstands(own, opposing));
        self.known.insert((own, opposing), succeeds);
        succeeds
    }

    /// Whether the owner succeeds after every move of the opponent's, a pass included.
    fn withstands(&mut self, own: Mask, opposing: Mask) -> bool {
        members(self.all & !own & !opposing).all(|point| {
            let opposing = opposing | point;
            !self.breathes(self.part(opposing, point), own | opposing, self.entrances)
                || self.succeeds(own, opposing)
        }) && self.succeeds(own, opposing)
    }
}
