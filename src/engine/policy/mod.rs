//! Decides which move to make. A short list of rules is tried in order. They share a `Glance` at the position,
//! which says how far the game has come, and a `Budget` of time.

mod budget;
mod decision;
mod ending;
mod mistakes;
mod oversights;
mod phase;
mod resign;
mod selection;
#[cfg(test)]
mod tests;
mod tricks;

pub use decision::{Decision, Reason};
pub use resign::Prospects;
pub use selection::Selection;

use self::budget::Budget;
use self::ending::Remaining;
use self::phase::{Glance, Phase};
use super::profile::{Allowance, Weakness};
use super::{
    Analyser, Judge, Method, ModelOptions, Networks, Profile, Purpose, Query, Resources, StartError,
};
use crate::eval::Random;
use crate::rules::{Game, Move, Point, PointSet, Position};
use crate::search::{Focus, Observer, Pace, Report};

type Choice = (Move, Reason);

/// The first rule that has a move decides. If none has, `ending::tidy_up` does.
const RULES: [fn(&mut Turn) -> Option<Choice>; 8] = [
    tricks::break_the_mirror,
    follow_the_book,
    tricks::count_the_liberties,
    ending::accept_a_won_count,
    trust_the_level,
    trust_the_rank,
    ending::trust_the_model,
    ending::take_what_remains,
];

/// Plays the book's move. A short search of it gives hosts a win rate and a line to show.
fn follow_the_book(turn: &mut Turn) -> Option<Choice> {
    let mv = Move::Play(turn.terms.from_the_book?);
    let query =
        Query { admits: &|other| other == mv, ownership: turn.terms.ownership, ..turn.second_opinion() };
    turn.searched = Some(((mv, Reason::Book), turn.player.own.search(query, turn.observer)));
    Some(turn.choice())
}

/// The level's choice goes unquestioned, unless it is a pass or a stone that looks pointless.
fn trust_the_level(turn: &mut Turn) -> Option<Choice> {
    Some(turn.choice()).filter(|(mv, _)| mv.point().is_some_and(|point| !turn.idle().contains(point)))
}

/// While points between the colours are still to be taken, a rank's stone stands wherever it is. People make
/// needless moves too, and on a large board the judge would take many times as long as the rank's own search.
fn trust_the_rank(turn: &mut Turn) -> Option<Choice> {
    let is_a_rank = matches!(turn.terms.profile.weakness, Some(Weakness::Sight(_)));
    let goes_on = is_a_rank && turn.errs() && !turn.terms.opponent_passed && turn.glance.has_open_points;
    goes_on.then(|| turn.choice()).filter(|&(mv, _)| mv != Move::Pass)
}

/// What is kept from one move to the next.
pub struct Player {
    /// Runs the level's own search.
    pub own: Analyser,
    /// Runs second opinions, which must not lend their strength to a weaker level's next move.
    aside: Analyser,
    /// The level that last moved.
    profile: Option<Profile>,
}

impl Player {
    /// It shares the threads and the networks, but has a cache of its own within `bytes`.
    pub fn new(resources: &Resources, bytes: usize) -> Result<Self, StartError> {
        let part = bytes / 14;
        let resources = resources.with_own_cache(part)?;
        let aside = Analyser::sharing(resources.clone(), part)?;
        Ok(Self { own: Analyser::sharing(resources, 12 * part)?, aside, profile: None })
    }

    /// Makes the next move independent of all earlier ones.
    pub fn forget(&mut self) {
        self.own.forget();
        self.aside.forget();
    }

    /// Whether two passes in this position would end a game, rather than interrupt one.
    pub fn sees_the_end(&self, profile: Profile, purpose: Purpose) -> bool {
        Glance::take(self.own.resources(), profile, purpose, 0).phase == Phase::Ending
    }
}

/// What a move depends on, beside the game and the clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms {
    pub profile: Profile,
    pub model: ModelOptions,
    pub selection: Selection,
    pub allowance: Allowance,
    pub seed: u64,
    pub threads: usize,
    pub from_the_book: Option<Point>,
    pub anti_mirror: bool,
    /// Whether a pass would end the game.
    pub opponent_passed: bool,
    /// Whether the game has ended once, and goes on to settle which stones are dead.
    pub disputed: bool,
    /// Whether the opposing dead stones have to come off the board before a pass.
    pub must_capture: bool,
    /// Whether the observer's reports carry ownership.
    pub ownership: bool,
}

/// One move in the making. What costs time is worked out when a rule first asks for it.
pub struct Turn<'a> {
    game: &'a Game,
    position: &'a Position,
    terms: Terms,
    /// The level's evaluator on this board.
    method: Method,
    pub focus: &'a Focus,
    budget: Budget,
    glance: Glance,
    player: &'a mut Player,
    judge: &'a mut Judge,
    observer: &'a mut dyn Observer,
    /// The level's choice, and the search behind it.
    searched: Option<(Choice, Report)>,
    remaining: Option<Remaining>,
}

