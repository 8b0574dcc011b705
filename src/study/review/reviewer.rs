//! Runs a review. It searches every position briefly, and then searches the likely mistakes again in
//! rounds, with more effort on fewer of them.

use cpu_time::ProcessTime;

use super::appraiser::{Appraiser, Errand, Look, Manner};
use super::causes;
use super::effort::{self, Effort};
use super::episodes::{self, Episode};
use super::evidence::{Depth, Estimate, Evidence};
use super::findings::{Findings, Mistake};
use super::finds;
use super::plan::{self, Focus, ROUNDS, Task};
use super::stages::Stages;
use crate::engine::Networks;
use crate::search::Observer;
use crate::system::cores;

pub const MAX_MOVES: usize = 1000;
/// A mistake is listed only if so many points of its loss are trusted.
const LEAST_TRUSTED: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfit {
    NoMoves,
    TooLong,
}

/// A review in progress. Each step runs a few searches, so that the caller can show how far it is.
pub struct Reviewer {
    evidence: Evidence,
    focus: Focus,
    /// The searches in which a good move was banned, each with the index of that move's turn.
    tests: Vec<(usize, Look)>,
    /// The index of the current round, the searches that it has yet to run, and the share of the effort for each.
    round: usize,
    queue: Vec<Task>,
    share: f32,
    /// The share of the effort that has been spent, and the seconds of each thread that it took.
    spent: f32,
    seconds: f32,
}

impl Reviewer {
    pub fn new(stages: &Stages, focus: Focus, networks: &Networks) -> Result<Self, Unfit> {
        match stages.moves().count() {
            0 => return Err(Unfit::NoMoves),
            1..=MAX_MOVES => {}
            _ => return Err(Unfit::TooLong),
        }
        // Without a model, the survey is the built-in network's screen.
        let (evidence, round) = (Evidence::new(stages), usize::from(networks.model.is_none()));
        let (queue, share) = ROUNDS[round].plan(&evidence, focus);
        Ok(Self { evidence, focus, tests: Vec::new(), round, queue, share, spent: 0.0, seconds: 0.0 })
    }

    /// The largest share of the effort that can still be spent.
    fn ahead(&self) -> f32 {
        self.queue.len() as f32 * self.share
            + ROUNDS[self.round + 1..].iter().map(|round| round.share).sum::<f32>()
    }

    pub fn percent_done(&self) -> usize {
        if self.is_done() { 100 } else { (99.0 * self.spent / (self.spent + self.ahead())) as usize }
    }

    pub fn is_done(&self) -> bool {
        self.queue.is_empty()
    }

    /// Whether every position has had its first search.
    pub fn is_screened(&self) -> bool {
        self.evidence.is_screened()
    }

    /// Black's lead at the start and after each move, as far as the positions have been searched.
    pub fn leads(&self) -> Vec<f32> {
        self.evidence.leads()
    }

    /// The effort for each search of the current round.
    fn effort(&self, appraiser: &Appraiser) -> Effort {
        let (size, networks) = (self.evidence.stages.last().size(), appraiser.networks());
        match appraiser.flagged {
            _ if ROUNDS[self.round].depth == Depth::Screen => Effort::for_screen(size, networks),
            Some(each) => each.times(self.share / plan::survey_share(&self.evidence)),
            None => Effort::for_game(size, networks).times(self.share * self.haste(networks)),
        }
    }

    /// Runs the next few searches. If the observer stops them, those that are cut short will be run again.
    pub fn step(&mut self, appraiser: &mut Appraiser, observer: &mut dyn Observer) {
        let (depth, threads) = (ROUNDS[self.round].depth, appraiser.threads());
        let errand = |task: &Task| Errand {
            position: &self.evidence.positions[task.position],
            banned: task.ban.map(|(_, mv)| mv),
        };
        let batch = if depth < Depth::Check { 4 * threads } else { threads };
        let errands: Vec<Errand> = self.queue.iter().take(batch).map(errand).collect();
        let manner = Manner {
            is_screen: depth == Depth::Screen,
            hides_history: depth >= Depth::Check,
            stream: depth as u64,
            ..Manner::new(self.effort(appraiser))
        };
        let started = ProcessTime::now();
        let looks = appraiser.look(&errands, manner, observer);
        // The time of a step that was stopped says nothing about the machine's speed.
        if looks.len() == errands.len() {
            self.seconds += started.elapsed().as_secs_f32() / threads.min(cores()) as f32;
        }
        self.spent += looks.len() as f32 * self.share;
        for (task, look) in self.queue.drain(..looks.len()).zip(looks) {
            match task.ban {
                Some((turn, _)) => self.tests.push((turn, look)),
                None => self.evidence.add(task.position, depth, look),
            }
        }
        while self.queue.is_empty() && self.round + 1 < ROUNDS.len() {
            self.round += 1;
            (self.queue, self.share) = ROUNDS[self.round].plan(&self.evidence, self.focus);
        }
    }

    /// The factor on the effort: 1, or less on a machine that is too slow to keep the time limit. It is
    /// based on CPU time, so other programs delay a review but do not change it.
    fn haste(&self, networks: &Networks) -> f32 {
        let limit = effort::time_limit(self.evidence.stages.last().size(), networks);
        if self.seconds < 0.1 * limit || self.seconds <= self.spent * limit {
            return 1.0;
        }
        let left = (limit - self.seconds).max(0.0);
        (left * self.spent / (self.seconds * self.ahead())).powi(2).clamp(0.05, 1.0)
    }

    /// The result so far, which must not be asked for until the game is screened. Until the review is done, it
    /// also lists mistakes that are not confirmed yet.
    pub fn findings(&self) -> Findings {
        let (evidence, mut turns) = (&self.evidence, self.evidence.turns());
        let listed = |estimate: Estimate| {
            let is_listed =
                estimate.trusted() >= LEAST_TRUSTED && (estimate.is_confirmed() || !self.is_done());
            is_listed.then(|| estimate.trusted())
        };
        let mistake = |Episode { leader: index, others, is_decided, .. }| {
            let (turn, case) = (turns[index], evidence.case(&turns[index]));
            let good_moves = evidence.looks[turn.look].good_moves.iter().copied();
            Mistake {
                index,
                before: evidence.stages.before(index),
                played: turn.played,
                line: case.lines[0].to_vec(),
                good_moves: good_moves.filter(|&mv| mv != turn.played).collect(),
                reply: case.reply,
                causes: causes::find(&case),
                episode: others,
                is_decided,
            }
        };
        let episodes = episodes::rank(evidence, &turns, self.focus.color, listed);
        let mistakes = episodes.into_iter().take(self.focus.mistakes).map(mistake).collect();
        let (finds, mut looks) = (finds::confirmed(evidence, &turns, &self.tests), evidence.looks.clone());
        for find in &finds {
            let turn = &mut turns[find.index];
            looks[turn.look].learn(turn.played, &evidence.looks[turn.look + 1]);
            turn.is_best = true;
        }
        Findings { size: evidence.stages.last().size(), mistakes, finds, looks, turns }
    }
}
