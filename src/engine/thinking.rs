//! The ways in which the engine thinks: for a move, for a hint, for analysis, and on the opponent's time.

use std::time::{Duration, Instant};

use super::clock::LONGEST_MOVE;
use super::policy::{Decision, Reason, Selection, Terms, Turn};
use super::profile::Allowance;
use super::{Engine, HINTS_PER_GAME, Profile, Purpose, Query, handicap};
use crate::eval::{Look, Method, ModelOptions, Random};
use crate::rules::{Color, Counting, Move, Position, Rules, Symmetry, mix};
use crate::search::{Focus, Limits, Observer, Pace, Report};

/// Pondering stops by itself after this long, in case the opponent has gone away.
const LONGEST_PONDER: Duration = Duration::from_secs(120);

/// How a move is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Manner<'a> {
    /// Capture the opposing dead stones before passing, and never resign.
    pub clean_up: bool,
    /// Whether the observer's reports carry ownership.
    pub ownership: bool,
    pub focus: &'a Focus,
}

impl Default for Manner<'_> {
    fn default() -> Self {
        Self { clean_up: false, ownership: false, focus: const { &Focus::GAME } }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no hints left: there are three a game")]
pub struct NoHintsLeft;

/// All that a suggestion depends on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Question {
    position: u64,
    history: u64,
    recent: [Option<Move>; 3],
    rules: Rules,
    terms: Terms,
}

impl Engine {
    /// Chooses a move for `color` and plays it, unless it resigns.
    pub fn generate(&mut self, color: Color, manner: Manner, observer: &mut dyn Observer) -> Decision {
        let decision = self.propose(color, manner, observer);
        if !decision.resigns() {
            self.timed.game.play(color, decision.mv).expect("the search knows only legal moves");
        }
        self.end_turn(Some(color).filter(|_| !decision.resigns()));
        decision
    }

    /// Chooses a move as [`Self::generate`] does, and leaves it to the caller to play that one or another. The time
    /// goes on the clock once `color` has moved, because a clock gives time back for each move that it is told of.
    pub fn propose(&mut self, color: Color, manner: Manner, observer: &mut dyn Observer) -> Decision {
        let (started, position) = (Instant::now(), self.game().position(color));
        let focus = &without_earlier_answers(manner.focus, &position);
        let (manner, clock) = (Manner { focus, ..manner }, self.pace(color, started));
        let terms = self.terms(&position, self.settings.profile, manner);
        let game = &self.timed.game;
        let mut turn = Turn::new(game, &position, terms, clock, &mut self.player, &mut self.judge, observer);
        turn.focus = manner.focus;
        let mut decision = turn.decide();
        let may_resign = terms.profile.resigns && !manner.clean_up && manner.focus.bans.is_empty();
        if may_resign && self.prospects.note(game, color, turn.is_hopeless()) && decision.mv != Move::Pass {
            log::info!("{} is lost after move {}", color.name(), game.moves().len());
            if self.settings.resign {
                decision.reason = Reason::Hopeless;
            }
        }
        let earlier =
            self.proposal.filter(|&(side, _)| side == color).map_or(Duration::ZERO, |(_, time)| time);
        (self.proposal, self.ponder_for) = (Some((color, earlier + started.elapsed())), None);
        let seconds = started.elapsed().as_secs_f32();
        log::info!("{} in {seconds:.2} s: {}", color.name(), decision.explain(position.board.size()));
        decision
    }

    /// Follows each change of the position, with the side that has just moved, if one has. If the engine has been
    /// thinking for that side, its clock is charged, and it may ponder.
    pub(super) fn end_turn(&mut self, mover: Option<Color>) {
        let own = self.proposal.take().filter(|&(color, _)| Some(color) == mover);
        own.inspect(|&(color, time)| self.timed.clocks[color].spend(time));
        self.ponder_for = own.map(|(color, _)| !color).filter(|_| self.passes() < 2);
    }

