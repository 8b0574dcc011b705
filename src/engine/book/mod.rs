//! The opening book for 9x9 with komi 7.5. docs/book.md describes it and its file.

mod entry;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::Path;

pub use entry::{Entry, Searched};

use crate::eval::Random;
use crate::rules::{Color, Counting, Game, Komi, Point, Position, Size, Symmetry, Tax, mix};
use crate::system::files;

/// Moves whose win rates are this close count as equal.
const EQUAL: f32 = 0.01;
/// The book grows where play is likeliest. A move that gives up this much of the win rate makes its line as
/// unlikely as one more move does.
const LOSS_PER_MOVE: f32 = 0.025;
/// This holds half a million positions. A file that is named by mistake may be huge, or a device that never ends.
const MAX_FILE_BYTES: usize = 64 << 20;

#[derive(Debug, Default)]
pub struct Book {
    entries: Vec<Entry>,
    /// The index of each entry, by the key of its position in the entry's own orientation.
    numbers: HashMap<u64, usize>,
}

/// What each entry's best move is worth, once that is known.
type Values = HashMap<usize, f32>;

fn key(position: &Position, symmetry: Symmetry) -> u64 {
    let seen = |color: Color| {
        position
            .board
            .stones(color)
            .map(move |point| 2 * symmetry.ordinal(Size::NINE, point.into()) + color as usize)
    };
    Color::BOTH
        .into_iter()
        .flat_map(seen)
        .fold(position.to_move as u64, |key, stone| key ^ mix(!(stone as u64)))
}

pub fn start() -> Position {
    Game::new(Size::NINE, Komi::STANDARD).position(Color::Black)
}

/// The position after legal moves.
pub fn after(line: &[Point]) -> Position {
    let mut position = start();
    line.iter().for_each(|&point| position.play_unchecked(point.into()));
    position
}

/// Whether a move is the first, in reading order, of its mirror images in a symmetric position.
pub fn is_first_of_its_twins(position: &Position, point: Point) -> bool {
    let keeps = |&symmetry: &Symmetry| key(position, symmetry) == key(position, Symmetry::IDENTITY);
    Symmetry::ALL.into_iter().filter(keeps).all(|symmetry| symmetry.apply(Size::NINE, point) >= point)
}

impl Book {
    pub fn built_in() -> Self {
        Self::parse(include_str!("book.jsonl")).expect("a test reads the built-in book")
    }

    pub fn load(path: &Path) -> Result<Self, String> {
        let bytes = match files::read_at_most(path, MAX_FILE_BYTES) {
            Ok(bytes) => bytes.ok_or_else(|| format!("the limit is {} MiB", MAX_FILE_BYTES >> 20)),
            Err(cause) => Err(cause.to_string()),
        };
        let book = bytes.and_then(|bytes| Self::parse(&encoding_rs::UTF_8.decode(&bytes).0));
        book.map_err(|cause| format!("cannot use the book {path:?}: {cause}"))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let mut book = Self::default();
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            book.add(Entry::parse(line).map_err(|cause| format!("line {number}: {cause}"))?);
        }
        Ok(book)
    }

    pub fn text(&self) -> String {
        self.entries.iter().map(|entry| entry.text() + "\n").collect()
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn add(&mut self, entry: Entry) {
        self.numbers.insert(key(&after(&entry.line), Symmetry::IDENTITY), self.entries.len());
        self.entries.push(entry);
    }

    /// Each entry for the position, with the symmetry that turns the position into it.
    fn find(&self, position: &Position) -> impl Iterator<Item = (usize, Symmetry)> {
        Symmetry::ALL
            .into_iter()
            .filter_map(|symmetry| Some((*self.numbers.get(&key(position, symmetry))?, symmetry)))
    }

    /// The entry that a move leads to. It must have a longer line, so that the book has no cycles.
    fn next(&self, entry: &Entry, point: Point) -> Option<usize> {
        let position = after(&[&entry.line[..], &[point]].concat());
        self.find(&position)
            .map(|(number, _)| number)
            .find(|&next| self.entries[next].line.len() > entry.line.len())
    }

    /// The mover's win rate after each move: by the best play in the book, or else by the search, less a
    /// margin for a move that it hardly tried.
    fn worths(&self, number: usize, values: &mut Values) -> Vec<f32> {
        let entry = &self.entries[number];
        let worth = |searched: &Searched| match self.next(entry, searched.point) {
            Some(next) => 1.0 - self.value(next, values),
            None => searched.win - 0.5 / (searched.visits as f32).sqrt(),
        };
        entry.moves.iter().map(worth).collect()
    }

    fn value(&self, number: usize, values: &mut Values) -> f32 {
        values.get(&number).copied().unwrap_or_else(|| {
            let best = self.worths(number, values).into_iter().fold(0.0, f32::max);
            values.insert(number, best);
            best
        })
    }

    /// One of the best moves, if the position is in the book.
    pub fn choose(&self, position: &Position, random: &mut Random) -> Option<Point> {
        if (position.board.size(), position.komi, position.rules.counting)
            != (Size::NINE, Komi::STANDARD, Counting::Area)
            || position.rules.tax == Tax::All
            || position.rules.button
        {
            return None;
        }
        let (number, symmetry) = random.pick(&self.find(position).collect::<Vec<_>>())?;
        let worths = self.worths(number, &mut Values::new());
        let best = worths.iter().copied().fold(f32::MIN, f32::max);
        let good = self.entries[number].moves.iter().zip(worths).filter(|&(_, worth)| worth >= best - EQUAL);
        let chosen = random.pick(&good.map(|(searched, _)| searched.point).collect::<Vec<_>>())?;
        position.legal_points().find(|&point| symmetry.apply(Size::NINE, point) == chosen)
    }

    /// The line that is likeliest to be played, of those that the book lacks.
    pub fn most_wanted(&self) -> Option<Vec<Point>> {
        let Some((first, _)) = self.find(&start()).next() else { return Some(Vec::new()) };
        let mut order: Vec<usize> = (0..self.len()).collect();
        order.sort_by_key(|&number| self.entries[number].line.len());
        let (mut distances, mut values, mut missing) =
            (vec![f32::MAX; self.len()], Values::new(), Vec::new());
        distances[first] = 0.0;
        for number in order {
            let (entry, best) = (&self.entries[number], self.value(number, &mut values));
            for (searched, worth) in entry.moves.iter().zip(self.worths(number, &mut values)) {
                let distance = distances[number] + 1.0 + (best - worth) / LOSS_PER_MOVE;
                match self.next(entry, searched.point) {
                    Some(next) => distances[next] = distances[next].min(distance),
                    None => missing.push((distance, [&entry.line[..], &[searched.point]].concat())),
                }
            }
        }
        missing.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_wanted =
            |line: &Vec<Point>| line.len() <= entry::LONGEST_LINE && self.find(&after(line)).next().is_none();
        missing.into_iter().map(|(_, line)| line).find(is_wanted)
    }
}
