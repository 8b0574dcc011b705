//! A problem as it is played out: White resists a right move, and refutes a wrong one.

use super::problem::{Problem, Topic};
use super::referee::{Proof, Referee, Terms};
use crate::rules::Color::{Black, White};
use crate::rules::{Board, Color, Game, Illegal, Komi, Move, Point, PointSet};
use crate::tactics::capture::outwards;

/// Life and death counts as solved after this many right moves. White could go on with ko threats, but
/// answering those teaches nothing.
const ENOUGH_MOVES: usize = 4;
/// A chase is played out for at most this many moves of Black. No ladder on 9x9 is longer.
const LONGEST_CHASE: usize = 24;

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

    /// The target's stones that stand on a board of this attempt, with those that have joined them.
    pub fn target(&self, board: &Board) -> PointSet {
        board.points_with(!self.referee.topic.hunter()).flooded_from(&self.referee.target)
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

    /// After a failure, plays on for both sides until Black has nothing left to try, so that the board
    /// shows why the move has failed.
    pub fn play_out(&mut self) {
        let topic = self.referee.topic;
        for _ in 0..if topic.is_life_and_death() { ENOUGH_MOVES } else { LONGEST_CHASE } {
            if self.standing != Standing::Failed || self.referee.is_captured(self.game.board()) {
                return;
            }
            // Stones that cannot run any further are still taken off the board.
            let waits = (topic == Topic::Escape).then_some(Move::Pass);
            let Some(mv) = self.hardest_try(Black).map(Move::from).or(waits) else { return };
            let before = self.game.clone();
            if !matches!(self.play(mv), Ok(Some(_))) {
                return self.game = before;
            }
        }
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
        self.hardest_try(White)
    }

    /// The move of the losing side that takes the most reading to answer. In life and death it is a threat,
    /// and in the open it gives atari or runs from one.
    fn hardest_try(&self, loser: Color) -> Option<Point> {
        let (board, topic) = (self.game.board(), self.referee.topic);
        let target = self.target(board);
        let is_a_try = |(point, next): &(Point, Board)| {
            if topic.is_life_and_death() {
                return self.win(loser, next, loser, Terms::USUAL).is_some();
            }
            if loser == topic.hunter() {
                let is_ataried =
                    |stone| !next.is_empty(stone) && next.in_atari(stone) && !board.in_atari(stone);
                return !next.in_atari(*point) && target.iter().any(is_ataried);
            }
            let extends = point.neighbors().iter().any(|&stone| target.contains(stone));
            extends || target.iter().any(|stone| board.counter_captures::<8>(stone).contains(point))
        };
        let terms = if loser == White { self.terms } else { Terms::USUAL };
        let tries = self
            .stones(loser)
            .filter(is_a_try)
            .filter_map(|(point, next)| Some((point, self.win(!loser, &next, !loser, terms)?.nodes)));
        tries.min_by_key(|&(_, nodes)| std::cmp::Reverse(nodes)).map(|(point, _)| point)
    }
}
