//! The engine: an opponent with a game, a level and a clock. It returns values, which each front end puts
//! into its own words.
//!
//! `Engine` connects four parts that know nothing of it: a `TimedGame`, `Analyser`s that search, a `Judge` of
//! finished boards, and the `policy` that chooses a move with their help.

mod analyser;
mod benchmark;
pub mod book;
mod clock;
mod handicap;
mod judge;
#[cfg(test)]
mod model_tests;
mod networks;
mod policy;
mod profile;
mod rank;
mod ratings;
mod resources;
#[cfg(test)]
pub mod tests;
mod thinking;
mod timed_game;

use std::sync::Arc;
use std::time::Duration;

pub use analyser::{Analyser, Query};
pub use handicap::USUAL_ADVANTAGE_PER_POINT;
pub use judge::{Judge, Judgement, Status};
pub use networks::Networks;
pub use policy::{Decision, Selection};
pub use profile::Profile;
pub use rank::Rank;
pub use resources::{Purpose, Resources, StartError};
pub use thinking::Manner;

use self::clock::TimeManager;
use self::policy::{Player, Prospects};
use self::thinking::Question;
use self::timed_game::TimedGame;
pub use crate::eval::{Method, ModelOptions};
use crate::rules::{
    ByColor, Color, Compensation, Count, Game, Illegal, Komi, Move, PointSet, Rules, Score, Size, Suicide,
    TimeControl,
};

pub const HINTS_PER_GAME: u8 = 3;

#[derive(Clone, Debug)]
pub struct Settings {
    pub profile: Profile,
    pub threads: usize,
    pub memory_mb: usize,
    /// Without a seed, every game draws its own.
    pub seed: Option<u64>,
    /// Either of these replaces the level's allowance.
    pub playouts: Option<u64>,
    pub time_per_move: Option<Duration>,
    pub resign: bool,
    /// Only `hard` plays from the book.
    pub book: Option<Arc<book::Book>>,
    pub ponder: bool,
    /// Whether `hard` sets out to break mirror Go.
    pub anti_mirror: bool,
    pub capture_all_dead: bool,
    pub handicap_compensation: bool,
    /// Whether `play` takes any move on an empty point, whatever the rules.
    pub host_referees: bool,
    /// What KataGo's networks are told.
    pub model: ModelOptions,
    /// The advantage that `hard` assumes, as White in a handicap game, for each point that it is behind.
    pub advantage_per_point: f32,
    /// How `hard` draws its move, if it has a model or the human model.
    pub selection: Selection,
}

impl Settings {
    /// The settings that apply when no flag or configuration says otherwise.
    pub fn new(profile: Profile, threads: usize, memory_mb: usize) -> Self {
        Self {
            profile,
            threads,
            memory_mb,
            seed: None,
            playouts: None,
            time_per_move: None,
            resign: true,
            book: None,
            ponder: false,
            anti_mirror: true,
            capture_all_dead: false,
            handicap_compensation: true,
            host_referees: false,
            model: ModelOptions::default(),
            advantage_per_point: USUAL_ADVANTAGE_PER_POINT,
            selection: Selection::default(),
        }
    }
}

/// What came of comparing a player's marking of the dead stones with the engine's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agreement {
    Agreed(Score),
    Resume,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game has not ended with two passes")]
pub struct NotOver;

pub struct Engine {
    /// They may change at any time, except that the memory and the most threads are fixed at the start.
    pub settings: Settings,
    pub hints_used: u8,
    timed: TimedGame,
    game_seed: u64,
    judge: Judge,
    /// Searches the game's moves, and ponders. Nothing else touches its trees and its cache.
    player: Player,
    /// Searches hints and suggestions, each from scratch.
    adviser: Player,
    /// Searches for the analysis commands.
    analyser: Analyser,
    prospects: Prospects,
    /// The side whose turn the engine may think on, after it has moved for the other.
    ponder_for: Option<Color>,
    /// The side for which the engine has chosen a move that is not played yet, and the time that took.
    proposal: Option<(Color, Duration)>,
    /// The last answer of `suggest`.
    suggestion: Option<(Question, Move)>,
}

impl Engine {
    pub fn new(settings: Settings, networks: Arc<Networks>) -> Result<Self, StartError> {
        // The memory is shared out in 32nds. The two that are left cover the list of live nodes that compacting a tree needs.
        let share = |parts: usize| settings.memory_mb.saturating_mul(parts << 15);
        let resources = Resources::new(networks, settings.threads, share(1))?;
        Ok(Self {
            judge: Judge::new(resources.networks.clone(), resources.pool.clone()),
            player: Player::new(&resources, share(14))?,
            adviser: Player::new(&resources, share(3))?,
            analyser: Analyser::sharing(resources, share(12))?,
            game_seed: settings.seed.unwrap_or_else(rand::random),
            settings,
            hints_used: 0,
            timed: TimedGame::new(Game::new(Size::NINE, Komi::STANDARD)),
            prospects: Prospects::default(),
            ponder_for: None,
            proposal: None,
            suggestion: None,
        })
    }

