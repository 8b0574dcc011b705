//! The subcommands for people, which a build without the feature `terminal` leaves out.

mod games;
pub mod german;
mod learn;
mod play;
mod problems;
mod review;
mod stats;
mod user;
#[cfg(feature = "web")]
mod web;

use crate::app::text::Language;
use crate::system::Outcome;

/// Tells a person who has started plain `tengen` where to begin.
pub fn show_the_way() {
    crate::ui::front_door(Language::from_locale());
}

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Learn, play and review in the browser
    #[cfg(feature = "web")]
    Web(Box<web::Web>),
    /// Play a game in the terminal
    Play(Box<play::Play>),
    /// Learn the rules and first tactics in short lessons
    Learn(learn::Learn),
    /// Solve problems, from capturing a stone to life and death, and your own mistakes
    Problems(problems::Problems),
    /// List your stored games, reopen one, or import records
    Games(games::Games),
    /// Show your points and results
    Stats(stats::Stats),
    /// Show where a game was won and lost
    Review(review::Review),
}

impl Command {
    pub fn run(&self) -> Outcome {
        match self {
            #[cfg(feature = "web")]
            Self::Web(web) => web.run(),
            Self::Play(play) => play.run(),
            Self::Learn(learn) => learn.run(),
            Self::Problems(problems) => problems.run(),
            Self::Games(games) => games.run(),
            Self::Stats(stats) => stats.run(),
            Self::Review(review) => review.run(),
        }
    }

    /// The word with which an error message begins, in the user's language.
    pub fn error_label(&self) -> String {
        let user = match self {
            #[cfg(feature = "web")]
            Self::Web(web) => &web.user,
            Self::Play(play) => &play.scene.user,
            Self::Learn(learn) => &learn.scene.user,
            Self::Problems(problems) => &problems.scene.user,
            Self::Games(games) => &games.user(),
            Self::Stats(stats) => &stats.user,
            Self::Review(review) => &review.scene.user,
        };
        german::error_label(user.language())
    }
}
