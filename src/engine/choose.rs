//! Choosing a move, and the other reasons to search: hints, analysis and pondering.

use std::time::{Duration, Instant};

use super::ending::Ending;
use super::profile::Budget;
use super::{Engine, HINTS_PER_GAME, Method, Plan, Profile, mistakes, resign};
use crate::rules::{Color, Move, PointSet, Position, mix};
use crate::search::{Limits, Observer, Pace, Report};

/// Pondering stops by itself after this long, in case the opponent has gone away.
const LONGEST_PONDER: Duration = Duration::from_secs(120);
/// Simulations of the strongest method behind a resignation, at least.
const SECOND_LOOK: u64 = 200;

/// How a move is asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manner {
    /// Capture the opposing dead stones before passing.
    pub clean_up: bool,
    /// Whether the observer's reports carry ownership.
    pub ownership: bool,
}

#[derive(Clone, Debug)]
pub struct Decision {
    /// What to play unless the engine resigns.
    pub mv: Move,
    pub resigns: bool,
    /// The level's own search, if the move needed one.
    pub report: Option<Report>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no hints left: there are three a game")]
pub struct NoHintsLeft;

impl Engine {
    /// Chooses a move for `color` and plays it, unless it resigns.
    pub fn generate(&mut self, color: Color, manner: Manner, observer: &mut dyn Observer) -> Decision {
        let started = Instant::now();
        let (profile, position) = (self.settings.profile, self.game.position(color));
        let clock = self.clocks[color].pace(started, position.board.empties().len());
        let mut decision = self.decide(&position, profile, clock, manner, observer);
        if profile.resigns && self.gives_up(&position, &decision, clock) {
            log::info!("{} is lost after move {}", color.name(), self.game.moves().len());
            decision.resigns = self.settings.resign;
        }
        if !decision.resigns {
            self.game.play(color, decision.mv).expect("the search knows only legal moves");
            self.ponder_for = Some(!color).filter(|_| self.passes() < 2);
        }
        self.clocks[color].spend(started.elapsed());
        log::info!(
            "{} in {:.2} s: {}",
            color.name(),
            started.elapsed().as_secs_f32(),
            self.explain(&decision)
        );
        decision
    }

    /// One line on a decision, for logs and comments in game records.
    pub fn explain(&self, decision: &Decision) -> String {
        let size = self.game.size();
        let choice = if decision.resigns { "resign".into() } else { size.name(decision.mv) };
        let Some(report) = &decision.report else { return format!("{choice}, as the count is won") };
        let (best, mover) = (report.best(), report.mover);
        let (win, lead) = (100.0 * best.value.win_of(mover), best.value.lead_of(mover));
        let line = size.names(best.line.iter().copied());
        format!(
            "{choice} after {} simulations, win rate {win:.0}%, lead {lead:+.1}, line {line}",
            report.simulations
        )
    }

    /// The level's move, unplayed and off the clock. Asked again, it gives the same answer.
    pub fn suggest(&mut self, color: Color, observer: &mut dyn Observer) -> Move {
        let position = self.game.position(color);
        let circumstances =
            format!("{:?} {:?} {} {}", self.settings, position.recent, self.passes(), self.is_disputed());
        let key = circumstances
            .bytes()
            .fold(position.key() ^ position.history.fingerprint(), |key, byte| mix(key ^ u64::from(byte)));
        let decision = match self.suggestion.take() {
            Some((known, decision)) if known == key => decision,
            _ => {
                let game_seed = std::mem::replace(&mut self.game_seed, self.settings.seed.unwrap_or(0));
                let decision = self.decide_afresh(&position, self.settings.profile, observer);
                self.game_seed = game_seed;
                decision
            }
        };
        self.suggestion.insert((key, decision)).1.mv
    }

    /// The move that `hard` would choose.
    pub fn hint(&mut self, color: Color, observer: &mut dyn Observer) -> Result<Move, NoHintsLeft> {
        if self.hints_used >= HINTS_PER_GAME {
            return Err(NoHintsLeft);
        }
        self.hints_used += 1;
        Ok(self.decide_afresh(&self.game.position(color), Profile::HARD, observer).mv)
    }

    /// Searches at full strength, whatever the level, until `time` or the observer ends it.
    pub fn analyze(
        &mut self,
        color: Color,
        time: Option<Duration>,
        ownership: bool,
        observer: &mut dyn Observer,
    ) -> Report {
        let position = self.game.position(color);
        let limits = Limits { simulations: None, pace: time.map(|time| Pace::exactly(Instant::now(), time)) };
        let plan = Plan::new(
            &position,
            Method::of(Profile::HARD, position.board.size()),
            limits,
            self.search_seed(&position),
        );
        self.thinker.search(Plan { ownership, ..plan }, observer)
    }

    /// Searches any position at full strength: for `time`, unless a flag has set the budget.
    pub fn appraise(&mut self, position: &Position, time: Duration, observer: &mut dyn Observer) -> Report {
        let limits = self.limits(Profile::HARD, None);
        let flagged = self.settings.playouts.is_some() || self.settings.time_per_move.is_some();
        let pace = if flagged { limits.pace } else { Some(Pace::exactly(Instant::now(), time)) };
        let (method, seed) = (Method::of(Profile::HARD, position.board.size()), self.search_seed(position));
        self.thinker.search(Plan::new(position, method, Limits { pace, ..limits }, seed), observer)
    }

