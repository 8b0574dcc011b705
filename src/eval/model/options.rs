//! The settings that change what a model answers.

use crate::net::katago::HumanProfile;
use crate::rules::Color;

/// Each field's comment gives KataGo's name for it. tengen's own networks heed only the last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ModelOptions {
    /// `policyOptimism`: from 0 to 1, how much of the optimistic policy goes into the priors.
    pub optimism: f32,
    /// `rootPolicyOptimism`: the same for the root of a search, and for a raw evaluation.
    pub root_optimism: f32,
    /// `nnPolicyTemperature`: above 1, it flattens the priors.
    pub policy_temperature: f32,
    /// `playoutDoublingAdvantage`: from -3 to 3, how many doublings of search one side is taken to be ahead.
    pub advantage: f32,
    /// `playoutDoublingAdvantagePla`: that side. Without one, it is the side to move at the root.
    pub advantage_for: Option<Color>,
    /// `ignorePreRootHistory`: whether a search hides the moves that led to its root, so that they cannot bias it.
    pub ignores_history: bool,
    /// `rootNumSymmetriesToSample`: from 1 to 8, over how many symmetries the evaluation of the root is averaged.
    pub root_symmetries: u8,
    /// `humanSLProfile`: whose play the human model imitates.
    pub human_profile: Option<HumanProfile>,
    /// The points that tengen's strongest network expects Black to give away. KataGo has no such setting.
    pub head_start: i32,
}

impl Default for ModelOptions {
    fn default() -> Self {
        Self {
            optimism: 1.0,
            root_optimism: 0.2,
            policy_temperature: 1.0,
            advantage: 0.0,
            advantage_for: None,
            ignores_history: false,
            root_symmetries: 1,
            human_profile: None,
            head_start: 0,
        }
    }
}

impl ModelOptions {
    /// Gives the advantage to `color`, unless it is already someone's. Two sets of options that come from
    /// here are equal if they give the same answers, so a tree may be kept from one to the other.
    pub fn favoring(self, color: Color) -> Self {
        Self { advantage_for: self.advantage_for.or(Some(color)).filter(|_| self.advantage != 0.0), ..self }
    }

    pub(super) fn advantage_of(self, color: Color) -> f32 {
        self.advantage_for.map_or(0.0, |side| if side == color { self.advantage } else { -self.advantage })
    }
}