    pub fn game(&self) -> &Game {
        &self.timed.game
    }

    /// Lets other analysers share the engine's networks and threads.
    pub fn resources(&self) -> &Resources {
        self.analyser.resources()
    }

    pub fn seed(&self) -> u64 {
        self.game_seed
    }

    /// Starts afresh from `game`, with full clocks and all hints.
    pub fn new_game(&mut self, game: Game) {
        self.hints_used = 0;
        self.timed.clocks.0.iter_mut().for_each(TimeManager::refill);
        self.game_seed = self.settings.seed.unwrap_or_else(rand::random);
        self.forget();
        self.set_rules(game.rules);
        self.set_up(game);
    }

    /// Drops all that searches have found.
    pub fn forget(&mut self) {
        self.player.forget();
        self.analyser.forget();
    }

    /// Replaces the position, and leaves the rules, the clocks and the hints as they are.
    pub fn set_up(&mut self, game: Game) {
        self.timed.set_up(game);
        self.end_turn(None);
    }

    pub fn set_komi(&mut self, komi: Komi) {
        self.timed.game.komi = komi;
    }

    pub fn set_rules(&mut self, mut rules: Rules) {
        if !self.settings.handicap_compensation {
            rules.compensation = Compensation::None;
        }
        self.timed.game.rules = rules;
    }

    pub fn set_to_move(&mut self, color: Color) {
        self.timed.game.set_to_move(color);
    }

    /// `None` means that there is no time limit.
    pub fn set_time_control(&mut self, control: Option<TimeControl>) {
        self.timed.clocks = ByColor::from_fn(|_| TimeManager::new(control));
    }

    /// `count` is 0 in main time, and the stones or periods left in overtime.
    pub fn set_time_left(&mut self, color: Color, time: Duration, count: u32) {
        self.timed.clocks[color].correct(time, count);
        // The host's figure already lacks the time of a move that has only been proposed.
        self.proposal =
            self.proposal.map(|(side, spent)| (side, if side == color { Duration::ZERO } else { spent }));
    }

    fn rules_for_others(&self) -> Rules {
        let anything = Rules { suicide: Suicide::Always, ..Rules::LENIENT };
        if self.settings.host_referees { anything } else { self.game().rules }
    }

    pub fn check(&self, color: Color, mv: Move) -> Result<(), Illegal> {
        self.game().check_under(self.rules_for_others(), color, mv)
    }

    pub fn play(&mut self, color: Color, mv: Move) -> Result<(), Illegal> {
        self.play_all(&[(color, mv)])
    }

    /// Plays all the moves or none.
    pub fn play_all(&mut self, moves: &[(Color, Move)]) -> Result<(), Illegal> {
        let mover = if let [(color, _)] = moves { Some(*color) } else { None };
        self.timed.play_all(self.rules_for_others(), moves).inspect(|()| self.end_turn(mover))
    }

    pub fn undo(&mut self) -> Option<(Color, Move)> {
        self.timed.undo().inspect(|_| self.end_turn(None))
    }

    /// The latest passes in a row. Those before a dispute do not count.
    pub fn passes(&self) -> usize {
        self.timed.passes()
    }

    /// Judges life and death on the board as it stands. The level, komi and side to move play no part.
    pub fn judge(&mut self) -> Judgement {
        self.judge.judge(self.timed.game.board(), || true)
    }

    pub fn count(&mut self) -> Count {
        let dead = self.judge().dead;
        self.game().count(&dead)
    }

    /// Compares a marking of whole chains with the engine's own, and resumes the game if they differ.
    pub fn agree(&mut self, dead: &PointSet) -> Result<Agreement, NotOver> {
        if self.passes() < 2 {
            return Err(NotOver);
        }
        if self.judge().dead == *dead {
            return Ok(Agreement::Agreed(self.game().count(dead).score()));
        }
        self.resume();
        Ok(Agreement::Resume)
    }

    /// The number of moves at which each dispute resumed the game.
    pub fn resumed_at(&self) -> &[usize] {
        self.timed.resumed_at()
    }

    /// Lets the game go on after two passes.
    pub fn resume(&mut self) {
        self.timed.resume();
    }
}