    /// Thinks on the opponent's time until the observer ends it, if pondering is on and it is such
    /// a time. Levels with a fixed number of simulations do not ponder: it would change their strength.
    pub fn ponder(&mut self, observer: &mut dyn Observer) {
        let timed = self.limits(self.settings.profile, None).simulations.is_none();
        let Some(color) = self.ponder_for.filter(|_| self.settings.ponder && timed) else { return };
        let position = self.game.position(color);
        let limits = Limits { simulations: None, pace: Some(Pace::exactly(Instant::now(), LONGEST_PONDER)) };
        let plan = Plan::new(
            &position,
            Method::of(self.settings.profile, position.board.size()),
            limits,
            self.search_seed(&position),
        );
        log::debug!("pondered for {} simulations", self.thinker.search(plan, observer).simulations);
    }

    pub fn stop_pondering(&mut self) {
        self.ponder_for = None;
    }

    fn limits(&self, profile: Profile, clock: Option<Pace>) -> Limits {
        let now = clock.map_or_else(Instant::now, |clock| clock.from);
        let (simulations, time) = match (self.settings.playouts, self.settings.time_per_move, profile.budget)
        {
            (None, None, Budget::Time(time)) => {
                let own_pace = Pace { from: now, least: Duration::ZERO, usual: time, most: time };
                return Limits { simulations: None, pace: clock.or(Some(own_pace)) };
            }
            (None, None, Budget::Simulations(simulations)) => (Some(simulations), None),
            (playouts, time, _) => (playouts, time),
        };
        let time = time.into_iter().chain(clock.map(|clock| clock.usual)).min();
        Limits { simulations, pace: time.map(|time| Pace::exactly(now, time)) }
    }

    /// Neither uses nor leaves a tree, so that it and the game's searches do not affect each other.
    fn decide_afresh(
        &mut self,
        position: &Position,
        profile: Profile,
        observer: &mut dyn Observer,
    ) -> Decision {
        self.thinker.forget();
        let decision = self.decide(position, profile, None, Manner::default(), observer);
        self.thinker.forget();
        decision
    }

    fn decide(
        &mut self,
        position: &Position,
        profile: Profile,
        clock: Option<Pace>,
        manner: Manner,
        observer: &mut dyn Observer,
    ) -> Decision {
        let mut plan = Plan::new(
            position,
            Method::of(profile, position.board.size()),
            self.limits(profile, clock),
            self.search_seed(position),
        );
        if profile.is_rated() {
            // Threads that share few simulations spread them differently, which would show in the rating.
            plan.threads = plan.limits.simulations.map_or(usize::MAX, |all| 1 + all as usize / 1000);
        }
        let opponent_passed = position.follows_pass() && self.passes() > 0;
        let disputed = manner.clean_up || self.is_disputed();
        let clean_up = disputed || self.settings.capture_all_dead || self.game.rules.must_capture;
        let mut ending = Ending::new(&mut self.thinker, plan, clean_up, clock.map(Pace::deadline));
        if opponent_passed && ending.can_accept_the_count() {
            return Decision { mv: Move::Pass, resigns: false, report: None };
        }
        if ending.is_near() {
            // A dispute is about the judgement, not the level, so it is not settled by a blunder.
            plan = Some(ending.second_opinion()).filter(|strong| disputed && strong.aside).unwrap_or(plan);
            // This leaves time to check the move against the judgement.
            plan.limits.pace = plan
                .limits
                .pace
                .map(|pace| clock.map_or(pace, |clock| pace.capped(clock.most.mul_f32(0.75))));
        }
        let report = ending.thinker.search(Plan { ownership: manner.ownership, ..plan }, observer);
        let mut choice = report.best().mv;
        let errs = profile.slack > 0.0 && !disputed;
        // Only a strong player could call an early rout over. A beginner gets a way back into it.
        let idle = if errs && ending.is_early_rout() { PointSet::default() } else { ending.idle_points() };
        if errs {
            choice = mistakes::choose(ending.thinker, &plan, choice, profile.slack, &idle);
        }
        Decision { mv: ending.review(choice, &idle, &report), resigns: false, report: Some(report) }
    }

    fn gives_up(&mut self, position: &Position, decision: &Decision, clock: Option<Pace>) -> bool {
        let color = position.to_move;
        let own_value = decision.report.as_ref().map(|report| report.best().value);
        // Playouts keep hoping in fights that the network can read, so it has the last word.
        let hopeless = own_value.is_some_and(|value| resign::is_behind(value, color)) && {
            let limits = Limits {
                simulations: Some(SECOND_LOOK),
                pace: clock.map(|clock| Pace::exactly(clock.from, clock.most)),
            };
            let plan = Plan::new(
                position,
                Method::strongest(position.board.size()),
                limits,
                self.search_seed(position),
            );
            let thorough = plan.method == Method::of(self.settings.profile, position.board.size())
                && decision.report.as_ref().is_some_and(|report| report.simulations >= SECOND_LOOK);
            let value = match own_value.filter(|_| thorough) {
                Some(value) => value,
                None => self.thinker.search(Plan { aside: true, ..plan }, &mut ()).best().value,
            };
            resign::is_hopeless(value, color, position.board.size())
        };
        self.prospects.note(&self.game, color, hopeless) && decision.mv != Move::Pass
    }
}
