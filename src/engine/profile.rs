//! The levels.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// A clock only caps this.
    Simulations(u64),
    /// At most this long a move. A clock sets the pace instead.
    Time(Duration),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Profile {
    pub name: &'static str,
    pub german_name: &'static str,
    pub budget: Budget,
    /// Whether it uses the network, on the sizes where that is stronger than playouts.
    pub network: bool,
    pub resigns: bool,
    /// What a person earns for beating it in the terminal.
    pub prize: u32,
}

impl Profile {
    pub const EASY: &Self = &Self {
        name: "easy",
        german_name: "leicht",
        budget: Budget::Simulations(24),
        network: false,
        resigns: false,
        prize: 100,
    };
    pub const MEDIUM: &Self = &Self {
        name: "medium",
        german_name: "mittel",
        budget: Budget::Simulations(3000),
        network: false,
        resigns: true,
        prize: 300,
    };
    pub const HARD: &Self = &Self {
        name: "hard",
        german_name: "schwer",
        budget: Budget::Time(Duration::from_secs(2)),
        network: true,
        resigns: true,
        prize: 1000,
    };

    /// Weakest first.
    pub const ALL: [&Self; 3] = [Self::EASY, Self::MEDIUM, Self::HARD];

    pub fn named(name: &str) -> Result<&'static Self, &'static str> {
        let matches = |profile: &&Self| {
            [profile.name, profile.german_name].iter().any(|own| own.eq_ignore_ascii_case(name))
        };
        Self::ALL
            .into_iter()
            .find(matches)
            .ok_or("unknown level: choose easy, medium or hard (leicht, mittel, schwer)")
    }
}
