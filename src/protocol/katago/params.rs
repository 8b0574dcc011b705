//! The settings of a search, read and written under KataGo's names. Configuration files, `kata-set-param` and a
//! query's `overrideSettings` all go through this one file.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use super::text::boolean;
use crate::engine::{ModelOptions, Networks, Selection, USUAL_ADVANTAGE_PER_POINT};
use crate::net::katago::HumanProfile;
use crate::rules::Color;
use crate::search::{Bans, Focus};

/// How KataGo writes that there is no limit.
const ENDLESS_VISITS: u64 = 1 << 50;
const ENDLESS_SECONDS: f64 = 1e20;
/// A longer time counts as no limit, because it would overflow a clock's arithmetic.
const LONGEST_SECONDS: f64 = 1e9;

/// Settings that tune KataGo's own search. tengen knows their names, but has nothing that they could change.
const TUNING: &str = "
    alwaysComputePassAliveUnderSuicideRules chosenMovePrune chosenMoveSubtract conservativePass cpuctExploration
    cpuctExplorationBase cpuctExplorationLog cpuctUtilityStdevPrior cpuctUtilityStdevPriorWeight
    cpuctUtilityStdevScale delayMoveMax delayMoveScale drawEquivalentWinsForWhite dynamicScoreCenterScale
    dynamicScoreCenterZeroWeight dynamicScoreUtilityFactor enableMorePassingHacks enablePassingHacks
    endgameTurnTimeDecay fillDameBeforePass fpuLossProp fpuParentWeight fpuParentWeightByVisitedPolicy
    fpuParentWeightByVisitedPolicyPow fpuReductionMax futileVisitsThreshold graphSearchCatchUpLeakProb
    graphSearchRepBound humanSLCpuctExploration humanSLCpuctPermanent ignoreAllHistory lagBuffer lcbStdevs
    maxPlayoutsPondering maxTimePondering maxVisitsPondering midgameTimeFactor midgameTurnPeakTime
    minPlayoutsPerThread minVisitPropForLCB noResultUtilityForWhite noisePruneUtilityScale noisePruningCap
    numVirtualLossesPerThread obviousMovesPolicyEntropyTolerance obviousMovesPolicySurpriseTolerance
    obviousMovesTimeFactor overallocateTimeFactor rootDesiredPerChildVisitsCoeff rootDirichletNoiseTotalConcentration
    rootDirichletNoiseWeight rootEndingBonusPoints rootFpuLossProp rootNoiseEnabled
    rootPolicyTemperatureEarly rootPruneUselessMoves rootSymmetryPruning searchFactorAfterOnePass
    searchFactorAfterTwoPass staticScoreUtilityFactor subtreeValueBiasFactor subtreeValueBiasFreeProp
    subtreeValueBiasTableNumShards subtreeValueBiasWeightExponent treeReuseCarryOverTimeFactor uncertaintyCoeff
    uncertaintyExponent uncertaintyMaxWeight useGraphSearch useLcbForSelection useNoisePruning useNonBuggyLcb
    useUncertainty valueWeightExponent winLossUtilityFactor";

/// The settings that are always there.
const NAMES: [&str; 12] = [
    "analysisPVLen",
    "analysisWideRootNoise",
    "antiMirror",
    "humanSLProfile",
    "maxPlayouts",
    "maxTime",
    "maxVisits",
    "numSearchThreads",
    "playoutDoublingAdvantage",
    "reportAnalysisWinratesAs",
    "rootPolicyTemperature",
    "wideRootNoise",
];
/// The settings that exist only with one of KataGo's networks.
const MODEL_NAMES: [&str; 12] = [
    "analysisIgnorePreRootHistory",
    "chosenMoveTemperature",
    "chosenMoveTemperatureEarly",
    "chosenMoveTemperatureHalflife",
    "chosenMoveTemperatureOnlyBelowProb",
    "ignorePreRootHistory",
    "nnPolicyTemperature",
    "playoutDoublingAdvantagePla",
    "policyOptimism",
    "rootFpuReductionMax",
    "rootNumSymmetriesToSample",
    "rootPolicyOptimism",
];
/// The settings that exist only with `-human-model`.
const HUMAN_NAMES: [&str; 3] =
    ["humanSLChosenMoveIgnorePass", "humanSLChosenMovePiklLambda", "humanSLChosenMoveProp"];

/// Why a setting was not taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfit {
    #[error("unknown setting")]
    Unknown,
    #[error("it tunes KataGo's search, and tengen has its own")]
    Tuning,
    #[error("it needs one of KataGo's networks, given with -model")]
    NoModel,
    #[error("it needs KataGo's human model, given with -human-model")]
    NoHumanModel,
    #[error("{0}")]
    Invalid(String),
}

impl From<String> for Unfit {
    fn from(cause: String) -> Self {
        Self::Invalid(cause)
    }
}

/// Which of KataGo's networks are loaded. A setting that none of them would follow is not taken.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loaded {
    pub model: bool,
    pub human_model: bool,
    /// Whether a network imitates people. The human model can also run as the main one.
    pub reads_profile: bool,
}

