//! The rules for the end of a game: when to pass, which last points to take, and how to clean up.
//!
//! A search alone cannot be trusted with these: once the result is fixed, filling its own territory
//! looks as good to it as passing. So near the end its choice is held against the judgement.

use super::phase::{Glance, Phase, SURE};
use super::{Choice, Reason, Turn};
use crate::engine::{Judgement, Method, Query};
use crate::eval::Value;
use crate::eval::playout::is_sensible;
use crate::rules::{Board, Cell, Color, Count, Game, Move, Point, PointSet, Position};
use crate::search::Candidate;
use crate::tactics::groups::whole_chains;

/// By how much a move must raise the chance of winning to count as changing the result.
const DECISIVE: f32 = 0.2;
/// Smaller differences in a model's values may be noise.
const AT_STAKE: Value = Value { win: 0.05, lead: 1.0 };
/// The judge's solver settles most smaller groups.
const LARGE_GROUP: usize = 8;
/// So many visits are enough for a model to see what a pass gives away.
const VISITS_FOR_A_PASS: u64 = 4;

/// Answers the opponent's pass with a pass, if that wins and there is nothing to clean up.
pub fn accept_a_won_count(turn: &mut Turn) -> Option<Choice> {
    let may_end = turn.terms.opponent_passed && turn.glance.phase == Phase::Ending;
    // A model reads better than the judge, so it has to agree.
    let may_end = may_end && turn.glance.win.is_none_or(|win| win > 1.0 - AT_STAKE.win);
    let remaining = may_end.then(|| turn.remaining())?;
    (remaining.is_won && remaining.attacks.is_empty()).then_some((Move::Pass, Reason::CountIsWon))
}

/// A model finds moves inside territory that the judge would not understand. So its stone stands, unless it
/// says itself that a pass would do as well. If there is no time to ask, the stone stands too.
pub fn trust_the_model(turn: &mut Turn) -> Option<Choice> {
    let choice = Some(turn.choice()).filter(|&(mv, _)| turn.method == Method::Model && mv != Move::Pass)?;
    let (mover, report) = (turn.position.to_move, &turn.searched().1);
    let best = report.best().value;
    let pass =
        report.candidates.iter().find(|candidate| candidate.mv == Move::Pass).cloned().unwrap_or_else(|| {
            let limits = turn.budget.for_a_check(VISITS_FOR_A_PASS);
            let query = Query { admits: &|mv| mv == Move::Pass, limits, ..turn.query() };
            turn.player.aside.search(query, &mut || turn.observer.go_on()).best().clone()
        });
    let gains = best.lead_of(mover) - pass.value.lead_of(mover) > AT_STAKE.lead
        || best.win_of(mover) - pass.value.win_of(mover) > AT_STAKE.win;
    (gains || pass.visits == 0).then_some(choice)
}

/// Keeps the level's choice if the judge finds a use for it after all.
pub fn take_what_remains(turn: &mut Turn) -> Option<Choice> {
    let (mv, _) = turn.choice();
    let reason = turn.remaining().reason_for(mv)?;
    // The order of the attacks matters, and a weak level would get it wrong.
    (reason == Reason::OpenPoint || !turn.needs_second_opinion()).then_some((mv, reason))
}

