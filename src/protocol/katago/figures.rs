//! Gives the figures of a search's report their names in KataGo, and turns them to the side that the host has
//! asked for. GTP and the JSON analysis only format what this file lists.

use crate::eval::{Forecast, Priors, Value};
use crate::rules::{Color, Game};
use crate::search::{Candidate, Details, Doubt, Report};

/// KataGo's value for a figure that a network does not predict.
pub const NOT_PREDICTED: f32 = -1.0;
/// A win rate spans half the range of a value, which runs from -1 to 1.
const WIN_RATE_SCALE: f32 = 0.5;

pub type Figure = (&'static str, f32);

/// What a host can ask for beside the usual figures.
#[derive(Default)]
pub struct Extras {
    pub line_visits: bool,
    pub line_edge_visits: bool,
    pub no_result: bool,
    /// Whether the mean ownership is wanted, and whether its standard deviation is.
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

/// The side from which figures are reported, in a position where `mover` is to move.
#[derive(Clone, Copy)]
pub struct View {
    pub side: Color,
    mover: Color,
}

impl View {
    /// Without a `side`, the figures are from the mover's side.
    pub fn new(side: Option<Color>, mover: Color) -> Self {
        Self { side: side.unwrap_or(mover), mover }
    }

    /// Converts from the search's scale, on which the mover's loss is 0 and its win is 1, to KataGo's of -1 to 1.
    fn utility(self, utility: f32) -> f32 {
        self.side.sign() * self.mover.sign() * (2.0 * utility - 1.0)
    }

    /// The lower confidence bound of the mover's win rate. Seen from the other side, it is an upper bound.
    pub fn lcb(self, candidate: &Candidate) -> f32 {
        let least = (candidate.value.win_of(self.mover) - candidate.doubt.win).max(0.0);
        if self.side == self.mover { least } else { 1.0 - least }
    }

    fn of_a_node(self, value: Value, utility: f32, doubt: Doubt, details: Details) -> [Figure; 6] {
        let lead = value.lead_of(self.side);
        [
            ("utility", self.utility(utility)),
            ("winrate", value.win_of(self.side).clamp(0.0, 1.0)),
            // KataGo too gives the lead under this older name.
            ("scoreMean", lead),
            ("scoreStdev", doubt.score),
            ("scoreLead", lead),
            ("scoreSelfplay", self.side.sign() * details.score),
        ]
    }

    pub fn of_a_move(self, candidate: &Candidate) -> impl Iterator<Item = Figure> {
        self.of_a_node(candidate.value, candidate.utility, candidate.doubt, candidate.details)
            .into_iter()
            .chain([
                ("prior", candidate.prior),
                ("lcb", self.lcb(candidate)),
                ("utilityLcb", self.utility(candidate.utility - candidate.doubt.win)),
                ("weight", candidate.details.weight),
            ])
    }

    pub fn of_the_root(self, report: &Report) -> impl Iterator<Item = Figure> {
        self.of_a_node(report.value, report.utility, report.doubt, report.details)
            .into_iter()
            .chain([("weight", report.details.weight)])
    }

    /// What the main network says of the root without a search.
    pub fn of_the_network(self, raw: Forecast) -> [Figure; 8] {
        let [win_rate_error, score_error, time_left] = uncertainties(raw, WIN_RATE_SCALE);
        [
            ("rawWinrate", raw.value.win_of(self.side)),
            ("rawLead", raw.value.lead_of(self.side)),
            ("rawScoreSelfplay", self.side.sign() * raw.score),
            ("rawScoreSelfplayStdev", raw.spread),
            ("rawNoResultProb", raw.no_result),
            ("rawStWrError", win_rate_error),
            ("rawStScoreError", score_error),
            ("rawVarTimeLeft", time_left),
        ]
    }

    /// What the human model expects of a game between people of its profile.
    pub fn of_the_human_model(self, human: Forecast) -> [Figure; 5] {
        let [win_rate_error, score_error, _] = uncertainties(human, WIN_RATE_SCALE);
        [
            ("humanWinrate", human.value.win_of(self.side)),
            ("humanScoreMean", self.side.sign() * human.score),
            ("humanScoreStdev", human.spread),
            ("humanStWrError", win_rate_error),
            ("humanStScoreError", score_error),
        ]
    }
}

/// The errors that a network expects in its value and in its score, and how long it expects the game to stay open.
/// The value runs from -1 to 1, and its error is multiplied by `scale`.
pub fn uncertainties(forecast: Forecast, scale: f32) -> [f32; 3] {
    (forecast.uncertainty)
        .map_or([NOT_PREDICTED; 3], |known| [scale * known.value_error, known.score_error, known.time_left])
}

/// The root's visits as KataGo counts them, with the evaluation of the root itself as the first.
pub fn root_visits(report: &Report) -> u64 {
    1 + report.visits()
}

/// The priors in reading order with the pass last, and `None` where `mover` may not play. A move that
/// the rules allow but tengen would never make has 0.
pub fn policy(game: &Game, mover: Color, priors: &Priors) -> Vec<Option<f32>> {
    let mut policy: Vec<_> = game.size().moves().map(|mv| game.check(mover, mv).ok().map(|()| 0.0)).collect();
    priors.iter().for_each(|&(mv, prior)| policy[game.size().ordinal(mv)] = Some(prior));
    policy
}
