//! Drills: short games that start from a made-up ladder, capturing race or eye space, and play it out.

use super::made_up::{Canvas, Race};
use super::player::Player;
use crate::lab::shard::{Notes, Record};
use crate::rules::{Board, Color, MAX_AREA, Move, Point, PointSet};
use crate::tactics::{groups, ladder};

/// A close race with this many stones is taken to be the largest thing on the board.
const URGENT_STONES: usize = 12;

enum Drill {
    Ladder(Point),
    Race(Race),
    Fight(PointSet),
}

impl Player<'_> {
    /// Plays one drill. The record has no marks if the shape did not fit.
    pub(super) fn drill(&mut self) -> Record {
        let size = self.settings.size;
        let moves = self.random.below(size.area() / 4 + 1).min(self.random.below(size.area() / 4 + 1));
        let backdrop = self.backdrop(moves);
        let Some((board, drill, mover)) = self.draw(backdrop.game.board()) else { return backdrop };
        let mut record = set_up(&board, mover);
        if self.random.chance(0.7) {
            let look = self.look(&record, false);
            self.even(&mut record, &look);
        }
        match drill {
            Drill::Ladder(prey) => self.run_ladder(&mut record, prey),
            Drill::Race(race) => self.run_race(&mut record, &race),
            Drill::Fight(area) => self.fight(&mut record, &area),
        }
        let (style, moves) = (self.style(), 2 + self.random.below(6));
        self.play_on(&mut record, style, moves);
        record
    }

    fn draw(&mut self, backdrop: &Board) -> Option<(Board, Drill, Color)> {
        let random = &mut self.random;
        let mut canvas = Canvas::new(backdrop, random);
        let [color, mover] = [(); 2].map(|()| Color::BOTH[random.below(2)]);
        let (drill, mover) = match random.below(10) {
            0..3 => (
                Drill::Ladder(canvas.ladder(color, random)?),
                if random.chance(0.8) { !color } else { color },
            ),
            3..6 => (Drill::Race(canvas.race(color, random)?), mover),
            _ => (canvas.eye_space(color, random).map(|()| Drill::Fight(canvas.drawn))?, mover),
        };
        Some((canvas.board()?, drill, mover))
    }

    /// Plays the ladder for a random number of moves, whether or not it works.
    fn run_ladder(&mut self, record: &mut Record, prey: Point) {
        for step in 0..2 + self.random.below(4 * self.settings.size.mean_side()) {
            let position = record.game.position(record.game.to_move());
            let Some(mv) = ladder::next_move(&position, prey) else { return };
            if (step < 8 || self.random.chance(0.4)) && self.keeps(self.settings.marked.sqrt()) {
                record.mark(&Notes::default());
            }
            record.play(position.to_move, mv.into());
        }
    }

    /// Each side fills the other's liberties, and sometimes plays elsewhere.
    fn run_race(&mut self, record: &mut Record, race: &Race) {
        let band = band(record.game.board(), race);
        let owners = race.stones.map(|stone| record.game.board().stone(stone));
        while race.stones.map(|stone| record.game.board().stone(stone)) == owners {
            let look = self.look(record, true);
            let (board, mover) = (&look.position.board, look.position.to_move);
            let [a, b] = race.stones;
            let (own, other) = if owners[0] == Some(mover) { (a, b) } else { (b, a) };
            let [own_liberties, targets] = [own, other].map(|stone| board.liberties::<MAX_AREA>(stone));
            let outside =
                |mv: Move| mv.point().is_some_and(|at| targets.contains(&at) && !own_liberties.contains(&at));
            let mut notes = Notes::default();
            if !race.is_shared {
                let winner =
                    if own_liberties.len() >= targets.len() { &mut notes.wins } else { &mut notes.loses };
                winner.extend(race.stones);
                if own_liberties.len() == targets.len()
                    && board.chain_len(a) + board.chain_len(b) >= URGENT_STONES
                {
                    notes.only = targets.to_vec();
                }
            }
            let filling = self.random.chance(0.8);
            let elsewhere = |mv: Move| mv.point().is_some_and(|point| !band.contains(point));
            let Some(mv) =
                self.sample(&look.priors, 1.0, |mv| if filling { outside(mv) } else { elsewhere(mv) })
            else {
                return;
            };
            if !notes.only.is_empty() || self.keeps(self.settings.marked.sqrt()) {
                record.mark(&notes);
            }
            record.play(mover, mv);
        }
    }

    /// Plays some moves inside the area, even if there are larger ones elsewhere.
    fn fight(&mut self, record: &mut Record, area: &PointSet) {
        for _ in 0..1 + self.random.below(10) {
            let look = self.look(record, false);
            let inside = |mv: Move| mv.point().is_some_and(|point| area.contains(point));
            let Some(mv) = self.sample(&look.priors, 1.5, inside) else { return };
            if self.keeps(self.settings.marked.sqrt()) {
                self.mark(record, &look, &Notes::default(), mv);
            }
            record.play(look.position.to_move, mv);
        }
    }
}

/// Writes a board as a series of moves. The mover's stones come first, so that the opponent has moved last.
fn set_up(board: &Board, mover: Color) -> Record {
    let mut record = Record::new(board.size());
    for color in [mover, !mover] {
        board.stones(color).for_each(|point| record.play(color, point.into()));
    }
    record
}

/// The liberties of the racing chains and of the walls around them.
fn band(board: &Board, race: &Race) -> PointSet {
    let beside = race.stones.into_iter().flat_map(|stone| board.chain(stone)).flat_map(Point::ring);
    groups::liberties(board, &groups::whole_chains(board, &beside.collect()))
}
