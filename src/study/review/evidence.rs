//! What the searches have found about each position of a game, and how far each move's loss can be trusted.
//!
//! The largest of many noisy losses are mostly those whose noise was largest. So a loss is trusted only as far as
//! two other opinions bear it out: an earlier search, and the built-in network without any search. And where groups
//! are unsettled, a network can misjudge a position in the same way at any depth, so a loss counts for less there.

use super::appraiser::Look;
use super::causes::Case;
use super::findings::{Phase, Turn};
use super::stages::Stages;
use crate::eval::Value;
use crate::rules::{Color, Compensation, Game, Move, Position};

/// Half of a loss is trusted where the final score has this standard deviation, as the built-in network expects
/// it. That was fitted to the verdicts of a far stronger network on amateur games.
const WILD_SPREAD: f32 = 15.0;
/// Beyond this spread, trust falls no further, so that a very large loss counts anywhere.
const WIDEST_SPREAD: f32 = 20.0;
/// A loss is in doubt while more than this share of it is not trusted.
const TOLERATED_DOUBT: f32 = 0.3;

/// How far a position has been searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// By the built-in network, ahead of a model. The other depths are those of the strongest network.
    Screen,
    Survey,
    Check,
    Deep,
    Deepest,
}

/// What stands behind the latest look at a position.
struct Trail {
    depth: Depth,
    earlier: Option<Look>,
    /// These two are from the first look, which is always the built-in network's.
    spread: f32,
    first_sight: Value,
}

/// What is known of a move's loss.
#[derive(Clone, Copy)]
pub struct Estimate {
    /// By the latest searches, by those before them, and without a search.
    loss: f32,
    second_opinion: f32,
    first_sight: f32,
    /// From 0 to 1, how well networks judge positions as unsettled as these.
    pub reliability: f32,
    /// The lesser of the depths before the move and after it.
    pub depth: Depth,
}

impl Estimate {
    /// The part of the loss that stands clear of the noise.
    pub fn trusted(self) -> f32 {
        let opinions = [self.loss, self.second_opinion, self.first_sight];
        self.reliability * opinions.iter().map(|opinion| opinion.clamp(0.0, self.loss)).sum::<f32>() / 3.0
    }

    /// What a deeper search might yet find. Until a move is checked, either search may be the right one.
    pub fn suspected(self) -> f32 {
        let larger = self.loss.max(self.second_opinion);
        if self.depth < Depth::Check { Self { loss: larger, second_opinion: larger, ..self } } else { self }
            .trusted()
    }

    /// The estimate for a loss that can be seen on the board, however unsettled the rest of it is.
    pub fn evident(self) -> Self {
        Self { reliability: 1.0, ..self }
    }

    /// Whether the last two searches contradict each other.
    pub fn is_disputed(self) -> bool {
        (self.loss - self.second_opinion).abs() > TOLERATED_DOUBT * self.loss
    }

    pub fn is_in_doubt(self) -> bool {
        self.depth < Depth::Check || self.trusted() < (1.0 - TOLERATED_DOUBT) * self.loss
    }

    pub fn is_confirmed(self) -> bool {
        self.depth >= Depth::Deep || !self.is_in_doubt()
    }
}

pub struct Evidence {
    pub stages: Stages,
    /// One for each move, and one for the end of each stage.
    pub positions: Vec<Position>,
    /// The latest look at each position, as far as the first pass has come.
    pub looks: Vec<Look>,
    trails: Vec<Trail>,
}

/// The position before each move of a game, and the one after the last.
fn positions(game: &Game) -> Vec<Position> {
    let (mut earlier, mut positions) = (game.clone(), Vec::new());
    // A handicap that was played stone by stone is compensated from the first of them.
    (earlier.komi, earlier.rules.compensation) =
        (game.komi.plus(game.compensation().into()), Compensation::None);
    let mut mover = game.last_move().map(|(color, _)| !color);
    while let Some(color) = mover {
        positions.push(earlier.position(color));
        mover = earlier.undo().map(|(color, _)| color);
    }
    positions.reverse();
    positions
}

