//! The flags that `play`, `learn`, `problems`, `games`, `stats` and `review` share.

use std::io;
use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::app::action;
use crate::app::store::Store;
use crate::app::text::Language;
use crate::cli::engine::EngineOptions;
use crate::engine::{Engine, Profile};
use crate::rules::Color;
use crate::system::{Outcome, cores};
use crate::ui::{self, Frontend};

// These structs have no doc comments, because clap would show them as the help of the subcommand.
#[derive(Clone, Debug, clap::Args)]
pub struct UserFlags {
    /// The language [default: from the locale]
    #[arg(long)]
    pub lang: Option<Language>,
    /// Where games, points and progress are kept [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub struct SceneFlags {
    #[command(flatten)]
    pub user: UserFlags,
    /// Go line by line, for screen readers and scripts. Automatic without a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

impl UserFlags {
    /// These flags, with the `other` ones where these are not given.
    pub fn or(&self, other: &Self) -> Self {
        Self { lang: self.lang.or(other.lang), data_dir: self.data_dir.clone().or(other.data_dir.clone()) }
    }

    pub fn language(&self) -> Language {
        self.lang.unwrap_or_else(Language::from_locale)
    }

    pub fn store(&self) -> Store {
        Store::new(self.data_dir.clone().or_else(Store::default_folder), self.language())
    }
}

impl SceneFlags {
    /// Starts the engine. An error is in the user's language.
    pub fn start_engine(&self, profile: Profile) -> Outcome<Engine> {
        let language = self.user.language();
        let networks = self.engine.network.load().map_err(|error| language.network_error(&*error))?;
        Ok(self
            .engine
            .start_with(profile, cores(), networks)
            .map_err(|error| language.start_error(&*error))?)
    }

    pub fn is_full_screen(&self) -> bool {
        !self.plain && ui::has_terminal()
    }

    /// The full screen hides what is printed, so open the front end after all that can be refused.
    pub fn open_frontend(&self) -> io::Result<Box<dyn Frontend>> {
        let language = self.user.language();
        if self.is_full_screen() { ui::full_screen(language) } else { Ok(ui::line_mode(language)) }
    }
}

impl ValueEnum for Language {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::BOTH
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.code().into())
    }
}

/// Reads the value of `--color`, in either language.
pub fn color(word: &str) -> Result<Color, &'static str> {
    action::color(word).ok_or("choose black or white")
}
