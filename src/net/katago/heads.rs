//! A model's policy and value heads: how they are read from the file, and what their numbers mean.

use std::io::BufRead;

use super::blocks::{Builder, HIDDEN, POOLED, SPARE, TRUNK, size_offset};
use super::parts::fits;
use super::tokens::{Result, Tokens};
use crate::nn::Workspace;
use crate::nn::layer::{Dense, Layer, Norm, Statistic, Tensor, Vector};

const POLICY: Tensor = SPARE[2];
const OWNERSHIP: Tensor = SPARE[3];
const PASS: Vector = Vector(4);
const OUTCOMES: Vector = Vector(5);
const SCORES: Vector = Vector(6);

/// One evaluation, from the side of the player to move. Points are in the order of the input.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// Logits, with the pass after the last point. Illegal moves have one too.
    pub policy: Vec<f32>,
    /// The logits of the policy that expects things to go well. Before version 12 they are those of `policy`.
    pub optimistic_policy: Vec<f32>,
    /// From -1 to 1.
    pub ownership: Vec<f32>,
    /// The chances of the three outcomes add up to 1.
    pub win: f32,
    pub loss: f32,
    pub no_result: f32,
    /// The expected final score of self-play, and the expected square of it. No result counts as 0.
    pub score_mean: f32,
    pub score_mean_square: f32,
    /// The change of komi that would make the game even.
    pub lead: f32,
    /// Version 8 has none.
    pub uncertainty: Option<Uncertainty>,
}

