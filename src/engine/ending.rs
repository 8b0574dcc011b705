//! Passing, taking the last points and cleaning up, the same at every level.
//!
//! A search alone cannot be trusted with these: once the result is fixed, filling its own territory
//! looks as good to it as passing. So near the end its choice is held against the judgement.

use std::time::Instant;

use super::{Judgement, Method, Plan, Thinker};
use crate::eval::Ownership;
use crate::eval::playout::is_sensible;
use crate::rules::{Count, Move, Point, PointSet, Position, Region};
use crate::search::{Limits, Pace, Report};

/// Ownership from which a point counts as settled.
const SURE: f32 = 0.6;

pub struct Ending<'a> {
    pub thinker: &'a mut Thinker,
    /// The level's own search.
    plan: Plan<'a>,
    clean_up: bool,
    deadline: Option<Instant>,
    glance: Ownership,
    judgement: Option<Judgement>,
}

/// The mover's possible stones, by what they would do.
struct Remaining {
    /// Close a border, take a neutral point or join an open fight.
    open: PointSet,
    /// Go towards capturing dead stones in a clean-up. Any of these rules out a pass.
    attacks: PointSet,
    /// Enter the opponent's settled territory.
    invasions: PointSet,
}

impl<'a> Ending<'a> {
    pub fn new(thinker: &'a mut Thinker, plan: Plan<'a>, clean_up: bool, deadline: Option<Instant>) -> Self {
        Self { glance: thinker.glance(plan.position), thinker, plan, clean_up, deadline, judgement: None }
    }

    /// Whether most of the board looks decided.
    pub fn is_near(&self) -> bool {
        let size = self.plan.position.board.size();
        4 * size.points().filter(|&point| self.glance[point].abs() < SURE).count() <= size.area()
    }

    /// Whether no opposing stone looks alive, although most of the board is still empty.
    pub fn is_early_rout(&self) -> bool {
        let Position { board, to_move, .. } = self.plan.position;
        let mut opposing = board.stones(!*to_move).peekable();
        2 * board.empties().len() > board.size().area()
            && opposing.peek().is_some()
            && opposing.all(|stone| self.looks_dead(stone))
    }

    /// A large handicap looks like a settled board, but whoever gives it is there to play.
    fn is_opening(&self) -> bool {
        let Position { board, to_move, .. } = self.plan.position;
        let area = board.size().area();
        let stones = area - board.empties().len();
        stones < area / 5 || stones < area / 3 && board.stones(*to_move).count() < area / 10
    }

    /// Whether a stone stands here that the glance gives to its opponent.
    fn looks_dead(&self, point: Point) -> bool {
        self.plan.position.board.stone(point).is_some_and(|owner| owner.sign() * self.glance[point] < 0.0)
    }

    fn judgement(&mut self) -> &Judgement {
        self.judgement.get_or_insert_with(|| self.thinker.judge(&self.plan.position.board, self.deadline))
    }

    /// Whether to answer the opponent's pass with a pass: the count is won even if every unsettled
    /// chain is read the worst way, and there is nothing to clean up.
    pub fn can_accept_the_count(&mut self) -> bool {
        let Position { board, to_move, komi, .. } = self.plan.position;
        let Judgement { dead, unsettled, .. } = self.judgement();
        let own = board.stones(*to_move).filter(|&stone| dead.contains(stone) || unsettled.contains(stone));
        let opposing =
            board.stones(!*to_move).filter(|&stone| dead.contains(stone) && !unsettled.contains(stone));
        let worst = Count::new(board, &own.chain(opposing).collect(), *komi);
        worst.score().winner() == Some(*to_move) && self.remaining().attacks.is_empty()
    }

