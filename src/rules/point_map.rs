//! Collections of points that never allocate.

use std::ops::{Deref, Index, IndexMut};

use super::point::STRIDE;
use super::{Point, Size};

/// A power of two, so that a mask takes the place of each bounds check.
pub(super) const CELLS: usize = 512;

/// A value for every point of any board and for its edge.
#[derive(Clone, Debug, PartialEq)]
pub struct PointMap<T>(pub(super) [T; CELLS]);

impl<T: Copy> PointMap<T> {
    pub const fn new(value: T) -> Self {
        Self([value; CELLS])
    }

    /// Copies only the part that `size` uses.
    pub fn copy_from(&mut self, other: &Self, size: Size) {
        self.0[..size.span()].copy_from_slice(&other.0[..size.span()]);
    }

    /// Fills only the part that `size` uses.
    pub fn fill(&mut self, value: T, size: Size) {
        self.0[..size.span()].fill(value);
    }

    /// The cells of `size` and its edge whose value passes.
    #[inline]
    pub fn select(&self, size: Size, passes: impl Fn(T) -> bool) -> PointSet {
        let mut set = PointSet::default();
        for (word, cells) in set.0.iter_mut().zip(self.0[..size.span()].chunks(64)) {
            *word = cells.iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(passes(cell)));
        }
        set
    }
}

impl<T> Index<Point> for PointMap<T> {
    type Output = T;

    fn index(&self, point: Point) -> &T {
        &self.0[usize::from(point.0) % CELLS]
    }
}

impl<T> IndexMut<Point> for PointMap<T> {
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[usize::from(point.0) % CELLS]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PointSet([u64; CELLS / 64]);

impl PointSet {
    fn place(point: Point) -> (usize, u64) {
        (usize::from(point.0) % CELLS / 64, 1 << (point.0 % 64))
    }

    pub fn contains(&self, point: Point) -> bool {
        let (word, bit) = Self::place(point);
        self.0[word] & bit != 0
    }

    /// Returns whether the point is new.
    pub fn insert(&mut self, point: Point) -> bool {
        let (word, bit) = Self::place(point);
        let new = self.0[word] & bit == 0;
        self.0[word] |= bit;
        new
    }

    pub fn remove(&mut self, point: Point) {
        let (word, bit) = Self::place(point);
        self.0[word] &= !bit;
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0 == [0; CELLS / 64]
    }

    /// Whether the sets have a point in common.
    pub fn meets(&self, other: &Self) -> bool {
        self.without(other) != *self
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn within(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    /// With all their neighbours, those on the edge too.
    pub fn grown(&self) -> Self {
        let word = |at: usize| self.0.get(at).copied().unwrap_or(0);
        Self(std::array::from_fn(|at| {
            let (before, own, after) = (word(at.wrapping_sub(1)), word(at), word(at + 1));
            let moved = |by: u16| own << by | before >> (64 - by) | own >> by | after << (64 - by);
            own | moved(1) | moved(STRIDE)
        }))
    }

    /// The points that are connected, within this set, to one of its `seeds`.
    pub fn flooded_from(&self, seeds: &Self) -> Self {
        let mut reached = self.within(seeds);
        loop {
            let more = self.within(&reached.grown());
            if more == reached {
                return reached;
            }
            reached = more;
        }
    }

    /// The points in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Point> + use<> {
        let (mut words, mut at) = (self.0, 0);
        std::iter::from_fn(move || {
            while *words.get(at)? == 0 {
                at += 1;
            }
            let bit = words[at].trailing_zeros();
            words[at] &= words[at] - 1;
            Some(Point(at as u16 * 64 + bit as u16))
        })
    }
}

impl Extend<Point> for PointSet {
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        for point in points {
            self.insert(point);
        }
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::default();
        set.extend(points);
        set
    }
}

/// The first `N` distinct points that are added.
#[derive(Clone, Copy, Debug)]
pub struct PointList<const N: usize> {
    points: [Point; N],
    len: usize,
}

impl<const N: usize> PointList<N> {
    pub fn new() -> Self {
        Self { points: [Point::NOWHERE; N], len: 0 }
    }

    /// Returns whether the point was taken.
    #[inline]
    pub fn add(&mut self, point: Point) -> bool {
        // Comparing the unused places too makes this one vector comparison.
        let known = self.points.iter().fold(false, |known, &other| known | (other == point));
        let take = !known && self.len < N;
        if take {
            self.points[self.len] = point;
            self.len += 1;
        }
        take
    }

    pub fn is_full(&self) -> bool {
        self.len == N
    }
}

impl<const N: usize> Deref for PointList<N> {
    type Target = [Point];

    fn deref(&self) -> &[Point] {
        &self.points[..self.len]
    }
}
