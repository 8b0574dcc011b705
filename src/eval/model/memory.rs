//! Keeps a model's whole outputs in the cache. An evaluation is so costly that no head is worth leaving out.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::eval::cache::Cache;
use crate::net::katago::{Input, Model, Output, Uncertainty};

/// The numbers of an output, beside its three lists.
const SCALARS: usize = 9;

/// A hash of the input itself, so it covers the history, the rules and every option that the model sees.
pub fn key(model: &Model, input: &Input) -> u64 {
    let mut hasher = DefaultHasher::new();
    (model.checksum, input.width, &input.spatial).hash(&mut hasher);
    let vectors = input.global.iter().chain(input.metadata.iter().flatten());
    vectors.for_each(|number| number.to_bits().hash(&mut hasher));
    hasher.finish()
}

fn blank(area: usize) -> Vec<u64> {
    vec![0; (SCALARS + 3 * area + 2).div_ceil(2)]
}

pub fn store(cache: &Cache, key: u64, output: &Output) {
    let &Output { win, loss, no_result, score_mean, score_mean_square, lead, .. } = output;
    let [time_left, value_error, score_error] = output
        .uncertainty
        .map_or([f32::NAN; 3], |known| [known.time_left, known.value_error, known.score_error]);
    let scalars =
        [win, loss, no_result, score_mean, score_mean_square, lead, time_left, value_error, score_error];
    let numbers = [&scalars[..], &output.policy, &output.optimistic_policy, &output.ownership].concat();
    let mut words = blank(output.ownership.len());
    bytemuck::cast_slice_mut(&mut words)[..numbers.len()].copy_from_slice(&numbers);
    cache.put(key, &words);
}

pub fn recall(cache: &Cache, key: u64, area: usize) -> Option<Output> {
    let mut words = blank(area);
    let numbers: &[f32] = bytemuck::cast_slice(cache.get(key, &mut words)?);
    let (&scalars, lists) = numbers.split_first_chunk::<SCALARS>()?;
    let [win, loss, no_result, score_mean, score_mean_square, lead, time_left, value_error, score_error] =
        scalars;
    let list = |number: usize, len: usize| lists[number * (area + 1)..][..len].to_vec();
    Some(Output {
        policy: list(0, area + 1),
        optimistic_policy: list(1, area + 1),
        ownership: list(2, area),
        win,
        loss,
        no_result,
        score_mean,
        score_mean_square,
        lead,
        uncertainty: (!time_left.is_nan()).then_some(Uncertainty { time_left, value_error, score_error }),
    })
}
