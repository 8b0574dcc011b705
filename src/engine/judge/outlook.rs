//! Plays a position out many times, to see what becomes of each point.
//!
//! Playouts preserve a seki but misplay open fights, while the network fights well but may break a seki.
//! So in most samples the network plays the first moves, without sacrifices, and playouts finish the game.

use rayon::prelude::*;

use super::estimate::Estimate;
use crate::eval::playout::is_sensible;
use crate::eval::{Evaluator, NetEvaluator, Ownership, OwnershipSum, PlayoutEvaluator, Random, Request};
use crate::net::Network;
use crate::rules::{Board, ByColor, Cell, Color, Game, Komi, Move, PointMap, Position, Size};

/// The number of samples, which is halved above 10x10. Each colour starts half of them, and a third are
/// played without the network.
const SAMPLES: usize = 48;
const PLAYOUTS_PER_STYLE: u32 = 4;
/// The most moves that the network plays in a sample.
const LONGEST_LEAD_IN: usize = 40;
/// Each sample is played out in four styles, which say whether Black and White may sacrifice chains.
const STYLES: [[bool; 2]; 4] = [[true, true], [false, true], [true, false], [false, false]];

/// Once `late` returns true, only the first two samples are finished.
pub fn estimate(board: &Board, network: Option<&Network>, late: &(dyn Fn() -> bool + Sync)) -> Estimate {
    let (size, outlook) = (board.size(), Outlook::sample(board, network, late));
    let [mut ownership, frugal @ ..] = outlook.ownership.each_ref().map(|sum| sum.mean(size));
    for head in board.heads() {
        let Some(owner) = board.stone(head) else { continue };
        let vitality = |map: &Ownership| board.chain_mean(head, |stone| owner.sign() * map[stone]);
        // Stones in a seki are lost only if their owner sacrifices them. So a chain gets the better of its
        // results with and without its owner's sacrifices.
        let vitality = vitality(&ownership).max(vitality(&frugal[owner as usize]));
        board.chain(head).for_each(|stone| ownership[stone] = owner.sign() * vitality);
    }
    let shared = size
        .points()
        .filter(|&point| board.is_empty(point) && 2 * outlook.shared[point] > outlook.playouts)
        .collect();
    Estimate { ownership, shared }
}

struct Outlook {
    size: Size,
    ownership: [OwnershipSum; 4],
    /// How often a point ended empty between both colours, when neither made sacrifices.
    shared: PointMap<u32>,
    playouts: u32,
}

impl Outlook {
    fn new(size: Size) -> Self {
        Self { size, ownership: STYLES.map(|_| OwnershipSum::new()), shared: PointMap::new(0), playouts: 0 }
    }

    fn sample(board: &Board, network: Option<&Network>, late: &(dyn Fn() -> bool + Sync)) -> Self {
        let size = board.size();
        let mut game = Game::from_board(board.clone(), Komi::STANDARD);
        if let Some(network) = network {
            // The komi is set to make the game even, as a side that is far ahead or behind would not fight
            // for every stone.
            let mut evaluator = NetEvaluator::new(network, None, size);
            let value =
                evaluator.evaluate(&game.position(Color::Black), Request::default(), &mut Random::new(0, 0));
            game.komi = game.komi.plus(value.lead.round().clamp(-1000.0, 1000.0) as i32);
        }
        let one_sample = |number: usize| {
            let mut random = Random::new(board.hash() ^ number as u64, 0);
            let mut position = game.position(Color::BOTH[number % 2]);
            if let Some(network) = network.filter(|_| number % 6 >= 2) {
                lead_in(&mut position, network, &mut random, late);
            }
            Self::play_out(&position, &mut random)
        };
        let count = if size.mean_side() <= 10 { SAMPLES } else { SAMPLES / 2 };
        // The samples are added up in order, so that the rounding does not depend on the number of threads.
        let samples: Vec<Self> =
            (0..count).into_par_iter().filter(|&number| number < 2 || !late()).map(one_sample).collect();
        samples.iter().fold(Self::new(size), Self::merged)
    }

    fn play_out(position: &Position, random: &mut Random) -> Self {
        let size = position.board.size();
        let (mut outlook, mut playouts) = (Self::new(size), PlayoutEvaluator::new(size));
        outlook.playouts = PLAYOUTS_PER_STYLE;
        for (style, sacrifices) in STYLES.into_iter().enumerate() {
            playouts.allow_sacrifices(ByColor(sacrifices));
            for _ in 0..PLAYOUTS_PER_STYLE {
                playouts.evaluate(
                    position,
                    Request { priors: None, ownership: Some(&mut outlook.ownership[style]) },
                    random,
                );
                let end = playouts.final_board();
                for &point in end.empties().iter().filter(|_| sacrifices == [false; 2]) {
                    let around = end.around(point);
                    outlook.shared[point] +=
                        u32::from(around.touches(Cell::Black) && around.touches(Cell::White));
                }
            }
        }
        outlook
    }

    fn merged(mut self, other: &Self) -> Self {
        for style in 0..STYLES.len() {
            self.ownership[style].merge(self.size, &other.ownership[style]);
        }
        self.size.points().for_each(|point| self.shared[point] += other.shared[point]);
        self.playouts += other.playouts;
        self
    }
}

/// Plays the first moves of a sample by the network's policy.
fn lead_in(position: &mut Position, network: &Network, random: &mut Random, late: impl Fn() -> bool) {
    let size = position.board.size();
    let mut evaluator = NetEvaluator::new(network, None, size);
    let mut priors = Vec::with_capacity(size.area() + 1);
    for _ in 0..LONGEST_LEAD_IN.min(size.area() / 3) {
        if late() || position.has_ended() {
            return;
        }
        priors.clear();
        evaluator.evaluate(position, Request { priors: Some(&mut priors), ownership: None }, random);
        priors.retain(|(mv, _)| {
            mv.point().is_none_or(|point| is_sensible(&position.board, position.to_move, point, false))
        });
        let sharpened = priors.iter().map(|&(mv, prior)| (mv, prior * prior));
        position.play_unchecked(random.pick_weighted(sharpened).unwrap_or(Move::Pass));
    }
}