/// Takes the best of what remains, or passes. What looks idle may yet be a defence or a real chance,
/// and a last point may be poisoned, so a search of all moves can overrule that.
pub fn tidy_up(turn: &mut Turn) -> Choice {
    let (remaining, is_aside) = (turn.remaining().clone(), turn.needs_second_opinion());
    let search = |turn: &mut Turn, admits: &(dyn Fn(Move) -> bool + Sync)| {
        let query = Query { admits, ..turn.second_opinion() };
        let analyser = if is_aside { &mut turn.player.aside } else { &mut turn.player.own };
        analyser.search(query, &mut || turn.observer.go_on()).best().clone()
    };
    let best = if is_aside { search(turn, &|_| true) } else { turn.searched().1.best().clone() };
    let is_all_done = best.mv == Move::Pass && remaining.open.is_empty() && remaining.attacks.is_empty();
    let mut mv = best.mv;
    if !is_all_done && remaining.reason_for(mv).is_none() {
        let tidy = search(turn, &|mv| remaining.reason_for(mv).is_some());
        // A model may have had no time to try that move, and then only a clean-up is a reason to play it.
        let is_sound = tidy.visits > 0 || !remaining.attacks.is_empty();
        if is_sound && !is_worth_it(turn.position, &turn.glance, &remaining, &best, &tidy) {
            mv = tidy.mv;
        }
    }
    let otherwise = if mv == Move::Pass { Reason::NothingLeft } else { Reason::Tactics };
    (mv, remaining.reason_for(mv).unwrap_or(otherwise))
}

/// Whether to play the search's `best` move, although the judge only sees a use for the `tidy` one.
fn is_worth_it(
    position: &Position,
    glance: &Glance,
    remaining: &Remaining,
    best: &Candidate,
    tidy: &Candidate,
) -> bool {
    let (board, mover) = (&position.board, position.to_move);
    let gain = best.value.lead_of(mover) - tidy.value.lead_of(mover);
    let gains_points = gain > 1.0 + board.size().mean_side() as f32 / 6.0;
    let changes_the_result = gain > 0.0 && best.value.win_of(mover) - tidy.value.win_of(mover) > DECISIVE;
    let Move::Play(point) = best.mv else {
        return !glance.phase.is_opening()
            && remaining.attacks.is_empty()
            && (gains_points || changes_the_result);
    };
    let is_doubtful = remaining.doubtful.contains(point);
    // A search that misreads one group finds any stone better than facing the count. So against a
    // pass, the board has to show what the stone is for.
    let or_else_pass = tidy.mv == Move::Pass;
    match remaining.count.owner[point] {
        Some(owner) if owner == mover => {
            let threat = tidy.line.get(1).and_then(|reply| reply.point());
            let defends = threat.is_some_and(|threat| remaining.share_a_group(board, point, threat));
            (gains_points || changes_the_result || is_doubtful && gain > 0.5)
                && (!or_else_pass || defends || mends(board, mover, point, |_| true))
        }
        Some(_) => {
            // The judge may take a large group for dead that lives if its owner moves first.
            let at_stake = remaining.territory_around(board, point).within(&glance.living).len();
            let rescues = at_stake >= LARGE_GROUP && gain > at_stake as f32;
            changes_the_result && !(or_else_pass && remaining.is_won)
                || gains_points && is_doubtful
                || rescues
        }
        None => gains_points || changes_the_result,
    }
}

/// Whether a stone here joins a chain that is short of liberties, and whose head passes `matters`.
fn mends(board: &Board, color: Color, point: Point, matters: impl Fn(Point) -> bool) -> bool {
    board
        .chains_beside(point, color)
        .iter()
        .any(|&head| matters(head) && !board.liberties::<3>(head).is_full())
}

/// The mover's possible stones, by what they would do.
#[derive(Clone)]
pub struct Remaining {
    /// These close a border, take a neutral point or join an open fight.
    open: PointSet,
    /// These lie in territory that is not safe yet. Where they cost nothing, they are in `open` instead.
    doubtful: PointSet,
    /// These go towards capturing dead stones in a clean-up. While there is one, the engine does not pass.
    attacks: PointSet,
    /// An area count, which tells whose territory each point is.
    count: Count,
    /// Whether the count is won even if every unsettled chain is read the worst way, and every open
    /// area goes to the opponent.
    is_won: bool,
}

