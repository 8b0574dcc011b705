//! Collections of points that never allocate.

use std::ops::{Deref, Index, IndexMut};

use super::point::STRIDE;
use super::{Point, Size};

/// The number of cells in a map. It is a power of two, so that a mask can replace each bounds check.
pub(super) const CELLS: usize = 512;
const WORDS: usize = CELLS / 64;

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

    /// The cells whose value passes a test, among those of a board of `size` and its edge.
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

/// A set of points, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PointSet([u64; WORDS]);

/// A word's points with their neighbours in the same word.
fn within_word(word: u64) -> u64 {
    word | word << 1 | word >> 1 | word << STRIDE | word >> STRIDE
}

/// The neighbours of a word's points that lie in the word before it.
fn into_previous(word: u64) -> u64 {
    word << 63 | word << (64 - STRIDE)
}

/// The neighbours of a word's points that lie in the word after it.
fn into_next(word: u64) -> u64 {
    word >> 63 | word >> (64 - STRIDE)
}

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
        // Comparing arrays would be a call to `memcmp`.
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// Whether the sets have a point in common.
    pub fn meets(&self, other: &Self) -> bool {
        !self.within(other).is_empty()
    }

    /// The union.
    pub fn with(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    /// The difference.
    pub fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// The intersection.
    pub fn within(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    /// The points together with all their neighbours, which may be cells of the edge.
    #[inline]
    pub fn grown(&self) -> Self {
        let mut words = [0; WORDS + 2];
        words[1..=WORDS].copy_from_slice(&self.0);
        Self(std::array::from_fn(|at| {
            into_next(words[at]) | within_word(words[at + 1]) | into_previous(words[at + 2])
        }))
    }

    /// The points that are connected, within this set, to one of its `seeds`.
    pub fn flooded_from(&self, seeds: &Self) -> Self {
        let mut reached = self.within(seeds).0;
        // A bit for each word whose new points have yet to spread.
        let mut waiting = reached.iter().rev().fold(0_u32, |bits, &word| bits << 1 | u32::from(word != 0));
        while waiting != 0 {
            let at = waiting.trailing_zeros() as usize % WORDS;
            waiting &= waiting - 1;
            let mut before = 0;
            while reached[at] != before {
                before = reached[at];
                reached[at] = within_word(within_word(before) & self.0[at]) & self.0[at];
            }
            for (beside, spilt) in [(at.wrapping_sub(1), into_previous(before)), (at + 1, into_next(before))]
            {
                if let Some(word) = reached.get_mut(beside) {
                    let new = spilt & self.0[beside] & !*word;
                    *word |= new;
                    waiting |= u32::from(new != 0) << beside;
                }
            }
        }
        Self(reached)
    }

    /// The connected parts of this set that hold one of the `seeds`. The seeds must all be in this set.
    pub fn parts_with(self, mut seeds: Self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let part = self.flooded_from(&Self::from_iter([seeds.iter().next()?]));
            seeds = seeds.without(&part);
            Some(part)
        })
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

/// A short list that keeps the first `N` distinct points that are added to it.
#[derive(Clone, Copy, Debug)]
pub struct PointList<const N: usize> {
    points: [Point; N],
    len: usize,
}

impl<const N: usize> PointList<N> {
    pub fn new() -> Self {
        Self { points: [Point::NOWHERE; N], len: 0 }
    }

    /// Returns whether the point was new and there was room for it.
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
