//! Turns a position into the input of KataGo's networks, which KataGo calls version 7.
//!
//! The networks know only the input that they were trained on, so this follows KataGo in every detail.
//! tengen has no encore, and the inputs for that stay at zero.

mod area;
mod passes;
#[cfg(test)]
mod tests;

use self::passes::Passes;
use super::model::GLOBALS;
use super::{HumanProfile, Input};
use crate::rules::{
    Board, ByColor, Color, Counting, Ko, Move, Point, PointMap, PointSet, Position, Suicide, Symmetry, Tax,
};
use crate::tactics::thorough_ladder;

/// How many of the latest moves the networks can see.
const HISTORY: usize = 5;
/// The komi is cut off at this many points beyond the board's area.
const KOMI_MARGIN: i32 = 20;

/// The planes. Where there is one for each side, the mover's comes first.
mod plane {
    pub const ON_BOARD: usize = 0;
    pub const STONES: usize = 1;
    /// Chains with one, two and three liberties.
    pub const LIBERTIES: usize = 3;
    pub const KO_BAN: usize = 6;
    /// The latest moves, the newest first.
    pub const MOVES: usize = 9;
    /// Chains that a ladder catches now, one move ago and two moves ago.
    pub const IN_LADDER: usize = 14;
    /// The mover's ataris that start a working ladder.
    pub const STARTS_LADDER: usize = 17;
    pub const AREA: usize = 18;
}

/// The inputs that describe the whole game.
mod global {
    /// Which of the latest moves were passes, the newest first.
    pub const PASSES: usize = 0;
    pub const KOMI: usize = 5;
    /// Whether there is a superko rule, and then which one.
    pub const SUPERKO: usize = 6;
    pub const SUICIDE: usize = 8;
    pub const TERRITORY: usize = 9;
    pub const SEKI_TAX: usize = 10;
    pub const GROUP_TAX: usize = 11;
    pub const PASS_ENDS_PHASE: usize = 14;
    /// Whether one side has an advantage in playouts, and then how large it is.
    pub const ADVANTAGE: usize = 15;
    pub const BUTTON: usize = 17;
    pub const KOMI_PARITY: usize = 18;
}

/// What the input depends on beside the position. The defaults are those of a plain evaluation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InputOptions {
    /// KataGo's `playoutDoublingAdvantage`, for the side to move: the opponent's has the other sign.
    pub playout_doubling_advantage: f64,
    /// KataGo's `conservativePass`, which it sets only at the root: hide that a pass would end the game.
    pub conservative_pass: bool,
    /// KataGo's `enablePassingHacks`: hide it also wherever ending the game would not win it.
    pub passing_hacks: bool,
    /// Show at most this many of the latest moves, as for KataGo's `ignorePreRootHistory`.
    pub max_history: Option<usize>,
    /// What `Model::assumes_suicide` says.
    pub assumes_suicide: bool,
    /// Whose play the human model is to imitate.
    pub profile: Option<HumanProfile>,
}

impl Input {
    /// What stands on `point` is given to the network at `symmetry.apply(size, point)`.
    pub fn new(position: &Position, symmetry: Symmetry, options: &InputOptions) -> Self {
        let (board, mover, rules) = (&*position.board, position.to_move, position.rules);
        let size = board.size();
        let mut planes = Planes(PointMap::new(1 << plane::ON_BOARD));
        planes.draw_stones(position);

        // Under territory rules the networks see no areas before the encore.
        let mut would_not_win = false;
        if rules.counting == Counting::Area {
            let with_suicide = options.assumes_suicide || rules.suicide != Suicide::Never;
            let (areas, lead) = area::count(board, with_suicide, rules.tax);
            planes.draw(plane::AREA, areas[mover].iter());
            planes.draw(plane::AREA + 1, areas[!mover].iter());
            would_not_win = 2 * lead * mover.sign() as i32 + own_komi(position) <= 0;
        }

        // A network that saw that a pass ends the game would count dead stones as alive. Where the players
        // are expected to agree on them, it is shown no history instead.
        let passes = Passes::new(position);
        let hides_the_end = rules.counting == Counting::Area
            && passes.would_end_play()
            && (options.conservative_pass
                || !rules.must_capture && passes.would_end_by_agreement()
                || options.passing_hacks && would_not_win);
        let most = if hides_the_end { 0 } else { options.max_history.unwrap_or(HISTORY).min(HISTORY) };
        let shown = passes.latest_moves(most);

        let mut global = globals(position, options);
        global[global::PASS_ENDS_PHASE] = f32::from(passes.would_end_play() && !hides_the_end);
        for (age, turn) in shown.iter().rev().enumerate() {
            planes.draw(plane::MOVES + age, turn.mv.point());
            global[global::PASSES + age] = f32::from(turn.mv == Move::Pass);
        }
        planes.draw_ladders(position, shown.len());

        let mut spatial = vec![0; size.area()];
        size.points()
            .for_each(|point| spatial[size.ordinal(symmetry.apply(size, point).into())] = planes.0[point]);
        let metadata = options.profile.map(|profile| profile.metadata(mover, size.area()));
        Self { width: size.columns(), height: size.rows(), spatial, global, metadata }
    }
}