    /// The move to play, given the level's choice and what its search has found. A stone off the
    /// `idle` points goes unquestioned.
    pub fn review(&mut self, choice: Move, idle: &PointSet, report: &Report) -> Move {
        if let Move::Play(point) = choice
            && !idle.contains(point)
        {
            return choice;
        }
        let Remaining { open, attacks, invasions } = self.remaining();
        let mut plan = self.second_opinion();
        // The order of the attacks matters, and a weak level would get it wrong.
        if choice.point().is_some_and(|point| open.contains(point) || attacks.contains(point) && !plan.aside)
        {
            return choice;
        }
        // What looks idle may be a defence or a real chance, and a last point may be poisoned.
        let free = if plan.aside { self.thinker.search(plan, &mut ()) } else { report.clone() };
        let admits =
            |mv: Move| mv.point().is_some_and(|point| open.contains(point) || attacks.contains(point));
        let is_all_done = free.best().mv == Move::Pass && open.is_empty() && attacks.is_empty();
        if is_all_done || admits(free.best().mv) {
            return free.best().mv;
        }
        plan.admits = &admits;
        let restricted = self.thinker.search(plan, &mut ());
        let (best, tidy, mover) = (free.best(), restricted.best(), report.mover);
        let gain = best.value.lead_of(mover) - tidy.value.lead_of(mover);
        let gains_points = gain > 1.0 + plan.position.board.size().lines() as f32 / 6.0;
        let changes_the_result = gain > 0.0 && best.value.win_of(mover) - tidy.value.win_of(mover) > 0.2;
        let worth_it = match best.mv {
            Move::Pass => !self.is_opening() && attacks.is_empty() && (gains_points || changes_the_result),
            Move::Play(point) => changes_the_result || gains_points && !invasions.contains(point),
        };
        if worth_it { best.mv } else { tidy.mv }
    }

    /// A short search by the strongest method. It is set aside if the level's own search is weaker.
    pub fn second_opinion<'p>(&self) -> Plan<'p>
    where
        'a: 'p,
    {
        let method = Method::strongest(self.plan.position.board.size());
        let now = Instant::now();
        let pace =
            self.deadline.map(|deadline| Pace::exactly(now, deadline.saturating_duration_since(now) / 2));
        let simulations = Some(if method == Method::Network { 300 } else { 2000 });
        let aside = method != self.plan.method
            || self.plan.limits.simulations.is_some_and(|own| Some(own) < simulations);
        Plan { method, limits: Limits { simulations, pace }, aside, ..self.plan }
    }

    /// Where a stone looks pointless near the end: a quick test that spares most moves the judgement.
    pub fn idle_points(&self) -> PointSet {
        if !self.is_near() {
            return PointSet::default();
        }
        let Position { board, komi, to_move, .. } = self.plan.position;
        let dead = board.size().points().filter(|&point| self.looks_dead(point)).collect();
        let count = Count::new(board, &dead, *komi);
        let is_idle = |&point: &Point| count.owner[point].is_some() || board.is_self_atari(*to_move, point);
        board.empties().iter().copied().filter(is_idle).collect()
    }

    fn remaining(&mut self) -> Remaining {
        let (position, clean_up, is_opening) = (self.plan.position, self.clean_up, self.is_opening());
        let Position { board, to_move, komi, .. } = position;
        let judgement = self.judgement();
        let count = Count::new(board, &judgement.dead, *komi);
        let sensible: PointSet = position
            .legal_points()
            .filter(|&point| is_sensible(board, *to_move, point, true))
            .filter(|&point| !judgement.shared_liberties.contains(point))
            .collect();
        let is_open = |point: Point| {
            is_opening
                || count.owner[point].is_none_or(|owner| owner.sign() * judgement.ownership[point] < SURE)
        };
        let open = sensible
            .iter()
            .filter(|&point| is_open(point) && !board.is_self_atari(*to_move, point))
            .collect();

        let targets: PointSet =
            board.stones(!*to_move).filter(|&stone| clean_up && judgement.dead.contains(stone)).collect();
        let touches_target =
            |point: &Point| point.neighbors().iter().any(|&neighbor| targets.contains(neighbor));
        let mut attacks: PointSet = sensible.iter().filter(touches_target).collect();
        if attacks.is_empty() && !targets.is_empty() {
            // No liberty can be filled yet: the chains that would do it need mending first.
            let spaces =
                Region::split(board.size(), |point| board.is_empty(point) || targets.contains(point));
            let with_targets =
                spaces.iter().filter(|space| space.points.iter().any(|point| targets.contains(point)));
            let walls: PointSet =
                with_targets.flat_map(|space| space.border.iter()).map(|stone| board.head(stone)).collect();
            let mends = |&point: &Point| {
                board
                    .chains_beside(point, *to_move)
                    .iter()
                    .any(|&head| walls.contains(head) && !board.liberties::<3>(head).is_full())
            };
            attacks = sensible.iter().filter(mends).collect();
        }
        let invasions =
            board.empties().iter().copied().filter(|&point| count.owner[point] == Some(!*to_move)).collect();
        Remaining { open, attacks, invasions }
    }
}
