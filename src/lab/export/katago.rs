//! The input that KataGo's networks expect (their version 7) under tengen's rules, so that the
//! trainer can run one as a teacher. Only the reading of ladders differs from KataGo's own.

use crate::net::encode::{self, IN_LADDER, LIBERTIES, PLANES, Planes, SAFE, STARTS_LADDER};
use crate::rules::{Count, Game, Move, PointMap, PointSet, Position};

const HISTORY: usize = 5;
const GLOBALS: usize = 19;
/// Not one of KataGo's planes.
const LEGAL: usize = 31;

/// A u32 for each point, with a bit for each plane, and then the global inputs as f32.
/// `now` holds tengen's planes of input version 2 for the position.
pub fn input(game: &Game, position: &Position, now: &PointMap<Planes>) -> Vec<u8> {
    let (board, mover) = (&position.board, position.to_move);
    // Where a pass would end the game, KataGo hides the history, so that dead stones stay dead.
    let turns = if position.follows_pass() { 0 } else { HISTORY };
    let recent: Vec<Move> = (game.moves().rev().zip([!mover, mover].into_iter().cycle()))
        .map_while(|((color, mv), expected)| (color == expected).then_some(mv))
        .take(turns)
        .collect();

    let mut earlier = game.clone();
    let before = [0, 1].map(|age| {
        if age < recent.len() {
            earlier.undo();
        }
        own_planes(&earlier.position(mover))
    });
    let count = Count::new(board, &PointSet::default(), position.komi);

    let mut bytes = Vec::new();
    for point in board.size().points() {
        let legal = position.is_legal(point);
        let safe_owner = [mover, !mover].into_iter().zip(&now[point][SAFE..]).find(|&(_, &safe)| safe > 0);
        let owner = safe_owner.map(|(color, _)| color).or(count.owner[point]);
        let mut bits = 0_u32;
        let mut set = |plane: usize, on: bool| bits |= u32::from(on) << plane;
        set(0, true);
        for (side, color) in [mover, !mover].into_iter().enumerate() {
            set(1 + side, board.stone(point) == Some(color));
            set(18 + side, owner == Some(color));
        }
        (0..3).for_each(|more| set(3 + more, now[point][LIBERTIES + more] > 0));
        set(6, !legal && board.is_empty(point) && !board.is_suicide(mover, point));
        recent.iter().enumerate().for_each(|(age, &mv)| set(9 + age, mv == Move::Play(point)));
        for (age, planes) in [now, &before[0], &before[1]].into_iter().enumerate() {
            set(14 + age, planes[point][IN_LADDER] > 0);
        }
        set(17, now[point][STARTS_LADDER] > 0);
        set(LEGAL, legal);
        bytes.extend(bits.to_le_bytes());
    }
    bytes.extend(globals(position, &recent).into_iter().flat_map(f32::to_le_bytes));
    bytes
}

fn own_planes(position: &Position) -> PointMap<Planes> {
    let mut planes = PointMap::new([0; PLANES]);
    encode::encode(position, encode::VERSIONS[0], &mut planes);
    planes
}

fn globals(position: &Position, recent: &[Move]) -> [f32; GLOBALS] {
    let mut globals = [0.0; GLOBALS];
    globals.iter_mut().zip(recent).for_each(|(global, &mv)| *global = f32::from(mv == Move::Pass));
    let komi = encode::komi_for_mover(position);
    globals[5] = komi / 20.0;
    // Positional superko. tengen's other rules are all 0.
    globals[6..8].copy_from_slice(&[1.0, 0.5]);
    // How the komi lies between those that allow a draw.
    let halves_past_a_draw = (2.0 * komi) as i32 + 2 * position.board.size().area() as i32;
    globals[18] = [0.0, 0.5, 0.0, -0.5][halves_past_a_draw.rem_euclid(4) as usize];
    globals
}

#[test]
fn a_ko_ban_the_history_and_the_komi_are_where_katago_expects_them() {
    let ko = "5 B=B3 W=C3 B=C4 W=D4 B=C2 W=D2 B=A1 W=E3 B=D3 W?";
    let game = crate::lab::shard::replay(ko, |_, _, _| ()).unwrap();
    let (position, mut now) = (game.position(game.to_move()), PointMap::new([0; PLANES]));
    encode::encode(&position, PLANES, &mut now);
    let words: Vec<u32> = bytemuck::pod_collect_to_vec(&input(&game, &position, &now));
    let planes = |bits: u32| (0..32).filter(|plane| bits >> plane & 1 == 1).collect::<Vec<_>>();
    // C3 was just taken: it is banned, and now Black's area.
    assert_eq!(planes(words[12]), [0, 6, 19]);
    assert_eq!(planes(words[13])[..4], [0, 2, 3, 9]);
    assert_eq!(planes(words[0]), [0, LEGAL]);
    assert_eq!([5, 18].map(|global| f32::from_bits(words[25 + global])), [7.5 / 20.0, 0.5]);
}