impl<'a> Turn<'a> {
    pub fn new(
        game: &'a Game,
        position: &'a Position,
        terms: Terms,
        clock: Option<Pace>,
        player: &'a mut Player,
        judge: &'a mut Judge,
        observer: &'a mut dyn Observer,
    ) -> Self {
        if player.profile.replace(terms.profile).is_some_and(|last| last != terms.profile) {
            player.forget();
        }
        let resources = player.own.resources();
        let method = resources.networks.available(terms.profile.method, position.board.size());
        let budget = if method == Method::Model { Budget::all_inclusive } else { Budget::new };
        let budget = budget(terms.allowance, clock);
        let purpose =
            Purpose { method, root: position, model: terms.model, threads: terms.threads, ownership: true };
        let glance = Glance::take(resources, terms.profile, purpose, terms.seed);
        Self {
            game,
            position,
            terms,
            method,
            focus: const { &Focus::GAME },
            budget,
            glance,
            player,
            judge,
            observer,
            searched: None,
            remaining: None,
        }
    }

    pub fn decide(&mut self) -> Decision {
        let (mv, reason) = RULES.iter().find_map(|rule| rule(self)).unwrap_or_else(|| ending::tidy_up(self));
        // Only the search knows of bans.
        let is_permitted = self.focus.bans.permit(self.position.to_move, mv, 0);
        let (mv, reason) =
            if is_permitted { (mv, reason) } else { (self.searched().1.best().mv, Reason::Best) };
        Decision { mv, reason, report: self.searched.as_ref().map(|(_, report)| report.clone()) }
    }

    fn networks(&self) -> &Networks {
        &self.player.own.resources().networks
    }

    /// Whether the level makes mistakes on purpose now. It makes none in a dispute about dead stones, which a
    /// blunder should not settle.
    fn errs(&self) -> bool {
        self.terms.profile.weakness.is_some() && !self.terms.disputed
    }

    /// Where a stone looks pointless. After an early rout that would be everywhere, but a weak level plays on,
    /// which gives a beginner a way back into the game.
    fn idle(&self) -> PointSet {
        if self.errs() && self.glance.is_early_rout { PointSet::default() } else { self.glance.idle }
    }

    /// The query for the level's own search.
    fn query(&self) -> Query<'a> {
        let Terms { profile, allowance, seed, .. } = self.terms;
        let mut query =
            Query::new(self.position, self.method, self.budget.for_the_level(self.glance.may_end), seed);
        (query.focus, query.model, query.threads) = (self.focus, self.terms.model, self.terms.threads);
        if profile.is_rated() {
            // Threads that share few simulations spread them differently, which would show in the rating.
            query.threads =
                query.threads.min(allowance.simulations().map_or(usize::MAX, |all| 1 + all as usize / 1000));
        }
        query
    }

    /// A short search that checks the level's choice, and makes no mistakes on purpose.
    fn second_opinion(&self) -> Query<'a> {
        let method = self.networks().checking(self.terms.profile.method, self.position.board.size());
        let limits = self.budget.for_a_check(if method == Method::Playouts { 2000 } else { 300 });
        Query { method, limits, ..self.query() }
    }

    /// Whether the level's own search is weaker than a second opinion.
    fn needs_second_opinion(&self) -> bool {
        let (own, second) = (self.query(), self.second_opinion());
        own.method != second.method
            || own.limits.simulations.is_some_and(|own| Some(own) < second.limits.simulations)
    }

    /// What the level would play by itself, mistakes included, and what its search has found.
    fn searched(&mut self) -> &(Choice, Report) {
        let searched = self.searched.take().unwrap_or_else(|| {
            let settles =
                self.terms.disputed && self.glance.phase.looks_settled() && self.needs_second_opinion();
            let query = if settles { self.second_opinion() } else { self.query() };
            let analyser = if settles { &mut self.player.aside } else { &mut self.player.own };
            let report = analyser.search(Query { ownership: self.terms.ownership, ..query }, self.observer);
            let best = report.best().mv;
            let mistake = self.mistake(&query, &report).map(|mv| (mv, Reason::Mistake));
            let drawn = || self.draw(&report).filter(|&mv| mv != best).map(|mv| (mv, Reason::Drawn));
            (mistake.or_else(drawn).unwrap_or((best, Reason::Best)), report)
        });
        self.searched.insert(searched)
    }

    /// What the level's weakness makes it play in place of the search's choice. The human model brings its own.
    fn mistake(&self, query: &Query, report: &Report) -> Option<Move> {
        let (resources, idle) = (self.player.own.resources(), &self.idle());
        match self.terms.profile.weakness.filter(|_| self.errs() && !self.terms.selection.imitates(report))? {
            Weakness::Haste(haste) => mistakes::choose(resources, query, report.best().mv, haste, idle),
            Weakness::Sight(sight) => oversights::choose(resources, query, report, sight, idle),
        }
    }

    /// The move that chance picks, if the settings ask for that. A dispute is not left to chance.
    fn draw(&self, report: &Report) -> Option<Move> {
        let (size, random) = (self.position.board.size(), &mut Random::new(!self.terms.seed, 0));
        self.terms
            .selection
            .draw(report, size, self.game.moves().len(), random)
            .filter(|_| !self.terms.disputed)
    }

    fn choice(&mut self) -> Choice {
        self.searched().0
    }

    /// What the judge says is left to play.
    fn remaining(&mut self) -> &Remaining {
        self.remaining.get_or_insert_with(|| {
            let is_in_time = self.budget.for_the_judge();
            let judgement = self.judge.judge(&self.position.board, || is_in_time() && self.observer.go_on());
            Remaining::new(self.game, self.position, &judgement, self.glance.phase, self.terms.must_capture)
        })
    }
}
