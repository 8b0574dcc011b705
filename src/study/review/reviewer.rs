//! Runs a review. It searches every position briefly, and then searches the likely mistakes again in
//! rounds, with more effort on fewer of them.

use std::collections::BTreeSet;

use cpu_time::ProcessTime;

use super::appraiser::{Appraiser, Look};
use super::causes::{self, Case};
use super::effort::{self, Effort};
use super::episodes::{self, Episode};
use super::findings::{Findings, Mistake, Phase, Turn};
use super::stages::Stages;
use crate::engine::Networks;
use crate::rules::{Color, Compensation, Game, Position};
use crate::search::Observer;
use crate::system::cores;

pub const MAX_MOVES: usize = 1000;
/// The searches are planned for at least this many mistakes, so that asking for fewer only shortens the list.
const LEAST_WANTED: usize = 5;
/// The share of the effort that goes into the first look.
const FIRST_SHARE: f32 = 0.35;
/// A game with fewer positions than this gets no more effort for each, and so finishes sooner.
const SHORT_GAME: usize = 30;

/// A round of deeper searches. Its figures are for five mistakes, and are scaled when more are wanted.
struct Round {
    /// How many of the best-ranked episodes it checks.
    width: usize,
    /// The share of the effort for each position.
    depth: f32,
    /// The largest share of the effort that the round may take.
    share: f32,
}

