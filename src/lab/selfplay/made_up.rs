//! Draws random ladders, capturing races and eye spaces onto a board. They are rare in self-play but common in
//! people's games.

use crate::eval::Random;
use crate::rules::{Board, Color, Point, PointMap, PointSet, Size, Symmetry};
use crate::tactics::groups::ring;

/// A board to draw on, seen through a random symmetry. Drawing beyond its edge does nothing.
pub(super) struct Canvas {
    size: Size,
    symmetry: Symmetry,
    stones: PointMap<Option<Color>>,
    /// The points that have been drawn on, if only to clear them.
    pub drawn: PointSet,
}

/// Two chains without eyes, each shut in by a wall with liberties to spare.
pub(super) struct Race {
    pub stones: [Point; 2],
    /// Whether they share liberties, which can make a seki.
    pub is_shared: bool,
}

impl Canvas {
    pub fn new(backdrop: &Board, random: &mut Random) -> Self {
        let symmetry = Symmetry::ALL[random.below(8)];
        Self { size: backdrop.size(), symmetry, stones: backdrop.stone_map(), drawn: PointSet::default() }
    }

    /// Returns `None` if a chain has no liberty.
    pub fn board(&self) -> Option<Board> {
        Board::with_stones(self.size, |point| self.stones[point]).ok()
    }

    fn at(&self, row: isize, column: isize) -> Option<Point> {
        let point = self.size.point(row.try_into().ok()?, column.try_into().ok()?)?;
        Some(self.symmetry.apply(self.size, point))
    }

    fn set(&mut self, point: Point, stone: Option<Color>) {
        self.stones[point] = stone;
        self.drawn.insert(point);
    }

    fn draw(&mut self, row: isize, column: isize, stone: Option<Color>) {
        if let Some(point) = self.at(row, column) {
            self.set(point, stone);
        }
    }

    fn clear(&mut self, rows: std::ops::RangeInclusive<isize>, columns: std::ops::RangeInclusive<isize>) {
        rows.for_each(|row| columns.clone().for_each(|column| self.draw(row, column, None)));
    }

    /// Draws the start of a ladder, and returns the hunted stone. Half of the time a stone is put near the
    /// path, which may break the ladder.
    pub fn ladder(&mut self, prey: Color, random: &mut Random) -> Option<Point> {
        let room = self.size.shorter_side().checked_sub(4).filter(|&room| room > 0)?;
        let [row, column] = [(); 2].map(|()| 1 + random.below(room).min(random.below(room)) as isize);
        self.clear(row - 1..=row + 2, column - 1..=column + 2);
        self.draw(row, column, Some(prey));
        for (down, right) in [(-1, 0), (0, -1), (1, -1)] {
            self.draw(row + down, column + right, Some(!prey));
        }
        let length = self.size.shorter_side() as isize - row.max(column);
        if random.chance(0.5) {
            (3..length)
                .for_each(|step| self.clear(row + step..=row + step, column + step - 3..=column + step + 2));
        }
        if random.chance(0.5) {
            let (step, aside) =
                (3 + random.below(length as usize - 2) as isize, random.below(8) as isize - 4);
            self.draw(
                row + step,
                column + step + aside,
                Some(if random.chance(0.75) { prey } else { !prey }),
            );
        }
        self.at(row, column)
    }

    /// Draws two bands of stones, one above the other. Their liberties are gaps along their outer rows.
    pub fn race(&mut self, upper: Color, random: &mut Random) -> Option<Race> {
        let lines = self.size.shorter_side();
        let thickest = (lines.checked_sub(6)? / 2).clamp(1, 3);
        let [above, below] = [(); 2].map(|()| 2 + random.below(thickest) as isize);
        let spare = lines.checked_sub((above + below) as usize + 4)?;
        let width = 4 + random.below(lines - 3);
        let left = if random.chance(0.6) { 0 } else { random.below(lines - width + 1) } as isize;
        let (top, right) = (1 + random.below(spare + 1) as isize, left + width as isize - 1);
        let (middle, bottom) = (top + above, top + above + below + 1);
        self.clear(top - 1..=bottom + 1, left - 2..=right + 2);
        for row in top..=bottom {
            let color = if row <= middle { upper } else { !upper };
            for column in left - 1..=right + 1 {
                let is_wall = row == top || row == bottom || column < left || column > right;
                self.draw(row, column, Some(if is_wall { !color } else { color }));
            }
        }
        // Gaps that touched each other would be harder to count.
        let mut punch = |row: isize, gaps: usize, random: &mut Random| {
            let mut free: Vec<isize> = (left..=right).collect();
            for _ in 0..gaps {
                let Some(column) = random.pick(&free) else { break };
                free.retain(|other| (other - column).abs() > 1);
                self.draw(row, column, None);
            }
        };
        let gaps = 2 + random.below(width * 2 / 5);
        let is_shared = above > 2 && random.chance(0.4);
        punch(top + 1, gaps, random);
        punch(bottom - 1, gaps + [0, 1, 1, 1, 2][random.below(5)] - 1, random);
        punch(middle, usize::from(is_shared) * (1 + random.below(3)), random);
        let upper_row = middle - isize::from(is_shared);
        let stone = (left..=right)
            .filter_map(|column| self.at(upper_row, column))
            .find(|&at| self.stones[at].is_some());
        Some(Race { stones: [stone?, self.at(middle + 1, left)?], is_shared })
    }

    /// Draws an enclosed group in a corner or on a side, with random flaws in its walls and stones in its eye
    /// space. Such a group may live, die, or end in ko or seki.
    pub fn eye_space(&mut self, owner: Color, random: &mut Random) -> Option<()> {
        let column = if random.chance(0.6) { 0 } else { random.below(self.size.shorter_side() / 2) };
        let mut space: PointSet = self.at(0, column as isize).into_iter().collect();
        for _ in 0..2 + random.below(8) {
            let beside = ring(self.size, &space).within(&space.grown()).iter();
            let weights: Vec<_> =
                beside.map(|point| (point, 0.3_f32.powi(self.size.height(point) as i32))).collect();
            space.insert(random.pick_weighted(weights.iter().copied())?);
        }
        let (thrown_in, flaws) = ([0.0, 0.15, 0.55][random.below(3)], [0.0, 0.1, 0.2][random.below(3)]);
        let mut covered = space;
        for point in space.iter() {
            self.set(point, random.chance(thrown_in).then_some(!owner));
        }
        for layer in [Some(owner), Some(!owner), None] {
            for point in ring(self.size, &covered).iter() {
                let flaw = if layer == Some(owner) && random.chance(0.4) { Some(!owner) } else { None };
                self.set(point, if random.chance(flaws) { flaw } else { layer });
                covered.insert(point);
            }
        }
        Some(())
    }
}