    /// The time that the clock gives to a move. Only a budget that the user has set may take longer than
    /// [`LONGEST_MOVE`].
    pub(super) fn pace(&self, color: Color, from: Instant) -> Option<Pace> {
        let pace = self.timed.clocks[color].pace(from, self.game().board().empties().len())?;
        Some(if self.flagged().is_some() { pace } else { pace.capped(LONGEST_MOVE) })
    }

    /// The move that the level would make. It is not played, and no clock runs. Asked again, it gives the same answer.
    pub fn suggest(&mut self, color: Color, observer: &mut dyn Observer) -> Move {
        let position = self.game().position(color);
        let seed = search_seed(self.settings.seed.unwrap_or(0), &position);
        let terms = self.seeded_terms(&position, self.settings.profile, Manner::default(), seed);
        let (history, recent, rules) = (position.history_key(), position.recent, self.game().rules);
        let question = Question { position: position.key(), history, recent, rules, terms };
        let known = self.suggestion.filter(|&(asked, _)| asked == question);
        let mv = known.map_or_else(|| self.advise(&position, terms, observer), |(_, mv)| mv);
        self.suggestion = Some((question, mv));
        mv
    }

    /// The move that `hard` would choose.
    pub fn hint(&mut self, color: Color, observer: &mut dyn Observer) -> Result<Move, NoHintsLeft> {
        if self.hints_used >= HINTS_PER_GAME {
            return Err(NoHintsLeft);
        }
        self.hints_used += 1;
        let position = self.game().position(color);
        let terms = Terms {
            model: self.model_for(Profile::HARD),
            selection: Selection::default(),
            ..self.terms(&position, Profile::HARD, Manner::default())
        };
        Ok(self.advise(&position, terms, observer))
    }

    fn advise(&mut self, position: &Position, terms: Terms, observer: &mut dyn Observer) -> Move {
        self.adviser.forget();
        Turn::new(&self.timed.game, position, terms, None, &mut self.adviser, &mut self.judge, observer)
            .decide()
            .mv
    }

    /// Searches at full strength, whatever the level, until `time` or the observer ends it.
    pub fn analyze(
        &mut self,
        color: Color,
        time: Option<Duration>,
        manner: Manner,
        observer: &mut dyn Observer,
    ) -> Report {
        let position = self.game().position(color);
        let limits = Limits { simulations: None, pace: time.map(|time| Pace::exactly(Instant::now(), time)) };
        let query = Query {
            ownership: manner.ownership,
            focus: manner.focus,
            ..self.query(&position, Profile::HARD, limits)
        };
        self.analyser.search(query, observer)
    }

    /// What the strongest network says without a search. `optimism` replaces that of the settings.
    pub fn look(&self, color: Color, symmetry: Symmetry, optimism: Option<f32>) -> Look {
        let (position, usual) = (self.game().position(color), self.settings.model);
        let model = ModelOptions { root_optimism: optimism.unwrap_or(usual.root_optimism), ..usual };
        self.resources().look(Purpose { model, ..self.purpose(&position) }, symmetry)
    }

    /// What the human model says. `None` without that model or without a profile.
    pub fn human_look(&self, color: Color, symmetry: Symmetry) -> Option<Look> {
        self.resources().human_look(self.purpose(&self.game().position(color)), symmetry)
    }

