//! One of tengen's own networks: a position goes in, and the heads' answers come out.

use super::encode::{self, PLANES, Planes};
use super::weights::{BOARD_HEADS, OWNERSHIP, POLICY, Weights};
use crate::nn::layer::Extent;
use crate::nn::math::{exp, sigmoid};
use crate::nn::{Isa, Workspace};
use crate::rules::{MAX_AREA, PointMap, Position, Size, Symmetry};

/// π/√3, the standard deviation of the distribution whose tail is the sigmoid.
const LOGISTIC_DEVIATION: f32 = 1.813_799_4;

/// From the mover's side. Points are in reading order, as seen through the symmetry.
pub struct Output {
    /// Logits, with the pass after the last point.
    pub policy: [f32; MAX_AREA + 1],
    pub ownership: [f32; MAX_AREA],
    pub win: f32,
    pub lead: f32,
    /// The standard deviation of the final score, by how fast the win rate rises with the lead.
    pub spread: f32,
}

impl Output {
    /// The win rate and the lead if the side to move gets so many `points` on top of its area.
    pub fn with_more_points(&self, points: f32) -> [f32; 2] {
        // The win rate is a logistic function of the lead, so points multiply the odds. The bound keeps a win
        // that rounds to 1 from standing whatever the points are.
        let win = self.win.clamp(f32::EPSILON, 1.0 - f32::EPSILON);
        let odds = win / (1.0 - win) * exp((points * LOGISTIC_DEVIATION / self.spread).clamp(-40.0, 40.0));
        [odds / (1.0 + odds), self.lead + points]
    }
}

/// One thread's working memory.
pub struct Scratch {
    size: Size,
    planes: PointMap<Planes>,
    workspace: Workspace,
    output: Output,
}

impl Scratch {
    pub fn new(size: Size) -> Box<Self> {
        Box::new(Self {
            size,
            planes: PointMap::new([0; PLANES]),
            workspace: Workspace::default(),
            output: Output {
                policy: [0.0; MAX_AREA + 1],
                ownership: [0.0; MAX_AREA],
                win: 0.0,
                lead: 0.0,
                spread: 0.0,
            },
        })
    }
}

pub struct Network {
    pub weights: Weights,
}

impl Network {
    pub fn new(weights: Weights) -> Self {
        Self { weights }
    }

    /// The weights must not have been run yet, since a pass arranges them for its instruction set.
    pub fn with_isa(mut weights: Weights, isa: Isa) -> Self {
        weights.program.isa = isa;
        Self { weights }
    }

    /// Multiply-adds in the convolutions of one pass, without those of the zeros around the board.
    pub fn macs(&self, size: Size) -> usize {
        let [narrow, wide] = self.weights.weights_per_tap;
        narrow * size.area() + wide * (3 * size.columns() - 2) * (3 * size.rows() - 2)
    }

    /// `scratch` must have been made for the position's size.
    pub fn run<'s>(&self, position: &Position, symmetry: Symmetry, scratch: &'s mut Scratch) -> &'s Output {
        let Scratch { size, planes, workspace, output } = scratch;
        let (size, area, program) = (*size, size.area(), &self.weights.program);
        debug_assert_eq!(size, position.board.size());
        encode::encode(position, self.weights.planes, planes);
        program.run_on_bytes(Extent { width: size.columns(), height: size.rows() }, workspace, |input| {
            for point in size.points() {
                input.put(size.ordinal(symmetry.apply(size, point).into()), &planes[point]);
            }
        });
        output.policy[..area].copy_from_slice(workspace.vector(POLICY, 0));
        program.vectorize_on(
            workspace.vector(OWNERSHIP, 0),
            &mut output.ownership[..area],
            #[inline(always)]
            |logits, ownership| {
                for (ownership, &logit) in ownership.iter_mut().zip(logits) {
                    *ownership = 2.0 * sigmoid(logit) - 1.0;
                }
            },
        );
        let [pass, correction, slope, offset] =
            [0, 1, 2, 3].map(|head| workspace.vector(BOARD_HEADS, 0)[head]);
        output.policy[area] = pass;
        // Built on the count and the true komi, so that both carry over to sizes and komi that the
        // training data lacks.
        let count: f32 = output.ownership[..area].iter().sum();
        output.lead = count + encode::komi_for_mover(position) + correction * size.mean_side() as f32 / 3.0;
        let steepness = 0.05 + 0.3 * exp(slope.clamp(-4.0, 3.0));
        output.win = sigmoid(output.lead * steepness + offset);
        output.spread = LOGISTIC_DEVIATION / steepness;
        output
    }
}
