//! A report's figures under KataGo's names, from the side that the host has asked for.

use crate::eval::{Priors, Value};
use crate::rules::{Color, Game, Move};
use crate::search::{Candidate, Doubt, Report};

/// KataGo's value for a figure that a network does not predict.
pub const NOT_PREDICTED: f32 = -1.0;

/// What a host can ask for beside the usual figures.
#[derive(Default)]
pub struct Extras {
    pub line_visits: bool,
    pub line_edge_visits: bool,
    pub no_result: bool,
    /// The means, and the deviations.
    pub ownership: [bool; 2],
    pub moves_ownership: [bool; 2],
}

impl Extras {
    pub fn need_ownership(&self) -> bool {
        self.ownership.contains(&true) || self.moves_ownership.contains(&true)
    }

    /// The search counts visits by the move and not by the position, so both lists are the same.
    pub fn line_visit_names(&self) -> impl Iterator<Item = &'static str> {
        self.line_visits
            .then_some("pvVisits")
            .into_iter()
            .chain(self.line_edge_visits.then_some("pvEdgeVisits"))
    }
}

/// Turns figures to one side.
#[derive(Clone, Copy)]
pub struct View {
    pub side: Color,
    mover: Color,
}

impl View {
    /// Without a `side`, it is the mover's.
    pub fn new(side: Option<Color>, mover: Color) -> Self {
        Self { side: side.unwrap_or(mover), mover }
    }

    /// From the search's scale, on which the mover's loss is 0 and its win 1, to one from -1 to 1.
    fn utility(self, utility: f32) -> f32 {
        self.side.sign() * self.mover.sign() * (2.0 * utility - 1.0)
    }

    /// The least that the mover can count on. From the other side, that is the most.
    pub fn lcb(self, candidate: &Candidate) -> f32 {
        let least = (candidate.value.win_of(self.mover) - candidate.doubt.win).max(0.0);
        if self.side == self.mover { least } else { 1.0 - least }
    }

    /// tengen plays for the lead that it expects, so KataGo's three scores are one.
    fn of_a_node(self, value: Value, utility: f32, doubt: Doubt) -> [(&'static str, f32); 6] {
        let lead = value.lead_of(self.side);
        [
            ("utility", self.utility(utility)),
            ("winrate", value.win_of(self.side).clamp(0.0, 1.0)),
            ("scoreMean", lead),
            ("scoreStdev", doubt.score),
            ("scoreLead", lead),
            ("scoreSelfplay", lead),
        ]
    }

    pub fn of_a_move(self, candidate: &Candidate) -> impl Iterator<Item = (&'static str, f32)> {
        self.of_a_node(candidate.value, candidate.utility, candidate.doubt).into_iter().chain([
            ("prior", candidate.prior),
            ("lcb", self.lcb(candidate)),
            ("utilityLcb", self.utility(candidate.utility - candidate.doubt.win)),
            ("weight", candidate.visits as f32),
        ])
    }

    pub fn of_the_root(self, report: &Report) -> impl Iterator<Item = (&'static str, f32)> {
        let weight = ("weight", root_visits(report) as f32);
        self.of_a_node(report.value, report.utility, report.doubt).into_iter().chain([weight])
    }
}

/// KataGo counts the root's own evaluation as one.
pub fn root_visits(report: &Report) -> u64 {
    1 + report.visits()
}

/// The priors in reading order with the pass last, and `None` where `mover` may not play. A move that
/// the rules allow but tengen would never make has 0.
pub fn policy(game: &Game, mover: Color, priors: &Priors) -> Vec<Option<f32>> {
    let moves = game.size().points().map(Move::Play).chain([Move::Pass]);
    let mut policy: Vec<_> = moves.map(|mv| game.check(mover, mv).ok().map(|()| 0.0)).collect();
    priors.iter().for_each(|&(mv, prior)| policy[game.size().ordinal(mv)] = Some(prior));
    policy
}