    fn purpose<'a>(&self, position: &'a Position) -> Purpose<'a> {
        self.query(position, Profile::HARD, Limits::default()).purpose()
    }

    /// Thinks on the opponent's time until the observer ends it, if pondering is on and it is such
    /// a time. Levels with a fixed number of simulations do not ponder: it would change their strength.
    pub fn ponder(&mut self, observer: &mut dyn Observer) {
        let profile = self.settings.profile;
        let timed = self.flagged().unwrap_or(profile.allowance).simulations().is_none();
        let Some(color) = self.ponder_for.filter(|_| self.settings.ponder && timed) else { return };
        let position = self.game().position(color);
        let limits = Limits { simulations: None, pace: Some(Pace::exactly(Instant::now(), LONGEST_PONDER)) };
        // The engine's next search keeps this tree only if any advantage stays with the engine.
        let query = Query {
            model: self.model_in_play(profile, &position, !color).favoring(!color),
            ..self.query(&position, profile, limits)
        };
        let report = self.player.own.search(query, observer);
        log::debug!("pondered for {} simulations", report.simulations);
    }

    pub fn stop_pondering(&mut self) {
        self.ponder_for = None;
    }

    pub(super) fn query<'a>(&self, position: &'a Position, profile: Profile, limits: Limits) -> Query<'a> {
        let method = self.resources().networks.available(profile.method, position.board.size());
        Query {
            model: self.model_for(profile),
            threads: self.settings.threads,
            ..Query::new(position, method, limits, search_seed(self.game_seed, position))
        }
    }

    /// The weaker levels run no model, except that a rank asks the human model how people of that rank play.
    fn model_for(&self, profile: Profile) -> ModelOptions {
        if profile.method == Method::Model {
            return self.settings.model;
        }
        let human_profile = profile.rank.and_then(|rank| format!("rank_{rank}").parse().ok());
        ModelOptions { human_profile, ..ModelOptions::default() }
    }

    /// The options with which a level plays for `color`.
    fn model_in_play(&self, profile: Profile, position: &Position, color: Color) -> ModelOptions {
        let (usual, networks) = (self.model_for(profile), &self.resources().networks);
        if !profile.is_strongest() || color != Color::White {
            return usual;
        }
        handicap::options(usual, networks, self.game(), position, self.settings.advantage_per_point)
    }

    /// The allowance that the user has set in place of the level's, if any.
    fn flagged(&self) -> Option<Allowance> {
        let (simulations, time) = (self.settings.playouts, self.settings.time_per_move);
        (simulations.is_some() || time.is_some()).then_some(Allowance::Fixed { simulations, time })
    }

    fn terms(&self, position: &Position, profile: Profile, manner: Manner) -> Terms {
        self.seeded_terms(position, profile, manner, search_seed(self.game_seed, position))
    }

    fn seeded_terms(&self, position: &Position, profile: Profile, manner: Manner, seed: u64) -> Terms {
        let profile = profile.on(position.board.size());
        let book =
            self.settings.book.as_ref().filter(|_| profile == Profile::HARD && manner.focus.bans.is_empty());
        let rules = self.game().rules;
        let resumed = self.timed.last_resumption();
        let disputed = resumed.is_some_and(|game| {
            self.player.sees_the_end(profile, self.purpose(&game.position(game.to_move())))
        });
        Terms {
            profile,
            model: self.model_in_play(profile, position, position.to_move),
            selection: if profile.rank.is_some() { Selection::of_a_rank() } else { self.settings.selection },
            allowance: self.flagged().unwrap_or(profile.allowance),
            seed,
            from_the_book: book.and_then(|book| book.choose(position, &mut Random::new(seed, 0))),
            threads: self.settings.threads,
            anti_mirror: self.settings.anti_mirror,
            opponent_passed: position.follows_pass() && self.passes() > 0,
            disputed: disputed || manner.clean_up,
            // Under territory rules, each stone spent on proving a point would cost one. The button is taken
            // first, as that pass cannot end the game.
            must_capture: manner.clean_up
                || !position.has_button()
                    && (self.settings.capture_all_dead
                        || (rules.must_capture || disputed) && rules.counting == Counting::Area),
            ownership: manner.ownership,
        }
    }
}

/// A cycle with a pass in it gains nothing, but no host ends the game for it. So the engine goes round it only once.
fn without_earlier_answers(focus: &Focus, position: &Position) -> Focus {
    let mut focus = focus.clone();
    focus.bans.avoid(position.to_move, position.earlier_answers().filter(|&mv| mv != Move::Pass), 1);
    focus
}

fn search_seed(game_seed: u64, position: &Position) -> u64 {
    mix(game_seed) ^ position.key()
}
