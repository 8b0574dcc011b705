//! The network's input planes. This is their only definition: the trainer reads `tengen export`.

use super::groups::{Bond, EYE, Side};
use crate::rules::{Board, Cell, Color, Move, Point, PointMap, PointSet, Position};
use crate::tactics::ladder;
use crate::tactics::life::{self, View};

/// Weights name the input version that they were trained for. A plane never changes its meaning, and each
/// version adds planes to the one before.
pub const VERSIONS: [usize; 3] = [24, 32, 48];
pub const PLANES: usize = VERSIONS[2];
/// The input of one point, from the mover's side. Values stay within 0..=127.
pub type Planes = [u8; PLANES];

const ON: u8 = 127;
const OWN: usize = 0;
const OPPOSING: usize = 1;
const FORBIDDEN: usize = 2;
/// Two planes, in quarter points: komi for the mover, and against.
const KOMI: usize = 3;
const KOMI_PARITY: usize = 5;
const AFTER_PASS: usize = 6;
/// Three planes, newest first.
const RECENT: usize = 7;
const ON_BOARD: usize = 10;
const LINES: usize = 11;
/// Four planes: chains with one to four liberties.
pub const LIBERTIES: usize = 12;
const CHAIN_LEN: usize = 16;
pub const IN_LADDER: usize = 17;
pub const STARTS_LADDER: usize = 18;
const CAPTURES: usize = 19;
const LEAVES_ATARI: usize = 20;
const SELF_ATARI: usize = 21;
const TWO_LIBERTIES_AFTER: usize = 22;
const SELF_ATARI_FOR_OPPONENT: usize = 23;
/// Two planes: what the mover keeps whatever happens, and what the opponent does.
pub const SAFE: usize = 24;
/// The rest tell each stone what lies too far along its chain for convolutions to count.
const LIBERTY_COUNT: usize = 26;
/// Two planes: how many liberties a chain has more, and fewer, than the weakest one that it touches.
const RACE_LEAD: usize = 27;
const LONG_CHAIN_LEN: usize = 29;
/// Liberties with only the chain's colour around them.
const EYES: usize = 30;
/// Liberties that the opponent can fill only by a self-atari.
const PROTECTED_LIBERTIES: usize = 31;
/// Two planes, the mover's first: a third for room, two for a likely eye, and three for a sure one.
const EYE_SPACE: usize = 32;
/// The rest tell each stone about its groups. Of the loose one: its sure and its likely eyes, its room, its
/// liberties and its stones.
const LOOSE_GROUP: usize = 34;
/// Its sure eyes and its liberties.
const FIRM_GROUP: usize = 39;
/// Its likely eyes and its room, and what it lacks of two eyes.
const POSSIBLE_GROUP: usize = 41;
/// The open points that no opposing wall keeps from the stone.
const OUTLOOK: usize = 44;
/// What the weakest opposing group beside the loose one lacks of two eyes.
const WEAK_RIVAL: usize = 45;
/// Two planes: how many liberties it has more, and fewer, than the shortest of those that lack any.
const GROUP_RACE_LEAD: usize = 46;

/// The number of planes in an input version.
pub fn planes_of(version: usize) -> Option<usize> {
    VERSIONS.get(version.checked_sub(1)?).copied()
}

/// The komi as points added to the mover's score.
pub fn komi_for_mover(position: &Position) -> f32 {
    -position.to_move.sign() * position.komi.points()
}

/// Fills at least the first `count` planes.
pub fn encode(position: &Position, count: usize, planes: &mut PointMap<Planes>) {
    let board = &position.board;
    planes.fill(shared_planes(position), board.size());
    for head in board.heads() {
        encode_chain(position, head, planes);
    }
    for &point in board.empties() {
        encode_empty(position, point, &mut planes[point]);
    }
    for (age, mv) in position.recent.into_iter().enumerate() {
        if let Some(Move::Play(point)) = mv {
            planes[point][RECENT + age] = ON;
        }
    }
    if count > VERSIONS[0] {
        let views = View::both(board, position.to_move);
        encode_strength(board, &views, planes);
        if count > VERSIONS[1] {
            encode_groups(board, &views, planes);
        }
    }
}