impl Output {
    /// The mean of one or more evaluations of a position. The policies are averaged as probabilities.
    pub fn mean(outputs: &[Self]) -> Self {
        let mean = |of: &dyn Fn(&Self) -> f32| outputs.iter().map(of).sum::<f32>() / outputs.len() as f32;
        let policy = |of: fn(&Self) -> &[f32]| {
            let mut chances = vec![f32::MIN_POSITIVE; of(&outputs[0]).len()];
            for logits in outputs.iter().map(of) {
                let top = logits.iter().copied().fold(f32::MIN, f32::max);
                let total: f32 = logits.iter().map(|logit| (logit - top).exp()).sum();
                chances.iter_mut().zip(logits).for_each(|(sum, logit)| *sum += (logit - top).exp() / total);
            }
            chances.into_iter().map(f32::ln).collect()
        };
        let error = |of: fn(Uncertainty) -> f32| mean(&|output| output.uncertainty.map_or(0.0, of));
        Self {
            policy: policy(|output| &output.policy),
            optimistic_policy: policy(|output| &output.optimistic_policy),
            ownership: (0..outputs[0].ownership.len())
                .map(|at| mean(&|output| output.ownership[at]))
                .collect(),
            win: mean(&|output| output.win),
            loss: mean(&|output| output.loss),
            no_result: mean(&|output| output.no_result),
            score_mean: mean(&|output| output.score_mean),
            score_mean_square: mean(&|output| output.score_mean_square),
            lead: mean(&|output| output.lead),
            uncertainty: outputs[0].uncertainty.map(|_| Uncertainty {
                time_left: error(|known| known.time_left),
                value_error: error(|known| known.value_error),
                score_error: error(|known| known.score_error),
            }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uncertainty {
    /// How long the game is expected to stay open, in no particular unit. KataGo calls it `varTimeLeft`.
    pub time_left: f32,
    /// The error that the network expects in `win - loss`, against what a search would soon find.
    pub value_error: f32,
    /// The same for the score, in points.
    pub score_error: f32,
}

/// The factors that bring the score outputs into their units.
pub struct Units {
    version: usize,
    /// For the mean and the deviation of the score, the lead, the time left, and the squares of the two errors.
    factors: [f32; 6],
}

impl Units {
    pub fn read(tokens: &mut Tokens<impl BufRead>, version: usize) -> Result<Self> {
        let mut factors = [20.0, 20.0, 20.0, 40.0, 0.25, 30.0];
        if version >= 13 {
            // The first is for an output that only training has.
            tokens.positive()?;
            factors.iter_mut().try_for_each(|factor| tokens.positive().map(|read| *factor = read))?;
        }
        Ok(Self { version, factors })
    }

    /// What the last pass made of one of its samples.
    pub fn output(&self, workspace: &Workspace, sample: usize, may_have_no_result: bool) -> Output {
        let policy = |channel: usize| {
            let mut logits = workspace.plane(POLICY, channel, sample);
            logits.push(workspace.vector(PASS, sample)[channel]);
            bounded(&logits)
        };
        let logits = bounded(&workspace.vector(OUTCOMES, sample)[..2 + usize::from(may_have_no_result)]);
        let top = logits.iter().copied().fold(f32::MIN, f32::max);
        let odds = [0, 1, 2].map(|outcome| logits.get(outcome).map_or(0.0, |logit| (logit - top).exp()));
        let [win, loss, no_result] = odds.map(|part| part / odds.iter().sum::<f32>());
        let scores = &bounded(workspace.vector(SCORES, sample));
        let (mean, deviation) = (scores[0] * self.factors[0], softplus(scores[1]) * self.factors[1]);
        Output {
            policy: policy(0),
            optimistic_policy: policy(usize::from(self.version >= 12)),
            ownership: bounded(&workspace.plane(OWNERSHIP, 0, sample)).into_iter().map(f32::tanh).collect(),
            win,
            loss,
            no_result,
            score_mean: mean * (1.0 - no_result),
            score_mean_square: (mean * mean + deviation * deviation) * (1.0 - no_result),
            lead: scores[2] * self.factors[2] * (1.0 - no_result),
            uncertainty: (self.version >= 9).then(|| self.uncertainty(scores)),
        }
    }

    fn uncertainty(&self, scores: &[f32]) -> Uncertainty {
        let error = |index: usize, unit_of_version_9: f32| match self.version {
            9 => softplus(scores[index]) * unit_of_version_9,
            10..=13 => (softplus(scores[index]) * self.factors[index]).sqrt(),
            _ => softplus(scores[index] / 2.0) * self.factors[index].sqrt(),
        };
        let time_left = softplus(scores[3]) * self.factors[3];
        Uncertainty { time_left, value_error: error(4, 1.0), score_error: error(5, 10.0) }
    }
}

/// No trained network comes near the bound. It keeps the absurd weights of a damaged file from putting infinities
/// into a search.
fn bounded(numbers: &[f32]) -> Vec<f32> {
    numbers.iter().map(|number| if number.is_nan() { 0.0 } else { number.clamp(-1e4, 1e4) }).collect()
}

fn softplus(x: f32) -> f32 {
    if x > 40.0 { x } else { x.exp().ln_1p() }
}

impl<R: BufRead> Builder<R> {
    /// Reads both heads. `tip` is the norm at the end of the trunk.
    pub fn heads(&mut self, tip: Norm) -> Result<()> {
        self.policy_head(tip.clone())?;
        self.value_head(tip)
    }

    /// Adds a dense layer, and returns the number of its outputs.
    pub fn dense(&mut self, from: Vector, dense: Dense, to: Vector) -> usize {
        let outputs = dense.bias.len();
        self.program.push(Layer::Dense { from, dense, to });
        outputs
    }

    /// Reads the convolution that ends a head.
    fn last_filters(&mut self, norm: Norm, outputs: usize, to: Tensor) -> Result<()> {
        let filters = self.parts.filters(norm.channels(), 3)?;
        fits(filters.outputs, outputs)?;
        self.fan_out(SPARE[0], norm, vec![(filters, to)], true);
        Ok(())
    }

    fn policy_head(&mut self, tip: Norm) -> Result<()> {
        self.parts.name()?;
        let policies = match self.parts.version {
            ..12 => 1,
            12..16 => 2,
            16 => 4,
            _ => {
                let count = self.parts.tokens.option("a number of policy outputs of", 2..=4)?;
                self.parts.tokens.reserved(3)?;
                count
            }
        };
        let [channels, pooled] = self.pooling(TRUNK, tip, true)?;
        let norm = self.parts.batch_norm(channels)?;
        self.last_filters(norm, policies, POLICY)?;
        let (mut from, mut inputs) = (POOLED, pooled);
        if self.parts.version >= 15 {
            let hidden = self.parts.hidden(pooled)?;
            (from, inputs) = (HIDDEN, self.dense(POOLED, hidden, HIDDEN));
        }
        let pass = self.parts.linear(inputs)?;
        fits(self.dense(from, pass, PASS), policies)
    }

    fn value_head(&mut self, tip: Norm) -> Result<()> {
        self.parts.name()?;
        if self.parts.version >= 17 {
            self.parts.tokens.reserved(3)?;
        }
        let filters = self.parts.filters(tip.channels(), 3)?;
        let norm = self.parts.batch_norm(filters.outputs)?;
        self.fan_out(TRUNK, tip, vec![(filters, SPARE[0])], true);
        let factors: [fn(usize) -> f32; 3] = [|_| 1.0, size_offset, |area| size_offset(area).powi(2) - 0.1];
        let statistics = factors.map(Statistic::Mean);
        self.program.push(Layer::Pool { from: SPARE[0], norm: norm.clone(), statistics, to: POOLED });
        let hidden = self.parts.hidden(3 * norm.channels())?;
        let units = self.dense(POOLED, hidden, HIDDEN);
        for (to, outputs) in [(OUTCOMES, 3), (SCORES, if self.parts.version >= 9 { 6 } else { 4 })] {
            let dense = self.parts.affine(units)?;
            fits(self.dense(HIDDEN, dense, to), outputs)?;
        }
        self.last_filters(norm, 1, OWNERSHIP)
    }
}
