//! A player with a game, a level and a clock. It returns values, which each front end puts into
//! its own words.

mod choose;
mod clock;
mod ending;
mod judge;
mod ladder;
mod method;
mod mistakes;
mod profile;
mod resign;
mod thinker;

use std::sync::Arc;
use std::time::Duration;

pub use choose::{Decision, Manner};
pub use clock::TimeControl;
pub use judge::{Judge, Judgement, Status};
pub use method::{Method, Networks};
pub use profile::Profile;
pub use thinker::{Plan, StartError, Thinker};

use self::clock::Clock;
use self::resign::Prospects;
use crate::rules::{
    ByColor, Color, Compensation, Count, Game, Illegal, Komi, Move, PointSet, Position, Rules, Score, Size,
    Suicide, mix,
};

pub const HINTS_PER_GAME: u8 = 3;

#[derive(Clone, Debug)]
pub struct Settings {
    pub profile: Profile,
    pub threads: usize,
    pub memory_mb: usize,
    /// Without one, every game draws its own.
    pub seed: Option<u64>,
    /// Either of these replaces the level's budget.
    pub playouts: Option<u64>,
    pub time_per_move: Option<Duration>,
    pub resign: bool,
    pub ponder: bool,
    pub capture_all_dead: bool,
    pub handicap_compensation: bool,
    /// Whether `play` takes any move on an empty point, whatever the rules.
    pub host_referees: bool,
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
    /// The threads and the memory are fixed at the start; the rest may change at any time.
    pub settings: Settings,
    pub hints_used: u8,
    game: Game,
    game_seed: u64,
    resumed_at: Vec<usize>,
    clocks: ByColor<Clock>,
    prospects: Prospects,
    thinker: Thinker,
    /// The side whose turn the engine may think on, after it has moved for the other.
    ponder_for: Option<Color>,
    /// The last answer of `suggest`, under a hash of all that it depends on.
    suggestion: Option<(u64, Decision)>,
}

impl Engine {
    pub fn new(settings: Settings, networks: Arc<Networks>) -> Result<Self, StartError> {
        Ok(Self {
            thinker: Thinker::new(networks, settings.threads, settings.memory_mb)?,
            game_seed: settings.seed.unwrap_or_else(rand::random),
            settings,
            hints_used: 0,
            game: Game::new(Size::NINE, Komi::STANDARD),
            resumed_at: Vec::new(),
            clocks: ByColor::default(),
            prospects: Prospects::default(),
            ponder_for: None,
            suggestion: None,
        })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn seed(&self) -> u64 {
        self.game_seed
    }

    /// Starts afresh from `game`, with full clocks and all hints.
    pub fn new_game(&mut self, game: Game) {
        self.hints_used = 0;
        self.clocks.0.iter_mut().for_each(Clock::refill);
        self.game_seed = self.settings.seed.unwrap_or_else(rand::random);
        self.thinker.forget();
        self.set_rules(game.rules);
        self.set_up(game);
    }

    /// Replaces the position, and leaves the rules, the clocks and the hints as they are.
    pub fn set_up(&mut self, game: Game) {
        let rules = self.game.rules;
        self.game = game;
        self.game.rules = rules;
        self.resumed_at.clear();
        self.prospects = Prospects::default();
        self.ponder_for = None;
    }

    pub fn set_komi(&mut self, komi: Komi) {
        self.game.komi = komi;
    }

    pub fn set_rules(&mut self, rules: Rules) {
        self.game.rules = rules;
        if !self.settings.handicap_compensation {
            self.game.rules.compensation = Compensation::None;
        }
    }

    pub fn set_to_move(&mut self, color: Color) {
        self.game.set_to_move(color);
    }

    pub fn set_time_control(&mut self, control: TimeControl) {
        self.clocks = ByColor::from_fn(|_| Clock::new(control));
    }

    /// `count` is 0 in main time, and the stones or periods left in overtime.
    pub fn set_time_left(&mut self, color: Color, time: Duration, count: u32) {
        self.clocks[color].correct(time, count);
    }

    fn rules_for_others(&self) -> Rules {
        if self.settings.host_referees {
            Rules { suicide: Suicide::Always, ..Rules::LENIENT }
        } else {
            self.game.rules
        }
    }

    fn search_seed(&self, position: &Position) -> u64 {
        mix(self.game_seed) ^ position.key()
    }

    pub fn check(&self, color: Color, mv: Move) -> Result<(), Illegal> {
        self.game.check_under(self.rules_for_others(), color, mv)
    }

    pub fn play(&mut self, color: Color, mv: Move) -> Result<(), Illegal> {
        self.play_all(&[(color, mv)])
    }

    /// Plays all the moves or none.
    pub fn play_all(&mut self, moves: &[(Color, Move)]) -> Result<(), Illegal> {
        let to_move = self.game.to_move();
        for (played, &(color, mv)) in moves.iter().enumerate() {
            if let Err(reason) = self.game.play_under(self.rules_for_others(), color, mv) {
                (0..played).for_each(|_| _ = self.game.undo());
                self.game.set_to_move(to_move);
                return Err(reason);
            }
        }
        self.ponder_for = None;
        Ok(())
    }

    pub fn undo(&mut self) -> Option<(Color, Move)> {
        let undone = self.game.undo()?;
        let moves = self.game.moves().len();
        self.resumed_at.retain(|&at| at <= moves);
        self.prospects.forget_from(moves);
        self.ponder_for = None;
        Some(undone)
    }

    /// The passes in a row that count towards the end: those before a dispute do not.
    pub fn passes(&self) -> usize {
        self.game.passes().min(self.game.moves().len() - self.resumed_at.last().unwrap_or(&0))
    }

    /// Whether play went on after the end, so that dead stones have to be taken off the board.
    fn is_disputed(&self) -> bool {
        let mut passes = 0;
        let stone_after_the_end = self.game.moves().any(|(_, mv)| {
            let over = passes >= 2;
            passes = if mv == Move::Pass { passes + 1 } else { 0 };
            over && mv != Move::Pass
        });
        stone_after_the_end || !self.resumed_at.is_empty()
    }

    /// Life and death on the board as it stands, whatever the level, komi or side to move.
    pub fn judge(&mut self) -> Judgement {
        self.thinker.judge(self.game.board(), None)
    }

    pub fn count(&mut self) -> Count {
        let dead = self.judge().dead;
        self.game.count(&dead)
    }

    /// Compares a marking of whole chains with the engine's own, and resumes the game if they differ.
    pub fn agree(&mut self, dead: &PointSet) -> Result<Agreement, NotOver> {
        if self.passes() < 2 {
            return Err(NotOver);
        }
        if self.judge().dead == *dead {
            return Ok(Agreement::Agreed(self.game.count(dead).score()));
        }
        self.resume();
        Ok(Agreement::Resume)
    }

    /// The number of moves at which each dispute resumed the game.
    pub fn resumed_at(&self) -> &[usize] {
        &self.resumed_at
    }

    /// Lets the game go on after two passes.
    pub fn resume(&mut self) {
        self.resumed_at.push(self.game.moves().len());
    }
}
