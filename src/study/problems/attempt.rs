//! A problem as it is played out: White resists a right move, and refutes a wrong one.

use super::problem::{Problem, Topic};
use super::referee::{Proof, Referee, Terms};
use crate::rules::Color::{Black, White};
use crate::rules::{Board, Color, Game, Illegal, Komi, Move, Point, PointSet};
use crate::tactics::capture::outwards;

/// Life and death counts as solved after this many right moves. White could go on with ko threats, but
/// answering those teaches nothing.
const ENOUGH_MOVES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Open,
    Solved,
    Failed,
    /// Black would succeed only by winning a ko, which counts as a failure.
    Ko,
}

pub struct Attempt {
    referee: Referee,
    terms: Terms,
    pub game: Game,
    pub standing: Standing,
}

impl Attempt {
    pub fn new(problem: &Problem) -> Self {
        let game = Game::from_board(problem.board.clone(), Komi::STANDARD);
        Self { referee: Referee::new(problem), terms: Terms::USUAL, game, standing: Standing::Open }
    }

    /// Whether there is anything to play for. After a failure Black may go on, to be shown the rest.
    pub fn goes_on(&self) -> bool {
        self.standing != Standing::Solved && !self.referee.is_captured(self.game.board())
    }

    /// The target's stones that still stand, with those that have joined them.
    pub fn target(&self) -> PointSet {
        let (board, owner) = (self.game.board(), !self.referee.topic.hunter());
        board.points_with(owner).flooded_from(&self.referee.target)
    }

    /// Plays Black's move and White's reply, and returns the reply if it is a stone.
    pub fn play(&mut self, mv: Move) -> Result<Option<Point>, Illegal> {
        self.game.play(Black, mv)?;
        if self.standing == Standing::Open {
            let wins = |&terms: &Terms| self.win(Black, self.game.board(), White, terms).is_some();
            match [Terms::USUAL, Terms::PATIENT].into_iter().find(wins) {
                Some(terms) => self.terms = terms,
                None if wins(&Terms::BLACK_WINS_KOS) => self.standing = Standing::Ko,
                None => self.standing = Standing::Failed,
            }
        }
        let reply =
            if self.standing == Standing::Open { self.resistance() } else { self.plainest_win(White) };
        match reply {
            Some(point) => self.game.play(White, point.into())?,
            None if self.standing == Standing::Open => self.standing = Standing::Solved,
            None => self.game.play(White, Move::Pass)?,
        }
        Ok(reply)
    }

    /// A right move for Black, while the problem is open.
    pub fn hint(&self) -> Option<Point> {
        self.plainest_win(Black)
    }

    fn win(&self, color: Color, board: &Board, to_move: Color, terms: Terms) -> Option<Proof> {
        self.referee.prove(board, to_move, terms).filter(|proof| proof.winner == color)
    }

    /// The legal moves that can affect the target, nearest first, each with the board after it.
    fn stones(&self, color: Color) -> impl Iterator<Item = (Point, Board)> {
        let (board, area) = (self.game.board(), self.referee.area());
        let matters = move |point: &Point| area.is_none_or(|area| area.contains(*point));
        let points = outwards(board, &self.referee.target).into_iter().filter(matters);
        points
            .filter(move |&point| self.game.check(color, point.into()).is_ok())
            .filter_map(move |point| Some((point, board.after(color, point.into())?)))
    }

    /// The winning move that is easiest to follow: a capture, or else the one with the smallest proof.
    fn plainest_win(&self, color: Color) -> Option<Point> {
        let wins = self.stones(color).filter_map(|(point, next)| {
            let proof =
                self.win(color, &next, !color, if color == Black { self.terms } else { Terms::USUAL })?;
            Some((point, (!self.referee.is_captured(&next), proof.nodes)))
        });
        wins.min_by_key(|&(_, effort)| effort).map(|(point, _)| point)
    }

    /// The reply that is hardest to answer, if one is worth showing.
    fn resistance(&self) -> Option<Point> {
        let (board, topic) = (self.game.board(), self.referee.topic);
        let is_enough = topic.is_life_and_death() && self.game.moves().len() / 2 + 1 >= ENOUGH_MOVES;
        if topic == Topic::Escape || is_enough || self.referee.is_captured(board) {
            return None;
        }
        let target = self.target();
        let is_a_try = |(point, next): &(Point, Board)| {
            if topic.is_life_and_death() {
                return self.win(White, next, White, Terms::USUAL).is_some();
            }
            let extends = point.neighbors().iter().any(|&stone| target.contains(stone));
            extends || target.iter().any(|stone| board.counter_captures::<8>(stone).contains(point))
        };
        let tries = self
            .stones(White)
            .filter(is_a_try)
            .filter_map(|(point, next)| Some((point, self.win(Black, &next, Black, self.terms)?.nodes)));
        tries.min_by_key(|&(_, nodes)| std::cmp::Reverse(nodes)).map(|(point, _)| point)
    }
}
