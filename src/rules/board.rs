//! Stones and chains, built for speed. The board knows simple ko only; [`Game`](super::Game) adds
//! the history that superko needs.

use super::liberties::Liberties;
use super::point_map::CELLS;
use super::{Cell, Color, Move, Neighborhood, Point, PointMap, PointSet, Size, zobrist};

#[derive(Clone)]
pub struct Board {
    size: Size,
    hash: u64,
    ko: Point,
    cells: PointMap<Cell>,
    around: PointMap<Neighborhood>,
    /// For each stone, the head of its chain. The chain's liberties and length are stored at the head.
    /// A cell without a stone is its own head.
    head: PointMap<Point>,
    /// For each stone, the next one of its chain. These links form a ring.
    next: PointMap<Point>,
    liberties: PointMap<Liberties>,
    chain_len: PointMap<u16>,
    /// The first `empty_count` entries are the empty points, and `place_in_empties` finds each of them.
    empties: [Point; CELLS],
    empty_count: usize,
    place_in_empties: PointMap<u16>,
}

/// The error for a set-up position in which the chain on this point has no liberty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoLiberty(pub Point);

impl Board {
    pub fn new(size: Size) -> Self {
        let themselves = PointMap(std::array::from_fn(|index| Point(index as u16)));
        let mut board = Self {
            size,
            hash: 0,
            ko: Point::NOWHERE,
            cells: PointMap::new(Cell::Edge),
            around: PointMap::new(Neighborhood(u16::MAX)),
            head: themselves.clone(),
            next: themselves,
            liberties: PointMap::new(Liberties::default()),
            chain_len: PointMap::new(0),
            empties: [Point::NOWHERE; CELLS],
            empty_count: 0,
            place_in_empties: PointMap::new(0),
        };
        for point in size.points() {
            board.cells[point] = Cell::Empty;
            board.toggle_around(point, Cell::Edge);
            board.add_empty(point);
        }
        board
    }

    /// Sets up a position. The result does not depend on how the stones came there.
    pub fn with_stones(size: Size, stone_at: impl Fn(Point) -> Option<Color>) -> Result<Self, NoLiberty> {
        let mut board = Self::new(size);
        for point in size.points() {
            if let Some(color) = stone_at(point) {
                board.put_stone(color, point);
            }
        }
        match size.points().find(|&point| board.stone(point).is_some() && board.sums(point).is_empty()) {
            Some(point) => Err(NoLiberty(point)),
            None => Ok(board),
        }
    }

    /// Like `clone_from`, but moves only the bytes that the size uses.
    pub fn copy_from(&mut self, other: &Self) {
        let size = other.size;
        (self.size, self.hash, self.ko, self.empty_count) = (size, other.hash, other.ko, other.empty_count);
        self.cells.copy_from(&other.cells, size);
        self.around.copy_from(&other.around, size);
        self.head.copy_from(&other.head, size);
        self.next.copy_from(&other.next, size);
        self.liberties.copy_from(&other.liberties, size);
        self.chain_len.copy_from(&other.chain_len, size);
        self.place_in_empties.copy_from(&other.place_in_empties, size);
        self.empties[..other.empty_count].copy_from_slice(other.empties());
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The Zobrist hash of the stones. It does not depend on who is to move.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// Where the last move's opponent may not retake at once, or [`Point::NOWHERE`].
    pub fn ko(&self) -> Point {
        self.ko
    }

    pub(super) fn set_ko(&mut self, point: Point) {
        self.ko = point;
    }

    pub fn cell(&self, point: Point) -> Cell {
        self.cells[point]
    }

    pub fn stone(&self, point: Point) -> Option<Color> {
        self.cells[point].color()
    }

    pub fn is_empty(&self, point: Point) -> bool {
        self.cells[point] == Cell::Empty
    }

    pub fn around(&self, point: Point) -> Neighborhood {
        self.around[point]
    }

    /// The empty points. Those of the stones that the last move captured come last.
    pub fn empties(&self) -> &[Point] {
        &self.empties[..self.empty_count]
    }

    /// Picks a random empty point that `accept` agrees to, and asks about no point twice. `below(n)`
    /// must return a random number under `n`.
    #[inline]
    pub fn draw_empty(
        &mut self,
        mut below: impl FnMut(usize) -> usize,
        accept: impl Fn(&Self, Point) -> bool,
    ) -> Option<Point> {
        for left in (0..self.empty_count).rev() {
            let place = below(left + 1) % CELLS;
            let (drawn, last) = (self.empties[place], self.empties[left % CELLS]);
            if accept(self, drawn) {
                return Some(drawn);
            }
            (self.empties[place], self.empties[left % CELLS]) = (last, drawn);
            (self.place_in_empties[last], self.place_in_empties[drawn]) = (place as u16, left as u16);
        }
        None
    }

    /// What stands on each point, in a form that can be edited and then set up again.
    pub fn stone_map(&self) -> PointMap<Option<Color>> {
        PointMap(self.cells.0.map(Cell::color))
    }

    /// The stones of one colour, in reading order.
    pub fn stones(&self, color: Color) -> impl Iterator<Item = Point> {
        self.size.points().filter(move |&point| self.cells[point] == color.into())
    }

    /// The stones of one colour, or the empty points.
    #[inline]
    pub fn points_with(&self, wanted: impl Into<Cell>) -> PointSet {
        let wanted = wanted.into();
        self.select(|cell| cell == wanted)
    }

    /// The points whose cells pass a test, which must fail for the edge.
    #[inline]
    pub fn select(&self, passes: impl Fn(Cell) -> bool) -> PointSet {
        self.cells.select(self.size, passes)
    }

    /// Black's stones less White's.
    pub fn stone_balance(&self) -> i32 {
        let sign = |&cell: &Cell| i16::from(cell == Cell::Black) - i16::from(cell == Cell::White);
        self.cells.0[..self.size.span()].iter().map(sign).fold(0, i16::wrapping_add).into()
    }

    /// The stone that stands for the chain of `stone`.
    pub fn head(&self, stone: Point) -> Point {
        self.head[stone]
    }

    /// The head of every chain, in reading order.
    pub fn heads(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.stone(point).is_some() && self.head[point] == point)
    }