fn scaled(count: usize, step: usize) -> u8 {
    (count * step).min(ON.into()) as u8
}

fn encode_strength(board: &Board, views: &[View; 2], planes: &mut PointMap<Planes>) {
    let mut liberties = PointMap::new([0_u16; 3]);
    for &point in board.empties() {
        for color in Color::BOTH {
            if board.around(point).touches(color.into()) {
                let (is_eye, is_protected) =
                    (board.around(point).is_enclosed_by(color), board.is_self_atari(!color, point));
                for &head in board.chains_beside(point, color).iter() {
                    let [all, eyes, protected] = liberties[head];
                    liberties[head] =
                        [all + 1, eyes + u16::from(is_eye), protected + u16::from(is_protected)];
                }
            }
        }
    }
    for head in board.heads() {
        let Some(color) = board.stone(head) else { continue };
        let [own, eyes, protected] = liberties[head].map(usize::from);
        let rivals = board.chain(head).flat_map(|stone| board.neighbors_with(stone, (!color).into()));
        let weakest = rivals.map(|stone| usize::from(liberties[board.head(stone)][0])).min().unwrap_or(0);
        let mut shared = [0; VERSIONS[1]];
        shared[LIBERTY_COUNT] = scaled(own, 8);
        shared[RACE_LEAD + usize::from(own < weakest)] = scaled(own.abs_diff(weakest), 42);
        shared[LONG_CHAIN_LEN] = scaled(board.chain_len(head), 2);
        shared[EYES] = scaled(eyes, 42);
        shared[PROTECTED_LIBERTIES] = scaled(protected, 42);
        for stone in board.chain(head) {
            planes[stone][LIBERTY_COUNT..VERSIONS[1]].copy_from_slice(&shared[LIBERTY_COUNT..]);
        }
    }
    for (side, view) in views.iter().enumerate() {
        life::safe_area_in(board, view).iter().for_each(|point| planes[point][SAFE + side] = ON);
    }
}

/// What a loose group brings to a capturing race.
struct Racer {
    stones: PointSet,
    liberties: usize,
    missing_eyes: usize,
}

fn encode_groups(board: &Board, views: &[View; 2], planes: &mut PointMap<Planes>) {
    let caught = planes.select(board.size(), |planes| planes[IN_LADDER] > 0);
    let sides = views.each_ref().map(|view| Side::new(board, view, &caught));
    let racers = [0, 1].map(|index| encode_side(&sides[index], EYE_SPACE + index, planes));
    for (own, opposing) in [(&racers[0], &racers[1]), (&racers[1], &racers[0])] {
        for group in own {
            let beside = group.stones.grown();
            let rivals =
                opposing.iter().filter(|rival| rival.missing_eyes > 0 && rival.stones.meets(&beside));
            let weakest = rivals.map(|rival| (rival.missing_eyes, rival.liberties));
            if let Some((missing, fewest)) = weakest.reduce(|a, b| (a.0.max(b.0), a.1.min(b.1))) {
                let lead = GROUP_RACE_LEAD + usize::from(group.liberties < fewest);
                paint(planes, &group.stones, WEAK_RIVAL, [scaled(missing, 16)]);
                paint(planes, &group.stones, lead, [scaled(group.liberties.abs_diff(fewest), 21)]);
            }
        }
    }
}

