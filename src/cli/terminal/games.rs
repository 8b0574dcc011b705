//! The flags of `tengen games` and `tengen games import`.

use std::path::PathBuf;

use super::review;
use super::user::{self, SceneFlags, UserFlags};
use crate::app::games::{self, Which};
use crate::app::import::{self, Me};
use crate::app::play::GameScene;
use crate::app::review::{Explore, Request};
use crate::engine::Profile;
use crate::rules::Color;
use crate::system::Outcome;
use crate::ui::{self, tables};

#[derive(Debug, clap::Args)]
#[command(disable_help_subcommand = true)]
pub struct Games {
    /// Reopen this game, to go on with it or to review it: its number, or `last` for the newest
    #[arg(value_name = "N")]
    game: Option<Which>,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    scene: SceneFlags,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Store games that you have played elsewhere
    Import(Import),
}

#[derive(Debug, clap::Args)]
struct Import {
    /// Files in SGF, GIB, NGF or UGF, and folders of them
    #[arg(value_name = "FILES", required = true)]
    files: Vec<PathBuf>,
    /// Your name in the records. For several names, put commas between them or repeat the flag
    #[arg(long, value_name = "NAME")]
    me: Vec<String>,
    /// Your colour, black or white, in the games in which --me does not find you
    #[arg(long, value_parser = user::color)]
    color: Option<Color>,
    #[command(flatten)]
    user: UserFlags,
}

impl Games {
    /// The flags may stand before `import` or after it.
    pub fn user(&self) -> UserFlags {
        match &self.command {
            Some(Command::Import(import)) => import.user.or(&self.scene.user),
            None => self.scene.user.clone(),
        }
    }

    pub fn run(&self) -> Outcome {
        let (language, mut store) = (self.user().language(), self.user().store());
        if let Some(Command::Import(Import { files, me, color, .. })) = &self.command {
            let summary =
                import::from_paths(files, &Me { names: me.clone(), color: *color }, &mut store, language);
            ui::print_warnings(&mut store);
            return ui::print_import(&summary?, language);
        }
        let Some(which) = self.game else {
            let list = games::list(&mut store, language);
            ui::print_warnings(&mut store);
            return ui::print(&tables::games(&list, language));
        };
        let found = games::find(&mut store, which, language);
        let (_, game) = found.inspect_err(|_| ui::print_warnings(&mut store))?;
        if game.played().is_none() {
            return review::run(
                Request { stored: Some(which), explore: Explore::Yes, ..Request::default() },
                ui::review::Form::Text,
                &self.scene,
            );
        }
        let mut game = GameScene::reopen(which, self.scene.start_engine(Profile::EASY)?, store, language)?;
        Ok(self.scene.open_frontend()?.run(&mut game)?)
    }
}
