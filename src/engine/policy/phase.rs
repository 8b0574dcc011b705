//! Tells how far a game has come, from the ownership that a few evaluations give.

use crate::engine::{Method, Profile, Purpose, Resources};
use crate::eval::{Ownership, OwnershipSum, Random, Request};
use crate::rules::{Color, Count, Move, Point, PointSet, Position};

/// Ownership from which a point counts as settled.
pub const SURE: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Too few stones stand for anything to be decided.
    Opening,
    /// An opening that looks settled, as after a large handicap. The side that is behind still wants to play.
    Lopsided,
    Middle,
    /// Three quarters of the board are settled, or the borders are closed.
    Ending,
}

impl Phase {
    pub fn is_opening(self) -> bool {
        matches!(self, Self::Opening | Self::Lopsided)
    }

    pub fn looks_settled(self) -> bool {
        matches!(self, Self::Lopsided | Self::Ending)
    }
}

pub struct Glance {
    pub phase: Phase,
    /// Where a stone looks pointless. Only a move there needs the judge, which is slow.
    pub idle: PointSet,
    /// Whether the mover can safely play on a point that is nobody's yet.
    pub has_open_points: bool,
    /// The stones that surely look dead, and those that surely look alive.
    pub doomed: PointSet,
    pub living: PointSet,
    /// Whether no opposing stone looks alive, although most of the board is still empty.
    pub is_early_rout: bool,
    /// Whether the move may well be a pass, or a stone that has to be checked against the judgement.
    pub may_end: bool,
    /// The mover's win rate, if a model took the glance.
    pub win: Option<f32>,
}

impl Glance {
    pub fn take(resources: &Resources, profile: Profile, purpose: Purpose, seed: u64) -> Self {
        let (position, size) = (purpose.root, purpose.root.board.size());
        let method = resources.networks.checking(profile.method, size);
        // A model sees the root in a symmetry that the seed decides, so that its games differ.
        let seed = if method == Method::Model { seed } else { position.key() };
        // The glance of a cheap evaluator leaves nothing in the cache, so it never shows in a search. That of a
        // model is the evaluation of the root, which the search then finds there.
        let (cache, samples) = match method {
            Method::Playouts => (None, 64),
            Method::RatedNetwork | Method::Network => (None, 2),
            Method::Model => (Some(&*resources.cache), 1),
        };
        let mut evaluator = resources.evaluator_with(cache, Purpose { method, ..purpose });
        let (mut sum, mut priors, mut random) = (OwnershipSum::new(), Vec::new(), Random::new(seed, 0));
        for _ in 0..samples {
            let priors = (method == Method::Model).then_some(&mut priors);
            evaluator.evaluate(position, Request { priors, ownership: Some(&mut sum) }, &mut random);
        }
        let mut glance = Self::new(position, &sum.mean(size));
        glance.win = evaluator.forecast().map(|forecast| forecast.value.win_of(position.to_move));
        // To a model most of the board looks settled long before the end, so its policy has a say.
        if let Some(&(likeliest, _)) = priors.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
            glance.may_end &=
                likeliest == Move::Pass || likeliest.point().is_some_and(|at| glance.idle.contains(at));
        }
        glance
    }

    fn new(position: &Position, ownership: &Ownership) -> Self {
        let Position { board, to_move, komi, .. } = position;
        let (size, area) = (board.size(), board.size().area());
        let looks_dead =
            |point| board.stone(point).is_some_and(|owner| owner.sign() * ownership[point] < 0.0);
        let count = Count::new(board, &size.points().filter(|&point| looks_dead(point)).collect(), *komi);

        let stones = area - board.empties().len();
        let is_early = stones < area / 5 || stones < area / 3 && board.stones(*to_move).count() < area / 10;
        let is_settled = 4 * size.points().filter(|&point| ownership[point].abs() < SURE).count() <= area;
        let is_shared_out = Color::BOTH.into_iter().all(|color| count.area(color) >= area / 5);
        let is_closed = count.neutral <= area / 10 && (is_shared_out || !is_early);
        // Large territories look doubtful for long. Playing on in them is harmless, until it costs
        // points or keeps the opponent waiting.
        let must_stop = position.recent[0] == Some(Move::Pass) || position.charges_for_a_stone();
        let phase = match (is_early, is_settled) {
            _ if is_closed && must_stop => Phase::Ending,
            (true, false) => Phase::Opening,
            (true, true) => Phase::Lopsided,
            (false, false) => Phase::Middle,
            (false, true) => Phase::Ending,
        };

        let is_idle = |&point: &Point| count.owner[point].is_some() || board.is_self_atari(*to_move, point);
        let idle = board.empties().iter().copied().filter(|point| phase.looks_settled() && is_idle(point));
        let has_open_points = position.legal_points().any(|point| !is_idle(&point));
        let mut opposing = board.stones(!*to_move).peekable();
        let is_early_rout = 2 * stones < area && opposing.peek().is_some() && opposing.all(looks_dead);
        let sure = size.points().filter(|&point| !board.is_empty(point) && ownership[point].abs() > SURE);
        let (doomed, living) = sure.partition(|&point| looks_dead(point));
        let may_end = phase.looks_settled();
        Self {
            phase,
            idle: idle.collect(),
            has_open_points,
            doomed,
            living,
            is_early_rout,
            may_end,
            win: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{PointMap, diagram};

    const FEW: &str = ". . . . . . .
                       . . . . . . .
                       . . X . X . .
                       . . . . . . .
                       . . X . X . .
                       . . . . . O .
                       . . . . . . .";
    const WALLS: &str = ". . . X O . .
                         . . . X O . .
                         . . . X O . .
                         . . . X O . .
                         . . . X O . .
                         . . . X O . .
                         . . . X O . .";

    /// For White, with ownership of this size for Black on the `black` columns, and for White beyond.
    fn glance(diagram: &str, black: usize, certainty: f32, after_a_pass: bool) -> Glance {
        let mut game = diagram::game(diagram);
        if after_a_pass {
            game.play(Color::Black, Move::Pass).unwrap();
        }
        let mut ownership = PointMap::new(-certainty);
        game.size()
            .points()
            .filter(|point| point.column() < black)
            .for_each(|point| ownership[point] = certainty);
        Glance::new(&game.position(Color::White), &ownership)
    }

    #[test]
    fn few_stones_are_an_opening_however_they_look_and_whoever_has_passed() {
        assert_eq!(glance(FEW, 5, 0.2, true).phase, Phase::Opening);
        assert_eq!(glance(FEW, 7, 0.9, true).phase, Phase::Lopsided);
    }

    #[test]
    fn closed_borders_are_an_ending_once_they_look_settled_or_the_opponent_passes() {
        let [open, settled, passed] = [(0.2, false), (0.9, false), (0.2, true)]
            .map(|(certainty, passed)| glance(WALLS, 4, certainty, passed));
        assert_eq!((open.phase, open.idle.len()), (Phase::Middle, 0));
        assert_eq!((settled.phase, settled.idle.len()), (Phase::Ending, 35));
        assert_eq!(passed.phase, Phase::Ending);
    }

    #[test]
    fn a_gap_in_a_wall_is_an_open_point() {
        let gap = WALLS.replacen("X O", ". O", 1);
        assert_eq!([WALLS, &gap].map(|walls| glance(walls, 4, 0.9, false).has_open_points), [false, true]);
    }

    #[test]
    fn a_rout_leaves_the_opponent_no_living_stone() {
        assert!(glance(FEW, 0, 0.9, false).is_early_rout && !glance(FEW, 3, 0.9, false).is_early_rout);
    }
}