impl From<&Networks> for Loaded {
    fn from(networks: &Networks) -> Self {
        let reads_profile = networks.model.iter().chain(&networks.human).any(|file| file.model().is_human);
        Self { model: networks.model.is_some(), human_model: networks.human.is_some(), reads_profile }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Params {
    loaded: Loaded,
    pub max_visits: Option<u64>,
    pub max_playouts: Option<u64>,
    pub max_time: Option<Duration>,
    /// The most threads for one search.
    pub threads: Option<usize>,
    /// The side from which values are reported. `None` means the side to move.
    pub side: Option<Color>,
    /// The most moves of a principal variation, not counting its first.
    pub line_len: usize,
    pub root_temperature: f64,
    wide_root: f64,
    /// On KataGo's scale of utility, which is twice as wide as the search's.
    root_reduction: f32,
    pub model: ModelOptions,
    /// Until `rootPolicyOptimism` is set, it follows `policyOptimism` downwards, as in KataGo.
    has_root_optimism: bool,
    /// What takes the place of `model.ignores_history` in live analysis over GTP.
    pub analysis_ignores_history: bool,
    pub selection: Selection,
    /// Whether the engine's own moves set out to break mirror Go. Analysis never does.
    pub anti_mirror: bool,
    pub advantage_per_point: f32,
}

fn number<T: FromStr + PartialOrd + Display>(text: &str, range: RangeInclusive<T>) -> Result<T, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
}

fn visits(text: &str) -> Result<Option<u64>, String> {
    Ok(Some(number(text, 1..=ENDLESS_VISITS)?).filter(|&visits| visits < ENDLESS_VISITS))
}

/// Reads a colour, or the word for none.
fn side(text: &str) -> Result<Option<Color>, String> {
    let is_mover = text.eq_ignore_ascii_case("sidetomove").then_some(None);
    is_mover.or(Color::parse(text).map(Some)).ok_or("give BLACK, WHITE or SIDETOMOVE".into())
}

fn side_name(side: Option<Color>) -> String {
    side.map_or("sidetomove", Color::name).to_uppercase()
}

fn must_be_off(is_on: bool, cause: Unfit) -> Result<(), Unfit> {
    if is_on { Err(cause) } else { Ok(()) }
}

impl Params {
    pub fn new(loaded: Loaded) -> Self {
        Self {
            loaded,
            max_visits: None,
            max_playouts: None,
            max_time: None,
            threads: None,
            side: None,
            line_len: Focus::STUDY.longest_line - 1,
            root_temperature: 1.0,
            wide_root: 0.0,
            root_reduction: 2.0 * Focus::STUDY.root_reduction,
            model: ModelOptions::default(),
            has_root_optimism: false,
            analysis_ignores_history: true,
            selection: Selection::default(),
            anti_mirror: true,
            advantage_per_point: USUAL_ADVANTAGE_PER_POINT,
        }
    }

    /// The settings that can be read and set with the loaded networks.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        let Loaded { model, human_model, .. } = self.loaded;
        let for_models = MODEL_NAMES.into_iter().filter(move |_| model || human_model);
        NAMES.into_iter().chain(for_models).chain(HUMAN_NAMES.into_iter().filter(move |_| human_model))
    }

