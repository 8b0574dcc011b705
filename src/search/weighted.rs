//! How the graph values positions with one of KataGo's networks.
//!
//! These networks were trained for KataGo's search, so the formulas and constants are those of its GTP engine.
//! A position has a weight as well as visits. An evaluation weighs more the surer the network is of it, and a
//! move weighs less in its parent the worse it has turned out. Utilities here are half of KataGo's, so that a
//! win is worth 1 more than a loss, as it is in the rest of the search.

use std::f32::consts::{FRAC_1_PI, PI};

use super::puct::{self, Constants, Parent, USUAL_DEVIATION};
use super::tree::{Edge, Edges, Estimate, Head, Node, Tally, Tree};
use crate::eval::{Forecast, Value};
use crate::nn::math::exp;
use crate::rules::{Color, Size};

const PUCT: Constants =
    Constants { exploration: 0.5, growth: 0.225, variance: 0.85, untried: 0.1, own_guess: 1.0 };
/// Points count through two arc tangents. A wide one is centred on an even game, and a narrow one near the
/// expected score. Each has its whole range in utility, and its width as a multiple of the board's side.
const WIDE: (f32, f32) = (0.1, 2.0);
const NARROW: (f32, f32) = (0.3, 0.75);
/// An evaluation that expects to be off by this much utility weighs about 1, and none weighs more than the most.
const USUAL_ERROR: f32 = 0.125;
const MOST_WEIGHT: f32 = 8.0;
/// A move that is worse than its likelier siblings by about this much loses the visits beyond its prior's share.
const NOISE: f32 = 0.075;
/// The share of the usual error in its surroundings that is taken off an evaluation.
const CORRECTION: f32 = 0.45;
/// The move played is the best by a bound this many standard errors below its utility.
const CAUTION: f32 = 5.0;

/// Weighs the positions of one search.
#[derive(Clone, Copy)]
pub struct Weigher<'t> {
    tree: &'t Tree,
    /// The square root of the board's area.
    side: f32,
    /// Black's score at the middle of the narrow curve.
    centre: f32,
}

/// How the choice at the root differs from those below it.
#[derive(Clone, Copy)]
pub struct AtTheRoot<'a> {
    /// The utility by which each move is held back.
    pub penalty: &'a dyn Fn(Edge) -> f32,
    /// How much worse than the root an untried move is taken to be.
    pub untried: f32,
}

/// A move as it counts in its parent's mean.
struct Part {
    value: Value,
    tally: Tally,
    weight: f32,
}

impl<'t> Weigher<'t> {
    /// The centre leans towards an even game, so that a side which is behind tries to catch up.
    pub fn new(tree: &'t Tree, size: Size, expected_score: f32) -> Self {
        let side = (size.area() as f32).sqrt();
        let lean = (0.2 * expected_score).clamp(-NARROW.1 * side, NARROW.1 * side);
        Self { tree, side, centre: expected_score - lean }
    }

    /// What a score of this mean and variance adds to Black's utility.
    fn points(self, score: f32, variance: f32, centre: f32) -> f32 {
        let curve = |(range, width): (f32, f32), score: f32| {
            // The mean of an arc tangent over a normal distribution is close to a wider arc tangent. The
            // widening fades far from the centre, where the curve is flat. This fit is within 2% of the range.
            let width = width * self.side;
            let blurred = 0.66 * width + ((0.34 * width).powi(2) + 2.0 / PI * variance).sqrt();
            let faded = width + (blurred - width) / (1.0 + 0.5 * (score / blurred).powi(2));
            range * FRAC_1_PI * (score / faded).atan()
        };
        curve(WIDE, score) + curve(NARROW, score - centre)
    }

    /// The utility of one more point at this score.
    pub fn slope(self, score: f32) -> f32 {
        let curve = |(range, width): (f32, f32), score: f32| {
            range * FRAC_1_PI * width * self.side / ((width * self.side).powi(2) + score * score)
        };
        curve(WIDE, score) + curve(NARROW, score - self.centre)
    }

    /// The tally of a single evaluation.
    pub fn opinion(self, Forecast { value, score, spread, no_result, uncertainty }: Forecast) -> Tally {
        let weight = uncertainty.map_or(1.0, |expected| {
            let error = expected.value_error / 2.0 + self.slope(score) * expected.score_error;
            USUAL_ERROR / (error + USUAL_ERROR / MOST_WEIGHT)
        });
        Tally {
            utility: value.win + self.points(score, spread * spread, self.centre),
            utility_variance: 0.0,
            weight,
            weight_squares: weight * weight,
            score,
            score_variance: spread * spread,
            no_result,
            centre: self.centre,
        }
    }

    /// Brings a tally from an earlier search to this one's centre, so that a kept graph needs no pass over it.
    fn current(self, tally: Tally) -> Tally {
        if tally.centre == self.centre {
            return tally;
        }
        let points = |centre| self.points(tally.score, tally.score_variance, centre);
        Tally {
            utility: tally.utility + points(self.centre) - points(tally.centre),
            centre: self.centre,
            ..tally
        }
    }