/// A deeper search can clear a suspect, and others then move up the ranking. So each depth is repeated.
const ROUNDS: [Round; 5] = [
    Round { width: 12, depth: 0.006, share: 0.20 },
    Round { width: 10, depth: 0.006, share: 0.06 },
    Round { width: 5, depth: 0.022, share: 0.22 },
    Round { width: 6, depth: 0.022, share: 0.09 },
    Round { width: 5, depth: 0.022, share: 0.09 },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfit {
    NoMoves,
    TooLong,
}

/// Which mistakes to report.
#[derive(Clone, Copy, Debug)]
pub struct Focus {
    pub mistakes: usize,
    /// `None` for both players.
    pub color: Option<Color>,
}

/// A review in progress. Each step runs a few searches, so that the caller can show how far it is.
pub struct Reviewer {
    stages: Stages,
    focus: Focus,
    /// One for each move, and one for the end of each stage.
    positions: Vec<Position>,
    looks: Vec<Look>,
    /// The share of the effort that each position's look was given.
    depths: Vec<f32>,
    /// How many rounds have begun.
    rounds: usize,
    /// The positions that the current round has yet to search, and the share of the effort for each.
    queue: Vec<usize>,
    depth: f32,
    /// The share of the effort that has been spent, and the seconds of each thread that it took.
    spent: f32,
    seconds: f32,
}

/// The position before each move of a game, and the one after the last.
fn positions(game: &Game) -> Vec<Position> {
    let (mut earlier, mut positions) = (game.clone(), Vec::new());
    // A handicap that was played stone by stone is compensated from the first of them.
    (earlier.komi, earlier.rules.compensation) =
        (game.komi.plus(game.compensation().into()), Compensation::None);
    let mut mover = game.last_move().map(|(color, _)| !color);
    while let Some(color) = mover {
        positions.push(earlier.position(color));
        mover = earlier.undo().map(|(color, _)| color);
    }
    positions.reverse();
    positions
}

impl Reviewer {
    pub fn new(stages: &Stages, focus: Focus) -> Result<Self, Unfit> {
        match stages.moves().count() {
            0 => return Err(Unfit::NoMoves),
            1..=MAX_MOVES => {}
            _ => return Err(Unfit::TooLong),
        }
        let positions: Vec<Position> = stages.iter().flat_map(positions).collect();
        Ok(Self {
            stages: stages.clone(),
            focus,
            looks: Vec::new(),
            depths: vec![0.0; positions.len()],
            rounds: 0,
            queue: (0..positions.len()).collect(),
            depth: FIRST_SHARE / positions.len().max(SHORT_GAME) as f32,
            positions,
            spent: 0.0,
            seconds: 0.0,
        })
    }

    /// The largest share of the effort that can still be spent.
    fn ahead(&self) -> f32 {
        self.queue.len() as f32 * self.depth
            + ROUNDS[self.rounds..].iter().map(|round| round.share).sum::<f32>()
    }

    pub fn percent_done(&self) -> usize {
        if self.is_done() { 100 } else { (99.0 * self.spent / (self.spent + self.ahead())) as usize }
    }

    pub fn is_done(&self) -> bool {
        self.queue.is_empty()
    }

    /// Whether every position has had its first search.
    pub fn is_screened(&self) -> bool {
        self.looks.len() == self.positions.len()
    }

    /// Black's lead at the start and after each move, as far as the positions have been searched.
    pub fn leads(&self) -> Vec<f32> {
        let stages = self.stages.iter().enumerate();
        let ended_stages = stages.flat_map(|(ended, game)| std::iter::repeat_n(ended, game.moves().len()));
        let after_moves = ended_stages.enumerate().map(|(index, ended)| index + ended + 1);
        [0].into_iter().chain(after_moves).map_while(|look| Some(self.looks.get(look)?.value.lead)).collect()
    }

    /// Runs the next few searches. If the observer stops them, the review stays as it was.
    pub fn step(&mut self, appraiser: &mut Appraiser, observer: &mut dyn Observer) {
        let (size, threads) = (self.stages.last().size(), appraiser.threads());
        let working = threads.min(cores());
        let effort = match appraiser.flagged {
            Some(each) => each.times(self.positions.len().max(SHORT_GAME) as f32 / FIRST_SHARE),
            None => {
                Effort::for_game(size, working, appraiser.networks()).times(self.haste(appraiser.networks()))
            }
        };
        let batch = &self.queue[..self.queue.len().min(if self.rounds == 0 { 4 * threads } else { threads })];
        let positions: Vec<&Position> = batch.iter().map(|&index| &self.positions[index]).collect();
        let started = ProcessTime::now();
        let Some(looks) = appraiser.look(&positions, effort.times(self.depth), observer) else { return };
        self.seconds += started.elapsed().as_secs_f32() / working.min(looks.len()) as f32;
        self.spent += looks.len() as f32 * self.depth;
        for (index, look) in self.queue.drain(..looks.len()).zip(looks) {
            self.depths[index] = self.depth;
            match self.looks.get_mut(index) {
                Some(earlier) => *earlier = look,
                None => self.looks.push(look),
            }
        }
        while self.queue.is_empty() && self.rounds < ROUNDS.len() {
            self.plan(&ROUNDS[self.rounds]);
            self.rounds += 1;
        }
    }

    /// The factor on the effort: 1, or less on a machine that is too slow to keep the time limit. It is
    /// based on CPU time, so other programs delay a review but do not change it.
    fn haste(&self, networks: &Networks) -> f32 {
        let limit = effort::time_limit(self.stages.last().size(), networks);
        if self.seconds < 0.1 * limit || self.seconds <= self.spent * limit {
            return 1.0;
        }
        let left = (limit - self.seconds).max(0.0);
        (left * self.spent / (self.seconds * self.ahead())).powi(2).clamp(0.05, 1.0)
    }

    /// Queues the positions around the best-ranked episodes that have not been searched this deeply yet.
    fn plan(&mut self, round: &Round) {
        let turns = self.turns();
        let episodes = self.episodes(&turns);
        let scale = self.focus.mistakes.min(episodes.len()).max(LEAST_WANTED) as f32 / LEAST_WANTED as f32;
        let first_depth = FIRST_SHARE / self.positions.len().max(SHORT_GAME) as f32;
        self.depth = (round.depth / scale).max(2.0 * first_depth.min(round.depth));
        let room = (scale * round.share / round.depth).round() as usize;
        let episodes = &episodes[..episodes.len().min((scale * round.width as f32).ceil() as usize)];
        let suspects =
            episodes.iter().map(|episode| episode.leader).chain(episodes.iter().map(|episode| episode.worst));
        let mut queue = BTreeSet::new();
        for index in suspects.map(|suspect| turns[suspect].look) {
            let is_new = |&index: &usize| self.depths[index] < 0.9 * self.depth && !queue.contains(&index);
            let new: Vec<usize> = [index, index + 1].into_iter().filter(is_new).collect();
            if queue.len() + new.len() <= room {
                queue.extend(new);
            }
        }
        self.queue = queue.into_iter().collect();
    }

    fn turns(&self) -> Vec<Turn> {
        let mut turns = Vec::new();
        for (ended_stages, game) in self.stages.iter().enumerate() {
            for (index, (color, played)) in game.moves().enumerate() {
                let look = turns.len() + ended_stages;
                // A pass that a record leaves out would be charged to the move before it.
                let is_comparable = self.positions[look + 1].to_move != color;
                let loss = if is_comparable {
                    self.looks[look].loss(color, played, &self.looks[look + 1])
                } else {
                    0.0
                };
                let (loss, is_best) = ((10.0 * loss).round() / 10.0, played == self.looks[look].line[0]);
                turns.push(Turn { color, played, loss, is_best, phase: Phase::of(game, index), look });
            }
        }
        turns
    }

    fn episodes(&self, turns: &[Turn]) -> Vec<Episode> {
        episodes::rank(self.stages.last().size(), turns, &self.looks, self.focus.color)
    }

    /// The result so far, which must not be asked for until the game is screened.
    pub fn findings(&self) -> Findings {
        let turns = self.turns();
        let mistake = |Episode { leader: index, others, is_decided, .. }| {
            let Turn { played, loss, look, .. } = turns[index];
            let looks = [&self.looks[look], &self.looks[look + 1]];
            let case = Case::new(&self.positions[look], played, &self.positions[look + 1], looks, loss);
            Mistake {
                index,
                before: self.stages.before(index),
                played,
                line: looks[0].line.clone(),
                good_moves: looks[0].good_moves.iter().copied().filter(|&mv| mv != played).collect(),
                reply: looks[1].line[0],
                causes: causes::find(&case),
                episode: others,
                is_decided,
            }
        };
        let mistakes = self.episodes(&turns).into_iter().take(self.focus.mistakes).map(mistake).collect();
        Findings {
            size: self.stages.last().size(),
            mistakes,
            finds: Vec::new(),
            looks: self.looks.clone(),
            turns,
        }
    }
}
