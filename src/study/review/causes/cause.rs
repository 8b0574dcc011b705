//! The kinds of reason that a mistake can have.

use crate::rules::{Point, PointSet};

/// The comment on each kind says what [`Cause::groups`] and [`Cause::point`] hold for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The player's chain, and its last liberty.
    LeftInAtari,
    /// An opposing chain, and its last liberty.
    MissedCapture,
    /// The chain of the move, and its last liberty.
    SelfAtari,
    /// The chain that has fled, and the atari that goes on chasing it.
    RanInLadder,
    /// The player's chain, and the atari that starts the ladder.
    AllowedLadder,
    /// An opposing chain, and the atari that starts the ladder.
    MissedLadder,
    /// The opposing chain that is chased, and where it escapes.
    BrokenLadder,
    /// The player's chain, and an atari from which it cannot get away.
    AllowedCapture,
    /// An opposing chain, and an atari from which it could not have got away.
    MissedAtari,
    /// Two of the player's chains, and the point that puts both in atari.
    AllowedDoubleAtari,
    /// Two of the player's chains, and the cutting point.
    AllowedCut,
    /// Two opposing chains, and the cutting point.
    MissedCut,
    /// The player's group that the solver can kill now, and the better move.
    GroupDied,
    /// An opposing group, and the move with which the solver could kill it.
    MissedKill,
    /// The player's group that is too open for a proof, and the point from which it is attacked.
    GroupInDanger,
    /// An opposing group that is too open for a proof, and the point from which to attack it.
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
    /// Two of the player's chains, the weaker first, and the better move, which joins them.
    MissedConnection,
    /// The player's group, and the better move, which strengthens it.
    MissedDefence,
    /// An opposing group, and the better move, which weakens it.
    MissedPressure,
    /// No group, and the better move, which is in the corner that it takes.
    MissedCorner,
    /// No group, and the better move, which adds to the player's area.
    MissedTerritory,
    /// No group, and the better move, which takes from the opponent's area.
    MissedReduction,
    /// No group, and the better move, after which the player is the first to play elsewhere.
    LostSente,
    /// No group, and the point around which most was lost.
    LostArea,
}

impl Kind {
    /// Whether it says what the player did wrong or missed, and not only where the points went.
    pub fn is_a_fault(self) -> bool {
        self != Self::LostArea
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    pub kind: Kind,
    pub groups: Vec<PointSet>,
    pub point: Point,
}

impl Cause {
    pub(super) fn new(kind: Kind, groups: impl IntoIterator<Item = PointSet>, point: Point) -> Self {
        Self { kind, groups: groups.into_iter().collect(), point }
    }

    pub fn stones(&self) -> PointSet {
        self.groups.iter().flat_map(PointSet::iter).collect()
    }
}
