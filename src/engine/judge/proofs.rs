//! Puts the small groups of a board to the solver, and overrules the estimate where it has a proof.
//!
//! A proof is only as good as its walls. The estimate decides which groups and territories are "held",
//! which means that the solver takes them as settled.

use std::cmp::Reverse;

use super::estimate::{Estimate, OPEN};
use crate::rules::{Board, ByColor, Color, Point, PointSet, Region};
use crate::tactics::groups::{self, chains_beside, liberties, opponents};
use crate::tactics::life;
use crate::tactics::solver::{Enclosure, Goal, Solver};
use crate::tactics::surroundings::{Reach, Surroundings};

const NODES_PER_QUESTION: usize = 40_000;
/// All questions on a board share this many nodes, and `NODES_PER_POINT` more for each of its points.
const NODES: usize = 100_000;
const NODES_PER_POINT: usize = 500;
/// A group whose territory seems to be larger than this is held without a proof.
const LARGEST_EYE_SPACE: usize = 9;
/// The attacker's ownership of a group that it must still spend a move on. The group then counts as dead,
/// but as unsettled too, so that the engine does not pass on it. A group that stands in ko has as much
/// ownership of itself, and so counts as alive and unsettled.
const UNFINISHED: f32 = 0.4;
/// Held territory closes the gaps in a wall only some steps away, so that a hane or a push into a gap can
/// be played. A larger enclosure is seldom solved within the node limit.
const WIDE: Reach = Reach { steps: 3, most_empties: 13, finds_weaknesses: true, ..Reach::NONE };
const NARROW: Reach = Reach { steps: 2, most_empties: 18, ..WIDE };

/// Who moves first. An attacker that moves first also gets a ko threat, so that a group which needs to win
/// a ko is not proved alive.
#[derive(Clone, Copy)]
enum First {
    Attacker,
    Defender,
}

struct Proofs<'a> {
    board: &'a Board,
    estimate: &'a mut Estimate,
    /// What Benson's test gives to each side.
    safe: ByColor<PointSet>,
    /// The stones and territory of the groups that may serve as walls.
    held: ByColor<PointSet>,
    /// Stones that a proof has shown to live, so that no later question may bury them.
    settled: PointSet,
    /// The groups that the attacker can capture by moving first.
    exposed: Vec<(PointSet, Enclosure)>,
    nodes_left: usize,
    stopped: &'a dyn Fn() -> bool,
}

pub fn overrule(board: &Board, estimate: &mut Estimate, stopped: &dyn Fn() -> bool) {
    let safe = life::safe_areas(board);
    Color::BOTH.into_iter().for_each(|color| estimate.give(color, &safe[color]));
    let nodes_left = NODES + NODES_PER_POINT * board.size().area();
    let (settled, exposed) = Default::default();
    let mut proofs = Proofs { board, estimate, safe, held: safe, settled, exposed, nodes_left, stopped };
    proofs.find_walls();
    proofs.settle_the_rest();
    proofs.spare_standing_kos();
}