    pub fn of_position(self, head: Head) -> Tally {
        self.current(head.tally())
    }

    /// The tally of the position after a move, with the share of its weight that came through this move.
    pub fn of_move(self, parent: Head, node: Node) -> Tally {
        let visits = node.visits() as f32;
        let (tally, share) = match self.tree.head(node) {
            Some(head) => (self.of_position(head), visits / head.estimate().visits),
            // The game has ended here, or there was no room. Each visit weighs what the parent's own does.
            None => {
                let plain = Forecast::plain(node.value(), node.variances()[1].sqrt());
                let leaf = self.opinion(Forecast { no_result: node.no_result(), ..plain });
                let Tally { weight, weight_squares, .. } = parent.own_tally();
                (Tally { weight, weight_squares, ..leaf }, visits)
            }
        };
        Tally { weight: tally.weight * share, weight_squares: tally.weight_squares * share, ..tally }
    }

    /// The index of the best of the edges that are `open`.
    pub fn select(
        self,
        mover: Color,
        parent: Node,
        edges: Edges,
        open: impl Fn(Edge) -> bool,
        root: Option<AtTheRoot>,
    ) -> Option<usize> {
        let head = self.tree.head(parent)?;
        let (tally, own) = (self.of_position(head), self.current(head.own_tally()));
        let children = edges.iter().take(head.reach()).filter_map(|edge| self.tree.child(edge));
        let weight =
            children.filter(|child| child.visits() > 0).map(|child| self.of_move(head, child).weight).sum();
        let view = View { weigher: self, head, mover, tally, own, weight, root };
        puct::select(self.tree, head, edges, view, open)
    }

    /// Works out the value of the node's position anew, from the network's opinion and from its moves.
    pub fn update(self, node: Node, mover: Color) {
        let Some((head, edges)) = self.tree.head(node).zip(self.tree.edges(node)) else { return };
        let (own, mut parts) = (head.own(), Vec::new());
        let (mut visits, mut whole_weight, mut likelier) = (own.visits, 0.0, Likelier::default());
        for edge in edges.iter().take(head.reach()) {
            let Some(child) = self.tree.child(edge).filter(|child| child.visits() > 0) else { continue };
            let tally = self.of_move(head, child);
            let weight = likelier.without_noise(edge.prior(), tally.utility_of(mover), tally.weight);
            parts.push(Part { value: self.tree.value(child), tally, weight });
            (visits, whole_weight) = (visits + child.visits() as f32, whole_weight + tally.weight);
        }
        favor_good_moves(&mut parts, mover);

        let mut tally = self.current(head.own_tally());
        let error =
            if parts.is_empty() { 0.0 } else { mean(&parts, |part| part.tally.utility) - tally.utility };
        let usual = self.tree.pool_error(head, Value { win: error, lead: 0.0 }, whole_weight.powf(0.85));
        tally.utility += CORRECTION * usual.win;
        parts.push(Part { value: own.value, tally, weight: tally.weight });

        let value =
            Value { win: mean(&parts, |part| part.value.win), lead: mean(&parts, |part| part.value.lead) };
        head.set_tally(pooled(&parts, self.centre));
        head.set_estimate(Estimate { value, visits });
    }
}

/// A position as PUCT sees it.
struct View<'a> {
    weigher: Weigher<'a>,
    head: Head<'a>,
    mover: Color,
    tally: Tally,
    own: Tally,
    /// The weight of its moves.
    weight: f32,
    root: Option<AtTheRoot<'a>>,
}

impl Parent for View<'_> {
    fn constants(&self) -> Constants {
        self.root.map_or(PUCT, |root| Constants { untried: root.untried, ..PUCT })
    }

    fn weight_and_deviation(&self) -> (f32, f32) {
        (self.weight + 0.01, deviation(self.tally))
    }

    fn utility(&self, own_share: f32) -> f32 {
        let [searched, own] = [self.tally, self.own].map(|tally| tally.utility_of(self.mover));
        searched + own_share * (own - searched)
    }

    fn of_move(&self, edge: Edge, node: Node, _: f32, _: Value) -> (f32, f32) {
        let tally = self.weigher.of_move(self.head, node);
        (tally.weight, tally.utility_of(self.mover) - self.root.map_or(0.0, |root| (root.penalty)(edge)))
    }
}

/// How much the utilities below a position differ. While it has little weight, the usual figure counts too.
fn deviation(tally: Tally) -> f32 {
    if tally.weight <= 1.0 {
        return USUAL_DEVIATION;
    }
    let prior = 2.0 * USUAL_DEVIATION * USUAL_DEVIATION + (tally.utility - 0.5).powi(2);
    ((prior + tally.weight * tally.utility_variance) / (tally.weight + 1.0)).sqrt()
}