impl Evidence {
    pub fn new(stages: &Stages) -> Self {
        let positions = stages.iter().flat_map(positions).collect();
        Self { stages: stages.clone(), positions, looks: Vec::new(), trails: Vec::new() }
    }

    /// The first looks must come in the order of the positions.
    pub fn add(&mut self, index: usize, depth: Depth, look: Look) {
        let (size, value) = (self.stages.last().size(), look.value);
        log::debug!(
            "position {index}, {depth:?}: {:.1} ± {:.1}, {}",
            value.lead,
            look.spread,
            size.name(look.line[0])
        );
        match self.trails.get_mut(index) {
            Some(trail) => {
                (trail.depth, trail.earlier) = (depth, Some(std::mem::replace(&mut self.looks[index], look)));
            }
            None => {
                self.trails.push(Trail {
                    depth,
                    earlier: None,
                    spread: look.spread,
                    first_sight: look.first_sight,
                });
                self.looks.push(look);
            }
        }
    }

    pub fn is_screened(&self) -> bool {
        self.looks.len() == self.positions.len()
    }

    pub fn depth(&self, index: usize) -> Depth {
        self.trails[index].depth
    }

    /// Each move with its phase, and the index of the position before it.
    fn moves(&self) -> impl Iterator<Item = (Color, Move, Phase, usize)> {
        let moves = self.stages.iter().enumerate().flat_map(|(ended_stages, game)| {
            let moves = game.moves().enumerate();
            moves.map(move |(index, (color, played))| (color, played, Phase::of(game, index), ended_stages))
        });
        moves.enumerate().map(|(index, (color, played, phase, ended))| (color, played, phase, index + ended))
    }

    /// Black's lead at the start and after each move, as far as the positions have been searched.
    pub fn leads(&self) -> Vec<f32> {
        let indices = [0].into_iter().chain(self.moves().map(|(.., before)| before + 1));
        indices.map_while(|index| Some(self.looks.get(index)?.value.lead)).collect()
    }

    /// A pass that a record leaves out would be charged to the move before it, so that move is not judged.
    pub fn is_comparable(&self, before: usize) -> bool {
        self.positions[before].to_move != self.positions[before + 1].to_move
    }

    /// This and the following methods need every position to have been searched.
    pub fn turns(&self) -> Vec<Turn> {
        let turn = |(color, played, phase, look): (Color, Move, Phase, usize)| {
            let (before, after) = (&self.looks[look], &self.looks[look + 1]);
            let loss = if self.is_comparable(look) { before.loss(color, played, after) } else { 0.0 };
            let (loss, is_best) = ((10.0 * loss).round() / 10.0, played == before.line[0]);
            Turn { color, played, loss, is_best, phase, look }
        };
        self.moves().map(turn).collect()
    }

    pub fn estimate(&self, &Turn { color, played, loss, look, .. }: &Turn) -> Estimate {
        let [before, after] = [look, look + 1].map(|index| &self.trails[index]);
        let earlier = |index: usize| self.trails[index].earlier.as_ref().unwrap_or(&self.looks[index]);
        // The search before the move may have tried it, and found nothing wrong with it.
        let is_excused = self.looks[look].good_moves.contains(&played) || !self.is_comparable(look);
        Estimate {
            loss,
            second_opinion: if is_excused {
                0.0
            } else {
                earlier(look).loss(color, played, earlier(look + 1))
            },
            first_sight: before.first_sight.lead_of(color) - after.first_sight.lead_of(color),
            reliability: 1.0
                / (1.0 + (before.spread.max(after.spread).min(WIDEST_SPREAD) / WILD_SPREAD).powi(4)),
            depth: before.depth.min(after.depth),
        }
    }

    pub fn case(&self, &Turn { played, loss, look, .. }: &Turn) -> Case<'_> {
        let looks = [&self.looks[look], &self.looks[look + 1]];
        Case::new(&self.positions[look], played, &self.positions[look + 1], looks, loss)
    }
}