impl Remaining {
    pub fn new(
        game: &Game,
        position: &Position,
        judgement: &Judgement,
        phase: Phase,
        must_capture: bool,
    ) -> Self {
        let (board, mover) = (&position.board, position.to_move);
        let count = Count::new(board, &judgement.dead, position.komi);
        let sensible: PointSet = position
            .legal_points()
            .filter(|&point| position.is_always_legal(point))
            .filter(|&point| is_sensible(board, mover, point, true))
            .filter(|&point| !judgement.shared_liberties.contains(point))
            .collect();
        let (mut open, mut doubtful) = (PointSet::default(), PointSet::default());
        for point in sensible.iter() {
            let owner = count.owner[point];
            let is_doubtful = owner.is_some_and(|owner| owner.sign() * judgement.ownership[point] < SURE);
            let saves =
                || board.neighbors_in_atari(point, mover).any(|stone| !judgement.dead.contains(stone));
            if is_doubtful && position.charges_for_a_stone() && !phase.is_opening() && !saves() {
                doubtful.insert(point);
            } else if (owner.is_none() || is_doubtful || phase.is_opening())
                && !board.is_self_atari(mover, point)
            {
                open.insert(point);
            }
        }
        let targets = board.stones(!mover).filter(|&stone| must_capture && judgement.dead.contains(stone));
        let attacks = attacks(position, &targets.collect(), &sensible);
        Self { open, doubtful, attacks, is_won: is_won(game, mover, judgement, &count), count }
    }

    fn reason_for(&self, mv: Move) -> Option<Reason> {
        let uses = [(self.open, Reason::OpenPoint), (self.attacks, Reason::Capture)];
        mv.point()
            .and_then(|point| uses.into_iter().find(|(points, _)| points.contains(point)))
            .map(|(_, reason)| reason)
    }

    /// The territory that holds `point`, with the dead stones in it.
    fn territory_around(&self, board: &Board, point: Point) -> PointSet {
        let owner = self.count.owner[point];
        let spaces: PointSet = board
            .size()
            .points()
            .filter(|&at| self.count.owner[at] == owner && board.stone(at) != owner)
            .collect();
        spaces.flooded_from(&[point].into_iter().collect())
    }

    /// Whether `other` lies in the same territory as `point`, or beside a chain around it.
    fn share_a_group(&self, board: &Board, point: Point, other: Point) -> bool {
        let space = self.territory_around(board, point);
        let walls = walls(board, &space);
        space.contains(other) || other.neighbors().iter().any(|&stone| walls.contains(stone))
    }
}

/// The chains that stand around a space.
fn walls(board: &Board, space: &PointSet) -> PointSet {
    whole_chains(board, &space.grown().without(space))
}

fn is_won(game: &Game, mover: Color, judgement: &Judgement, count: &Count) -> bool {
    let (board, Judgement { dead, unsettled, .. }) = (game.board(), judgement);
    let own = board.stones(mover).filter(|&stone| dead.contains(stone) || unsettled.contains(stone));
    let opposing = board.stones(!mover).filter(|&stone| dead.contains(stone) && !unsettled.contains(stone));
    let lies_between = |point| Color::BOTH.into_iter().all(|color| board.around(point).touches(color.into()));
    let open = board.size().points().filter(|&point| count.owner[point].is_none() && !lies_between(point));
    game.count(&own.chain(opposing).collect()).score().lead_of(mover) > open.count() as f32
}

/// The `sensible` points that go towards capturing the `targets`.
fn attacks(position: &Position, targets: &PointSet, sensible: &PointSet) -> PointSet {
    let board = &position.board;
    let touches_target = |point: &Point| point.neighbors().iter().any(|&neighbor| targets.contains(neighbor));
    let direct: PointSet = sensible.iter().filter(touches_target).collect();
    if !direct.is_empty() || targets.is_empty() {
        return direct;
    }
    // No liberty can be filled yet: the chains that would do it need mending first.
    let walls = walls(board, &board.points_with(Cell::Empty).with(targets).flooded_from(targets));
    sensible
        .iter()
        .filter(|&point| mends(board, position.to_move, point, |head| walls.contains(head)))
        .collect()
}