/// For each point, plane `c` in bit `c`.
struct Planes(PointMap<u32>);

impl Planes {
    fn draw(&mut self, plane: usize, points: impl IntoIterator<Item = Point>) {
        points.into_iter().for_each(|point| self.0[point] |= 1 << plane);
    }

    fn draw_stones(&mut self, position: &Position) {
        let board = &*position.board;
        for head in board.heads() {
            let side = usize::from(board.stone(head) != Some(position.to_move));
            self.draw(plane::STONES + side, board.chain(head));
            let liberties = board.liberties::<4>(head);
            if !liberties.is_full() {
                self.draw(plane::LIBERTIES + liberties.len() - 1, board.chain(head));
            }
        }
        let has_superko = matches!(position.rules.ko, Ko::Positional | Ko::Situational);
        let is_banned = |&point: &Point| point == board.ko() || has_superko && position.repeats(point);
        self.draw(plane::KO_BAN, board.empties().iter().copied().filter(is_banned));
    }

    /// A board from before the `shown` moves is replaced by the earliest one that is shown.
    fn draw_ladders(&mut self, position: &Position, shown: usize) {
        let (mut caught, ataris) = ladders(&position.board);
        self.draw(plane::STARTS_LADDER, ataris[position.to_move].iter());
        self.draw(plane::IN_LADDER, caught.iter());
        for (age, to_move) in [(1, !position.to_move), (2, position.to_move)] {
            if age <= shown {
                caught = ladders(&position.log.earlier_board(&position.board, age, to_move)).0;
            }
            self.draw(plane::IN_LADDER + age, caught.iter());
        }
    }
}

/// The stones that a ladder catches, and the ataris with which each side starts one that works.
fn ladders(board: &Board) -> (PointSet, ByColor<PointSet>) {
    let (mut caught, mut ataris) = (PointSet::default(), ByColor::<PointSet>::default());
    for (head, owner) in board.heads().filter_map(|head| Some((head, board.stone(head)?))) {
        let mut is_caught = board.in_atari(head) && thorough_ladder::is_caught(board, head);
        for atari in board.two_liberties(head).into_iter().flatten() {
            if thorough_ladder::catches(board, head, atari) {
                is_caught = true;
                ataris[!owner].insert(atari);
            }
        }
        if is_caught {
            caught.extend(board.chain(head));
        }
    }
    (caught, ataris)
}

/// The half points that the mover gets on top of its area. They are negative where it gives komi.
fn own_komi(position: &Position) -> i32 {
    position.komi_so_far().halves() * if position.to_move == Color::White { 1 } else { -1 }
}

/// The global inputs that do not depend on the history.
fn globals(position: &Position, options: &InputOptions) -> [f32; GLOBALS] {
    let (rules, area) = (position.rules, position.board.size().area() as i32);
    let mut global = [0.0; GLOBALS];
    let limit = 2 * (area + KOMI_MARGIN);
    let halves = own_komi(position).clamp(-limit, limit);
    global[global::KOMI] = halves as f32 / 40.0;
    global[global::SUPERKO..][..2].copy_from_slice(&match rules.ko {
        Ko::Positional => [1.0, 0.5],
        Ko::Situational => [1.0, -0.5],
        Ko::Simple | Ko::Free => [0.0, 0.0],
    });
    global[global::SUICIDE] = f32::from(rules.suicide != Suicide::Never);
    global[global::TERRITORY] = f32::from(rules.counting == Counting::Territory);
    global[global::SEKI_TAX] = f32::from(rules.tax != Tax::None);
    global[global::GROUP_TAX] = f32::from(rules.tax == Tax::All);
    global[global::BUTTON] = f32::from(position.has_button());
    if options.playout_doubling_advantage != 0.0 {
        global[global::ADVANTAGE..][..2]
            .copy_from_slice(&[1.0, (options.playout_doubling_advantage / 2.0) as f32]);
    }
    if rules.counting == Counting::Area {
        // Without a seki, the margin on the board has the parity of its area, so only every other whole
        // komi allows a draw. This wave says where the komi lies between two that do.
        global[global::KOMI_PARITY] = [0.0, 0.5, 0.0, -0.5][(halves + 2 * area).rem_euclid(4) as usize];
    }
    global
}