    /// Changes one setting. If it fails, nothing has changed.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Unfit> {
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
            "antiMirror" | "genmoveAntiMirror" => self.anti_mirror = boolean(value)?,
            "dynamicPlayoutDoublingAdvantageCapPerOppLead" => {
                self.advantage_per_point = number(value, 0.0..=0.5)?
            }
            "playoutDoublingAdvantage" => {
                let advantage = number(value, -3.0..=3.0)?;
                must_be_off(advantage != 0.0 && !self.loaded.model, Unfit::NoModel)?;
                self.model.advantage = advantage;
            }
            "humanSLProfile" if ["", "_", "\"\""].contains(&value) => self.model.human_profile = None,
            "humanSLProfile" if self.loaded.reads_profile => {
                self.model.human_profile =
                    Some(value.parse::<HumanProfile>().map_err(|cause| cause.to_string())?)
            }
            _ if name.starts_with("humanSL") && !self.loaded.human_model => return Err(Unfit::NoHumanModel),
            _ if MODEL_NAMES.contains(&name) && !self.loaded.model && !self.loaded.human_model => {
                return Err(Unfit::NoModel);
            }
            _ => self.set_for_a_model(name, value)?,
        }
        Ok(())
    }

    fn set_for_a_model(&mut self, name: &str, value: &str) -> Result<(), Unfit> {
        let (model, selection) = (&mut self.model, &mut self.selection);
        match name {
            "playoutDoublingAdvantagePla" => model.advantage_for = side(value)?,
            "ignorePreRootHistory" => model.ignores_history = boolean(value)?,
            "analysisIgnorePreRootHistory" => self.analysis_ignores_history = boolean(value)?,
            "rootFpuReductionMax" => self.root_reduction = number(value, 0.0..=2.0)?,
            "rootNumSymmetriesToSample" => model.root_symmetries = number(value, 1..=8)?,
            "nnPolicyTemperature" => model.policy_temperature = number(value, 0.01..=5.0)?,
            "policyOptimism" => {
                model.optimism = number(value, 0.0..=1.0)?;
                if !self.has_root_optimism {
                    model.root_optimism = model.optimism.min(ModelOptions::default().root_optimism);
                }
            }
            "rootPolicyOptimism" => {
                (model.root_optimism, self.has_root_optimism) = (number(value, 0.0..=1.0)?, true)
            }
            "chosenMoveTemperature" => selection.temperature = Some(number(value, 0.0..=5.0)?),
            "chosenMoveTemperatureEarly" => selection.early_temperature = Some(number(value, 0.0..=5.0)?),
            "chosenMoveTemperatureHalflife" => selection.half_life = number(value, 0.1..=1e5)?,
            "chosenMoveTemperatureOnlyBelowProb" => selection.only_below = number(value, 0.0..=1.0)?,
            "humanSLChosenMoveProp" => selection.human_share = number(value, 0.0..=1.0)?,
            "humanSLChosenMoveIgnorePass" => selection.human_ignores_pass = boolean(value)?,
            // KataGo allows 0, but the engine divides by this number.
            "humanSLChosenMovePiklLambda" => {
                selection.human_tolerance = number(value, 0.0..=1e9_f32)?.max(1e-9)
            }
            // These six would make the search itself try the human model's moves.
            _ if name.starts_with("humanSL") && name.contains("ExploreProb") => {
                must_be_off(number(value, 0.0..=1.0)? != 0.0, Unfit::Tuning)?
            }
            _ if TUNING.split_whitespace().any(|known| known == name) => return Err(Unfit::Tuning),
            _ => return Err(Unfit::Unknown),
        }
        Ok(())
    }

    /// A setting's value, in the form that [`Self::set`] reads.
    pub fn get(&self, name: &str) -> Option<String> {
        let (model, selection) = (self.model, self.selection);
        // Without a temperature the best move is played, which is what a temperature of 0 does.
        let [early, late] =
            if self.selection.has_temperature() { selection.temperatures() } else { [0.0; 2] };
        Some(match name {
            "maxVisits" => self.max_visits.unwrap_or(ENDLESS_VISITS).to_string(),
            "maxPlayouts" => self.max_playouts.unwrap_or(ENDLESS_VISITS).to_string(),
            "maxTime" => {
                self.max_time.map_or(format!("{ENDLESS_SECONDS:e}"), |time| time.as_secs_f64().to_string())
            }
            "numSearchThreads" => self.threads?.to_string(),
            "reportAnalysisWinratesAs" => side_name(self.side),
            "analysisPVLen" => self.line_len.to_string(),
            "rootPolicyTemperature" => self.root_temperature.to_string(),
            "wideRootNoise" | "analysisWideRootNoise" => self.wide_root.to_string(),
            "antiMirror" | "genmoveAntiMirror" => self.anti_mirror.to_string(),
            "dynamicPlayoutDoublingAdvantageCapPerOppLead" => self.advantage_per_point.to_string(),
            "playoutDoublingAdvantage" => model.advantage.to_string(),
            "humanSLProfile" => model.human_profile.map(|profile| profile.to_string()).unwrap_or_default(),
            _ if self.names().all(|known| known != name) => return None,
            "playoutDoublingAdvantagePla" => side_name(model.advantage_for),
            "ignorePreRootHistory" => model.ignores_history.to_string(),
            "analysisIgnorePreRootHistory" => self.analysis_ignores_history.to_string(),
            "rootFpuReductionMax" => self.root_reduction.to_string(),
            "rootNumSymmetriesToSample" => model.root_symmetries.to_string(),
            "nnPolicyTemperature" => model.policy_temperature.to_string(),
            "policyOptimism" => model.optimism.to_string(),
            "rootPolicyOptimism" => model.root_optimism.to_string(),
            "chosenMoveTemperature" => late.to_string(),
            "chosenMoveTemperatureEarly" => early.to_string(),
            "chosenMoveTemperatureHalflife" => selection.half_life.to_string(),
            "chosenMoveTemperatureOnlyBelowProb" => selection.only_below.to_string(),
            "humanSLChosenMoveProp" => selection.human_share.to_string(),
            "humanSLChosenMoveIgnorePass" => selection.human_ignores_pass.to_string(),
            "humanSLChosenMovePiklLambda" => selection.human_tolerance.to_string(),
            _ => return None,
        })
    }

    /// The lower of the limits on visits and on playouts.
    pub fn most_visits(&self) -> Option<u64> {
        self.max_visits.into_iter().chain(self.max_playouts).min()
    }

    /// How an analysis searches. A wide root flattens the priors as much as KataGo's does, but adds no noise.
    pub fn focus(&self, bans: Bans) -> Focus {
        let root_temperature = (self.root_temperature * (1.0 + 4.0 * self.wide_root)) as f32;
        Focus {
            bans,
            root_temperature,
            root_reduction: self.root_reduction / 2.0,
            longest_line: 1 + self.line_len,
            ..Focus::STUDY
        }
    }
}
