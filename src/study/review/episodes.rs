//! Ranks the losses of a game.
//!
//! While a group hangs between life and death, every move that ignores it loses as much as the last.
//! Listing them all would hide the other mistakes, so they form one episode. Moves belong together if
//! they give away the same part of the board, which is called their stake.

use super::appraiser::Look;
use super::findings::{SMALLEST_LOSS, Turn};
use crate::rules::{Color, Move, Size};

/// Two moves belong together if the cosine similarity of their stakes is above this.
const SAME_STAKE: f32 = 0.6;
/// This lower similarity is enough if both moves missed the same better move.
const SIMILAR_STAKE: f32 = 0.3;
/// An episode ends after this many moves without a loss that belongs to it.
const LONGEST_LULL: usize = 16;
/// An episode is shown by its first move that lost this share of what its worst one did. Its moves often
/// lose nearly the same, so which of them is the worst is a matter of chance.
const LEADING_SHARE: f32 = 0.7;
/// A move that lost less than this share is not mentioned with the episode.
const NOTABLE_SHARE: f32 = 0.3;
/// A lead decides the game once it exceeds what these players lose in this many moves.
const DECISIVE_MOVES: f32 = 6.0;
const DECISIVE_WIN_RATE: f32 = 0.95;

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

fn clusters(size: Size, turns: &[Turn], looks: &[Look], color: Option<Color>) -> Vec<Cluster> {
    let mut clusters: Vec<Cluster> = Vec::new();
    for (index, turn) in turns.iter().enumerate() {
        if turn.loss < SMALLEST_LOSS || color.is_some_and(|color| color != turn.color) {
            continue;
        }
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

/// The episodes of one player or of both: the worst first, but those in a decided game last.
pub fn rank(size: Size, turns: &[Turn], looks: &[Look], color: Option<Color>) -> Vec<Episode> {
    let loss = |index: usize| turns[index].loss;
    let margin = DECISIVE_MOVES * (0..turns.len()).map(loss).sum::<f32>() / turns.len() as f32;
    let episode = |Cluster { turns: members, .. }| {
        let is_decided = members.iter().all(|&index| is_decided(&turns[index], looks, margin));
        let eligible = members
            .iter()
            .copied()
            .filter(|&index| self::is_decided(&turns[index], looks, margin) == is_decided);
        let worst = eligible.clone().max_by(|&a, &b| loss(a).total_cmp(&loss(b)))?;
        let leader = eligible.clone().find(|&index| loss(index) >= LEADING_SHARE * loss(worst))?;
        let is_notable = |&index: &usize| index != leader && loss(index) >= NOTABLE_SHARE * loss(worst);
        Some(Episode {
            leader,
            worst,
            others: members.iter().copied().filter(is_notable).collect(),
            is_decided,
        })
    };
    let mut episodes: Vec<Episode> =
        clusters(size, turns, looks, color).into_iter().filter_map(episode).collect();
    episodes.sort_by(|a, b| a.is_decided.cmp(&b.is_decided).then(loss(b.leader).total_cmp(&loss(a.leader))));
    episodes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::{Ownership, Value};
    use crate::study::review::Phase;

    /// Each position is given by who owns the top row and the bottom one, which are worth 10 and 30
    /// points, and by the rest of Black's lead. Quiet moves follow.
    fn ranked(course: &[(f32, f32, f32)], color: Option<Color>) -> Vec<(usize, Vec<usize>, bool)> {
        let look = |(number, &(top, bottom, rest)): (usize, &(f32, f32, f32))| {
            let mut ownership = Ownership::new(0.0);
            for point in Size::NINE.points() {
                ownership[point] = [top, 0.0, bottom][point.row().div_ceil(7)];
            }
            let lead = 5.0 * top + 15.0 * bottom + rest;
            let value = Value { win: (0.5 + lead / 20.0).clamp(0.0, 1.0), lead };
            let better = Size::NINE.points().nth(number).unwrap().into();
            Look { value, ownership, line: vec![better], good_moves: Vec::new() }
        };
        let quiet = std::iter::repeat_n(&course[course.len() - 1], 40);
        let looks: Vec<Look> = course.iter().chain(quiet).enumerate().map(look).collect();
        let turn = |(look, (pair, color)): (usize, (&[Look], Color))| {
            let loss = pair[0].loss(color, Move::Pass, &pair[1]);
            Turn { color, played: Move::Pass, loss, is_best: false, phase: Phase::Opening, look }
        };
        let turns: Vec<Turn> =
            looks.windows(2).zip(Color::BOTH.into_iter().cycle()).enumerate().map(turn).collect();
        let episodes = rank(Size::NINE, &turns, &looks, color);
        episodes.into_iter().map(|episode| (episode.leader, episode.others, episode.is_decided)).collect()
    }

    #[test]
    fn a_group_that_both_ignore_is_one_entry_under_its_first_move() {
        let course =
            [(1., 0.9, 0.), (1., -0.9, 0.), (1., 1., 0.), (1., -1., 0.), (1., 1., 0.), (-1., 1., -12.)];
        assert_eq!(ranked(&course, None), [(0, vec![1, 2, 3], false), (4, vec![], false)]);
        assert_eq!(ranked(&course, Some(Color::White)), [(1, vec![3], false)]);
    }

    #[test]
    fn a_greater_loss_ranks_last_once_the_game_is_decided() {
        let mut course = vec![(1., 1., -22.), (-1., 1., -22.), (-1., 1., -22.), (-1., -1., -22.)];
        assert_eq!(ranked(&course, None), [(0, vec![], false), (2, vec![], true)]);
        // Unless the game turns after all.
        course.extend([(-1., -1., -22.); 20].into_iter().chain([(-1., -1., 21.)]));
        assert_eq!(ranked(&course, Some(Color::Black)), [(2, vec![], false), (0, vec![], false)]);
    }
}
