//! The constants of the graph search with tengen's own network. `scripts/tune.py` finds them, through the feature `tuning`.

macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident: $value:literal,)*) => {
        pub struct Tuning {
            $($(#[$doc])* pub $name: f32,)*
        }

        const TUNED: Tuning = Tuning { $($name: $value,)* };

        /// The constants with the changes in `TENGEN_TUNING`, such as `exploration=0.5,growth=0.2`.
        #[cfg(feature = "tuning")]
        fn from_the_environment() -> Tuning {
            let mut tuning = TUNED;
            for setting in std::env::var("TENGEN_TUNING").unwrap_or_default().split_terminator(',') {
                match setting.split_once('=').map(|(name, value)| (name, value.parse())) {
                    $(Some((stringify!($name), Ok(value))) => tuning.$name = value,)*
                    _ => {
                        log::error!("TENGEN_TUNING: {setting:?} is not a constant's name, = and a number");
                        std::process::exit(2);
                    }
                }
            }
            tuning
        }
    };
}

constants! {
    /// Above 1, it flattens the network's policy.
    temperature: 1.02,
    /// How much a prior draws visits, and how that grows with the logarithm of the visits.
    exploration: 0.55,
    growth: 0.22,
    /// From 0 to 1, how closely exploration follows the deviation of the win rates.
    variance: 0.5,
    /// How much worse than its parent an untried move is taken to be.
    untried: 0.125,
    /// From 0 to 1, how much untried moves go by the evaluator's opinion of their parent.
    own_guess: 0.5,
    /// A point is worth this much of a win, divided by the lines of the board.
    per_point: 0.09,
    /// How much more the better moves count in their parent's value.
    sharpness: 1.2,
    /// The share of the usual error in its surroundings that is taken off an evaluation.
    correct_win: 0.22,
    correct_lead: 0.17,
    /// The move played is the best by a bound this many standard errors below its value.
    caution: 4.0,
    /// A win rate below this is a reason to resign. It is not tuned. Raising it, up to 0.15, shortens test games.
    hopeless: 0.02,
}

#[cfg(not(feature = "tuning"))]
pub fn tuning() -> &'static Tuning {
    &TUNED
}

#[cfg(feature = "tuning")]
pub fn tuning() -> &'static Tuning {
    static TUNING: std::sync::LazyLock<Tuning> = std::sync::LazyLock::new(from_the_environment);
    &TUNING
}