    /// The stones of a chain, starting with `stone`.
    pub fn chain(&self, stone: Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(stone), move |&at| Some(self.next[at]).filter(|&next| next != stone))
    }

    pub fn chain_len(&self, stone: Point) -> usize {
        self.chain_len[self.head[stone]].into()
    }

    /// The mean of a value over the stones of a chain.
    pub fn chain_mean(&self, stone: Point, value: impl Fn(Point) -> f32) -> f32 {
        self.chain(stone).map(value).sum::<f32>() / self.chain_len(stone) as f32
    }

    pub(super) fn sums(&self, stone: Point) -> Liberties {
        self.liberties[self.head[stone]]
    }

    pub fn in_atari(&self, stone: Point) -> bool {
        self.sums(stone).at_most_one()
    }

    /// The liberty of a chain in atari.
    pub fn last_liberty(&self, stone: Point) -> Point {
        self.sums(stone).only()
    }

    /// Whether a stone on this empty point would have no liberty once its captures are off.
    #[inline]
    pub fn is_suicide(&self, color: Color, point: Point) -> bool {
        if self.around[point].touches(Cell::Empty) {
            return false;
        }
        !point.neighbors().into_iter().fold(false, |breathes, neighbor| {
            let (cell, in_atari) = (self.cells[neighbor], self.in_atari(neighbor));
            breathes | (cell == Cell::from(if in_atari { !color } else { color }))
        })
    }

    /// Whether the last move's opponent, `color`, may play on this empty point under simple ko.
    #[inline]
    pub fn allows(&self, color: Color, point: Point) -> bool {
        point != self.ko && !self.is_suicide(color, point)
    }

    /// Whether the last move's opponent, `color`, may make this move under simple ko.
    pub fn is_legal(&self, color: Color, mv: Move) -> bool {
        mv.point().is_none_or(|point| self.is_empty(point) && self.allows(color, point))
    }

    /// The board after a move, if that is legal under simple ko.
    pub fn after(&self, color: Color, mv: Move) -> Option<Self> {
        self.is_legal(color, mv).then(|| {
            let mut next = self.clone();
            next.play_unchecked(color, mv);
            next
        })
    }

    /// Plays a pass, or a stone on an empty point where it is no suicide.
    #[inline]
    pub fn play_unchecked(&mut self, color: Color, mv: Move) {
        self.ko = Point::NOWHERE;
        let Move::Play(point) = mv else { return };
        debug_assert!(self.is_empty(point));
        let enclosed = self.around[point].is_enclosed_by(!color);
        self.put_stone(color, point);
        let empty_before = self.empty_count;
        let mut victims = self.neighbor_mask(point, |neighbor| {
            (self.cells[neighbor] == (!color).into()) & self.sums(neighbor).is_empty()
        });
        while victims != 0 {
            let victim = point.neighbors()[victims.trailing_zeros() as usize % 4];
            victims &= victims - 1;
            if !self.is_empty(victim) {
                self.remove_chain(!color, victim);
                self.ko =
                    if enclosed && self.empty_count == empty_before + 1 { victim } else { Point::NOWHERE };
            }
        }
    }

    /// One bit for each neighbour that passes the test. The CPU mispredicts a loop over these bits once,
    /// where it could mispredict each of four tests in a row.
    #[inline]
    pub(super) fn neighbor_mask(&self, point: Point, test: impl Fn(Point) -> bool) -> u32 {
        let [a, b, c, d] = point.neighbors();
        u32::from(test(a)) | u32::from(test(b)) << 1 | u32::from(test(c)) << 2 | u32::from(test(d)) << 3
    }

    /// Adds a stone and joins its chains, but captures nothing.
    #[inline(always)]
    fn put_stone(&mut self, color: Color, point: Point) {
        let mut own_liberties = Liberties::default();
        for neighbor in point.neighbors() {
            own_liberties += Liberties::of(neighbor).when(self.is_empty(neighbor));
            self.liberties[self.head[neighbor]] -= Liberties::of(point);
        }
        let mut friends = self.neighbor_mask(point, |neighbor| self.cells[neighbor] == color.into());
        self.cells[point] = color.into();
        self.toggle_around(point, color.into());
        self.hash ^= zobrist::key(color, point);
        self.remove_empty(point);

        // The new stone joins the chain of its first friendly neighbour. Without one it "joins" an empty
        // chain at its own point, so that both cases take the same steps and need no branch.
        let [north, west, east, south] = point.neighbors();
        let first = [north, west, east, south, point][(friends | 16).trailing_zeros() as usize];
        (self.liberties[point], self.chain_len[point], self.next[point]) = (Liberties::default(), 0, point);
        let mut head = self.head[first];
        self.head[point] = head;
        self.liberties[head] += own_liberties;
        self.chain_len[head] += 1;
        self.next[point] = self.next[head];
        self.next[head] = point;

        friends &= self.neighbor_mask(point, |neighbor| self.head[neighbor] != head);
        while friends != 0 {
            let other = self.head[point.neighbors()[friends.trailing_zeros() as usize % 4]];
            friends &= friends - 1;
            if other != head {
                head = self.merge(head, other);
            }
        }
    }

    /// Joins the chains with these heads, and returns the head of the result.
    fn merge(&mut self, a: Point, b: Point) -> Point {
        let (large, small) = if self.chain_len[a] >= self.chain_len[b] { (a, b) } else { (b, a) };
        let mut stone = small;
        for _ in 0..self.chain_len[small] {
            self.head[stone] = large;
            stone = self.next[stone];
        }
        let gained = self.liberties[small];
        self.liberties[large] += gained;
        self.chain_len[large] += self.chain_len[small];
        (self.next[large], self.next[small]) = (self.next[small], self.next[large]);
        large
    }

    pub(super) fn remove_chain(&mut self, color: Color, mut stone: Point) {
        for _ in 0..self.chain_len(stone) {
            self.cells[stone] = Cell::Empty;
            self.head[stone] = stone;
            self.toggle_around(stone, color.into());
            self.hash ^= zobrist::key(color, stone);
            self.add_empty(stone);
            for neighbor in stone.neighbors() {
                self.liberties[self.head[neighbor]] += Liberties::of(stone);
            }
            stone = self.next[stone];
        }
    }

    /// Switches `point` between `cell` and empty in the neighbourhoods that hold it.
    #[inline(always)]
    fn toggle_around(&mut self, point: Point, cell: Cell) {
        for (other, place) in point.ring().into_iter().zip(Neighborhood::OPPOSITE) {
            self.around[other].0 ^= (cell as u16) << (2 * place);
        }
    }

    fn add_empty(&mut self, point: Point) {
        self.place_in_empties[point] = self.empty_count as u16;
        self.empties[self.empty_count % CELLS] = point;
        self.empty_count += 1;
    }

    fn remove_empty(&mut self, point: Point) {
        self.empty_count -= 1;
        let (place, last) = (self.place_in_empties[point], self.empties[self.empty_count % CELLS]);
        self.empties[usize::from(place) % CELLS] = last;
        self.place_in_empties[last] = place;
    }
}
