//! Evaluates a leaf by playing the game out with quick, plausible moves.

pub mod features;
mod nakade;
mod policy;
mod shapes;

pub use policy::{fills_own_eye, is_sensible};

use self::features::Survey;
use self::policy::Policy;
use super::{Evaluator, Priors, Random, Request, Value, add_suicides, referee, softmax};
use crate::rules::{Board, ByColor, Cell, Color, Move, Point, PointMap, PointSet, Position, Size, Tax};

/// This is low against the fitted logits of stones, so a pass is likely only when no stone looks good.
const PASS_LOGIT: f32 = -3.0;

pub struct PlayoutEvaluator {
    board: Board,
    first_stones: PointMap<Cell>,
    policy: Policy,
}

impl PlayoutEvaluator {
    pub fn new(size: Size) -> Self {
        Self { board: Board::new(size), first_stones: PointMap::new(Cell::Empty), policy: Policy::new() }
    }

    /// Sets who may give up chains in the playouts that follow. At first both may.
    pub fn allow_sacrifices(&mut self, sides: ByColor<bool>) {
        self.policy.sacrifices = sides;
    }

    /// Where the last playout ended.
    pub fn final_board(&self) -> &Board {
        &self.board
    }

    /// Plays uniformly random moves that fill no eye, the yardstick for the board's speed.
    pub fn uniform_playout(&mut self, position: &Position, random: &mut Random) -> Value {
        self.play_out(position, |board, color, _| {
            let accept =
                |board: &Board, point| !board.around(point).is_eye_of(color) && board.allows(color, point);
            board.draw_empty(|bound| random.below(bound), accept)
        })
    }

    /// `choose` also gets the last two stones, newest first. Playouts know simple ko only, so a
    /// limit on the moves ends longer cycles.
    #[inline(always)]
    fn play_out(
        &mut self,
        position: &Position,
        mut choose: impl FnMut(&mut Board, Color, [Option<Point>; 2]) -> Option<Point>,
    ) -> Value {
        let board = &mut self.board;
        board.copy_from(&position.board);
        // A suicide leaves no stone to answer.
        let last = position.last_point().filter(|&point| !board.is_empty(point));
        let mut recent = [last, position.recent[1].and_then(Move::point)];
        let (mut color, mut passes) = (position.to_move, 0);
        for _ in 0..3 * board.size().area() {
            let choice = choose(board, color, recent);
            board.play_unchecked(color, choice.map_or(Move::Pass, Move::Play));
            passes = if choice.is_some() { 0 } else { passes + 1 };
            if passes == 2 {
                break;
            }
            (color, recent) = (!color, [choice, recent[0]]);
        }
        let territory: i32 = board.empties().iter().map(|&point| eye_owner(board, point)).sum();
        let mut lead = (board.stone_balance() + territory) as f32 - position.komi.points();
        if position.rules.tax != Tax::None {
            lead += taxes(position, board);
        }
        Value { win: if lead == 0.0 { 0.5 } else { f32::from(lead > 0.0) }, lead }
    }
}

/// What the tax adds to Black's lead at the end of a playout. Most playouts leave no seki, and need no count.
#[inline(never)]
fn taxes(position: &Position, end: &Board) -> f32 {
    let shows_a_seki = |&point: &Point| eye_owner(end, point) == 0;
    let is_due = position.rules.tax == Tax::All || end.empties().iter().any(shows_a_seki);
    if is_due { referee::correction(position, end, &PointSet::default()) } else { 0.0 }
}

/// Who owns an empty point at the end of a playout, from 1 for Black to -1 for White. Its neighbours tell,
/// because a playout leaves only single empty points and the shared liberties of a seki.
fn eye_owner(board: &Board, point: Point) -> i32 {
    let around = board.around(point);
    i32::from(around.touches(Cell::Black)) - i32::from(around.touches(Cell::White))
}

fn fill_priors(position: &Position, priors: &mut Priors) {
    let survey = Survey::new(position);
    let worth_a_look =
        position.placeable_points().filter(|&point| !fills_own_eye(&position.board, position.to_move, point));
    priors.extend(worth_a_look.map(|point| (Move::Play(point), shapes::logit(&survey.features(point)))));
    priors.push((Move::Pass, PASS_LOGIT));
    softmax(priors, 1.0);
    add_suicides(position, priors);
}

impl Evaluator for PlayoutEvaluator {
    fn evaluate(&mut self, position: &Position, request: Request, random: &mut Random) -> Value {
        let size = position.board.size();
        if let Some(priors) = request.priors {
            fill_priors(position, priors);
        }
        let (policy, mut first_stones) = (self.policy, PointMap::new(Cell::Empty));
        let value = self.play_out(position, |board, color, recent| {
            let point = policy.choose(board, color, recent, random)?;
            let first = first_stones[point];
            first_stones[point] = if first == Cell::Empty { color.into() } else { first };
            Some(point)
        });
        self.first_stones = first_stones;
        if let Some(ownership) = request.ownership {
            let board = &self.board;
            ownership.add(size, |point| {
                board.stone(point).map_or_else(|| eye_owner(board, point) as f32, Color::sign)
            });
        }
        value
    }

    fn first_stones(&mut self) -> Option<&mut PointMap<Cell>> {
        Some(&mut self.first_stones)
    }
}
