//! The rounds of a review: which positions each one searches, and with what share of the effort.

use std::collections::BTreeSet;

use super::episodes;
use super::evidence::{Depth, Estimate, Evidence};
use super::finds;
use crate::rules::{Color, Move};

/// The searches are planned for at least this many mistakes, so that asking for fewer only shortens the list.
const LEAST_WANTED: usize = 5;
/// The share of the effort that goes into the survey of all positions.
const SURVEY_SHARE: f32 = 0.28;
/// A game with fewer positions than this gets no more effort for each, and so finishes sooner.
const SHORT_GAME: usize = 70;

/// Which mistakes to report.
#[derive(Clone, Copy, Debug)]
pub struct Focus {
    pub mistakes: usize,
    /// `None` for both players.
    pub color: Option<Color>,
}

#[derive(Clone, Copy)]
pub enum Subjects {
    Positions,
    /// The moves in doubt among so many of the best-ranked episodes, if five mistakes are wanted.
    Suspects(usize),
    /// The good moves that may have been hard to find.
    Nominees,
}

#[derive(Clone, Copy)]
pub struct Round {
    subjects: Subjects,
    pub depth: Depth,
    /// The largest share of the effort that the round may take.
    pub share: f32,
}

/// A deeper search can clear a suspect, and others then move up the ranking. So the depths are repeated. The
/// shares add up to more than 1, because most rounds find less to do than they may.
pub const ROUNDS: [Round; 11] = [
    // The screen's effort is fixed. Its share only serves to show progress.
    Round { subjects: Subjects::Positions, depth: Depth::Screen, share: 0.02 },
    Round { subjects: Subjects::Positions, depth: Depth::Survey, share: SURVEY_SHARE },
    Round { subjects: Subjects::Suspects(16), depth: Depth::Check, share: 0.18 },
    Round { subjects: Subjects::Nominees, depth: Depth::Check, share: 0.05 },
    Round { subjects: Subjects::Suspects(10), depth: Depth::Check, share: 0.06 },
    Round { subjects: Subjects::Suspects(7), depth: Depth::Deep, share: 0.23 },
    Round { subjects: Subjects::Suspects(8), depth: Depth::Check, share: 0.03 },
    Round { subjects: Subjects::Suspects(6), depth: Depth::Deep, share: 0.10 },
    Round { subjects: Subjects::Suspects(3), depth: Depth::Deepest, share: 0.16 },
    Round { subjects: Subjects::Suspects(6), depth: Depth::Check, share: 0.02 },
    Round { subjects: Subjects::Suspects(5), depth: Depth::Deep, share: 0.07 },
];

/// One search.
#[derive(Clone, Copy)]
pub struct Task {
    pub position: usize,
    /// To test a good move: the index of its turn, and the move, which the search may not play.
    pub ban: Option<(usize, Move)>,
}

/// The share of the effort for each position of the survey.
pub fn survey_share(evidence: &Evidence) -> f32 {
    SURVEY_SHARE / evidence.positions.len().max(SHORT_GAME) as f32
}

impl Round {
    /// The round's searches, and the share of the effort for each. If more than five mistakes are wanted, more
    /// positions are searched, and each of them less.
    pub fn plan(self, evidence: &Evidence, focus: Focus) -> (Vec<Task>, f32) {
        let (survey, count) = (survey_share(evidence), evidence.positions.len());
        let (nominal, least) = match self.depth {
            Depth::Screen => (self.share / count as f32, 0.0),
            Depth::Survey => (survey, 0.0),
            Depth::Check => (0.004, 1.5 * survey),
            Depth::Deep => (0.016, 3.0 * survey),
            Depth::Deepest => (0.04, 6.0 * survey),
        };
        let search = |position| Task { position, ban: None };
        let width = match self.subjects {
            Subjects::Positions => return ((0..count).map(search).collect(), nominal),
            Subjects::Suspects(width) => width,
            Subjects::Nominees => {
                let turns = evidence.turns();
                let tasks = finds::nominees(evidence, &turns, focus.color).into_iter().flat_map(|index| {
                    let (before, ban) = (turns[index].look, Some((index, turns[index].played)));
                    let after = Some(before + 1).filter(|&after| evidence.depth(after) < self.depth);
                    after.map(search).into_iter().chain([Task { position: before, ban }])
                });
                return (tasks.collect(), nominal.max(least));
            }
        };
        let turns = evidence.turns();
        let episodes = episodes::rank(evidence, &turns, focus.color, |estimate| Some(estimate.suspected()));
        let scale = focus.mistakes.min(episodes.len()).max(LEAST_WANTED) as f32 / LEAST_WANTED as f32;
        let episodes = &episodes[..episodes.len().min((scale * width as f32).ceil() as usize)];
        let suspects =
            episodes.iter().map(|episode| episode.leader).chain(episodes.iter().map(|episode| episode.worst));
        let (room, mut positions) = ((scale * self.share / nominal).round() as usize, BTreeSet::new());
        for turn in
            suspects.map(|suspect| &turns[suspect]).filter(|turn| self.takes_up(evidence.estimate(turn)))
        {
            let is_new = |&index: &usize| evidence.depth(index) < self.depth && !positions.contains(&index);
            let new: Vec<usize> = [turn.look, turn.look + 1].into_iter().filter(is_new).collect();
            if positions.len() + new.len() <= room {
                positions.extend(new);
            }
        }
        (positions.into_iter().map(search).collect(), (nominal / scale).max(least))
    }

    /// The deepest search is only for a loss on which the deep one has contradicted the check.
    fn takes_up(self, estimate: Estimate) -> bool {
        match self.depth {
            Depth::Deepest => estimate.depth == Depth::Deep && estimate.is_disputed(),
            _ => estimate.is_in_doubt(),
        }
    }
}
