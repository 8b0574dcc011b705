//! The settings of a search, under KataGo's names.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use super::text::boolean;
use crate::rules::Color;
use crate::search::{Bans, Focus};

/// How KataGo writes that there is no limit.
const ENDLESS_VISITS: u64 = 1 << 50;
const ENDLESS_SECONDS: f64 = 1e20;
/// Longer times mean the same, and would overflow a clock's arithmetic.
const LONGEST_SECONDS: f64 = 1e9;

/// Settings that tune KataGo's own search, and mean nothing for another.
const TUNING: &str = "
    analysisIgnorePreRootHistory chosenMovePrune chosenMoveSubtract chosenMoveTemperature chosenMoveTemperatureEarly
    chosenMoveTemperatureHalflife conservativePass cpuctExploration cpuctExplorationBase cpuctExplorationLog
    cpuctUtilityStdevPrior cpuctUtilityStdevPriorWeight cpuctUtilityStdevScale drawEquivalentWinsForWhite
    dynamicScoreCenterScale dynamicScoreCenterZeroWeight dynamicScoreUtilityFactor enableMorePassingHacks
    enablePassingHacks fillDameBeforePass fpuLossProp fpuParentWeight fpuReductionMax futileVisitsThreshold
    ignoreAllHistory ignorePreRootHistory lagBuffer lcbStdevs minVisitPropForLCB nnPolicyTemperature
    noResultUtilityForWhite numVirtualLossesPerThread playoutDoublingAdvantagePla policyOptimism
    rootDesiredPerChildVisitsCoeff rootDirichletNoiseTotalConcentration rootDirichletNoiseWeight rootEndingBonusPoints
    rootFpuLossProp rootFpuReductionMax rootNoiseEnabled rootNumSymmetriesToSample rootPolicyOptimism
    rootPolicyTemperatureEarly rootPruneUselessMoves rootSymmetryPruning staticScoreUtilityFactor
    subtreeValueBiasFactor useGraphSearch useLcbForSelection useNoisePruning useUncertainty valueWeightExponent
    winLossUtilityFactor";

/// Why a setting was not taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfit {
    #[error("unknown setting")]
    Unknown,
    #[error("it tunes KataGo's search, and tengen has its own")]
    Tuning,
    #[error("tengen has no such mode")]
    NoSuchMode,
    #[error("tengen has no human model")]
    NoHumanModel,
    #[error("{0}")]
    Invalid(String),
}

impl From<String> for Unfit {
    fn from(cause: String) -> Self {
        Self::Invalid(cause)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Params {
    pub max_visits: Option<u64>,
    pub max_playouts: Option<u64>,
    pub max_time: Option<Duration>,
    /// The most threads for one search.
    pub threads: Option<usize>,
    /// Whose side values are given from. Without one, the mover's.
    pub side: Option<Color>,
    /// The moves of a line after its first.
    pub line_len: usize,
    pub root_temperature: f64,
    pub(super) wide_root: f64,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            max_visits: None,
            max_playouts: None,
            max_time: None,
            threads: None,
            side: None,
            line_len: Focus::STUDY.longest_line - 1,
            root_temperature: 1.0,
            wide_root: 0.0,
        }
    }
}

fn number<T: FromStr + PartialOrd + Display>(text: &str, range: RangeInclusive<T>) -> Result<T, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
}

fn visits(text: &str) -> Result<Option<u64>, String> {
    Ok(Some(number(text, 1..=ENDLESS_VISITS)?).filter(|&visits| visits < ENDLESS_VISITS))
}

fn side(text: &str) -> Result<Option<Color>, String> {
    let is_mover = text.eq_ignore_ascii_case("sidetomove").then_some(None);
    is_mover.or(Color::parse(text).map(Some)).ok_or("give BLACK, WHITE or SIDETOMOVE".into())
}

impl Params {
    /// Those that `get` knows.
    pub const NAMES: [&str; 11] = [
        "analysisPVLen",
        "analysisWideRootNoise",
        "antiMirror",
        "maxPlayouts",
        "maxTime",
        "maxVisits",
        "numSearchThreads",
        "playoutDoublingAdvantage",
        "reportAnalysisWinratesAs",
        "rootPolicyTemperature",
        "wideRootNoise",
    ];

    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Unfit> {
        let must_be_off = |is_on: bool| if is_on { Err(Unfit::NoSuchMode) } else { Ok(()) };
        match name {
            "maxVisits" => self.max_visits = visits(value)?,
            "maxPlayouts" => self.max_playouts = visits(value)?,
            "maxTime" => {
                let seconds = number(value, 0.0..=ENDLESS_SECONDS)?;
                self.max_time = (seconds <= LONGEST_SECONDS).then(|| Duration::from_secs_f64(seconds));
            }
            "numSearchThreads" | "numSearchThreadsPerAnalysisThread" => {
                self.threads = Some(number(value, 1..=4096)?)
            }
            "reportAnalysisWinratesAs" => self.side = side(value)?,
            "analysisPVLen" => self.line_len = number(value, 1..=1000)?,
            "rootPolicyTemperature" => self.root_temperature = number(value, 0.01..=100.0)?,
            "wideRootNoise" | "analysisWideRootNoise" => self.wide_root = number(value, 0.0..=5.0)?,
            "playoutDoublingAdvantage" => must_be_off(number(value, -3.0..=3.0)? != 0.0)?,
            "antiMirror" | "genmoveAntiMirror" => must_be_off(boolean(value)?)?,
            "humanSLProfile" if value.is_empty() => {}
            _ if name.starts_with("humanSL") => return Err(Unfit::NoHumanModel),
            _ if TUNING.split_whitespace().any(|known| known == name) => return Err(Unfit::Tuning),
            _ => return Err(Unfit::Unknown),
        }
        Ok(())
    }

    /// As `set` reads it.
    pub fn get(&self, name: &str) -> Option<String> {
        Some(match name {
            "maxVisits" => self.max_visits.unwrap_or(ENDLESS_VISITS).to_string(),
            "maxPlayouts" => self.max_playouts.unwrap_or(ENDLESS_VISITS).to_string(),
            "maxTime" => {
                self.max_time.map_or(format!("{ENDLESS_SECONDS:e}"), |time| time.as_secs_f64().to_string())
            }
            "numSearchThreads" => self.threads?.to_string(),
            "reportAnalysisWinratesAs" => self.side.map_or("sidetomove", Color::name).to_uppercase(),
            "analysisPVLen" => self.line_len.to_string(),
            "rootPolicyTemperature" => self.root_temperature.to_string(),
            "wideRootNoise" | "analysisWideRootNoise" => self.wide_root.to_string(),
            "playoutDoublingAdvantage" => "0".into(),
            "antiMirror" | "genmoveAntiMirror" => "false".into(),
            _ => return None,
        })
    }

    /// The lower of the two limits.
    pub fn most_visits(&self) -> Option<u64> {
        self.max_visits.into_iter().chain(self.max_playouts).min()
    }

    /// For analysis. A wide root flattens the priors as much as KataGo's does, and adds no noise.
    pub fn focus(&self, bans: Bans) -> Focus {
        let root_temperature = (self.root_temperature * (1.0 + 4.0 * self.wide_root)) as f32;
        Focus { bans, root_temperature, longest_line: 1 + self.line_len, ..Focus::STUDY }
    }
}
