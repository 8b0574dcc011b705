//! The points on which rule sets differ, and the sets that have names.

use super::Komi;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// Living stones and territory.
    Area,
    /// Territory and prisoners.
    Territory,
}

impl Counting {
    /// The tax of rules that name none.
    pub fn usual_tax(self) -> Tax {
        if self == Self::Territory { Tax::Seki } else { Tax::None }
    }
}

/// Which groups get no points for their eyes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tax {
    None,
    /// The groups in seki.
    Seki,
    /// Every other group also pays two points, for the eyes that it can never fill.
    All,
}

impl Tax {
    pub const PER_GROUP: usize = 2;
}

/// Which repetitions are forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ko {
    /// Any earlier position.
    Positional,
    /// An earlier position with the same side to move.
    Situational,
    /// The position before the opponent's last move.
    Simple,
    /// None.
    Free,
}

/// Which stones may be played without a liberty, and so leave the board at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suicide {
    Never,
    SeveralStones,
    Always,
}

/// What White gets for a handicap of N stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compensation {
    N,
    NMinusOne,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The name of this set, or of the nearest one that has a name. `Display` writes the exact rules.
    pub name: &'static str,
    /// That name as SGF's `RU` has it. See [`Rules::for_record`].
    pub record_name: &'static str,
    pub counting: Counting,
    pub ko: Ko,
    pub suicide: Suicide,
    pub tax: Tax,
    /// Whether the first pass of the game earns half a point, and does not count toward ending it.
    pub button: bool,
    pub compensation: Compensation,
    /// Whether the opponent may insist that every stone on the board is alive. See [`Rules::counts_every_stone`].
    pub must_capture: bool,
    /// The komi of an even game that names none.
    pub usual_komi: Komi,
}

impl Rules {
    pub const CHINESE: Self = Self {
        name: "chinese",
        record_name: "Chinese",
        counting: Counting::Area,
        ko: Ko::Positional,
        suicide: Suicide::Never,
        tax: Tax::None,
        button: false,
        compensation: Compensation::N,
        must_capture: false,
        usual_komi: Komi::STANDARD,
    };
    pub const JAPANESE: Self = Self {
        name: "japanese",
        record_name: "Japanese",
        counting: Counting::Territory,
        ko: Ko::Simple,
        tax: Tax::Seki,
        compensation: Compensation::None,
        usual_komi: Komi::from_halves(13),
        ..Self::CHINESE
    };
    pub const KOREAN: Self = Self { name: "korean", record_name: "Korean", ..Self::JAPANESE };
    /// AGA rules may be counted by territory too, but their pass stones make the result that of an area count.
    pub const AGA: Self = Self {
        name: "aga",
        record_name: "AGA",
        ko: Ko::Situational,
        compensation: Compensation::NMinusOne,
        ..Self::CHINESE
    };
    pub const AGA_BUTTON: Self = Self {
        name: "aga-button",
        record_name: "AGA-Button",
        button: true,
        usual_komi: Komi::from_halves(14),
        ..Self::AGA
    };
    pub const NEW_ZEALAND: Self = Self {
        name: "new-zealand",
        record_name: "NZ",
        ko: Ko::Situational,
        suicide: Suicide::SeveralStones,
        compensation: Compensation::None,
        usual_komi: Komi::from_halves(14),
        ..Self::CHINESE
    };
    pub const TROMP_TAYLOR: Self = Self {
        name: "tromp-taylor",
        record_name: "Tromp-Taylor",
        suicide: Suicide::SeveralStones,
        compensation: Compensation::None,
        must_capture: true,
        ..Self::CHINESE
    };
    /// The old Chinese count of the stones that each side can keep on the board.
    pub const STONE_SCORING: Self = Self {
        name: "stone-scoring",
        record_name: "Stone-Scoring",
        ko: Ko::Simple,
        tax: Tax::All,
        compensation: Compensation::None,
        ..Self::CHINESE
    };
    pub const ANCIENT_TERRITORY: Self =
        Self { name: "ancient-territory", record_name: "Ancient-Territory", tax: Tax::All, ..Self::JAPANESE };

    /// Allows every move that some rule set allows, for replaying records.
    pub const LENIENT: Self = Self { ko: Ko::Free, suicide: Suicide::SeveralStones, ..Self::CHINESE };

    /// Whether every point that a side surrounds counts for it, whatever its groups are like.
    pub fn counts_plain_area(self) -> bool {
        self.counting == Counting::Area && self.tax == Tax::None
    }

    /// Whether dead stones have to be captured. Under territory rules they never do, as that would cost points.
    pub fn counts_every_stone(self) -> bool {
        self.must_capture && self.counting == Counting::Area
    }
}

impl Compensation {
    pub fn points(self, stones: u16) -> u16 {
        match self {
            Self::N => stones,
            Self::NMinusOne => stones.saturating_sub(1),
            Self::None => 0,
        }
    }
}
