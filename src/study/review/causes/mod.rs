//! Why a move was a mistake.
//!
//! A cause must be true, which the board decides, and must bear on the loss, which the searches
//! decide: a dead stone in atari somewhere explains nothing.

mod area;
mod case;
mod life;
mod tactics;
#[cfg(test)]
mod tests;

pub use case::Case;

use crate::rules::{Point, PointSet};

const MOST_CAUSES: usize = 3;

/// Each says what a cause's groups and point are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An own chain, and its last liberty.
    LeftInAtari,
    /// An opposing chain, and its last liberty.
    MissedCapture,
    /// The chain of the move, and its last liberty.
    SelfAtari,
    /// The chain that has fled, and the atari that goes on chasing it.
    RanInLadder,
    /// An own chain, and the atari that starts the ladder.
    AllowedLadder,
    /// An opposing chain, and the atari that starts the ladder.
    MissedLadder,
    /// The opposing chain that is chased, and where it escapes.
    BrokenLadder,
    /// An own chain, and an atari from which it cannot get away.
    AllowedCapture,
    /// An opposing chain, and an atari from which it could not have got away.
    MissedAtari,
    /// Two own chains, and the point that puts both in atari.
    AllowedDoubleAtari,
    /// Two own chains, and the cutting point.
    AllowedCut,
    /// Two opposing chains, and the cutting point.
    MissedCut,
    /// An own group that the solver can kill now, and the better move.
    GroupDied,
    /// An opposing group, and the move with which the solver could kill it.
    MissedKill,
    /// An own group that is too open for a proof, and the point from which it is attacked.
    GroupInDanger,
    /// The same for an opposing group.
    MissedAttack,
    /// The chains around the eye, and the move.
    FilledEye,
    /// The chain that the move has joined, and the move.
    AddedToDead,
    /// No group, and the move.
    OwnTerritory,
    /// No group, and the move.
    OpposingTerritory,
    /// No group, and the move, which is on the first or second line of an open board.
    TooLow,
    /// No group, and the better move.
    SmallMove,
    /// No group, and where the opponent comes in.
    OpenBorder,
    /// No group, and the better move.
    PassedEarly,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    pub kind: Kind,
    pub groups: Vec<PointSet>,
    pub point: Point,
}

impl Cause {
    fn new(kind: Kind, groups: impl IntoIterator<Item = PointSet>, point: Point) -> Self {
        Self { kind, groups: groups.into_iter().collect(), point }
    }

    pub fn stones(&self) -> PointSet {
        self.groups.iter().flat_map(PointSet::iter).collect()
    }
}

type Finder = fn(&Case) -> Option<Cause>;

/// The plainest cause of each sort, and no two about the same stones.
pub fn find(case: &Case) -> Vec<Cause> {
    let harm_done: &[Finder] =
        &[tactics::self_atari, tactics::ran_in_ladder, tactics::broken_ladder, area::filled_eye];
    let own_stones: &[Finder] = &[
        tactics::left_in_atari,
        tactics::allowed_chase,
        tactics::allowed_double_atari,
        life::group_died,
        tactics::allowed_cut,
        life::group_in_danger,
    ];
    let opposing_stones: &[Finder] = &[
        tactics::missed_capture,
        tactics::missed_chase,
        life::missed_kill,
        tactics::missed_cut,
        life::missed_attack,
    ];
    let waste: &[Finder] = &[area::passed_early, area::added_to_dead, area::settled_territory, area::too_low];

    let mut causes: Vec<Cause> = Vec::new();
    let add = |causes: &mut Vec<Cause>, finders: &[Finder]| {
        let named: PointSet = causes.iter().flat_map(|cause| cause.stones().iter()).collect();
        let is_same_fight = |cause: &Cause| {
            cause.kind == Kind::MissedAttack && causes.iter().any(|other| other.point == cause.point)
        };
        let is_new = |cause: &Cause| {
            !is_same_fight(cause) && !cause.stones().iter().any(|stone| named.contains(stone))
        };
        let found = finders.iter().filter_map(|finder| finder(case)).find(is_new);
        causes.extend(found);
        causes.len()
    };
    let harms = add(&mut causes, harm_done);
    add(&mut causes, own_stones);
    let about_stones = add(&mut causes, opposing_stones);
    if harms == 0 {
        add(&mut causes, waste);
    }
    if about_stones == harms && case.played.point().is_some() {
        add(&mut causes, &[area::small_move, area::open_border]);
    }
    causes.truncate(MOST_CAUSES);
    causes
}
