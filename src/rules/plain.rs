//! A game that is too plain to be wrong, which tests compare the fast code with.

use std::collections::BTreeSet;

use super::{Board, Color, Illegal};

/// Finds everything by flood fill, and keeps every earlier position whole. Points are numbered in
/// reading order.
#[derive(Clone)]
pub struct PlainGame {
    pub columns: usize,
    pub positions: Vec<Vec<Option<Color>>>,
}

impl PlainGame {
    pub fn stones(&self) -> &[Option<Color>] {
        self.positions.last().unwrap()
    }

    pub fn neighbors(&self, at: usize) -> Vec<usize> {
        let n = self.columns;
        let steps = [
            (at >= n, at.wrapping_sub(n)),
            (at + n < self.stones().len(), at + n),
            (!at.is_multiple_of(n), at.wrapping_sub(1)),
            (at % n < n - 1, at + 1),
        ];
        steps.into_iter().filter_map(|(on_board, next)| on_board.then_some(next)).collect()
    }

    pub fn chain_and_liberties(
        &self,
        stones: &[Option<Color>],
        start: usize,
    ) -> (BTreeSet<usize>, BTreeSet<usize>) {
        let (mut chain, mut liberties, mut todo) = (BTreeSet::from([start]), BTreeSet::new(), vec![start]);
        while let Some(at) = todo.pop() {
            for next in self.neighbors(at) {
                if stones[next].is_none() {
                    liberties.insert(next);
                } else if stones[next] == stones[start] && chain.insert(next) {
                    todo.push(next);
                }
            }
        }
        (chain, liberties)
    }

    pub fn after(&self, color: Color, at: usize) -> Result<Vec<Option<Color>>, Illegal> {
        let mut stones = self.stones().to_vec();
        if stones[at].replace(color).is_some() {
            return Err(Illegal::Occupied);
        }
        for next in self.neighbors(at) {
            if stones[next] == Some(!color) {
                let (chain, liberties) = self.chain_and_liberties(&stones, next);
                chain.iter().filter(|_| liberties.is_empty()).for_each(|&stone| stones[stone] = None);
            }
        }
        if self.chain_and_liberties(&stones, at).1.is_empty() {
            Err(Illegal::Suicide)
        } else if self.positions.contains(&stones) {
            Err(Illegal::Superko)
        } else {
            Ok(stones)
        }
    }
}

pub fn stones(board: &Board) -> Vec<Option<Color>> {
    board.size().points().map(|point| board.stone(point)).collect()
}