/// What a move is worth at least, given how little it may have been tried.
pub fn lower_bound(tally: Tally, mover: Color) -> f32 {
    const WIDEST_DEVIATION: f32 = (1.0 + WIDE.0 + NARROW.0) / 2.0;
    let samples = |weight: f32, squares: f32| weight * weight / squares;
    // A few evaluations that agree prove little, so one more is taken to be as far off as can be.
    let doubt = tally.weight / samples(tally.weight, tally.weight_squares).powi(3);
    let variance = tally.utility_variance + WIDEST_DEVIATION.powi(2) * doubt / (tally.weight + doubt);
    let samples = samples(tally.weight + doubt, tally.weight_squares + doubt * doubt);
    tally.utility_of(mover) - CAUTION * (variance / samples).sqrt()
}

/// Sums over the moves that the policy likes better than the next one.
#[derive(Default)]
struct Likelier {
    prior: f32,
    weight: f32,
    weighted_utility: f32,
}

impl Likelier {
    /// The weight that the next move keeps. If it is worse than the likelier moves and has more than twice its
    /// prior's share, the excess came from exploration and says little about the position.
    fn without_noise(&mut self, prior: f32, utility: f32, mut weight: f32) -> f32 {
        if self.weight > 0.0 && self.prior > 0.0 {
            let (gap, due) =
                (self.weighted_utility / self.weight - utility, 2.0 * self.weight * prior / self.prior);
            if gap > 0.0 && weight > due {
                weight = due + (weight - due) * exp(-gap / NOISE);
            }
        }
        self.prior += prior;
        self.weight += weight;
        self.weighted_utility += weight * utility;
        weight
    }
}

/// Moves weight from each move to the others by how surely it is worse than they are. The sum stays.
fn favor_good_moves(parts: &mut [Part], mover: Color) {
    let (total, usual) = (weight_of(parts), mean(parts, |part| part.tally.utility_of(mover)));
    for part in parts.iter_mut() {
        // The chance that it is above the mean, by Student's distribution with three degrees of freedom.
        let t = (part.tally.utility_of(mover) - usual) * (2.0 * part.weight.sqrt()).sqrt();
        let chance = 0.5001 + FRAC_1_PI * (t / (1.0 + t * t) + t.atan());
        part.weight *= chance.sqrt().sqrt();
    }
    let scale = total / weight_of(parts);
    parts.iter_mut().for_each(|part| part.weight *= scale);
}

fn weight_of(parts: &[Part]) -> f32 {
    parts.iter().map(|part| part.weight).sum()
}

fn mean(parts: &[Part], figure: impl Fn(&Part) -> f32) -> f32 {
    parts.iter().map(|part| part.weight * figure(part)).sum::<f32>() / weight_of(parts)
}

fn pooled(parts: &[Part], centre: f32) -> Tally {
    let (utility, score) = (mean(parts, |part| part.tally.utility), mean(parts, |part| part.tally.score));
    let squares =
        parts.iter().map(|part| part.tally.weight_squares * (part.weight / part.tally.weight).powi(2));
    Tally {
        utility,
        utility_variance: mean(parts, |Part { tally, .. }| {
            tally.utility_variance + (tally.utility - utility).powi(2)
        }),
        weight: weight_of(parts),
        weight_squares: squares.sum(),
        score,
        score_variance: mean(parts, |Part { tally, .. }| {
            tally.score_variance + (tally.score - score).powi(2)
        }),
        no_result: mean(parts, |part| part.tally.no_result),
        centre,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_utility_of_an_uncertain_score_is_close_to_its_mean_over_the_distribution() {
        let tree = Tree::new(0).unwrap();
        let weigher = Weigher::new(&tree, Size::NINE, 0.0);
        for (score, deviation) in [(2.0, 3.0), (5.0, 10.0), (-20.0, 10.0), (30.0, 25.0)] {
            let steps = || (-50..=50).map(|step| step as f32 / 10.0).map(|z| (z, (-z * z / 2.0).exp()));
            let sum: f32 =
                steps().map(|(z, density)| density * weigher.points(score + z * deviation, 0.0, 0.0)).sum();
            let exact = sum / steps().map(|(_, density)| density).sum::<f32>();
            let error = weigher.points(score, deviation * deviation, 0.0) - exact;
            assert!(error.abs() < 0.005, "{score} and {deviation}: {error}");
        }
    }

    #[test]
    fn only_a_worse_move_loses_the_weight_beyond_its_priors_share() {
        let kept = |utility| {
            let mut likelier = Likelier::default();
            likelier.without_noise(0.9, 0.5, 90.0);
            likelier.without_noise(0.01, utility, 30.0)
        };
        assert_eq!(kept(0.6), 30.0);
        assert!((2.0..2.1).contains(&kept(0.0)));
    }
}
