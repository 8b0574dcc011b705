//! Ranks the losses of a game.
//!
//! While a group hangs between life and death, every move that ignores it loses as much as the last.
//! Listing them all would hide the other mistakes, so they form one episode. Moves belong together if
//! they give away the same part of the board, which is called their stake. A plain mistake, such as stones
//! left in atari, is an episode of its own.

use std::collections::BTreeMap;

use super::appraiser::Look;
use super::causes::{self, Cause};
use super::evidence::{Estimate, Evidence};
use super::findings::{SMALLEST_LOSS, Turn};
use crate::rules::{Color, Move, Size};

/// Two moves belong together if the cosine similarity of their stakes is above this.
const SAME_STAKE: f32 = 0.6;
/// This lower similarity is enough if both moves missed the same better move.
const SIMILAR_STAKE: f32 = 0.3;
/// An episode ends after this many moves without a loss that belongs to it.
const LONGEST_LULL: usize = 16;
/// An episode is shown by its first move that weighs this share of what its worst one does. Its moves often
/// lose nearly the same, so which of them is the worst is a matter of chance.
const LEADING_SHARE: f32 = 0.8;
/// A move that lost less than this share is not mentioned with the episode.
const NOTABLE_SHARE: f32 = 0.3;
/// A lead decides the game once it exceeds what these players lose in this many moves.
const DECISIVE_MOVES: f32 = 6.0;
const DECISIVE_WIN_RATE: f32 = 0.95;
/// A loss weighs this much in a decided game, and this much if its cause is plain, and so easy to learn from.
const DECIDED_WEIGHT: f32 = 0.7;
const PLAIN_WEIGHT: f32 = 2.0;
/// A plain mistake about so many stones is evident. Fewer are often given up on purpose.
const EVIDENT_STONES: usize = 3;

pub struct Episode {
    /// The turn that is shown for the episode.
    pub leader: usize,
    pub worst: usize,
    /// Its notable turns apart from the leader.
    pub others: Vec<usize>,
    pub is_decided: bool,
}

struct Cluster {
    turns: Vec<usize>,
    stake: Vec<f32>,
    better: Move,
}

/// How much of each point a turn gave away.
fn stake(size: Size, color: Color, before: &Look, after: &Look) -> Vec<f32> {
    let fall = |point| color.sign() * (before.ownership[point] - after.ownership[point]);
    size.points().map(|point| fall(point).max(0.0)).collect()
}

fn cosine(first: &[f32], second: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(first, second) / (dot(first, first) * dot(second, second)).sqrt().max(f32::MIN_POSITIVE)
}

fn clusters(evidence: &Evidence, turns: &[Turn], members: impl Iterator<Item = usize>) -> Vec<Cluster> {
    let (size, looks, mut clusters) = (evidence.stages.last().size(), &evidence.looks, Vec::<Cluster>::new());
    for index in members {
        let turn = &turns[index];
        let (stake, better) =
            (stake(size, turn.color, &looks[turn.look], &looks[turn.look + 1]), looks[turn.look].line[0]);
        let likeness = |cluster: &Cluster| {
            cosine(&cluster.stake, &stake) - if cluster.better == better { SIMILAR_STAKE } else { SAME_STAKE }
        };
        let open = clusters
            .iter_mut()
            .filter(|cluster| index - cluster.turns[cluster.turns.len() - 1] <= LONGEST_LULL);
        match open.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|best| likeness(best) > 0.0) {
            Some(cluster) => {
                cluster.turns.push(index);
                cluster.stake.iter_mut().zip(stake).for_each(|(sum, more)| *sum += more);
                cluster.better = better;
            }
            None => clusters.push(Cluster { turns: vec![index], stake, better }),
        }
    }
    clusters
}

/// Whether one side is far ahead before and after a turn, and is never behind again.
fn is_decided(turn: &Turn, looks: &[Look], margin: f32) -> bool {
    Color::BOTH.into_iter().any(|side| {
        let is_safe =
            |look: &Look| look.value.lead_of(side) >= margin && look.value.win_of(side) >= DECISIVE_WIN_RATE;
        looks[turn.look..=turn.look + 1].iter().all(is_safe)
            && looks[turn.look..].iter().all(|look| look.value.lead_of(side) > 0.0)
    })
}

/// The plain mistakes among these turns, each with the number of its stones and the factor on its weight. That
/// factor falls with each time that the same was overlooked shortly before.
fn plain_mistakes(evidence: &Evidence, turns: &[Turn], losing: &[usize]) -> BTreeMap<usize, (usize, f32)> {
    let causes: Vec<(usize, Cause)> = losing
        .iter()
        .filter_map(|&index| Some((index, causes::plain(&evidence.case(&turns[index]))?)))
        .collect();
    let factor = |(number, (index, cause)): (usize, &(usize, Cause))| {
        let recent = causes[..number].iter().rev().take_while(|(earlier, _)| index - earlier <= LONGEST_LULL);
        let repeats =
            recent.filter(|(_, other)| other.kind == cause.kind && other.stones().meets(&cause.stones()));
        (*index, (cause.stones().len(), PLAIN_WEIGHT / (1.0 + 0.5 * repeats.count() as f32)))
    };
    causes.iter().enumerate().map(factor).collect()
}

/// The episodes of one player or of both, the most important first. `points` says how much a move's loss
/// counts, or that the move may not stand for its episode.
pub fn rank(
    evidence: &Evidence,
    turns: &[Turn],
    color: Option<Color>,
    points: impl Fn(Estimate) -> Option<f32>,
) -> Vec<Episode> {
    let margin = DECISIVE_MOVES * turns.iter().map(|turn| turn.loss).sum::<f32>() / turns.len() as f32;
    let estimates: Vec<Estimate> = turns.iter().map(|turn| evidence.estimate(turn)).collect();
    let is_losing = |&index: &usize| {
        turns[index].loss.max(estimates[index].suspected()) >= SMALLEST_LOSS
            && color.is_none_or(|color| color == turns[index].color)
    };
    let losing: Vec<usize> = (0..turns.len()).filter(is_losing).collect();
    let plain = plain_mistakes(evidence, turns, &losing);
    let is_decided = |index: usize| is_decided(&turns[index], &evidence.looks, margin);
    let weight = |index: usize| {
        let (stones, factor) = plain.get(&index).copied().unwrap_or((0, 1.0));
        let estimate = if stones >= EVIDENT_STONES { estimates[index].evident() } else { estimates[index] };
        Some((index, factor * points(estimate)? * if is_decided(index) { DECIDED_WEIGHT } else { 1.0 }))
    };
    let episode = |members: Vec<usize>| {
        let weights: Vec<(usize, f32)> = members.iter().copied().filter_map(weight).collect();
        let &(worst, most) = weights.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let &(leader, weight) = weights.iter().find(|&&(_, weight)| weight >= LEADING_SHARE * most)?;
        let is_notable =
            |&index: &usize| index != leader && turns[index].loss >= NOTABLE_SHARE * turns[worst].loss;
        let others = members.into_iter().filter(is_notable).collect();
        Some((weight, Episode { leader, worst, others, is_decided: is_decided(leader) }))
    };
    let subtle = clusters(evidence, turns, losing.iter().copied().filter(|index| !plain.contains_key(index)));
    let groups =
        subtle.into_iter().map(|cluster| cluster.turns).chain(plain.keys().map(|&index| vec![index]));
    let mut episodes: Vec<(f32, Episode)> = groups.filter_map(episode).collect();
    episodes.sort_by(|a, b| b.0.total_cmp(&a.0));
    episodes.into_iter().map(|(_, episode)| episode).collect()
}