fn encode_side(side: &Side, eye_plane: usize, planes: &mut PointMap<Planes>) -> Vec<Racer> {
    for point in side.room.iter() {
        let level =
            usize::from(side.likely_eyes.contains(point)) + usize::from(side.sure_eyes.contains(point));
        planes[point][eye_plane] = [42, 85, ON][level];
    }
    let liberties = |stones: &PointSet| stones.grown().within(&side.open).len();
    let room = |group: &PointSet| scaled(group.within(&side.room).len(), 6);
    let missing = |eyes: usize| (2 * EYE).saturating_sub(eyes);
    for group in side.groups(Bond::Firm) {
        let stones = group.within(&side.stones);
        let eyes = side.eyes(side.sure_eyes.flooded_from(&stones.grown()));
        paint(planes, &stones, FIRM_GROUP, [scaled(eyes, 10), scaled(liberties(&stones), 8)]);
    }
    for group in side.groups(Bond::Possible) {
        let eyes = side.eyes(group.within(&side.likely_eyes));
        let values = [scaled(eyes, 10), room(&group), scaled(missing(eyes), 16)];
        paint(planes, &group.within(&side.stones), POSSIBLE_GROUP, values);
    }
    for group in side.groups(Bond::Unblocked) {
        paint(planes, &group.within(&side.stones), OUTLOOK, [scaled(group.within(&side.open).len(), 3)]);
    }
    let racer = |group: PointSet| {
        let stones = group.within(&side.stones);
        let [sure, likely] = [side.sure_eyes, side.likely_eyes].map(|eyes| side.eyes(group.within(&eyes)));
        let (liberties, count) = (liberties(&stones), scaled(stones.len(), 3));
        let values = [scaled(sure, 10), scaled(likely, 10), room(&group), scaled(liberties, 6), count];
        paint(planes, &stones, LOOSE_GROUP, values);
        Racer { stones, liberties, missing_eyes: missing(likely) }
    };
    side.groups(Bond::Loose).map(racer).collect()
}

fn paint<const N: usize>(planes: &mut PointMap<Planes>, points: &PointSet, first: usize, values: [u8; N]) {
    points.iter().for_each(|point| planes[point][first..first + N].copy_from_slice(&values));
}

fn shared_planes(position: &Position) -> Planes {
    let size = position.board.size();
    let halves = if position.to_move == Color::White { 1 } else { -1 } * position.komi.halves();
    let mut planes = [0; PLANES];
    planes[ON_BOARD] = ON;
    planes[LINES] = 6 * size.mean_side() as u8;
    planes[KOMI + usize::from(halves < 0)] = (2 * halves.abs()).min(ON.into()) as u8;
    // Without a seki the margin on the board has the parity of the area, so only every other point
    // of komi changes who wins.
    planes[KOMI_PARITY] = [64, ON, 64, 0][(halves + 2 * size.area() as i32).rem_euclid(4) as usize];
    planes[AFTER_PASS] = ON * u8::from(position.follows_pass());
    planes
}

fn encode_chain(position: &Position, head: Point, planes: &mut PointMap<Planes>) {
    let board = &position.board;
    let own = board.stone(head) == Some(position.to_move);
    let liberties = board.liberties::<5>(head);
    let mut in_ladder = false;
    match liberties[..] {
        [liberty] => {
            planes[liberty][if own { LEAVES_ATARI } else { CAPTURES }] = ON;
            in_ladder = ladder::is_caught(board, head);
        }
        [a, b] => {
            for (atari, exit) in [(a, b), (b, a)] {
                if ladder::catches(board, head, atari, exit) {
                    in_ladder = true;
                    planes[atari][STARTS_LADDER] |= ON * u8::from(!own);
                }
            }
        }
        _ => {}
    }
    let length = 10 * board.chain_len(head).min(12) as u8;
    for stone in board.chain(head) {
        let planes = &mut planes[stone];
        planes[if own { OWN } else { OPPOSING }] = ON;
        planes[CHAIN_LEN] = length;
        planes[IN_LADDER] = ON * u8::from(in_ladder);
        if !liberties.is_full() {
            planes[LIBERTIES + liberties.len() - 1] = ON;
        }
    }
}

fn encode_empty(position: &Position, point: Point, planes: &mut Planes) {
    let (board, mover) = (&position.board, position.to_move);
    let crowded = board.around(point).neighbors(Cell::Empty) < 3;
    if !position.is_placeable(point) {
        planes[FORBIDDEN] = ON;
    } else if crowded {
        match board.liberties_after::<3>(mover, point).len() {
            1 => planes[SELF_ATARI] = ON,
            2 => planes[TWO_LIBERTIES_AFTER] = ON,
            _ => {}
        }
    }
    planes[SELF_ATARI_FOR_OPPONENT] = ON * u8::from(board.is_self_atari(!mover, point));
}
