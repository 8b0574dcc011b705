//! Draws a move by chance, as KataGo's configurations can ask: from the search, from the human model, or both.

use crate::eval::Random;
use crate::rules::{Move, Size};
use crate::search::Report;

/// KataGo's temperatures, for a configuration that asks for chance but does not give both.
const USUAL_EARLY_TEMPERATURE: f32 = 0.5;
const USUAL_TEMPERATURE: f32 = 0.1;

/// Each field's comment gives KataGo's name for it. By default the search's best move is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Selection {
    /// `chosenMoveTemperature`: at 1 a move is drawn as often as its share says, and at 0 the likeliest is taken.
    pub temperature: Option<f32>,
    /// `chosenMoveTemperatureEarly`: the temperature at the start of a game.
    pub early_temperature: Option<f32>,
    /// `chosenMoveTemperatureHalflife`: the moves on 19x19 in which it goes half the way to the late one.
    pub half_life: f32,
    /// `chosenMoveTemperatureOnlyBelowProb`: the temperature leaves moves with a larger share alone.
    pub only_below: f32,
    /// `humanSLChosenMoveProp`: from 0 to 1, how much the human model counts against the search.
    pub human_share: f32,
    /// `humanSLChosenMoveIgnorePass`: whether the search alone decides when to pass.
    pub human_ignores_pass: bool,
    /// `humanSLChosenMovePiklLambda`: a human move that loses this much of KataGo's utility is e times as rare.
    pub human_tolerance: f32,
}

impl Default for Selection {
    fn default() -> Self {
        Self {
            temperature: None,
            early_temperature: None,
            half_life: 19.0,
            only_below: 1.0,
            human_share: 0.0,
            human_ignores_pass: false,
            human_tolerance: 1e9,
        }
    }
}

type Shares = Vec<(Move, f32)>;

fn normalized(mut shares: Shares) -> Shares {
    let total = shares.iter().map(|&(_, share)| share).sum::<f32>().max(f32::MIN_POSITIVE);
    shares.iter_mut().for_each(|(_, share)| *share /= total);
    shares
}

fn share_of(shares: &Shares, mv: Move) -> f32 {
    shares.iter().find(|&&(other, _)| other == mv).map_or(0.0, |&(_, share)| share)
}

impl Selection {
    /// How a rank plays by the human model. The temperatures thin out only the rarest moves, so that it errs
    /// as often as people do.
    pub fn of_a_rank() -> Self {
        Self {
            temperature: Some(0.7),
            early_temperature: Some(0.85),
            only_below: 0.01,
            human_share: 1.0,
            human_ignores_pass: true,
            ..Self::default()
        }
    }

    /// Whether the human model has a say in the move.
    pub fn imitates(self, report: &Report) -> bool {
        self.human_share > 0.0 && report.human_priors.is_some()
    }

    pub fn has_temperature(self) -> bool {
        self.temperature.or(self.early_temperature).is_some()
    }

    /// The early and the late temperature with which a move is drawn.
    pub fn temperatures(self) -> [f32; 2] {
        [
            self.early_temperature.unwrap_or(USUAL_EARLY_TEMPERATURE),
            self.temperature.unwrap_or(USUAL_TEMPERATURE),
        ]
    }

    /// The move for a game that has had so many `moves`. `None` if these settings leave nothing to chance.
    pub fn draw(self, report: &Report, size: Size, moves: usize, random: &mut Random) -> Option<Move> {
        let has_temperature = report.raw.is_some() && self.has_temperature();
        if !has_temperature && !self.imitates(report) {
            return None;
        }
        let shares = self.shares(report);
        let [early, late] = self.temperatures();
        let half_lives = moves as f32 / self.half_life * 19.0 / (size.area() as f32).sqrt();
        let temperature = late + (early - late) * (-half_lives).exp2();
        let highest = shares.iter().map(|&(_, share)| share).fold(0.0, f32::max);
        let knee = self.only_below.min(highest).max(f32::MIN_POSITIVE);
        let temper = |share: f32| {
            if share < knee { knee * (share / knee).powf(temperature.max(1e-4).recip()) } else { share }
        };
        random.pick_weighted(shares.iter().map(|&(mv, share)| (mv, temper(share))))
    }

    /// How likely each move is before the temperature.
    fn shares(self, report: &Report) -> Shares {
        let mut searched: Shares =
            report.searched().map(|candidate| (candidate.mv, candidate.details.weight)).collect();
        // The best move may have been searched less than another, but it has to be the likeliest.
        let heaviest_other = searched[1..].iter().map(|&(_, weight)| weight).fold(0.0, f32::max);
        searched[0].1 = searched[0].1.max(heaviest_other + 1.0);
        let searched = normalized(searched);
        let Some(priors) = report.human_priors.as_ref().filter(|_| self.imitates(report)) else {
            return searched;
        };

        // A move that has not been searched is taken to be as good as the average one that has.
        let utilities = || report.searched().map(|candidate| candidate.utility);
        let (usual, best) =
            (utilities().sum::<f32>() / searched.len() as f32, utilities().fold(f32::MIN, f32::max));
        let weigh = |&(mv, prior): &(Move, f32)| {
            let utility =
                report.candidates.iter().find(|tried| tried.mv == mv).map_or(usual, |tried| tried.utility);
            let is_left_out = self.human_ignores_pass && mv == Move::Pass;
            (
                mv,
                if is_left_out { 0.0 } else { prior * (2.0 * (utility - best) / self.human_tolerance).exp() },
            )
        };
        let pass = if self.human_ignores_pass { share_of(&searched, Move::Pass) } else { 0.0 };
        let blend = |(mv, share): (Move, f32)| {
            let human = if self.human_ignores_pass && mv == Move::Pass { pass } else { share * (1.0 - pass) };
            (mv, self.human_share * human + (1.0 - self.human_share) * share_of(&searched, mv))
        };
        normalized(priors.iter().map(weigh).collect()).into_iter().map(blend).collect()
    }
}
