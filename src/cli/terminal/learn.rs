//! The flags of `tengen learn`.

use super::user::SceneFlags;
use crate::app::learn::Course;
use crate::app::play::GameScene;
use crate::engine::Profile;
use crate::system::Outcome;
use crate::ui;

#[derive(Debug, clap::Args)]
pub struct Learn {
    /// Start at this lesson [default: where you left off]
    #[arg(long, value_name = "1-11", value_parser = clap::value_parser!(u8).range(1..=11))]
    lesson: Option<u8>,
    #[command(flatten)]
    pub scene: SceneFlags,
}

impl Learn {
    pub fn run(&self) -> Outcome {
        let user = &self.scene.user;
        let engine = self.scene.start_engine(Profile::EASY)?;
        let mut frontend = self.scene.open_frontend()?;
        let mut course = Course::new(user.store(), user.language(), self.lesson.map(usize::from));
        frontend.run(&mut course)?;
        if let Some(setup) = course.chosen_game() {
            frontend.run(&mut GameScene::new(engine, setup, user.store(), user.language()))?;
        }
        drop(frontend);
        if course.is_completed() { ui::print(&ui::texts::after_the_course(user.language())) } else { Ok(()) }
    }
}