impl<'a> Proofs<'a> {
    /// The enclosures of `stones` among the `held` points that are small enough to solve, the wider first.
    fn enclosures(
        &self,
        stones: PointSet,
        held: &ByColor<PointSet>,
    ) -> impl Iterator<Item = Enclosure> + use<'a> {
        let (board, mut wider) = (self.board, PointSet::default());
        let surroundings = Surroundings { safe: self.safe, ..Surroundings::held(board, held) };
        let enclosures =
            [WIDE, NARROW].into_iter().filter_map(move |reach| surroundings.enclose(board, &stones, reach));
        enclosures
            .filter(move |enclosure| std::mem::replace(&mut wider, enclosure.area()) != enclosure.area())
    }

    /// Holds the groups that are believed to live, except in seki or where they cannot make two eyes.
    fn find_walls(&mut self) {
        let (board, estimate) = (self.board, &*self.estimate);
        let dead = board.size().points().filter(|&stone| estimate.vitality(board, stone) < -OPEN).collect();
        let seki = estimate.seki_stones(board, &dead, &self.safe);
        let mut small = Vec::new();
        for color in Color::BOTH {
            let owned = board.size().points().filter(|&point| estimate.is_surely_owned_by(color, point));
            for group in groups::split(board, color, &owned.collect::<PointSet>().without(&seki)) {
                let stones = group.within(&board.points_with(color));
                if !stones.is_empty() {
                    self.held[color].extend(group.iter());
                }
                if group.len() - stones.len() <= LARGEST_EYE_SPACE && !group.meets(&self.safe[color]) {
                    small.push((color, group, stones));
                }
            }
        }
        // The smallest come first, as they are the likeliest to die and the cheapest to solve.
        small.sort_by_key(|(_, group, stones)| group.len() - stones.len());
        let believed = self.held;
        for (color, group, stones) in small {
            let mut others = believed;
            others[color] = others[color].without(&group);
            let lives = self
                .enclosures(stones, &others)
                .find_map(|enclosure| self.defends(&enclosure, Goal::TwoEyes, First::Defender));
            if lives == Some(false) {
                self.held[color] = self.held[color].without(&group);
            }
        }
    }

    /// Puts each group that is not held to the solver.
    fn settle_the_rest(&mut self) {
        let board = self.board;
        let mut open = Vec::new();
        for color in Color::BOTH {
            let stones = board.points_with(color).without(&self.held[color]);
            open.extend(
                groups::split(board, color, &stones.without(&self.safe[!color]))
                    .into_iter()
                    .map(|group| (color, group)),
            );
        }
        // A group comes before the stones in its eye, whose fate follows from its own.
        open.sort_by_key(|(_, stones)| Reverse(stones.len()));
        for (color, stones) in open {
            self.settle(color, stones);
        }
    }

    fn settle(&mut self, color: Color, stones: PointSet) {
        let (board, stones) = (self.board, stones.without(&self.settled));
        // Stones inside an opposing group can be captured even where that costs the group its life,
        // and may have to die to kill it. So only those that a wall presses on are asked about.
        if opponents(board, &stones, color).meets(&self.held[!color]) {
            self.enclosures(stones, &self.held).find_map(|enclosure| self.settle_within(&stones, enclosure));
        }
    }

    /// Returns `None` if the nodes did not suffice.
    fn settle_within(&mut self, stones: &PointSet, enclosure: Enclosure) -> Option<()> {
        let attacker = !enclosure.defender();
        let is_believed_dead = stones.iter().all(|stone| self.estimate.is_surely_owned_by(attacker, stone));
        if self.defends(&enclosure, Goal::Capture, First::Attacker)? {
            self.bring_to_life(stones, &enclosure);
            return Some(());
        }
        if !is_believed_dead && !self.defends(&enclosure, Goal::Capture, First::Defender)? {
            self.bury(stones, &enclosure);
        } else if is_believed_dead
            && self.can_capture(stones, attacker)
            && self.defends(&enclosure, Goal::Capture, First::Defender) == Some(true)
        {
            // The first move decides, by a ko or a capture that the samples have missed.
            for point in stones.iter().chain(liberties(self.board, stones).iter()) {
                self.estimate.ownership[point] = attacker.sign() * UNFINISHED;
            }
        }
        self.exposed.push((*stones, enclosure));
        Some(())
    }

    /// Spares the groups that stand in ko whoever starts: the attacker cannot capture them without one, and they
    /// can start one for their life. Players who have both passed have left that fight as it is. Bent four in
    /// the corner is not spared, as only the attacker can start its ko.
    fn spare_standing_kos(&mut self) {
        for (stones, enclosure) in std::mem::take(&mut self.exposed) {
            let (board, defender) = (self.board, enclosure.defender());
            let mut wins_with_a_threat = |goal, first| self.wins(&enclosure, goal, first, Some(defender));
            if wins_with_a_threat(Goal::Capture, !defender) == Some(true)
                && wins_with_a_threat(Goal::TwoEyes, defender) == Some(true)
            {
                let inside = liberties(board, &stones).within(&enclosure.area());
                self.estimate.shared = self.estimate.shared.with(&inside);
                for stone in stones.iter() {
                    let vitality = self.estimate.vitality(board, stone).max(UNFINISHED);
                    self.estimate.ownership[stone] = defender.sign() * vitality;
                }
            }
        }
    }

    /// Whether one of the attacker's chains beside the stones is in atari.
    fn can_capture(&self, stones: &PointSet, attacker: Color) -> bool {
        chains_beside(self.board, stones, attacker).iter().any(|stone| self.board.in_atari(stone))
    }

    /// Gives a dead group and the space around it to the attacker, whose stones there then live.
    fn bury(&mut self, stones: &PointSet, enclosure: &Enclosure) {
        let (board, area, attacker) = (self.board, enclosure.area(), !enclosure.defender());
        let friends = board.points_with(!attacker).without(stones);
        let mut won = *stones;
        for part in
            Region::split(board.size(), |point| area.contains(point) && board.stone(point) != Some(attacker))
        {
            if part.points.meets(stones) && !part.points.meets(&friends) && !part.border.meets(&friends) {
                won.extend(part.points.iter());
            }
        }
        let killers = chains_beside(board, &won, attacker);
        self.settled.extend(killers.iter());
        won.extend(killers.iter());
        self.estimate.give(attacker, &won);
    }

    /// Marks a group that cannot be captured as alive, and finds out whether that is by two eyes or by seki.
    fn bring_to_life(&mut self, stones: &PointSet, enclosure: &Enclosure) {
        let (board, color) = (self.board, enclosure.defender());
        // The proof says only that some of the group lives, so each chain is asked about by itself.
        let outside = ByColor::from_fn(|color| self.held[color].without(&enclosure.area()));
        let mut living = PointSet::default();
        for head in board.heads().filter(|&head| stones.contains(head)) {
            let chain: PointSet = board.chain(head).collect();
            let is_saved = |enclosure| self.defends(&enclosure, Goal::Capture, First::Defender) == Some(true);
            if chain == *stones
                || Surroundings::held(board, &outside)
                    .enclose(board, &chain, Reach::NONE)
                    .is_some_and(is_saved)
            {
                living.extend(chain.iter());
            }
        }
        self.estimate.give(color, &living);
        self.settled.extend(living.iter());

        // The opposing stones that are cut off from their side may have been believed to win here.
        let is_cut_off = |&stone: &Point| {
            let reach = liberties(board, &board.chain(stone).collect()).grown();
            !outside[!color].contains(stone) && !reach.meets(&outside[!color])
        };
        let rivals: PointSet = opponents(board, &living, color).iter().filter(is_cut_off).collect();
        let own_liberties = liberties(board, &living);
        self.held[!color] = self.held[!color].without(&living).without(&own_liberties).without(&rivals);
        if self.defends(enclosure, Goal::TwoEyes, First::Attacker) == Some(true) {
            self.held[color].extend(living.iter());
            self.estimate.shared = self.estimate.shared.without(&own_liberties);
            for eye in Region::split(board.size(), |point| board.is_empty(point)) {
                if eye.border.without(&living).is_empty() {
                    self.estimate.give(color, &eye.points);
                }
            }
            groups::split(board, !color, &rivals).into_iter().for_each(|group| self.settle(!color, group));
        } else if !self.estimate.seki_liberties(board).meets(&own_liberties)
            && self.defends(enclosure, Goal::TwoEyes, First::Defender) == Some(false)
        {
            // The samples have missed a seki. Stones inside an eye may be dead even there, so the rivals that
            // they believed in are preferred as the partners, and then those that are not in atari.
            let believed: PointSet =
                rivals.iter().filter(|&stone| self.estimate.is_surely_owned_by(!color, stone)).collect();
            let free: PointSet = rivals.iter().filter(|&stone| !board.in_atari(stone)).collect();
            // A chain that has no rival of its own is tied to the seki of a chain with which it shares an eye.
            let mates = chains_beside(board, &own_liberties, color).within(&enclosure.area());
            let of_mates =
                opponents(board, &mates, color).within(&enclosure.area()).iter().filter(is_cut_off).collect();
            let (partners, tied) =
                match [believed, free, rivals].into_iter().find(|stones| !stones.is_empty()) {
                    Some(partners) => (partners, own_liberties),
                    None => (of_mates, liberties(board, &mates)),
                };
            self.estimate.give(!color, &partners);
            self.estimate.shared.extend(liberties(board, &partners).within(&tied).iter());
            self.settled.extend(partners.iter());
        }
    }

    /// Whether the group's owner wins, if the nodes suffice to tell.
    fn defends(&mut self, enclosure: &Enclosure, goal: Goal, first: First) -> Option<bool> {
        let defender = enclosure.defender();
        match first {
            First::Attacker => self.wins(enclosure, goal, !defender, Some(!defender)),
            First::Defender => self.wins(enclosure, goal, defender, None),
        }
    }

    /// Like [`Self::defends`], with any side to move, and any side that has a ko threat.
    fn wins(
        &mut self,
        enclosure: &Enclosure,
        goal: Goal,
        to_move: Color,
        threat: Option<Color>,
    ) -> Option<bool> {
        let (defender, threats) =
            (enclosure.defender(), ByColor::from_fn(|color| u8::from(Some(color) == threat)));
        let (limit, mut nodes) = (self.nodes_left.min(NODES_PER_QUESTION), 0);
        let winner = Solver::new(enclosure, goal, threats).winner(self.board, to_move, || {
            nodes += 1;
            nodes <= limit && !(self.stopped)()
        });
        self.nodes_left -= nodes.min(limit);
        log::trace!(
            "{goal:?} within {} of the turned board, {} first: {winner:?} after {nodes} nodes",
            self.board.size().names(enclosure.area().iter()),
            to_move.name()
        );
        winner.map(|winner| winner == defender)
    }
}
