//! The flags of `tengen games`.

use super::user::SceneFlags;
use crate::app::games;
use crate::app::play::GameScene;
use crate::engine::Profile;
use crate::system::Outcome;
use crate::ui::{self, tables};

#[derive(Debug, clap::Args)]
pub struct Games {
    /// Reopen this game of the list, to go on with it or to review it
    #[arg(value_name = "N")]
    number: Option<usize>,
    #[command(flatten)]
    pub scene: SceneFlags,
}

impl Games {
    pub fn run(&self) -> Outcome {
        let (language, mut store) = (self.scene.user.language(), self.scene.user.store());
        let Some(number) = self.number else {
            let list = games::list(&mut store, language);
            ui::print_warnings(&mut store);
            return ui::print(&tables::games(&list, language));
        };
        let (slot, saved) = games::claim(&mut store, number, language)?;
        let engine = self.scene.start_engine(Profile::EASY)?;
        let mut game = GameScene::reopen(engine, slot, &saved, store, language);
        Ok(self.scene.open_frontend()?.run(&mut game)?)
    }
}
